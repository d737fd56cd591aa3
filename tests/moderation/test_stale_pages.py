"""Two people at one page of the admin, or a page that the site has moved on from."""

import html
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts import sanctions
from accounts.models import Appeal, AuditEntry, Invitation, Sanction, SitePolicy, User
from tests.moderation.steps import decide, page_of, report, say, short_match
from tests.support import tables
from tests.support.people import client_of, text


def hidden(response, name):
    return {name: html.unescape(re.search(f'name="{name}" value="(.*?)"', response.text)[1])}


def edit_page(user):
    return f"/admin/accounts/user/{user.pk}/edit/"


def logged():
    return list(AuditEntry.objects.order_by("pk").values_list("reason", flat=True))


@pytest.mark.parametrize("action", ["warning", "mute", "bar", "ban"])
def test_one_report_brings_one_sanction_of_a_kind(ada, pest, desk, operator, action):
    filed = report(ada, say(tables.lobby(ada, pest), pest, "Oaf"))
    decide(desk, filed, action)
    assert "already given" in text(decide(client_of(operator), filed, action, "Oaf", "week"))
    assert Sanction.objects.count() == 1


def test_a_sanction_can_be_lengthened_but_not_repeated(pest, desk):
    for action, length in [("mute", "day"), ("mute", "week"), ("warning", "day")]:
        assert decide(desk, pest, action, length=length).status_code == 302
        assert "has that sanction already" in text(decide(desk, pest, action, length=length))
    assert Sanction.objects.count() == 3


def test_a_moderator_hears_of_a_colleagues_decision_before_adding_to_it(pest, desk, operator):
    seen = hidden(desk.get(page_of(pest)), "seen")
    decide(client_of(operator), pest, "mute")
    refused = decide(desk, pest, "ban", **seen)
    assert "Wilma decided: Mute" in text(refused)
    assert Sanction.objects.count() == 1
    assert decide(desk, pest, "ban", **hidden(refused, "seen")).status_code == 302


@pytest.mark.parametrize(("more", "shown"), [({}, 2), ({"keep_hidden": "on"}, 0)])
def test_undoing_a_mute_shows_its_messages_again(ada, pest, desk, more, shown):
    code = tables.lobby(ada, pest)
    first, second = (report(ada, say(code, pest, words)) for words in ("Oaf", "Lout"))
    decide(desk, first, "mute", hide="on", others=second.pk)
    assert tables.now(code).table.chat == ()
    decide(desk, AuditEntry.objects.get(action="mute"), "lift", **more)
    assert len(tables.now(code).table.chat) == shown


def test_an_appeal_leaves_the_queue_when_its_sanction_runs_out(pest, desk, time_machine):
    decide(desk, pest, "mute", length="hour")
    sanctions.appeal(Sanction.objects.get(), "Sorry")
    pages = ("/admin/", "/admin/accounts/appeal/")
    assert all("Sorry" in text(desk.get(page)) for page in pages)
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    assert not any("Sorry" in text(desk.get(page)) for page in pages)
    assert "sanction ended first" in text(client_of(pest).get("/accounts/sanctions/"))


def test_an_appeal_is_logged_and_its_banner_goes_with_the_next_ban(pest, desk):
    decide(desk, pest, "ban")
    sanctions.appeal(Sanction.objects.get(), "Sorry")
    decide(desk, Appeal.objects.get(), "lift")
    actions = AuditEntry.objects.values_list("action", flat=True)
    assert list(actions) == ["grant_appeal", "appeal", "ban"]
    assert all(desk.get(page_of(entry)).status_code == 200 for entry in AuditEntry.objects.all())
    assert "was granted" in text(client_of(pest).get("/"))
    decide(desk, pest, "ban")
    assert "was granted" not in text(client_of(pest).get("/"))


def test_saving_an_invitation_gives_no_sign_up_back(operator):
    client, fields = client_of(operator), {"label": "7b", "uses_left": 30}
    page = client.post("/admin/accounts/invitation/add/", fields).url
    fields |= hidden(client.get(page), "shown")
    Invitation.objects.update(uses_left=28)
    client.post(page, fields | {"label": "7c"})
    assert Invitation.objects.values_list("label", "uses_left").get() == ("7c", 28)

    conflict = client.post(page, fields | {"uses_left": 35})
    assert "This became “28”" in text(conflict)
    client.post(page, {"label": "7c", "uses_left": 35} | hidden(conflict, "shown"))
    client.post(page.replace("change", "delete"), {"post": "yes"})
    assert logged() == [
        "Created “7b”; For whom: 7b; Sign-ups left: 30",
        "Changed “7c”; For whom: 7b → 7c",
        "Changed “7c”; Sign-ups left: 28 → 35",
        "Deleted “7c”",
    ]


def test_an_open_page_undoes_no_newer_policy_name_or_role(ada, operator):
    client, group = client_of(operator), Group.objects.create(name="Helpers")
    page = page_of(SitePolicy.objects.create())
    ticked = dict.fromkeys(["guests", "chat", "programs"], "on")
    fields = {"signup": "open"} | ticked | hidden(client.get(page), "shown")
    SitePolicy.objects.update(signup="closed", guests=False, notice="One\r\nTwo")
    client.post(page, fields | {"chat": ""})
    policy = SitePolicy.objects.values_list("signup", "guests", "chat", "notice").get()
    assert policy == ("closed", False, False, "One\r\nTwo")

    fields = {"name": "Ada", "is_active": "on"} | hidden(client.get(edit_page(ada)), "shown")
    User.objects.filter(pk=ada.pk).update(name="Renamed player 1", is_staff=True)
    ada.groups.add(group)
    client.post(edit_page(ada), fields | {"email": "new@example.org"})
    ada.refresh_from_db()
    assert (ada.name, ada.email, ada.groups.get()) == ("Renamed player 1", "new@example.org", group)
    assert logged() == ["Chat is on: yes → no", "Email address changed"]


def test_unticking_staff_takes_the_roles_away_and_the_log_names_them(ada, operator):
    client = client_of(operator)
    permission = Permission.objects.get(codename="moderate")
    client.post("/admin/auth/group/add/", {"name": "Helpers", "permissions": permission.pk})
    fields = {"name": "Ada", "email": ada.email, "is_active": "on"}
    fields["groups"] = Group.objects.get(name="Helpers").pk
    for status in (200, 302):
        client.post(edit_page(ada), fields)
        assert client_of(ada).get("/admin/").status_code == status
    assert not ada.groups.exists()
    created, promoted, demoted = logged()
    assert "Can moderate" in created
    assert promoted == "Groups: +Helpers; Staff: no → yes"
    assert demoted == "Staff: yes → no; Groups: −Helpers"


def test_a_bot_covers_for_a_deactivated_player(ada, pest, operator):
    code, waiting = short_match(pest, ada), tables.lobby(pest, ada)
    client_of(operator).post(edit_page(ada), {"name": "Ada"})
    assert tables.now(code).table.seat_of(ada.pk).covered
    assert tables.now(waiting).table.seat_of(ada.pk) is None
