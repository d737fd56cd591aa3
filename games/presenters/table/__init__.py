"""The table while a match is played, and after it.

`board`, `hand`, `reveal` and `narration` need only a seat's view and the names, so pages that
show a position without a table draw with them too.
"""

from games.presenters.table.layouts import CLOSED, PLAY, SCREEN

__all__ = ["CLOSED", "PLAY", "SCREEN"]
