"""Private leagues and their seasons."""
