"""The levels' fixed ratings: 400 points are odds of 10 to 1 on finishing ahead.

Measured by `python -m games.bots.arena.rating`, in whole classic matches of four seats.
"""

BOT_RATINGS: dict[str, int] = {
    "random": 900,
    "easy": 1200,
    "medium": 1400,
    "hard": 1500,
    "expert": 1600,
}
