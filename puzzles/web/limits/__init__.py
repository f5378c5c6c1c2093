"""How large a request may be, and how often it may come."""
