# Imported for the pages that they register.
from puzzles.desk.admin import calendar, candidates, history, library, packs, recipes, site  # noqa: F401
