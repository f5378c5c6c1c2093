from tests.access.people import ANYONE

ROUTES = {ANYONE: "language"}
