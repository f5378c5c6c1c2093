"""What pages and API routes share: identity, errors, paging and limits."""
