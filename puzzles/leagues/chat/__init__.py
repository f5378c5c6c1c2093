"""A league's tables in a chat: as text to copy, and as posts to a Slack or Discord webhook."""
