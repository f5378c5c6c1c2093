"""Building and solving any board."""
