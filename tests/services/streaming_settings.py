"""The real settings, with one more route, which streams events."""

from tokenflip_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.services.streaming_urls"
