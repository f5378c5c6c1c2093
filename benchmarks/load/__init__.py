"""The site under load, driven by wrk on loopback. docs/performance.md explains the output."""
