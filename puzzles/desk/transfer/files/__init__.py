"""Curators' files of puzzles, read and written with no database. The solver finds the boards."""
