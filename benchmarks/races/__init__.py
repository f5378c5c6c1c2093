"""A full room racing under a default `serve`, on SQLite and loopback, with rate limits on."""
