"""The processes that serve the site, and what keeps them running."""
