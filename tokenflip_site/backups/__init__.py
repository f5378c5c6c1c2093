"""The whole site's data as one file, which either database and any later release can restore."""
