"""How large a request may be, and how often it may come. docs/deployment.md states each limit."""
