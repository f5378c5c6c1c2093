# Imported for the pages that they register.
from puzzles.moderation.admin import attempts, groups, players, queue, sign_in  # noqa: F401
