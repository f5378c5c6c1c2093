from tests.access.people import ANYONE, PLAYER

ROUTES = {
    ANYONE: "site_picture daily_picture pack_picture race_picture",
    PLAYER: "attempt_picture",
}
