"""Signing up and in, settings, and a player's own data."""
