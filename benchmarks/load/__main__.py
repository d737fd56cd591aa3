import argparse
import asyncio
import os
import resource
from pathlib import Path

from benchmarks import load
from benchmarks.load import (
    bursts,
    crowd,
    matchmaking,
    overload,
    restart,
    reviews,
    rows,
    school,
    sites,
    tournament,
    visitors,
)

PARTS = {
    part.__name__: part
    for part in (
        rows.people,
        rows.turn,
        crowd.spectators,
        restart.restart,
        visitors.visitors,
        matchmaking.play_people,
        overload.overload,
        overload.rush,
        school.school,
        bursts.passwords,
        bursts.uploads,
        reviews.long_review,
        rows.bots,
        rows.postgres,
        rows.idle,
        rows.long_match,
        rows.memory,
        tournament.pairing,
        tournament.tournament,
    )
}


def parse():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.load",
        description=load.__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="parts")
    parser.add_argument("--checkout", type=Path, default=sites.CHECKOUT, help="of the server")
    parser.add_argument("--seconds", type=int, default=30, help="of play at each step")
    parser.add_argument("--matches", type=int, default=1000, help="for memory")
    parser.add_argument("--overload-tables", type=int, default=600, help="twice the capacity")
    parser.add_argument("--overload-seconds", type=int, default=60, help="of overload")
    parser.add_argument("--entrants", type=int, default=200, help="of the tournament")
    parser.add_argument("--waiting", type=int, default=200, help="who press Play people")
    for name, sizes in {
        "tables": [100, 200, 250, 300, 400],
        "floor": [300, 400, 500, 600, 800],
        "bot-tables": [100, 200, 300],
        "postgres-tables": [100, 150, 200, 250],
    }.items():
        parser.add_argument(f"--{name}", nargs="+", type=int, default=sizes, help="steps")
    return parser.parse_args()


async def main(options):
    _soft, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    sites.CHECKOUT = options.checkout.resolve()
    lines = ["| | Measured | Target |", "|---|---|---|"]
    for name in options.only:
        print(f"{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
        async for what, figure, target, met in PARTS[name](options):
            lines.append(f"| {what} | {figure} | {target}{'' if met else ': missed'} |")
            print(lines[-1], flush=True)
    print("", *lines, sep="\n")


asyncio.run(main(parse()))
