from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from accounts.errors import Refusal
from accounts.models import Appeal, AuditEntry, Sanction
from accounts.standing import require_may_play
from games.models import Rating, Table
from games.models.ratings import FIRST_VALUE
from games.tables import cover, seating
from tests.moderation.steps import decide, lift_last, page_of, report, say, short_match
from tests.support import tables
from tests.support.people import client_of, text


def test_a_mute_is_logged_holds_and_can_be_lifted(ada, pest, desk, moderator):
    code = tables.lobby(ada, pest)
    decide(desk, pest, "mute", "  Spam ", "hour")
    entry = AuditEntry.objects.get()
    assert (entry.actor, entry.subject, entry.reason) == (moderator, pest, "Spam")
    assert entry.sanction.ends_at - entry.sanction.created_at == timedelta(hours=1)
    with pytest.raises(Refusal, match=r"muted.*1\shour.*Spam"):
        say(code, pest, "Hello")
    lift_last(desk)
    assert say(code, pest, "Hello").text == "Hello"
    assert "lifted already" in text(decide(desk, entry, "lift"))
    assert list(AuditEntry.objects.values_list("action", flat=True)) == ["lift", "mute"]


@pytest.mark.parametrize("reason", ["", "   ", "x" * 501, "a\x00"])
def test_no_action_without_a_reason(pest, desk, reason):
    assert decide(desk, pest, "ban", reason).context["form"].errors["reason"]
    assert not Sanction.objects.exists()


@pytest.mark.parametrize(("words", "logged"), [("", "Spam"), (" Third time", "Spam: Third time")])
def test_a_usual_reason_takes_one_click(pest, desk, words, logged):
    decide(desk, pest, "mute", words, usual="spam")
    assert Sanction.objects.get().reason == logged


@pytest.mark.parametrize("action", ["ban", "bar"])
def test_a_bot_finishes_for_a_player_who_may_not_play(ada, pest, desk, action):
    code, waiting = short_match(ada, pest), tables.lobby(ada, pest)
    decide(desk, pest, action, length="always")
    assert tables.now(waiting).table.seat_of(pest.pk) is None
    with pytest.raises(Refusal, match="no end date"):
        cover.take_seat_back(code, pest)
    match = tables.play_out(code)
    assert match.status == "finished"
    assert match.log.filter(source="cover", kind="pick").count() == 2


def test_a_hidden_message_leaves_the_chat_until_that_is_lifted(ada, pest, desk):
    code = tables.lobby(ada, pest)
    decide(desk, report(ada, say(code, pest, "Oaf")), "mute", hide="on")
    assert tables.now(code).table.chat == ()
    lift_last(desk)
    assert [line.text for line in tables.now(code).table.chat] == ["Oaf"]


def test_a_name_reset_shows_at_the_table_and_can_be_lifted(
    ada, pest, desk, django_capture_on_commit_callbacks
):
    code = tables.lobby(ada, pest)
    with django_capture_on_commit_callbacks(execute=True):
        decide(desk, pest, "name_reset")
    assert tables.now(code).table.seats[1].name == f"Renamed player {pest.pk}"
    assert "reset already" in text(decide(desk, pest, "name_reset"))
    lift_last(desk)
    pest.refresh_from_db()
    assert pest.name == "Pest"


def test_closing_a_table_ends_its_match_and_promises_no_undo(ada, pest, desk):
    tables.match(ada, pest, "easy")
    assert "cannot be undone" in text(desk.get(page_of(Table.objects.get())))
    assert "Undo it" not in text(desk.get(decide(desk, Table.objects.get(), "close_table").url))
    assert "cannot be lifted" in text(lift_last(desk))
    assert Table.objects.get().status == "closed"
    assert Table.objects.get().match.status == "abandoned"


@pytest.mark.parametrize("status", ["lobby", "finished"])
def test_a_closed_table_comes_back_as_it_was_but_for_the_banned(ada, pest, desk, status):
    code = (tables.lobby if status == "lobby" else short_match)(pest, ada, "easy")
    if status == "finished":
        tables.play_out(code)
    decide(desk, Table.objects.get(), "close_table")
    closing = AuditEntry.objects.get()
    decide(desk, pest, "ban")
    decide(desk, closing, "lift")
    table = tables.now(code).table
    assert (table.status, table.host_id) == (status, ada.pk)
    assert [seat.user_id for seat in table.seats if seat.user_id and not seat.left] == [ada.pk]
    assert client_of(ada).get(reverse("table", args=[code])).status_code == 200


@pytest.mark.parametrize(
    ("action", "news"), [("lift", "granted"), ("refuse_appeal", "turned down")]
)
def test_an_appeal_is_answered(pest, desk, action, news):
    decide(desk, pest, "ban")
    client = client_of(pest)
    client.post(f"/accounts/sanctions/{Sanction.objects.get().pk}/appeal/", {"text": "Sorry"})
    assert "Sorry" in text(desk.get("/admin/"))
    assert "Sorry" in text(desk.get(page_of(Appeal.objects.get())))
    assert "does not apply" in text(decide(desk, Appeal.objects.get(), "mute"))
    decide(desk, Appeal.objects.get(), action)
    assert f"Your appeal was {news}" in text(client.get("/reports/"))
    assert Sanction.objects.get().is_in_force == (action != "lift")


def test_moderators_cannot_act_on_staff(ada, desk, moderator, operator):
    tables.lobby(ada, operator)
    attempts = [(operator, "ban"), (moderator, "warning"), (Table.objects.get(), "close_table")]
    for thing, action in attempts:
        assert "cannot act on staff" in text(decide(desk, thing, action))
    assert not AuditEntry.objects.exists()


def test_abandoning_rated_matches_brings_growing_capped_time_outs(ada):
    ben, given = tables.person("Ben"), []
    for day in range(7):
        with time_machine.travel(timezone.now() + timedelta(days=2 * day)):
            code = tables.match(ada, ben, hands=[[11], [31]], rated=True, clock=30, hints=False)
            seating.leave(code, ben.pk)
            tables.play_out(code)
            given += [s.ends_at - s.created_at for s in ben.sanctions.in_force()]
            if given:
                require_may_play(ben)
                with pytest.raises(Refusal, match="suspended from rated"):
                    require_may_play(ben, rated=True)
    assert [span.total_seconds() / 60 for span in given] == [10, 30, 120, 480, 1440, 1440]
    assert not ada.sanctions.exists()


def test_voiding_subtracts_a_matchs_changes_and_later_matches_stand(ada, desk):
    ben = tables.person("Ben")
    rated = {"hands": [[11], [5]], "rated": True, "clock": 30, "hints": False}
    first, second = (tables.play_out(tables.match(ada, ben, **rated)) for _ in range(2))
    gains = [match.players.get(user=ada).rating_change for match in (first, second)]
    decide(desk, first, "void_match")
    assert "done already" in text(decide(desk, first, "void_match"))
    assert min(gains) > 0
    assert Rating.objects.get(user=ada).value == pytest.approx(FIRST_VALUE + gains[1])
    lift_last(desk)
    assert Rating.objects.get(user=ada).value == pytest.approx(FIRST_VALUE + sum(gains))


def test_a_watching_moderator_hides_a_message_that_nobody_reported(ada, pest, desk):
    code = tables.match(ada, pest)
    address = reverse("hide_message", args=[say(code, pest, "Oaf").pk])
    assert "Oaf" in text(desk.get(address))
    assert "Give a reason" in text(desk.post(address))
    assert desk.post(address, {"usual": "spam"}).url == reverse("table", args=[code])
    assert tables.now(code).table.chat == ()
    assert desk.post(address, {"usual": "spam"}).status_code == 404
    lift_last(desk)
    assert [line.text for line in tables.now(code).table.chat] == ["Oaf"]


def test_hiding_is_no_way_to_read_a_private_tables_chat(ada, pest, desk):
    message = say(tables.match(ada, pest, spectators=False), pest, "Oaf")
    response = desk.get(reverse("hide_message", args=[message.pk]))
    assert response.status_code == 403
    assert "Oaf" not in text(response)
