from tests.access.people import ANYONE

ROUTES = {ANYONE: "offline manifest service_worker api:offline_boards api:offline_attempt"}
