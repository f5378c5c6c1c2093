"""Wiring: settings, routes, the job queue and the processes that serve the site."""

import atexit
import gc

# Nearly all that imports make lives for good. Searching it for cycles, as it grows and again at
# exit, would take a quarter of a short command's time.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
