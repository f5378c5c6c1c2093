"""Wiring: settings, routes, the job queue and the processes that serve the site."""
