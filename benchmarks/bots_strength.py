"""How strong are the bots? `python -m benchmarks.bots_strength --help`

Prints each line-up's figures so far at intervals, so that a stopped run still tells something.
The seed is not one that the bots were fitted or tuned on.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.opponents import HELD_OUT, TUNING
from games.bots import LEVELS
from games.bots.arena import Contest, GameResults, standings
from games.bots.plans import ANALYSIS, PLANS
from games.engine import Rules

SEED = 2026
THINK_MS = 25
REPORT_SECONDS = 20
VARIANTS: tuple[dict[str, Any], ...] = (
    {"hands": "open"},
    {"deck": "trimmed"},
    {"dealing": "draft"},
    {"ends": "both"},
    {"fan_card": "even-odd"},
    {"fan_card": "mountain"},
    {"fan_card": "jumping-cow"},
    {"fan_card": "flip"},
)


class LineUp(NamedTuple):
    """One bot against copies of another."""

    bot: str
    rival: str
    seats: int
    deals: int
    rules: Rules = Rules(deals=1)
    think_ms: int | None = None
    handicap: dict[str, Any] | None = None  # Changes to the plan of `expert`.

    def __str__(self) -> str:
        handicap = (self.handicap or {}).items()
        changes = {key: new for key, new in handicap if new != getattr(PLANS["expert"], key)}
        details = {"deals": "all", **self.rules.options(), **changes}
        notes = "".join(f" {key}={value}" for key, value in details.items())
        return f"{self.bot} against {self.seats - 1} {self.rival}{notes.replace(' deals=1', '')}"


def targets() -> Iterator[LineUp]:
    yield LineUp("expert", "highest", 4, 300, think_ms=THINK_MS)
    yield LineUp("expert", "baseline", 4, 1500, think_ms=THINK_MS)
    yield LineUp("expert", "baseline", 4, 150, Rules(), THINK_MS)
    for rival, seats in (("baseline", 2), ("baseline", 6), ("random", 4)):
        yield LineUp("expert", rival, seats, 800 // seats, think_ms=THINK_MS)


def habits() -> Iterator[LineUp]:
    """Beside the search that neither learns nor plays for the win."""
    for rival in HELD_OUT:
        for rules, deals in ((Rules(deals=1), 75), (Rules(), 12)):
            yield LineUp("expert", rival, 4, deals, rules, THINK_MS)
            yield LineUp("expert", rival, 4, deals, rules, THINK_MS, asdict(ANALYSIS))


def rival() -> Iterator[LineUp]:
    """Whole matches against the seat that `--rival` names, such as an older release's `expert`."""
    yield LineUp("expert", "expert", 4, 200, Rules(), THINK_MS)


def ladder() -> Iterator[LineUp]:
    for seats, deals in ((2, 400), (4, 150), (6, 100), (10, 80)):
        for weaker, stronger in pairwise(LEVELS):
            yield LineUp(stronger, weaker, seats, deals)
        yield LineUp("novice", "easy", seats, deals * 2)


def variants() -> Iterator[LineUp]:
    for options in VARIANTS:
        yield LineUp("expert", "easy", 4, 30, Rules.of(options | {"deals": 1}))


def ideas() -> Iterator[LineUp]:
    """Take the search's ideas away one by one."""
    handicap: dict[str, Any] = {}
    for loss in (
        {"rollouts": 10_000},
        {"reads_opponents": False},
        {"styles": (1, 0, 0, 0), "plans_ahead": False},
    ):
        handicap = handicap | loss
        yield LineUp("expert", "baseline", 4, 400, handicap=handicap)


SUITES = {suite.__name__: suite for suite in (targets, habits, rival, ladder, variants, ideas)}


def measure(line_up: LineUp) -> None:
    habit = (TUNING | HELD_OUT).get(line_up.rival)
    seats = (line_up.bot, *["novice" if habit else line_up.rival] * (line_up.seats - 1))
    contest = Contest(seats, line_up.rules, SEED, line_up.think_ms)
    name, plan = str(line_up), replace(PLANS["expert"], **line_up.handicap or {})
    deals: list[GameResults] = []
    with patch.dict(PLANS, expert=plan), contest.seated() as (bot, *rivals):
        players = [bot, *(habit or rival for rival in rivals)]
        started = reported = time.monotonic()
        for deal in range(line_up.deals):
            deals.append(contest.play(players, deal))
            now = time.monotonic()
            if now - reported > REPORT_SECONDS or len(deals) == line_up.deals:
                reported = now
                print(f"{name}: {summary(deals)} ({now - started:.0f} s)", flush=True)


def summary(deals: list[GameResults]) -> str:
    first = standings(deals)[0]
    ratio = first.ratio.text(3) if first.ratio else "-"
    wins = first.win_share.text(1, 100)
    return f"{len(deals)} deals, heads {first.heads.text(2)}, wins {wins}%, ratio {ratio}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.bots_strength", description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--deals", type=int, help="in place of the suite's own numbers")
    parser.add_argument("--only", default="", help="only line-ups whose name holds this text")
    parser.add_argument("--rival", help="a seat of the arena or a habit, in place of the suite's")
    options = parser.parse_args()
    for line_up in SUITES[options.suite]():
        if options.only in str(line_up):
            deals, against = options.deals or line_up.deals, options.rival or line_up.rival
            measure(line_up._replace(deals=deals, rival=against))


if __name__ == "__main__":
    main()
