"""Check a sample of the shipped puzzles with other seeds and ten times the roll-outs.

    python -m benchmarks.puzzles [--sample N] [--seed N]

An answer stands if the best choice is still a right one, no right one trails it by more than 0.3
heads, and every wrong one trails it by at least a head. It fails below 98%.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from random import Random

from games.bots import warm_up
from games.bots.puzzles import Puzzle, shipped
from games.bots.puzzles.position import MARGIN, choice_of
from games.bots.rules_of_thumb import novice_move

TIMES = 10
STILL_EQUAL = 0.3
TARGET = 0.98


def describe(puzzles: list[Puzzle]) -> None:
    counts = {
        "Players": [each.position.seats for each in puzzles],
        "Turn": [each.position.turn for each in puzzles],
        "Decision": ["row" if each.position.waiting else "card" for each in puzzles],
        "Theme": [str(each.theme) for each in puzzles],
        "Rating from": [each.rating // 300 * 300 for each in puzzles],
        "Right answers": [sum(map(each.is_right, each.costs)) for each in puzzles],
        "Obvious move is right": [
            each.is_right(choice_of(novice_move(each.position.view()))) for each in puzzles
        ],
    }
    print(f"{len(puzzles)} puzzles")
    for name, values in counts.items():
        print(f"{name}: {dict(sorted(Counter(values).items()))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    describe(list(shipped().values()))
    warm_up()
    from games.bots.puzzles.measuring import CONFIRMING, measure

    started, stand, shifts = time.process_time(), 0, []
    sample = Random(options.seed).sample(sorted(shipped()), min(options.sample, len(shipped())))
    for puzzle_id in sample:
        puzzle = shipped()[puzzle_id]
        gaps = measure(puzzle.position, CONFIRMING, f"check {options.seed}", TIMES).gaps
        shifts += [abs(gap - puzzle.costs[choice] / 10) for choice, gap in gaps.items()]
        if all(
            gap <= STILL_EQUAL if puzzle.is_right(choice) else gap >= MARGIN / 10
            for choice, gap in gaps.items()
        ):
            stand += 1
        else:
            print(f"{puzzle_id} falls: {puzzle.costs} in tenths, now {gaps}")
    print(f"{stand} of {len(sample)} stand ({stand / len(sample):.1%})")
    print(f"A cost moved by {statistics.fmean(shifts):.2f} heads, and at most {max(shifts):.2f}")
    print(f"{time.process_time() - started:.0f} s of processor time")
    return stand < TARGET * len(sample)


if __name__ == "__main__":
    sys.exit(main())
