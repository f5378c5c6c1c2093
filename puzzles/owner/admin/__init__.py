from puzzles.owner.admin import editing  # noqa: F401 - registers the Site tab
