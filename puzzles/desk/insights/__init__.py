"""Totals that tell curators whether the site is working."""
