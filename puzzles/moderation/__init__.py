"""Reports, and the moderators' verdicts on players, names and results."""
