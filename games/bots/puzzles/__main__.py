"""Generate the puzzles that come with Nimmt."""

import argparse
import gzip
from pathlib import Path

import msgspec

from games.bots import warm_up
from games.bots.puzzles import collection
from games.bots.puzzles.labelling import label
from games.bots.puzzles.position import Position
from games.bots.review.results import Tenths
from games.engine.rules import MAX_SEATS, MIN_SEATS


class Measured(msgspec.Struct):
    """The part of a stored puzzle that labelling leaves alone."""

    position: Position
    costs: dict[int, Tenths]


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    warm_up()
    from games.bots.puzzles.finding import find

    found: list[Measured] = []
    if options.relabel:
        lines = gzip.decompress(options.file.read_bytes())
        found = msgspec.json.Decoder(Measured).decode_lines(lines)
    else:
        for seats in dict.fromkeys(options.seats):
            found += (Measured(*each) for each in find(seats, options.count, options.seed))
            print(f"{seats} players: {len(found)} puzzles so far", flush=True)
    collection.write(options.file, (label(each.position, each.costs) for each in found))
    print(f"Wrote {len(found)} puzzles to {options.file}")


def _parser() -> argparse.ArgumentParser:
    sizes = range(MIN_SEATS, MAX_SEATS + 1)
    parser = argparse.ArgumentParser("python -m games.bots.puzzles", description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--count", type=int, default=150, help="for each table size")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=collection.SHIPPED)
    parser.add_argument(
        "--relabel",
        action="store_true",
        help="keep the file's positions and costs, and work out causes and ratings anew",
    )
    return parser


if __name__ == "__main__":
    main()
