"""Changing a tournament before its first round."""

from datetime import UTC, datetime, timedelta

import pytest
from django.forms import model_to_dict
from playwright.sync_api import expect

from accounts.models import Sanction
from games.models import Round
from games.tournaments.forms import GAMES
from tests.support.events import Event
from tests.support.people import text, who
from tests.support.table_page import log_in

pytestmark = pytest.mark.django_db


def as_shown(event):
    form = event.organiser.get(f"{event.url}options/").context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, "")}


@pytest.mark.parametrize(
    "fields",
    [
        *({"game": game} for game in GAMES),
        {"kind": "real", "deals": 0, "has_final": "on", "scoring": "heads"},
        {"kind": "class", "clock": 60, "same_cards": "on", "listed": "on", "pairing": "random"},
    ],
)
def test_saving_the_form_as_it_is_shown_changes_nothing(fields):
    event = Event(name="Spring Cup", table_size=4, **fields)
    before = model_to_dict(event.row, exclude=["version", "active_at"])
    event.do("options", **as_shown(event))
    assert model_to_dict(event.row, fields=before) == before


def test_those_who_have_joined_play_by_the_new_options():
    event = Event("Ada", "Ben", "Cleo", "Dev")
    event.do("plan", number=1)
    event.do("options", **as_shown(event) | {"table_size": 2})
    assert not Round.objects.exists()
    event.do("start", number=1)
    assert [len(names) for names in event.seating(1)] == [2, 2]
    assert "once a round has started" in text(event.do("options", answer=409))


def test_real_cards_have_no_clock_and_are_never_the_same():
    row = Event(kind="real", clock=30, same_cards="on").row
    assert (row.clock, row.same_cards) == (None, False)


def test_no_real_cards_for_bots_and_no_new_name_from_the_muted():
    event = Event()
    event.do("bots", level="easy", count=1)
    assert "Bots cannot play with real cards" in text(event.do("options", answer=409, kind="real"))
    Sanction.objects.create(user=who(event.organiser), kind="mute", reason="Rude")
    event.do("options", answer=403, name="Ruder")
    event.do("options", round_count=5)
    assert (event.row.real_cards, event.row.round_count) == (False, 5)


@pytest.mark.browser
def test_the_start_is_shown_in_the_organisers_time_and_stays(transactional_db, site, visitor):
    day = datetime.now(UTC).date() + timedelta(days=2)
    event = Event(starts_at=f"{day}T10:00")
    page = visitor(timezone_id="Asia/Tokyo")
    log_in(page, site, who(event.organiser))
    page.goto(site.url + event.url)
    page.get_by_role("link", name="Change options").click()
    expect(page.get_by_label("Start by itself at")).to_have_value(f"{day}T19:00")
    page.get_by_label("Rounds").fill("5")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Next: round 1 of 5")).to_be_visible()
    assert f"{event.row.next_round_at:%F %R}" == f"{day} 10:00"
