"""Carrying each change of a table to the pages that show it."""
