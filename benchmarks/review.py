"""Check the review's method on simulated matches, and time it.

    python -m benchmarks.review levels [--matches N] [--table LEVEL ...]
    python -m benchmarks.review variants [--matches N]
    python -m benchmarks.review speed [--matches N]

Figures are heads a deal, each with its standard error. Times are processor time.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from games.bots import LEVELS, warm_up
from games.bots.levels import decide
from games.bots.review import SeatReview, review_seat
from games.engine import Move, Rules, apply, new_match, shuffle, view_for

VARIANTS: dict[str, dict[str, Any]] = {
    "classic": {},
    "open hands": {"hands": "open"},
    "trimmed": {"deck": "trimmed"},
    "draft": {"dealing": "draft"},
    "both ends": {"ends": "both"},
    **{card: {"fan_card": card} for card in ("even-odd", "mountain", "jumping-cow", "flip")},
    "buffalo": {"coop": "buffalo"},
}
VARIANT_TABLE = ("easy", "medium", "hard", "expert")
HEADER = f"{'':22}{'heads':>14}{'deal':>14}{'choices':>14}{'luck':>14}  inaccuracies  blunders"


def play(rules: Rules, levels: Sequence[str], seed: int) -> list[Move]:
    dealer, thinker = Random(seed), Random(f"bots {seed}")
    state, moves = new_match(rules, len(levels) + rules.extra_seats), []
    while state.phase != "over":
        move: Move
        if state.phase == "deal":
            move = shuffle(state, dealer)
        else:
            seat = state.awaited[0]
            move = decide(levels[seat], view_for(state, seat), seed=thinker.getrandbits(32))
        moves.append(move)
        state = apply(state, move)
    return moves


def report(variant: str, table: Sequence[str], reviewed: Sequence[int], matches: int) -> None:
    """A line for each reviewed seat, over many matches of one deal."""
    rules = Rules.of({"deals": 1} | VARIANTS[variant])
    games = [play(rules, table, seed) for seed in range(matches)]
    for seat in reviewed:
        reviews = [review_seat(rules, len(table) + rules.extra_seats, m, seat) for m in games]
        print(f"{variant:14}{table[seat]:8}{_parts(reviews)}{_mistakes(reviews)}", flush=True)


def _parts(reviews: list[SeatReview]) -> str:
    splits = [deal.split for review in reviews for deal in review.counted_deals]
    rows = [(split.heads, split.deal / 10, split.choices / 10, split.luck / 10) for split in splits]
    return "".join(
        f"{statistics.mean(values):8.2f} ±{statistics.stdev(values) / len(values) ** 0.5:4.2f}"
        for values in zip(*rows, strict=True)
    )


def _mistakes(reviews: list[SeatReview]) -> str:
    verdicts = [d.judgement.verdict for review in reviews for d in review.decisions]
    inaccuracies, blunders = verdicts.count("inaccuracy"), verdicts.count("blunder")
    return f"{inaccuracies / len(verdicts):14.1%}{blunders:6} of {len(verdicts)}"


def time_reviews(label: str, options: dict[str, Any], players: int, matches: int) -> None:
    """Random players are the slowest to review, as nearly every move needs a second search."""
    rules = Rules.of({"deals": 1 if "coop" in options else 6} | options)
    seconds = []
    for seed in range(matches):
        moves = play(rules, ["random"] * players, seed)
        started = time.process_time()
        review_seat(rules, players + rules.extra_seats, moves, 0)
        seconds.append(time.process_time() - started)
    print(f"{label:14}{players:3} players, {rules.deals} deals: at most {max(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the review's method, and time it.")
    parser.add_argument("check", choices=("levels", "variants", "speed"))
    parser.add_argument("--matches", type=int, help="for each line")
    parser.add_argument("--table", nargs="+", choices=LEVELS, default=LEVELS, help="for levels")
    options = parser.parse_args()
    warm_up()
    if options.check == "speed":
        for label, variant in VARIANTS.items():
            for players in (2, 4, 6) if label in ("draft", "buffalo") else (2, 4, 7, 10):
                time_reviews(label, variant, players, options.matches or 1)
        return
    print(HEADER)
    if options.check == "levels":
        report("classic", options.table, range(len(options.table)), options.matches or 150)
    else:
        for variant in list(VARIANTS)[1:]:
            report(variant, VARIANT_TABLE, (0, 3), options.matches or 30)


if __name__ == "__main__":
    main()
