"""In every address, the attempt, the league and the token are `player`'s. `member` is in that
league, and `outsider` is not. `admin` is a superuser with no part in any of them.
"""

NOBODY = frozenset()
PLAYER = frozenset({"player"})
MEMBERS = PLAYER | {"member"}
ADMINS = frozenset({"admin"})
CURATORS = ADMINS | {"curator"}
MODERATORS = ADMINS | {"moderator"}
STAFF = CURATORS | MODERATORS
ACCOUNTS = MEMBERS | STAFF | {"outsider"}
ANYONE = ACCOUNTS | {"guest", "visitor"}
