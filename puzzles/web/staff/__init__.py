"""What the curators' and the moderators' admin pages share."""
