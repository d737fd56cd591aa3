"""The fault harness, briefly: every kind of fault that passes in seconds, once."""

import asyncio
from types import SimpleNamespace

import pytest

from benchmarks.faults import audit, feature_audit
from benchmarks.faults.cluster import several_processes
from benchmarks.faults.run import run


@pytest.mark.postgres
@pytest.mark.redis
def test_matches_outlive_every_brief_fault():
    with several_processes() as cluster:
        report = asyncio.run(run(cluster, tables=3, faults=9, seed=1))
    assert report.finds == []
    assert len(report.faults) == 9
    assert set(report.matches) == {"table", "event", "queue"}
    assert report.pushes >= 2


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


ADA, BEN = ("BCDFGH", 1, 1, "Ada", 4), ("BCDFGH", 1, 1, "Ben", 10)


@pytest.mark.parametrize(
    ("seats", "finds"),
    [
        ([ADA, BEN], set()),
        ([ADA, (*BEN[:-1], 11)], {"Wrong standings"}),
        ([ADA], {"Not one table", "Wrong standings", "Notice doubled, or for nothing"}),
        ([ADA, BEN, BEN], {"Not one table", "Wrong standings", "Notice lost"}),
    ],
)
def test_the_audit_notices_a_round_that_went_wrong(seats, finds):
    columns = ("name", "heads", "heads_relative_to_table", "rounds_played")
    rows = [dict(zip(columns, row, strict=True)) for row in (("Ada", 4, -3, 1), ("Ben", 10, 3, 1))]
    notices = [("Ada", "round:1", False), ("Ben", "round:1", False)]
    found = [
        *feature_audit.one_table_a_round(seats, [1], ["Ada", "Ben"]),
        *feature_audit.standings_agree_with_the_matches(rows, seats),
        *feature_audit.each_round_was_one_notice(seats, notices),
    ]
    assert {find.partition(":")[0] for find in found} == finds


@pytest.mark.parametrize("received", [0, 1, 2])
def test_the_audit_notices_a_push_that_was_lost_or_doubled(received):
    pushes = SimpleNamespace(awaited=[("Ada", "1.4")], received={"Ada": received})
    found = feature_audit.each_turn_was_one_push(pushes, [("Ada", "move:1.4", False)])
    assert bool(list(found)) == (received != 1)
