"""A tournament with real cards, whose tables report through score pads."""

import pytest
from django.test import Client

from accounts.errors import Refusal
from games.models import Round
from games.scorepad import actions
from tests.support.events import Event
from tests.support.people import text, who

pytestmark = pytest.mark.django_db(transaction=True)


def started(**fields):
    event = Event("Ada", "Ben", "Cleo", kind="real", table_size=2, **fields)
    event.do("names", names="Dev")
    event.do("start", number=1)
    return event, *event.tables(1)


def heads(table):
    return [seat.heads for seat in table.seats.all()]


def test_each_table_reports_through_its_pad_and_may_undo_while_the_round_lasts():
    event, first, second = started()
    assert [table.pad.names for table in (first, second)] == event.seating(1)
    own = event.entrant("Ada").seats.get().table
    page = text(event.phones["Ada"].get(event.url))
    assert f"Ada, you are at table {own.number}." in page and own.pad.key not in page
    assert own.pad.pencil_path in text(event.organiser.get(event.url))
    assert own.pad.key not in text(Client().get(f"{event.url}screen/"))
    assert who(event.phones["Ada"]) in own.pad.keepers.all()

    actions.write_deal(first.pad_id, 1, [30, 4], seen=[])
    assert heads(first) == [30, 4]
    actions.undo_deal(first.pad_id, 1, seen=[30, 4])
    actions.write_deal(second.pad_id, 1, [7, 9], seen=[])
    assert heads(first) == [None, None] and Round.objects.get().status == "running"
    actions.write_deal(first.pad_id, 1, [3, 4], seen=[])
    assert Round.objects.get().status == "over"
    with pytest.raises(Refusal, match="This round is over"):
        actions.write_deal(first.pad_id, 1, [0, 4], seen=[3, 4])


def test_the_organiser_enters_one_result_and_ends_the_round_for_the_other():
    event, first, second = started(deals=2)
    event.do(f"tables/{first.pk}", heads_0=5, heads_1=6)
    assert "were entered as 5." in text(Client().get(f"{event.url}rounds/"))
    actions.write_deal(second.pad_id, 1, [7, 9], seen=[])
    assert "Deal 2" in text(event.organiser.get(event.url))
    event.do("end-round", number=1)
    assert (heads(first), heads(second), Round.objects.get().status) == ([5, 6], [7, 9], "over")


def test_a_pad_follows_its_players_names_and_devices():
    event, *_tables = started()
    place = event.entrant("Dev")
    pad = place.seats.get().table.pad
    event.join("Dev")
    assert who(event.phones["Dev"]) in pad.keepers.all()
    event.do(f"entrants/{place.pk}", name="Devi")
    event.do(f"entrants/{place.pk}/free")
    pad.refresh_from_db()
    assert "Devi" in pad.names and who(event.phones["Dev"]) not in pad.keepers.all()
    event.do("bots", 409, level="easy", count=1)
