"""Measure the levels' ratings: every four of the five play whole classic matches."""

import argparse
from collections.abc import Mapping
from itertools import combinations, permutations
from math import log10

from games.bots.arena.contest import Contest
from games.bots.arena.running import run
from games.bots.levels import LEVELS
from games.engine import Rules

ANCHOR, ANCHOR_RATING = "easy", 1200
POINTS_FOR_TENFOLD_ODDS = 400
SEATS = 4


def fit_ratings(ahead: Mapping[tuple[str, str], float]) -> dict[str, int]:
    """Bradley and Terry's model, by Zermelo's iteration. `ahead[a, b]`: how often a beat b."""
    strength = {level: 1.0 for level, _ in ahead}
    for _ in range(2000):
        for level in strength:
            others = [other for other in strength if other != level]
            wins = sum(ahead[level, other] for other in others)
            strength[level] = wins / sum(
                (ahead[level, other] + ahead[other, level]) / (strength[level] + strength[other])
                for other in others
            )
    return {
        level: round(ANCHOR_RATING + POINTS_FOR_TENFOLD_ODDS * log10(value / strength[ANCHOR]))
        for level, value in strength.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser("python -m games.bots.arena.rating", description=__doc__)
    parser.add_argument("--matches", type=int, default=20, help="for each line-up and rotation")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    # Half a win each to begin with keeps a level that never wins on the scale.
    ahead = dict.fromkeys(permutations(LEVELS, 2), 0.5)
    for seed, seats in enumerate(combinations(LEVELS, SEATS)):
        for results in run(Contest(seats, Rules(), seed), options.matches, options.jobs):
            for game in results:
                for (a, ours), (b, theirs) in permutations(zip(seats, game.heads, strict=True), 2):
                    ahead[a, b] += (ours < theirs) + (ours == theirs) / 2
    print(fit_ratings(ahead))


if __name__ == "__main__":
    main()
