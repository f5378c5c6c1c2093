"""The real settings, with one more route."""

from tokenflip_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.baseline"
