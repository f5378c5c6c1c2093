"""Keeps the translations in step with the source. `make messages` runs it."""
