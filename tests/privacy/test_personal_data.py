from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import AuditEntry, User
from games.models import ChatMessage, Report
from games.privacy.purge import purge
from tests.moderation.steps import decide, page_of, report, say, short_match
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in, sign_up, text, who


def test_the_export_has_the_players_own_data_and_no_secret(ada, pest, desk):
    code = short_match(ada, pest)
    say(code, ada, "Grüß dich")
    report(ada, say(code, pest, "Oaf"), comment="Rude")
    decide(desk, ada, "warning", "Mind your words")
    ended = tables.play_out(code)
    tables.match(ada, "easy")
    response = client_of(ada).post("/accounts/export/")
    data = response.json()
    assert data["account"]["email"] == ada.email
    assert [(m["id"], m["seats"]) for m in data["matches"]] == [(ended.slug, ["Ada", "Pest"])]
    assert [message["text"] for message in data["messages"]] == ["Grüß dich"]
    assert (data["reports"][0]["comment"], data["sanctions"][0]["kind"]) == ("Rude", "warning")
    assert ada.password not in text(response)


def test_deleting_takes_the_password(ada):
    response = client_of(ada).post("/accounts/delete/", {"password": "guess"})
    assert "not your current password" in text(response)
    assert User.objects.filter(pk=ada.pk).exists()


def test_deleting_leaves_the_others_matches_whole_and_nameless(ada, pest, desk):
    ended = tables.play_out(short_match(ada, pest))
    results = list(ended.players.values_list("heads", "place"))
    running = short_match(ada, pest)
    say(running, ada, "I am Ada")
    filed = report(ada, say(running, pest, "Oaf"))
    decide(desk, ada, "name_reset")
    here, elsewhere = client_of(ada), client_of(ada)

    here.post("/accounts/delete/", {"password": PASSWORD})

    assert (who(here), who(elsewhere)) == (None, None)
    assert list(ended.players.values_list("heads", "place")) == results
    assert [line.text for line in tables.now(running).table.chat] == ["Oaf"]
    assert tables.play_out(running).status == "finished"
    record = client_of(pest).get(f"/matches/{ended.slug}/record.json")
    assert record.json()["seats"] == ["Deleted player", "Pest"]
    for thing in (ended, filed, AuditEntry.objects.get()):
        assert "Ada" not in text(desk.get(page_of(thing)))


def purge_after(days):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        purge()


@pytest.mark.parametrize(("length", "days"), [("week", 7), ("always", 180)])
def test_deleting_is_no_way_out_of_a_ban(ada, pest, desk, length, days):
    filed = report(pest, say(short_match(ada, pest), ada, "Oaf"))
    decide(desk, filed, "ban", length=length)
    client = client_of(ada)
    assert "for 180 days at most" in text(client.get("/accounts/delete/"))

    client.post("/accounts/delete/", {"password": PASSWORD})

    remains = User.objects.get(name="Ada")
    assert (remains.email, remains.has_usable_password(), remains.played.count()) == ("", False, 0)
    assert "do not match" in text(log_in(Client(), "Ada"))
    assert client_of(pest).get(f"/players/{remains.pk}/").status_code == 404
    assert "Oaf" in text(desk.get(page_of(filed)))
    for thing in (filed, remains, AuditEntry.objects.get(action="ban")):
        assert "Ada" in text(desk.get(page_of(thing)))
    purge_after(days - 1)
    assert "belongs to an account" in text(sign_up(Client(), "ADA"))
    purge_after(days + 1)
    assert not Report.objects.exists()
    assert sign_up(Client(), "Ada").status_code == 302


def test_an_open_report_outlasts_its_players_deletion_until_it_is_decided(ada, pest, moderator):
    filed = report(ada, say(short_match(ada, pest), pest, "Oaf"))
    client_of(pest).post("/accounts/delete/")
    purge_after(100)
    decide(client_of(moderator), filed, "dismiss")
    assert Report.objects.get().lines.get().author.name == "Pest"
    purge()
    assert list(User.objects.filter(name="Pest")) == []


def test_a_guest_deletes_without_a_password_and_staff_not_at_all(pest, operator):
    client_of(pest).post("/accounts/delete/")
    response = client_of(operator).post("/accounts/delete/", {"password": PASSWORD})
    assert "Staff cannot be deleted" in text(response)
    assert list(User.objects.all()) == [operator]


def test_the_purge_keeps_its_schedule(ada, pest, desk):
    ben = tables.person("Ben")
    code = short_match(ada, ben, pest)
    decide(desk, report(ada, say(code, ben, "Oaf")), "dismiss")
    match = tables.play_out(code)

    def left_after(days):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            purge()
        guests = User.objects.filter(is_guest=True)
        return ChatMessage.objects.count(), guests.count(), Report.objects.count()

    assert left_after(29) == (1, 1, 1)
    assert left_after(31) == (0, 1, 1)
    assert tables.now(code).table.chat == ()
    assert left_after(91) == (0, 0, 1)
    assert left_after(181) == (0, 0, 0)
    assert [player.user for player in match.players.all()] == [ada, ben, None]
