"""Background jobs. The database records the work owed; a message only wakes a worker.

Every task is safe to repeat. A `periodic` one also runs at start-up and at its
interval, which is how dropped work is found.
"""

from puzzles import features

features.load("tasks")
