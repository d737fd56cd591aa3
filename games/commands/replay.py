"""`nimmt replay`: check match records move by move and print their results."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from games.engine import SeatView, view_for
from games.engine.errors import printable
from games.engine.record import MAX_BYTES, Record, RecordError, read_record
from games.engine.record.notation import lists, write_markers


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="nimmt replay",
        description="Check match records move by move and print their results.",
        epilog="Exits with 1 if any record is illegal, malformed or cannot be read.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record; - for standard input")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    options = parser.parse_intermixed_args(argv)
    failed = False
    gap = ""
    for file in options.files:
        if record := open_record(file):
            as_json = json.dumps(_result(record) | {"file": file})
            print(as_json if options.json else gap + _report(label_of(file), record))
            gap = "\n"
        else:
            failed = True
    return int(failed)


def label_of(file: str) -> str:
    return "standard input" if file == "-" else printable(file)


def open_record(file: str) -> Record | None:
    """A file's record; or None, once standard error has been told why."""
    try:
        return read_record(read_file(file))
    except (RecordError, OSError) as error:
        cause = f"Cannot be read: {error.strerror}." if isinstance(error, OSError) else error
        print(f"{label_of(file)}: {cause}", file=sys.stderr)
        return None


def read_file(file: str) -> bytes:
    """Just enough of a file, or of standard input, to tell that it is too large."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(file).open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def _result(record: Record) -> dict[str, Any]:
    view = view_for(record.final, None)
    result: dict[str, Any] = {
        "totals": view.totals,
        "rows": lists(view.board.rows),
        "finished": view.phase == "over",
        "winners": [seat + 1 for seat in view.winners],
        "seats": record.seats,
        "scores": view.scores,
    }
    if view.board.markers:
        result["markers"] = write_markers(view.board)
    return result


def _report(label: str, record: Record) -> str:
    view = view_for(record.final, None)
    names = [printable(name) or f"Seat {seat}" for seat, name in enumerate(record.seats, 1)]
    lines = [f"{label}: {_progress(view)}", "", "  Heads  Seat"]
    lines += [f"  {total:>5}  {name}" for total, name in zip(view.totals, names, strict=True)]
    if view.board.rows:
        lines.append("")
    for row, cards in enumerate(view.board.rows):
        markers = "".join(f"  ({m.kind})" for m in view.board.markers if m.row == row)
        lines.append(f"  Row {row + 1}:{''.join(f'{card:>4}' for card in cards)}{markers}")
    if view.winners:
        lines += ["", f"  {_verdict(view, names)}"]
    return "\n".join(lines)


def _progress(view: SeatView) -> str:
    if view.phase == "over":
        deals = view.counted_deal
        return f"legal, finished after {deals} deal{'s' * (deals != 1)}"
    moment = f"after turn {len(view.turns)}" if view.turns else "before turn 1"
    return f"legal, unfinished ({moment} of deal {view.deal_number})"


def _verdict(view: SeatView, names: list[str]) -> str:
    if team := view.team:
        winner = "The team" if team.lead > 0 else "The buffalo"
        return f"{winner} wins: team {team.score}, buffalo {team.buffalo}."
    winners = ", ".join(names[seat] for seat in view.winners)
    return f"Winners: {winners}" if len(view.winners) > 1 else f"Winner: {winners}"
