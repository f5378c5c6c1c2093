"""Ranks, totals and streaks. Their pages are in `leaderboards`."""
