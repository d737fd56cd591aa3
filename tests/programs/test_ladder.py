from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Sanction
from games.models import Match, Program, Rating, Table
from games.moderation.actions import Case, act
from games.privacy.deletion import delete_own_account
from games.privacy.purge import purge
from games.programs import ladder
from games.tables import idle
from tests.support import tables
from tests.support.people import set_policy, text
from tests.support.programs import program


def entrants(owners):
    return [program(owner, f"Prog {n}", on_ladder=True) for n, owner in enumerate(owners)]


def sitters(table):
    return set(table.seats.exclude(user=None).values_list("user", flat=True))


def test_programs_are_rated_against_each_other_and_a_level_and_ranked_apart():
    people = tables.people(4)
    programs = entrants(people)
    first, second = ladder.start_match(), ladder.start_match()
    assert (sitters(first), sitters(second)) == ({p.pk for p in programs[:3]}, {programs[3].pk})
    assert [table.seats.count() for table in (first, second)] == [4, 4]
    assert ladder.start_match() is None

    match = tables.play_out(first.code)
    assert (match.origin, match.rated) == ("ladder", True)
    assert set(Rating.objects.values_list("user", flat=True)) == sitters(first)
    assert "Prog 0" in text(Client().get("/ladder/"))
    Rating.objects.update(matches=10)
    Rating.objects.create(user=people[0], matches=10, value=1)
    for path, names in (("leaderboard", {"Ada"}), ("ladder", {"Prog 0", "Prog 1", "Prog 2"})):
        assert {row["name"] for row in Client().get(f"/api/{path}/").json()["items"]} == names
        assert ("Prog 0" in text(Client().get(f"/{path}/"))) == (path == "ladder")


@pytest.mark.parametrize("why", ["one owner", "a block"])
def test_one_owners_programs_and_those_of_a_blocked_pair_never_meet(why):
    ada, ben, cleo = tables.people(3)
    if why == "a block":
        block(ben, ada)
    first, _second, cleos = entrants([ada, ben if why == "a block" else ada, cleo])
    assert sitters(ladder.start_match()) == {first.pk, cleos.pk}


def test_a_program_with_a_rank_pauses_between_matches(ada):
    (own,) = entrants([ada])
    tables.call_off(ladder.start_match().code)
    Rating.objects.create(user=own, matches=10)
    tables.call_off(ladder.start_match().code)
    assert ladder.start_match() is None
    with time_machine.travel(timezone.now() + ladder.PAUSE):
        assert ladder.start_match()


@pytest.mark.parametrize("why", ["busy site", "turned off", "offline", "at a table"])
def test_when_the_ladder_waits(ada, settings, why):
    (own,) = entrants([ada])
    if why == "busy site":
        settings.MAX_TABLES = 10
        tables.match(ada, "easy")
    elif why == "turned off":
        set_policy(programs=False)
    elif why == "offline":
        Program.objects.update(online_until=timezone.now())
    else:
        tables.match(ada, own)
    assert ladder.start_match() is None


def test_at_most_three_ladder_matches_run_at_once():
    ada, ben = tables.people(2)
    block(ada, ben)
    entrants([ada, ada, ben, ben])
    assert [bool(ladder.start_match()) for _try in range(4)] == [True, True, True, False]


def test_a_program_that_goes_away_loses_but_is_not_suspended(ada):
    (own,) = entrants([ada])
    for _match in range(2):
        code = ladder.start_match().code
        while not tables.now(code).table.seat_of(own.pk).covered:
            tables.run_out_clock(code)
        assert tables.play_out(code).players.get(user=own).rating_change < 0
    assert not Sanction.objects.exists()


def test_old_ladder_matches_are_purged_and_their_ratings_stay(ada):
    (own,) = entrants([ada])
    codes = [ladder.start_match().code, tables.match(ada, own)]
    _ladder, kept = map(tables.play_out, codes)
    ada.seats.update(online=False)
    for days, left in ((13, 2), (15, 1)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            for code in codes:
                idle.close_if_idle(code)
            purge()
        assert (Match.objects.count(), Table.objects.count()) == (left, left)
    assert Match.objects.get() == kept
    assert Rating.objects.get(user=own).matches == 1


@pytest.mark.parametrize("ending", ["ban", "deletion"])
def test_nobody_waits_for_the_program_of_an_owner_who_has_to_go(moderator, ending):
    ada, ben = tables.people(2)
    own, rival = entrants([ada, ben])
    codes = ladder.start_match().code, tables.match(ben, own, clock=300)
    waiting = tables.lobby(ben, own)
    if ending == "ban":
        act(moderator, "ban", Case(ada), "Rude")
    else:
        delete_own_account(ada)
    for code in codes:
        assert [seat.covered for seat in tables.now(code).table.seats].count(True) == 1
        assert tables.play_out(code).status == "finished"
    assert len(tables.now(waiting).table.seats) == 1
    assert Rating.objects.get(user=rival).matches == 1
    assert "Prog 0" not in text(Client().get("/ladder/"))
