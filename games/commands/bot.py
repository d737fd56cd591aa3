"""`nimmt bot`: answer requests of the bot protocol, one line each."""

import argparse
import hashlib
import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

from games import bots
from games.commands import bot_options
from games.engine import EngineError
from games.engine.record import MAX_BYTES, answer_for, parse_json, request_for, view_from_request


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="nimmt bot",
        description="Play by the bot protocol: one JSON request a line in, one answer a line out.",
    )
    parser.add_argument("level", type=bot_options.level_name, choices=bots.LEVELS)
    parser.add_argument(
        "--think-ms",
        type=bot_options.think_ms,
        metavar="N",
        help="search for up to N ms of processor time a move, not a fixed number of roll-outs",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    options = parser.parse_args(argv)
    if bots.searches(options.level):
        bots.warm_up()
    for line in _lines(sys.stdin.buffer):
        try:
            view = view_from_request(parse_json(line))
        except EngineError as error:
            print(json.dumps({"error": str(error)}), flush=True)
            continue
        # Seeded by the request alone, so that an answer never depends on earlier ones.
        digest = hashlib.sha256(f"{options.seed} {request_for(view)}".encode()).digest()
        seed = int.from_bytes(digest[:8])
        move = bots.choose(options.level, view, seed=seed, think_ms=options.think_ms)
        print(json.dumps(answer_for(move)), flush=True)
    return 0


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Lines that hold something. Of an overlong one, just enough to refuse it."""
    while line := stream.readline(MAX_BYTES + 1):
        if line.strip():
            yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_BYTES)
