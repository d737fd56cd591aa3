"""Play people: the wait, and the tables that come of it."""
