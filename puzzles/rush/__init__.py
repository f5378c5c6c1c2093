"""Three minutes, rising boards, three misses."""
