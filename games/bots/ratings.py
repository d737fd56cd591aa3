"""The levels' fixed ratings: 400 points are odds of 10 to 1 on finishing ahead.

Measured by `python -m games.bots.arena.rating`; docs/bots.md says how.
"""

BOT_RATINGS: dict[str, int] = {
    "random": 763,
    "easy": 1200,
    "medium": 1358,
    "hard": 1527,
    "expert": 1604,
}
