from tests.access.people import ANYONE

ROUTES = {
    ANYONE: "learn lesson census rules api:lesson_progress api:drill",
}
