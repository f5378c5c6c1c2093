from puzzles import old_names

old_names.install()
