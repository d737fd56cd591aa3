"""`nimmt review`: judge the moves of a match record, and split its heads into luck and skill."""

import argparse
import json
import sys
from dataclasses import asdict
from typing import Any

from games.bots.review import (
    Cause,
    DealReview,
    Option,
    ReviewedDecision,
    SeatReview,
    Split,
    review_seat,
)
from games.bots.review.reasons import sentence
from games.bots.review.results import luck_is_fair
from games.commands.replay import label_of, open_record
from games.engine import Rules
from games.engine.errors import printable
from games.engine.record import Record

PARTS = {
    "deal": "the deal",
    "chance": "the deal and luck",
    "choices": "choices",
    "luck": "luck",
    "cover": "moves made for the player",
    "specials": "special cards",
    "unreviewed": "not reviewed",
}
ALWAYS_SHOWN = ("deal", "chance", "choices", "luck")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="nimmt review",
        description="Judge the moves of a match record, and tell luck from skill.",
        epilog="Exits with 1 if the record is illegal, malformed or cannot be read.",
    )
    parser.add_argument("file", metavar="FILE", help="a record; - for standard input")
    parser.add_argument("--seat", type=int, metavar="N", help="only this seat, counted from 1")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    options = parser.parse_args(argv)
    label, record = label_of(options.file), open_record(options.file)
    if record is None:
        return 1
    players = len(record.seats) - record.rules.extra_seats
    if options.seat is not None and not 1 <= options.seat <= players:
        print(f"{label}: --seat must be from 1 to {players}, not {options.seat}.", file=sys.stderr)
        return 1

    reviews = (
        review_seat(record.rules, len(record.seats), record.moves, seat, covered=record.covered)
        for seat in (range(players) if options.seat is None else [options.seat - 1])
    )
    if options.json:
        seats = [_seat_json(record, review) for review in reviews]
        print(json.dumps({"file": options.file, "seats": seats}))
    else:
        print(label)
        for review in reviews:
            print("\n".join(_report(record, review)))
    return 0


def _report(record: Record, review: SeatReview) -> list[str]:
    name = printable(record.seats[review.seat])
    rules = record.rules
    lines = ["", f"Seat {review.seat + 1}{f' ({name})' * bool(name)}: {_sum(review.split, rules)}"]
    if record.rules.coop:
        lines.append("  These heads are the team's score less the buffalo's.")
    for deal in review.deals:
        summary = _deal_summary(deal, rules)
        lines.append(f"  Deal {deal.number}{' (practice)' * deal.practice}: {summary}")
        for decision in deal.decisions:
            if decision.judgement.reason:
                lines += _mistake(decision)
    return lines


def _deal_summary(deal: DealReview, rules: Rules) -> str:
    if not deal.hand_known:
        return 'not reviewed. It ends early and lists no "hands", so the choices are unknown.'
    return _sum(deal.split, rules) if deal.turns else "not reviewed. No turn was finished."


def _sum(split: Split, rules: Rules) -> str:
    values = asdict(split)
    if not luck_is_fair(rules):
        values = {"chance": values.pop("deal") + values.pop("luck")} | values
    parts = (
        f"{PARTS[key]} {value / 10:+.1f}"
        for key, value in values.items()
        if value or key in ALWAYS_SHOWN
    )
    return f"{split.heads} head{'s' * (split.heads != 1)} ({', '.join(parts)})"


def _mistake(decision: ReviewedDecision) -> list[str]:
    judgement = decision.judgement
    assert judgement.better and judgement.reason
    moment = f"{'Draft pick' if decision.kind == 'draft' else 'Turn'} {decision.turn}"
    verdict = "made for the player" if decision.covered else judgement.verdict
    return [
        f"    {moment}, {verdict}: {_name(judgement.played)} cost {judgement.cost / 10:.1f} heads; "
        f"{_name(judgement.better)} was better.",
        f"      {sentence(judgement.reason)}",
    ]


def _name(option: Option) -> str:
    if option.row is not None:
        return f"row {option.row + 1}"
    return f"the {'flipped ' * option.flipped}{option.card}"


def _seat_json(record: Record, review: SeatReview) -> dict[str, Any]:
    deals = [
        {
            "number": deal.number,
            "practice": deal.practice,
            "hand_known": deal.hand_known,
            **_split_json(deal.split),
            "decisions": [_decision_json(decision) for decision in deal.decisions],
        }
        for deal in review.deals
    ]
    name = record.seats[review.seat]
    split = _split_json(review.split) | {"luck_is_fair": luck_is_fair(record.rules)}
    return {"seat": review.seat + 1, "name": name, **split, "deals": deals}


def _split_json(split: Split) -> dict[str, Any]:
    return {"heads": split.heads, "split": {key: n / 10 for key, n in asdict(split).items()}}


def _decision_json(decision: ReviewedDecision) -> dict[str, Any]:
    judgement = decision.judgement
    return {
        "ask": decision.kind,
        "turn": decision.turn,
        "covered": decision.covered,
        "verdict": judgement.verdict,
        "cost": judgement.cost / 10,
        "played": _option_json(judgement.played),
        "better": judgement.better and _option_json(judgement.better),
        "reason": judgement.reason and sentence(judgement.reason),
        "cause": judgement.cause and _cause_json(judgement.cause),
        "options": [_option_json(option) for option in judgement.options],
    }


def _cause_json(cause: Cause) -> dict[str, Any]:
    return {"kind": cause.kind, "cards": cause.cards, "rows": [row + 1 for row in cause.rows]}


def _option_json(option: Option) -> dict[str, Any]:
    move = {"card": option.card} if option.row is None else {"row": option.row + 1}
    flip = {"flipped": True} if option.flipped else {}
    return {**move, **flip, "heads": option.heads / 10, "risk": option.risk / 100}
