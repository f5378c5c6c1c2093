"""Rated training: boards from a shared pool, chosen by Glicko-2 ratings."""
