"""Django looks here for the admin's pages. Each feature registers its own."""

from puzzles import features

features.load("admin")
