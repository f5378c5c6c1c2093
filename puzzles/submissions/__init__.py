"""Boards that players send to the curators."""
