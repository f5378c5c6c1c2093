"""Simulated players, for a demo or a benchmark."""
