"""Curators' files of puzzles, read and written with no database. The solver reads the boards."""
