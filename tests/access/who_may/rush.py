from tests.access.people import ANYONE, PLAYER

ROUTES = {
    ANYONE: "rush api:rush",
    PLAYER: "rush_run api:run",
}
