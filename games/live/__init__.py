"""A table's page and socket, and carrying each change to those who see it."""
