from tests.access.people import ANYONE

ROUTES = {ANYONE: "api:race_events race_projector"}
