"""The groups of threads in a web process. A request waits only behind others of its own kind."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Pool:
    name: str
    # Few, since they take turns at one interpreter and each may hold a database connection.
    threads: int
    # Past this many requests, running or waiting, the answer is 503.
    room: int


PRESSES = Pool("presses", threads=2, room=512)
PAGES = Pool("pages", threads=2, room=512)
# Dealing, analysis and the coach. All racers ask for their first boards in the same instant.
BOARDS = Pool("boards", threads=2, room=1024)
SEARCHES = Pool("searches", threads=1, room=64)
# One hash already keeps every core busy, and takes 100 MB.
PASSWORDS = Pool("passwords", threads=1, room=128)
# Waiting for the sign-in provider, which may be slow or down.
PROVIDER = Pool("provider", threads=2, room=128)
# The admin, with its imports and exports, and players' data downloads.
DESK = Pool("desk", threads=2, room=64)
# One, since the fonts are shared and FreeType draws for one thread at a time.
PICTURES = Pool("pictures", threads=1, room=128)
HEALTH = Pool("health", threads=1, room=256)
FILES = Pool("files", threads=1, room=2048)

ALL = (PRESSES, PAGES, BOARDS, SEARCHES, PASSWORDS, PROVIDER, DESK, PICTURES, HEALTH, FILES)

# Files need none. The streams' reader and the watchdog need one each.
DATABASE_CONNECTIONS = sum(pool.threads for pool in ALL if pool is not FILES) + 2
