"""Following players, and inviting them to a table."""
