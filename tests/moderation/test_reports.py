import html
import re

import pytest
from django.urls import reverse

from accounts.blocks import blocked_ids
from games.models import ChatMessage, Match, Report
from games.tables import seating, starting
from tests.moderation.steps import decide, lift_last, page_of, report, say
from tests.support import tables
from tests.support.people import client_of, log_in, text

QUEUE = "/admin/games/report/"


@pytest.fixture
def ben():
    return tables.person("Ben")


@pytest.fixture
def code(ada, ben, pest):
    return tables.match(ada, ben, pest)


def test_reports_of_one_message_merge_and_keep_the_chat_around_it(code, ada, ben, pest, desk):
    say(code, ada, "Your turn")
    insult = say(code, pest, "<b>You oaf</b>")
    filed = report(ada, insult, comment="Again!")
    say(code, ben, "Calm down")
    assert report(ben, insult) == filed
    ChatMessage.objects.all().delete()

    response = desk.get(page_of(filed))
    for expected in ("Your turn", "<b>You oaf</b>", "Calm down", "Again!", "Ada", "Ben"):
        assert expected in text(response)
    assert page_of(Match.objects.get()) in text(response)
    assert b"<b>You oaf" not in response.content
    assert "2 reporters" in text(desk.get("/admin/"))


@pytest.mark.parametrize(("action", "news"), [("mute", "has acted"), ("dismiss", "no breach")])
def test_the_reporter_hears_the_outcome(code, ada, pest, desk, action, news):
    decide(desk, report(ada, say(code, pest, "Oaf")), action)
    assert news in text(client_of(ada).get("/reports/"))
    assert "Oaf" not in text(desk.get(QUEUE))
    assert "Oaf" in text(desk.get(QUEUE, {"status": "all"}))


def test_one_sanction_answers_the_reports_that_are_ticked(code, ada, ben, pest, desk):
    first, ticked, taken, left = (report(ada, say(code, pest, text)) for text in "abcd")
    bens = report(ada, say(code, ben, "e"))
    assert desk.get(page_of(first)).context["form"]["others"].value() == [
        ticked.pk,
        taken.pk,
        left.pk,
    ]
    assert decide(desk, first, "mute", others=bens.pk).context["form"].errors["others"]
    decide(desk, taken, "hide_message")  # as a colleague might, meanwhile

    decide(desk, first, "mute", others=[ticked.pk, taken.pk], hide="on")

    assert set(Report.objects.filter(status="open")) == {left, bens}
    assert [line.text for line in tables.now(code).table.chat] == ["d", "e"]
    assert ada.notes.count() == 1
    assert page_of(ticked) in text(desk.get(page_of(pest.sanctions.get().auditentry)))


def test_who_has_gone_cannot_read_later_chat_through_a_report(ada, ben, pest):
    def may_report(user, message):
        return client_of(user).get(reverse("report_message", args=[message.pk])).status_code == 200

    cleo = tables.person("Cleo")
    code = tables.lobby(ada, ben, cleo, pest, spectators=False, rules={"deals": 1})
    in_the_lobby = say(code, pest, "a")
    seating.remove_seat(code, ada.pk, tables.now(code).table.seat_of(cleo.pk).id)
    assert may_report(cleo, in_the_lobby)
    starting.start_match(code, ada.pk)
    in_the_match = say(code, pest, "b")
    tables.play_out(code)
    seating.leave(code, ben.pk)
    starting.rematch(code, ada.pk)
    later = say(code, pest, "c")
    assert [may_report(ben, message) for message in (in_the_match, later)] == [True, False]
    assert not may_report(cleo, in_the_match)


def test_a_name_can_be_reported_from_the_lobby(ada, pest):
    page = client_of(ada).get(reverse("table", args=[tables.lobby(pest, ada)])).text
    links = [reverse("report_player", args=[user.pk]) in page for user in (pest, ada)]
    assert links == [True, False]


def test_a_report_from_a_profile_or_a_match_leads_back_there(code, ada, ben):
    client = client_of(ada)
    for path in (reverse("profile", args=[ben.pk]), tables.play_out(code).get_absolute_url()):
        link = re.search(r'href="(/reports/player/[^"]+)"', client.get(path).text)[1]
        assert f'<a href="{path}">Cancel' in client.get(html.unescape(link)).text


def test_a_name_and_conduct_are_reports_of_their_own(code, ada, pest):
    url = reverse("report_player", args=[pest.pk])
    client_of(ada).post(url, {"kind": "name"})
    client_of(ada).post(url, {"kind": "conduct", "block": "on"})
    assert set(Report.objects.values_list("kind", "excerpt", "match")) == {
        ("name", "Pest", None),
        ("conduct", "", Match.objects.get().pk),
    }
    assert blocked_ids(ada) == {pest.pk}


def test_nobody_reports_twice_or_reports_themselves(code, ada, pest):
    url = reverse("report_message", args=[say(code, pest, "Oaf").pk])
    client_of(ada).post(url)
    assert "already reported" in text(client_of(ada).post(url))
    assert "cannot report yourself" in text(client_of(pest).post(url))
    assert Report.objects.get().complaints.count() == 1


def test_another_tables_chat_cannot_be_read_through_the_report_page(code, pest):
    url = reverse("report_message", args=[say(code, pest, "A secret").pk])
    response = client_of(tables.person("Nosy")).get(url)
    assert response.status_code == 404
    assert "A secret" not in text(response)


def test_reports_are_throttled(code, ada, pest, settings):
    settings.THROTTLE_SCALE = 0.1
    report(ada, say(code, pest, "One"))
    response = client_of(ada).post(reverse("report_message", args=[say(code, pest, "Two").pk]))
    assert (response.status_code, Report.objects.count()) == (429, 1)


def test_the_report_shows_earlier_sanctions(code, ada, pest, desk):
    decide(desk, pest, "warning", "Told once before")
    assert "Told once before" in text(desk.get(page_of(report(ada, say(code, pest, "Oaf")))))


def test_lifting_a_dismissal_reopens_the_report(code, ada, pest, desk):
    decide(desk, report(ada, say(code, pest, "Oaf")), "dismiss")
    lift_last(desk)
    assert Report.objects.get().status == "open"


def test_a_report_about_staff_goes_to_the_operator_alone(ada, moderator, operator, desk):
    filed = report(ada, say(tables.lobby(ada, moderator), moderator, "Oaf"))
    assert decide(desk, filed, "dismiss").status_code == 404
    assert "Oaf" not in text(desk.get("/admin/"))
    assert decide(client_of(operator), filed, "dismiss").status_code == 302


def test_a_guest_does_not_shake_off_a_report_by_logging_in(ben, ada, pest):
    report(ben, say(tables.lobby(ben, pest), pest, "Oaf"))
    log_in(client_of(pest), "Ada")
    assert Report.objects.get().accused == ada
    assert Report.objects.get().lines.get().author == ada
