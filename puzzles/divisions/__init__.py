"""Weekly groups of about twenty players, who move up and down six tiers."""
