from tests.access.people import ACCOUNTS, ANYONE

ROUTES = {
    ANYONE: "reminder reminder_calendar",
    ACCOUNTS | {"guest"}: "api:account_reminder",
}
