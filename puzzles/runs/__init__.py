"""A player's way through a list of boards, each an ordinary attempt."""
