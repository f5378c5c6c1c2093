from tests.access.people import ANYONE

ROUTES = {
    ANYONE: """
        lab api:solve api:analyse api:time_method api:read_boards
        api:fit api:fill_outline api:letters
    """,
}
