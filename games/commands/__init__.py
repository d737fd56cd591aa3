"""Console commands that need no database."""
