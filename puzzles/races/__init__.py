"""Live races and challenges: the same boards for everyone."""
