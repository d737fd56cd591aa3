"""Tournaments and classes: entrants, rounds of tables, and standings."""
