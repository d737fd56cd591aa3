"""Draws a table: its regions, its frames, and charts.

`rows`, `hand`, `reveal` and `narration` need only a seat's view and the names, so pages that
show a position without a table draw with them too.
"""
