from tests.access.people import ACCOUNTS, ANYONE

ROUTES = {
    ANYONE: "division api:division",
    ACCOUNTS: "division_week account_divisions api:account_divisions",
}
