"""What every feature stands on: errors, days, locks and queueing."""
