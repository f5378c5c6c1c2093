"""The real settings, with the test's push service on loopback in place of the browsers'."""

import os

from puzzles.reminders import endpoints
from tokenflip_site.settings import *  # noqa: F403

endpoints.PUSH_SERVICES = (os.environ["PUSH_SERVICE"],)
