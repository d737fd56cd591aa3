"""One run: open the tables, commit the faults, let the matches end, and audit."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from random import Random

from benchmarks.faults.audit import audit
from benchmarks.faults.feature_audit import audit_features
from benchmarks.faults.features import SECONDS_FOR_A_PUSH, Pushes, Queue, Tournaments
from benchmarks.faults.games import Games
from benchmarks.faults.mischief import Mischief
from tests.support.players import Site

SECONDS_TO_FINISH = 120 + SECONDS_FOR_A_PUSH


@dataclass
class Report:
    faults: Counter
    matches: Counter  # by origin
    rounds: int
    pushes: int
    acknowledged: int
    timeouts: int
    finds: list[str]


async def run(cluster, *, tables, faults, seed):
    """The seed fixes the faults and their order. Cards and timing differ from run to run."""
    async with Site(*(server.url for server in cluster.servers), seed=seed) as site:
        games = Games(cluster, site)
        tournaments, queue, pushes = Tournaments(games), Queue(games), Pushes(games)
        for feature in (tournaments, queue, pushes):
            await feature.open()
        await games.open(tables)
        mischief = Mischief(cluster, games.players, Random(seed))
        async with asyncio.timeout(None) as limit, asyncio.TaskGroup() as tasks:
            for part in (games, tournaments, queue, pushes):
                tasks.create_task(part.play())
            await mischief.commit(faults)
            games.last_match = True
            limit.reschedule(asyncio.get_running_loop().time() + SECONDS_TO_FINISH)
        acknowledged = sum(len(player.stored) for player in games.players)
        finds = await audit(cluster, games) + await audit_features(cluster, tournaments, pushes)
    return Report(
        mischief.done,
        matches=Counter(origin for (origin,) in cluster.sql("SELECT origin FROM games_match")),
        rounds=len(cluster.sql("SELECT id FROM games_round")),
        pushes=pushes.received.total(),
        acknowledged=acknowledged,
        timeouts=len(games.left_to_the_clock),
        finds=finds,
    )
