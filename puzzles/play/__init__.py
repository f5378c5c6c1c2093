"""Attempts, with their hints and reviews; practice; the archive."""
