# Imported for the pages that they register.
from puzzles.moderation.admin import attempts, groups, players, sign_in  # noqa: F401
