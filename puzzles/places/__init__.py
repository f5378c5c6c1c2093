"""Compete and More: the two places that gather other features, and have none of their own."""
