"""The public tables and profiles."""
