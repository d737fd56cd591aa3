import argparse
import asyncio
import sys

from benchmarks import faults
from benchmarks.faults import cluster
from benchmarks.faults.run import run

parser = argparse.ArgumentParser("python -m benchmarks.faults", description=faults.__doc__)
parser.add_argument("--faults", type=int, default=200, help="default: %(default)s")
parser.add_argument("--tables", type=int, default=12, help="default: %(default)s")
parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
parser.add_argument("--sqlite", action="store_true", help="one process, with no other service")
options = parser.parse_args()

with cluster.one_process() if options.sqlite else cluster.several_processes() as site:
    report = asyncio.run(run(site, tables=options.tables, faults=options.faults, seed=options.seed))

print(f"{report.faults.total()} faults:")
for fault, times in report.faults.most_common():
    print(f"{times:5}  {fault}")
print(
    f"{report.matches.total()} matches: {report.matches['event']} in {report.rounds} rounds of"
    f" tournaments, and {report.matches['queue']} from the queue\n"
    f"{report.acknowledged} acknowledged moves, {report.timeouts} clocks left to run out,"
    f" {report.pushes} pushes"
)
print(*report.finds, f"{len(report.finds)} problems found", sep="\n")
sys.exit(bool(report.finds))
