"""A class's assignments, its teachers' grid, and worksheets."""
