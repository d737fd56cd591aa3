"""One run: open the tables, commit the faults, let the matches end, and audit."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from random import Random

from benchmarks.faults.audit import audit
from benchmarks.faults.games import Games
from benchmarks.faults.mischief import Mischief
from tests.support.players import Site

SECONDS_TO_FINISH = 120


@dataclass
class Report:
    faults: Counter
    matches: int
    acknowledged: int
    timeouts: int
    finds: list[str]


async def run(cluster, *, tables, faults, seed):
    """The seed fixes the faults and their order. Cards and timing differ from run to run."""
    async with Site(*(server.url for server in cluster.servers), seed=seed) as site:
        games = Games(cluster, site)
        await games.open(tables)
        mischief = Mischief(cluster, games.players, Random(seed))
        async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tasks:
            tasks.create_task(games.play())
            await mischief.commit(faults)
            games.last_match = True
            limit.reschedule(asyncio.get_running_loop().time() + SECONDS_TO_FINISH)
        acknowledged = sum(len(player.stored) for player in games.players)
        finds = await audit(cluster, games)
    return Report(mischief.done, games.matches, acknowledged, len(games.left_to_the_clock), finds)
