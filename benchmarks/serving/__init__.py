"""Our web server beside the same site under a plain WSGI server, on SQLite and loopback."""
