from urllib.parse import urlsplit


def is_local(link: str) -> bool:
    """Whether it works only on the computer that runs the site."""
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
