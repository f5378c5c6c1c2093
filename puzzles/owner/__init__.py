"""The owner's own pages and announcement, and what crawlers may read."""
