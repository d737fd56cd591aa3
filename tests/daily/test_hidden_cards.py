"""A deal's cards reach only those who have played them, also when a guest logs in."""

import io
import zipfile

import pytest
from django.test import Client

from accounts.models import User
from games.daily import worker
from games.models import DailyAttempt, DailyDeal, Match
from tests.support import tables
from tests.support.daily import begin, play, shown
from tests.support.people import PASSWORD, client_of, log_in, text
from tests.support.reviews import make_reviews

pytestmark = pytest.mark.usefixtures("db", "set_time")

OPEN, SHUT = {200}, {403}


@pytest.fixture
def ada():
    return client_of(User.objects.create_user("Ada", password=PASSWORD))


def answers(client, match):
    parts = ("replay/", "record.json", "review/", "review/?seat=2", "review/progress/")
    return {client.get(f"/matches/{match.slug}/{part}").status_code for part in parts}


def table_answers(client, code):
    return {client.get(f"/t/{code}/{part}").status_code for part in ("", "screen/", "frame/")}


def test_only_its_player_sees_a_match_or_its_retry_until_no_attempt_can_count(
    ada, client, set_time, kernel
):
    ben = client_of(tables.person("Ben"))
    begin(ben)
    code = begin(ada)
    assert table_answers(ben, code) == SHUT
    match = tables.play_out(code)
    make_reviews()
    assert "blunder" in text(ada.get("/daily/"))
    step = {"move": next(match.reviews.get().findings.decisions).step}
    retry_path = f"/matches/{match.slug}/review/retry/"
    retry_code = ada.post(retry_path, step).url.split("/")[2]
    retried = tables.play_out(retry_code)

    for other in (ben, client):
        assert answers(other, match) | answers(other, retried) == SHUT
        assert table_answers(other, code) | table_answers(other, retry_code) == SHUT
        assert other.post(retry_path, step).status_code == 403
        assert "/replay/" not in text(other.get(match.get_absolute_url()))
    assert answers(ada, match) | answers(ada, retried) == OPEN
    assert "Download record" in text(ada.get(f"/t/{code}/"))
    records = b"".join(ada.get("/matches/records.zip").streaming_content)
    assert len(zipfile.ZipFile(io.BytesIO(records)).namelist()) == 2
    own = [ada.get(f"/matches/{match.slug}/record.json"), ada.post("/accounts/export/")]
    assert all(match.seed not in text(response) for response in own)

    for moment, expected in [("2026-03-11 23:59Z", SHUT), ("2026-03-12 00:00Z", OPEN)]:
        set_time(moment)
        for deal in worker.deals_with_work():
            worker.open_up(deal.pk)
        assert answers(client, match) | answers(client, retried) == expected
    assert not Match.objects.get(table__code=begin(client, "2026-03-10")).embargoed


def test_practice_is_hidden_from_one_who_has_yet_to_finish(ada, client, set_time):
    code = begin(ada)
    set_time("2026-03-11 08:00Z")
    assert answers(ada, play(client, "2026-03-10")) == SHUT
    assert begin(ada, "2026-03-10") == code


def test_a_guest_brings_their_attempt_to_an_account_that_has_none(ada, client):
    code = begin(client)
    log_in(client, "Ada")
    assert begin(ada) == code
    match = tables.play_out(code)
    assert (shown(ada, "daily-streak"), answers(ada, match)) == (1, OPEN)


def test_a_guest_does_not_replace_the_result_of_the_account(ada, client):
    play(ada, heads=30)
    as_guest = play(client, heads=0)
    log_in(client, "Ada")
    assert (shown(client, "daily-score"), answers(client, as_guest)) == (30, OPEN)
    assert "first to finish" in text(client.get("/daily/"))


def test_an_account_that_has_yet_to_finish_gets_no_cards_from_a_guest(ada, client):
    own, as_guest = begin(ada), play(client)
    half_played = begin(other_guest := Client())
    for guest in (client, other_guest):
        log_in(guest, "Ada")
    assert answers(client, as_guest) == SHUT
    for code in (half_played, as_guest.table.code):
        assert "data-card" not in text(client.get(f"/t/{code}/"))
    assert (begin(client), DailyAttempt.objects.count()) == (own, 1)


def test_deleting_an_account_leaves_the_deal_to_the_others(ada, client):
    begin(ada)
    ada.post("/accounts/delete/", {"password": PASSWORD})
    assert (DailyAttempt.objects.count(), DailyDeal.objects.count()) == (0, 1)
    assert table_answers(client, Match.objects.get().table.code) == SHUT
