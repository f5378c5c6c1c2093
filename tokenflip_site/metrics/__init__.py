"""/metrics for Prometheus. Nothing here loads prometheus-client unless a token is set."""
