"""Computer players. They see a `SeatView` and nothing else.

Importing this package imports neither NumPy nor Numba; `warm_up` does.
"""

from games.bots.levels import LEVELS, choose, searches
from games.bots.warming import warm_up

__all__ = ["LEVELS", "choose", "searches", "warm_up"]
