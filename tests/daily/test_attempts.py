"""One attempt a day, which waits for its player, and the days themselves."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.models import Sanction
from games.models import DailyAttempt, DailyDeal, Match, Table
from games.tables import idle
from games.tables.schedule import awaited_bots
from tests.support import tables
from tests.support.daily import begin, play, shown
from tests.support.people import client_of, set_policy, text, who

pytestmark = pytest.mark.usefixtures("db", "set_time")


@pytest.fixture
def ada():
    return client_of(tables.person("Ada"))


def test_everyone_gets_the_same_cards_and_the_next_day_others(ada, client, set_time):
    first, as_guest = tables.now(begin(ada)), tables.now(begin(client))
    assert first.state == as_guest.state
    assert who(client).is_guest
    options = first.table.options
    assert not any([options.hints, options.clock, options.spectators, options.tracker])
    set_time("2026-03-11 00:00Z")
    assert tables.now(begin(ada)).state.hands != first.state.hands


def test_the_date_does_not_decide_the_cards(ada):
    hands = tables.now(begin(ada)).state.hands
    DailyDeal.objects.all().delete()
    assert tables.now(begin(ada)).state.hands != hands


def test_there_is_one_attempt_and_it_resumes(ada):
    assert shown(ada, "daily-score") is None
    code = begin(ada)
    assert "Play today’s deal to the end" in text(ada.get("/daily/"))
    assert begin(ada) == begin(ada, "2026-03-10") == code
    match = tables.play_out(code)
    assert shown(ada, "daily-score") == match.players.get(seat=0).heads
    assert "Play today" not in text(ada.get("/daily/"))
    for path in ("/daily/play/", "/daily/2026-03-10/play/"):
        assert ada.post(path).url == "/daily/2026-03-10/"
    assert Match.objects.count() == 1


def test_no_bot_plays_for_one_who_leaves_and_the_table_waits(ada):
    code = begin(ada)
    ada.post(f"/t/{code}/leave/")
    assert awaited_bots(tables.now(code)) == ()
    assert "A bot is playing for you" not in text(ada.get(f"/t/{code}/"))
    Table.objects.update(active_at=timezone.now() - timedelta(days=3))
    assert idle.idle_tables() == []
    assert begin(ada) == code
    assert not tables.play_out(code).players.get(seat=0).abandoned


def test_a_table_that_was_closed_gives_no_second_attempt(ada):
    tables.call_off(begin(ada))
    assert "no second attempt" in text(ada.post("/daily/play/", follow=True))
    assert Match.objects.count() == 1


def test_a_deal_finished_after_midnight_counts_for_its_own_day(ada, set_time):
    play(ada)
    set_time("2026-03-11 23:59Z")
    code = begin(ada)
    assert 'data-seconds="60"' in text(ada.get("/daily/"))
    set_time("2026-03-12 00:01Z")
    assert "still counts if you finish it today" in text(ada.get("/daily/"))
    assert shown(ada, "daily-streak") == 1
    heads = tables.play_out(code).players.get(seat=0).heads
    assert shown(ada, "daily-score", "/daily/2026-03-11/") == heads
    assert (shown(ada, "daily-score"), shown(ada, "daily-streak")) == (None, 2)
    play(ada)
    assert shown(ada, "daily-streak") == 3
    set_time("2026-03-14 00:00Z")
    assert shown(ada, "daily-streak") == 0
    assert "Longest streak</dt><dd>3<" in text(ada.get("/daily/"))


def test_a_deal_finished_two_days_later_is_practice(ada, set_time):
    code = begin(ada)
    set_time("2026-03-12 00:00Z")
    assert begin(ada, "2026-03-10") == code
    tables.play_out(code)
    assert not DailyAttempt.objects.get().counts


@pytest.mark.parametrize(
    ("zone", "change"),
    [
        ("Europe/Berlin", date(2026, 3, 29)),
        ("America/New_York", date(2026, 11, 1)),
        ("Pacific/Auckland", date(2026, 4, 5)),
    ],
)
def test_a_change_of_the_clocks_skips_and_repeats_no_deal(ada, set_time, zone, change):
    start = datetime(change.year, change.month, change.day, tzinfo=UTC) - timedelta(days=1)
    with timezone.override(zone):
        codes = []
        for hours in range(0, 72, 4):
            set_time((start + timedelta(hours=hours)).astimezone(ZoneInfo(zone)))
            codes.append(begin(ada))
    assert [codes.count(code) for code in dict.fromkeys(codes)] == [6, 6, 6]
    played = DailyAttempt.objects.order_by("pk").values_list("deal__day", flat=True)
    assert [(day - change).days for day in played] == [-1, 0, 1]


def test_a_past_day_is_practice_and_changes_no_result(ada, set_time):
    play(ada, heads=99)
    set_time("2026-03-11 08:00Z")
    play(ada, "2026-03-10")
    play(ada, "2026-03-09")
    assert shown(ada, "daily-score", "/daily/2026-03-10/") == 99
    assert "Your latest practice" in text(ada.get("/daily/2026-03-10/"))
    assert shown(ada, "daily-streak") == 1


@pytest.mark.parametrize("day", ["2026-03-11", "2025-03-09", "2026-02-30", "0001-01-01"])
def test_other_days_have_no_deal(ada, day):
    assert ada.get(f"/daily/{day}/").status_code == 404
    assert ada.post(f"/daily/{day}/play/").status_code == 404
    assert not DailyDeal.objects.exists()


def test_the_oldest_day_has_a_page(ada):
    page = text(ada.get("/daily/2025-03-10/"))
    assert ("Practise this deal" in page, "Earlier days" in page) == (True, False)


def test_who_may_not_play_gets_no_attempt(ada, client):
    Sanction.objects.create(user=who(ada), kind="bar")
    set_policy(guests=False)
    assert [each.post("/daily/play/").status_code for each in (ada, client)] == [403, 403]
    assert "Log in to play" in text(client.get("/daily/"))
    assert not DailyAttempt.objects.exists()
