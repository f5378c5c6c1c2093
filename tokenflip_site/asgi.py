"""The site as `serve` and `web` run it. docs/operators/serving.md describes the design."""

import gc
import sys
from importlib import import_module

from tokenflip_site import wsgi

# Only now, since these need Django to be set up.
# isort: split
from tokenflip_site.metrics import folder
from tokenflip_site.serving.gateway import Gateway

# A press gives up the interpreter at every query, and would wait 5 ms each time behind a search.
sys.setswitchinterval(0.001)
# What start-up made lives for good, and a request's own objects are seldom in cycles.
gc.freeze()
gc.set_threshold(10_000)

application = Gateway(wsgi.application)
if folder.in_use():
    application = import_module("tokenflip_site.metrics.counting").Counting(application)
