from tokenflip_site.formats.de.formats import *  # noqa: F403
