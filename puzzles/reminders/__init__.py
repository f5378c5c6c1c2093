"""A daily reminder by web push, or by a calendar file where push is not possible."""
