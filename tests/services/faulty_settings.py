"""The real settings, with a page and a job that fail, quoting all that they were given."""

from tokenflip_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.services.faulty_work"
