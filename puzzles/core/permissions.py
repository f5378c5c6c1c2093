"""The moderators' permissions, which pages other than theirs also ask about."""

HIDE = "players.hide_player"
STRIKE = "puzzles.strike_attempt"
