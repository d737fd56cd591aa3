"""Count the mistakes that get a cause, in simulated deals, and show some explanations.

    python -m benchmarks.causes [--deals N] [--variants] [--show N]

The two weakest seats of each table are judged. Times are processor time.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from random import Random

from benchmarks.review import VARIANTS, play
from games.bots import warm_up
from games.bots.review import Cause, CauseKind, cause_of
from games.bots.review.course import follow
from games.bots.review.judging import judge
from games.bots.review.reasons import sentence
from games.engine import Rules, SeatMove, SeatView

LEVELS = ("easy", "medium", "hard", "hard", "medium", "hard", "easy", "hard", "hard", "medium")
TABLE_SIZES = (2, 3, 4, 5, 6, 8, 10)
SMALL_TABLE_SIZES = (2, 3, 4, 5, 6)

Mistake = tuple[SeatView, SeatMove, SeatMove]


def mistakes(variant: str, deals: int) -> Iterator[Mistake]:
    rules = Rules.of({"deals": 1} | VARIANTS[variant])
    sizes = TABLE_SIZES if variant == "classic" else SMALL_TABLE_SIZES
    for seed, size in zip(range(1000, 1000 + deals), cycle(sizes)):
        moves = play(rules, LEVELS[:size], seed)
        for (deal,) in follow(rules, size + rules.extra_seats, moves, ())[:2]:
            in_turns = (each for turn in deal.turns for each in (turn.card, turn.row) if each)
            for question in (*deal.draft, *in_turns):
                view, choices = question.view, question.view.choices()
                judgement = judge(view, question.answer)
                if judgement.cause and judgement.better:
                    yield view, question.answer, choices[judgement.options.index(judgement.better)]


def show(mistake: Mistake, cause: Cause) -> None:
    view, played, better = mistake
    print(f"  {view.seats} seats, rows {view.board.rows}, hand {view.hand}")
    print(f"  {played} instead of {better}: {cause.kind}\n    {sentence(cause.reason)}")


def report(variant: str, deals: int, shown: int) -> None:
    found = list(mistakes(variant, deals))
    started = time.process_time()
    causes = [cause_of(*mistake) for mistake in found]
    each_ms = 1000 * (time.process_time() - started) / len(found)
    kinds = Counter(cause.kind for cause in causes)
    share = 1 - kinds[CauseKind.MIXED] / len(found)
    print(f"{variant:12} {share:6.1%} of {len(found)} mistakes have a cause, {each_ms:.1f} ms each")
    print("  " + ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()), flush=True)
    for at in Random(0).sample(range(len(found)), min(shown, len(found))):
        show(found[at], causes[at])


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the mistakes that get a cause.")
    parser.add_argument("--deals", type=int, help="for each line")
    parser.add_argument("--variants", action="store_true", help="instead of the classic game")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="explanations, at random")
    options = parser.parse_args()
    warm_up()
    for variant in list(VARIANTS)[1:] if options.variants else ["classic"]:
        report(variant, options.deals or (10 if options.variants else 70), options.show)


if __name__ == "__main__":
    main()
