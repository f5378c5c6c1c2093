"""Hiding players and striking results."""
