"""Puzzles: positions with a clearly best answer. docs/puzzles.md explains how they are made.

NumPy and Numba are imported only once a position is searched.
"""

from games.bots.puzzles.collection import shipped
from games.bots.puzzles.position import Position, Puzzle

__all__ = ["Position", "Puzzle", "shipped"]
