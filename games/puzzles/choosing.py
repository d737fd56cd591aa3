"""Which puzzle comes next. Pure functions."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from random import Random

NEAREST = 12
EASIER_BY = 100  # So that about two answers in three are right.
RUN_STARTS_AT = 800
RUN_RISES_BY = 70


def choose(ratings: Mapping[str, float], answered: Sequence[str], aim: float, seed: str) -> str:
    """One of the new puzzles that are nearest the aim, or else the one answered longest ago.

    >>> choose({"a": 900, "b": 1500}, ["b", "a"], 900, "any")
    'b'
    """
    fresh = ratings.keys() - set(answered)
    if not fresh:
        return next(puzzle for puzzle in answered if puzzle in ratings)
    nearest = nsmallest(NEAREST, fresh, key=lambda puzzle: (abs(ratings[puzzle] - aim), puzzle))
    return Random(seed).choice(nearest)


def aim_for_solver(rating: float) -> float:
    return rating - EASIER_BY


def aim_for_run(solved: int) -> float:
    return RUN_STARTS_AT + RUN_RISES_BY * solved
