"""Tables that an event arranges."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.errors import Refusal
from accounts.models import Block
from games.engine import Deal
from games.history.past import PastMatch
from games.models import Match
from games.tables import arranged, cover, hosting, seating, starting
from games.tables.arranged import Sitter
from games.tables.chat import say
from games.tables.ending import match_ended
from games.tables.names import seat_names
from games.tables.queries import tables_of
from games.tables.snapshots import remember
from tests.support.people import client_of
from tests.support.tables import arrange, make, match, now, people, play_out

pytestmark = pytest.mark.django_db


def deals(ended):
    return [entry.move for entry in ended.log.filter(kind=Deal.kind).order_by("sequence")]


@pytest.fixture
def endings():
    heard = []

    def hear(match, players, **_):
        heard.append((match.status, [player.heads for player in players]))

    match_ended.connect(hear)
    yield heard
    match_ended.disconnect(hear)


def test_it_starts_at_once_under_the_given_names_and_counts(endings):
    ada, ben = people(2)
    Block.objects.create(blocker=ada, blocked=ben)
    code = arrange(Sitter(ada.pk, name="Ada L."), ben, "easy", Sitter(None, name="Cleo"))
    names = ("Ada L.", "Ben", "Bibi", "Cleo")
    assert seat_names(say(code, ada, text="Hello").table) == names
    assert now(code).table.chat[0].name == "Ada L."
    ended = play_out(code)
    assert (ended.origin, ended.counts) == ("event", True)
    assert PastMatch(ended).names == ("Ada L.", "Ben", "Bibi (Easy bot)", "Cleo")
    assert [player.abandoned for player in ended.players.all()] == [False, False, False, True]
    assert endings == [("finished", list(now(code).view(None).totals))]
    assert tables_of(ada.pk) == []


def test_a_name_with_an_initial_ends_a_sentence_once():
    ada, ben = people(2)
    code = arrange(ben, Sitter(ada.pk, name="Ada L."))
    assert "Waiting for Ben and Ada L.<" in client_of(ada).get(f"/t/{code}/").text


def test_nobody_is_host_not_even_after_coming_back():
    ada, ben = people(2)
    code = arrange(ada, ben)
    assert client_of(ada).post(f"/t/{code}/leave/").url == "/rules/"
    assert cover.take_seat_back(code, ada).table.host_id is None
    with pytest.raises(Refusal, match="Only the host"):
        hosting.set_paused(code, ada.pk, True)
    play_out(code)
    for again in (starting.rematch, starting.reopen_lobby):
        with pytest.raises(Refusal, match="Only the host"):
            again(code, ada.pk)


def test_bots_finish_it_when_everybody_has_gone():
    ada, ben = people(2)
    code = arrange(ada, ben)
    seating.leave(code, ada.pk)
    arranged.cover(code, 1)
    assert play_out(code).status == "finished"


def test_one_seed_gives_the_same_deals_however_they_are_played():
    first, second, other = (
        play_out(arrange("easy", "easy", rules={"deals": 2}, seed=seed), play)
        for play, seed in enumerate(["one", "one", "two"])
    )
    assert deals(first) == deals(second)
    assert len({*deals(first), *deals(other)}) == 4


def test_pausing_twice_is_pausing_once():
    code = arrange(*people(2), clock=30, paused=True)
    before = now(code).table
    arranged.set_paused(code, True)
    assert now(code).table == before and before.deadline is None
    arranged.set_paused(code, False)
    assert now(code).table.deadline


def test_a_seat_goes_to_a_new_device_and_a_new_name():
    ada, ben, phone = people(3)
    code = arrange(ada, ben)
    arranged.reseat(code, 0, None, "Ada")
    assert now(code).table.seats[0].covered and not now(code).table.seat_of(ada.pk)
    arranged.reseat(code, 0, phone.pk, "Ada")
    make(code, now(code).view(0).choices()[0])
    ended = play_out(code)
    arranged.reseat(code, 0, phone.pk, "Ada L.")
    assert (PastMatch(ended).names[0], PastMatch(ended).seat_of(phone.pk)) == ("Ada L.", 0)


def test_a_match_is_ended_as_it_stands_once(endings):
    code = arrange(*people(2))
    arranged.end_now(code)
    arranged.end_now(code)
    assert endings == [("abandoned", [0, 0])]
    assert not Match.objects.filter(players__abandoned=True)


def test_a_move_costs_no_more_queries_than_at_any_table():
    ada, ben = people(2)
    counts = []
    for code in (match(ada, ben), arrange(ada, ben, seed="one")):
        remember(snapshot := now(code))
        with CaptureQueriesContext(connection) as queries:
            make(code, snapshot.view(0).choices()[0])
        counts.append(len(queries))
    assert counts[0] == counts[1]
