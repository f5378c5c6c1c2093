"""Accounts that a teacher makes for a class: names, cards, signing in, and their limits."""
