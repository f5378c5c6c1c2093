"""The site as `serve` and `web` run it. docs/operators/serving.md describes the design."""

import sys

from tokenflip_site import wsgi

# Only now, since these need Django to be set up.
# isort: split
from tokenflip_site.serving.gateway import Gateway

# A press gives up the interpreter at every query, and would wait 5 ms each time behind a search.
sys.setswitchinterval(0.001)

application = Gateway(wsgi.application)
