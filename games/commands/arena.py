"""`nimmt arena`: duplicate play between bot levels and outside programs."""

import argparse
import json
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from games.bots.arena import SEAT_KINDS, ArenaError, Contest, Estimate, Standing, run, standings
from games.bots.arena.players import OUTSIDE
from games.bots.arena.running import exit_when_terminated
from games.commands import bot_options
from games.engine import EngineError, Rules
from games.engine.errors import printable
from games.engine.record import parse_json
from games.engine.record.notation import read_options


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    try:
        rules = _read_rules(options.rules)
        rules.check_seats(len(options.seats) + rules.extra_seats)
    except EngineError as error:
        parser.error(str(error))
    contest = Contest(
        tuple(options.seats),
        rules,
        options.seed,
        options.think_ms,
        options.timeout,
        options.records,
    )
    exit_when_terminated()
    unit = "deal" if rules.deals == 1 else "match"
    try:
        with closing(run(contest, options.deals, options.jobs)) as results:
            # `disable=None` draws the bar only on a terminal.
            deals = list(tqdm(results, total=options.deals, unit=unit, leave=False, disable=None))
    except ArenaError as error:
        print(f"nimmt arena: {error}", file=sys.stderr)
        return 1
    print((_as_json if options.json else _as_table)(contest, len(deals), standings(deals)))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nimmt arena",
        description="Compare bots. Every deal is played once from each seat.",
        epilog='Example: nimmt arena "exec:python my_bot.py" easy easy easy --deals 500',
    )
    add, between = parser.add_argument, bot_options.between
    add(
        "seats",
        nargs="+",
        type=read_seat,
        metavar="SEAT",
        help=f"{', '.join(SEAT_KINDS)} or exec:COMMAND",
    )
    add("--deals", type=between(1, 1_000_000), default=200, metavar="N", help="default: 200")
    add("--seed", type=int, default=0, metavar="S", help="default: 0")
    add("--json", action="store_true", help="print the result as one line of JSON")
    add(
        "--rules",
        default="{}",
        metavar="JSON",
        help='as in a record; with "target" or "deals", N whole matches are played',
    )
    add("--records", type=Path, metavar="FOLDER", help="save each game there as a record")
    add("--think-ms", type=bot_options.think_ms, metavar="N", help="expert's time for a move")
    add("--jobs", type=between(1, 256), metavar="N", help="processes; default: one for each core")
    add(
        "--timeout",
        type=between(0.1, 3600.0),
        default=10,
        metavar="SECONDS",
        help="for an outside bot's answer, and three times that for its first; default: 10",
    )
    return parser


def read_seat(text: str) -> str:
    name = bot_options.level_name(text)
    if name.startswith(OUTSIDE):
        return OUTSIDE + text.strip()[len(OUTSIDE) :]
    if name not in SEAT_KINDS:
        kinds = ", ".join(SEAT_KINDS)
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is none of {kinds} or exec:COMMAND")
    return name


def _read_rules(text: str) -> Rules:
    try:
        stated = parse_json(os.fsencode(text))
        if not isinstance(stated, dict):
            raise EngineError('It must be an object, such as {"ends": "both"}.')
        options = read_options(stated)
        whole_matches = options.get("target") is not None or options.get("deals") is not None
        return Rules.of(options if whole_matches else options | {"deals": 1})
    except EngineError as error:
        raise EngineError("argument --rules: %(cause)s", cause=error) from None


def _as_json(contest: Contest, deals: int, table: list[Standing]) -> str:
    def figures(name: str, estimate: Estimate | None) -> dict[str, Any]:
        if estimate is None or estimate.margin is None:
            return {name: estimate and round(estimate.mean, 4), f"{name}_interval": None}
        ends = estimate.mean - estimate.margin, estimate.mean + estimate.margin
        return {name: round(estimate.mean, 4), f"{name}_interval": [round(end, 4) for end in ends]}

    seats = [
        {"seat": seat, "bot": kind}
        | figures("heads", standing.heads)
        | figures("win_share", standing.win_share)
        | figures("ratio", standing.ratio)
        for seat, (kind, standing) in enumerate(zip(contest.seats, table, strict=True), 1)
    ]
    played = {"deals": deals, "games": deals * len(seats), "seed": contest.seed}
    return json.dumps(played | {"rules": contest.rules.options(), "seats": seats})


def _as_table(contest: Contest, deals: int, table: list[Standing]) -> str:
    rows = [("Seat", "Bot", "Heads", "Win share, %", "Ratio")]
    for seat, (kind, standing) in enumerate(zip(contest.seats, table, strict=True), 1):
        ratio = standing.ratio.text(3) if standing.ratio else "-"
        figures = standing.heads.text(2), standing.win_share.text(1, 100), ratio
        rows.append((str(seat), printable(kind), *figures))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "   ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "><>>>", widths, strict=True)
        )
        for row in rows
    ]
    units = ("deal", "deals") if contest.rules.deals == 1 else ("match", "matches")
    heading = f"{deals:,} {units[deals != 1]}, played once from each seat; seed {contest.seed}"
    note = "± gives the 95% interval. Ratio: heads over the other seats' mean; lower is better."
    return "\n".join([heading, "", *lines, "", note])
