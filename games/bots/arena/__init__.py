"""Duplicate play: every deal is played once from each seat, so that the cards favour nobody."""

from games.bots.arena.contest import Contest, GameResults
from games.bots.arena.players import SEAT_KINDS, ArenaError
from games.bots.arena.running import run
from games.bots.arena.standings import Estimate, Standing, standings

__all__ = [
    "SEAT_KINDS",
    "ArenaError",
    "Contest",
    "Estimate",
    "GameResults",
    "Standing",
    "run",
    "standings",
]
