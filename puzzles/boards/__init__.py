"""Boards as the site stores them: read, proven and scored."""
