"""The page where a player picks a language. `web/language.py` applies the choice."""
