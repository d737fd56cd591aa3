"""The puzzles that come with Nimmt: gzipped JSON, a puzzle a line."""

import gzip
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import msgspec

from games.bots.puzzles.position import Puzzle

SHIPPED = Path(__file__).with_name("puzzles.jsonl.gz")


@cache
def shipped() -> Mapping[str, Puzzle]:
    """By id."""
    puzzles = msgspec.json.Decoder(Puzzle).decode_lines(gzip.decompress(SHIPPED.read_bytes()))
    return {puzzle.position.fingerprint(): puzzle for puzzle in puzzles}


def write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    path.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(list(puzzles)), mtime=0))
