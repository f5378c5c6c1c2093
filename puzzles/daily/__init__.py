"""Which puzzle belongs to which date."""
