"""Wiring: settings, routes, the job queue and the processes that serve the site."""

import puzzles  # noqa: F401 - keeps this package's released import paths working too
