"""The fault harness, briefly: every kind of fault that passes in seconds, once."""

import asyncio
from types import SimpleNamespace

import pytest

from benchmarks.faults import audit
from benchmarks.faults.cluster import several_processes
from benchmarks.faults.run import run


@pytest.mark.postgres
@pytest.mark.redis
def test_matches_outlive_every_brief_fault():
    with several_processes() as cluster:
        report = asyncio.run(run(cluster, tables=3, faults=9, seed=1))
    assert report.finds == []
    assert len(report.faults) == 9
    assert report.matches >= 3


@pytest.mark.parametrize(
    ("sources", "finds"),
    [
        (["person"], []),
        ([], ["Acknowledged, but lost"]),
        (["person", "person"], ["Stored, but not acknowledged or doubled", "Answered 2 times"]),
        (["timeout"], ["Acknowledged, but lost", "Timed out"]),
    ],
)
def test_the_audit_notices_a_move_that_went_wrong(sources, finds):
    ada = SimpleNamespace(name="Ada", stored=[{"decision": "1.4", "card": 55}], refused=[])
    games = SimpleNamespace(players=[ada], left_to_the_clock=set())
    log = [("1.4", source, "Ada", {"seat": 0, "card": 55}) for source in sources]
    found = [
        *audit.acknowledged_moves_are_stored_once(log, games),
        *audit.each_decision_was_answered_once(log),
        *audit.only_dawdlers_timed_out(log, games),
    ]
    assert [find.partition(":")[0] for find in found] == finds
