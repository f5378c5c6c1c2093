"""This checkout beside release 1.0.0, each under a default `serve` on SQLite and loopback."""
