"""Curators' lists of boards, played for stars."""
