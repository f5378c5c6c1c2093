# Imported for the pages that they register.
from puzzles.moderation.admin import attempts, players  # noqa: F401
