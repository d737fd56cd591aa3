import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import AuditEntry, Invitation, SitePolicy, User, site_policy
from games.admin import site
from games.engine import Pick
from games.models import Match, Table, codec
from tests.moderation.steps import decide, page_of, report, say, short_match
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in, set_policy, text, who


@pytest.fixture
def moderators():
    import_module("accounts.migrations.0002_moderators").add_group(apps, None)
    return Group.objects.get(name="Moderators")


def edit_page(user):
    return f"/admin/accounts/user/{user.pk}/edit/"


def test_the_admins_log_in_is_the_sites_own(client, operator):
    page = client.get("/admin/", follow=True)
    assert "accounts/login.html" in [template.name for template in page.templates]
    fields = {"username": "wilma", "password": PASSWORD, "next": page.context["next"]}
    assert "Open reports" in text(client.post("/admin/login/", fields, follow=True))


def test_the_dashboard_shows_reports_tables_and_sign_ups(ada, pest, desk):
    code = tables.lobby(ada, pest)
    report(ada, say(code, pest, "Oaf"))
    page = text(desk.get("/admin/"))
    assert all(expected in page for expected in ("Oaf", code, page_of(ada)))


def test_an_operator_makes_a_moderator_who_gets_nothing_more(ada, pest, operator, moderators):
    fields = {"name": "Ada", "is_active": "on", "groups": moderators.pk}
    client_of(operator).post(edit_page(ada), fields)
    ada.refresh_from_db()
    assert ada.get_all_permissions() == {"accounts.moderate"}
    desk = client_of(ada)
    assert decide(desk, pest, "warning").status_code == 302
    assert desk.post(edit_page(ada), fields | {"is_superuser": "on"}).status_code == 403
    assert "Only operators" in text(decide(desk, operator, "password_link"))


def test_moderators_see_no_email_address(ada, desk):
    assert ada.email not in text(desk.get(page_of(ada))) + text(desk.get("/admin/accounts/user/"))
    assert desk.get("/admin/accounts/user/", {"email__startswith": "a"}).status_code == 400


@pytest.mark.parametrize(
    "probe",
    ["match/?state__contains=44", "match/?log__data__contains=44", "table/?match__state__gt=4"],
)
def test_hands_cannot_be_probed_with_a_filter(desk, probe):
    assert desk.get(f"/admin/games/{probe}").status_code == 400


def test_no_admin_page_changes_with_the_hands_or_the_picks(ada, pest, operator, time_machine):
    code = tables.match(ada, pest, "easy", hands=[[1, 2], [11, 12], [31, 32]])
    filed = report(ada, say(code, pest, "Oaf"))
    time_machine.move_to(filed.created_at, tick=False)
    tables.make(code, Pick(0, 1))
    lists = [f"/admin/{m._meta.app_label}/{m._meta.model_name}/" for m in site._registry]
    urls = ["/admin/", *lists, *map(page_of, (filed, filed.table, filed.match, ada))]
    client = client_of(operator)

    def pages():
        html = "".join(text(client.get(url)) for url in urls)
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", html)

    before = pages()
    state = codec.encode(tables.now(code).state)
    assert "[11,12]" in state
    Match.objects.update(state=state.replace("[11,12]", "[98,99]"))
    filed.match.log.all().delete()
    assert pages() == before


def test_not_even_an_operator_can_edit_the_audit_log(pest, desk, operator):
    decide(desk, pest, "mute", "Spam")
    entry, client = AuditEntry.objects.get(), client_of(operator)
    client.post(page_of(entry), {"reason": "Rewritten", "action": "ban", "_save": "Save"})
    base = "/admin/accounts/auditentry/"
    assert client.post(f"{base}{entry.pk}/delete/", {"post": "yes"}).status_code == 403
    assert client.post(f"{base}add/").status_code == 403
    assert AuditEntry.objects.get().reason == "Spam"


def test_with_no_mail_an_operators_link_gets_a_player_back_in(ada, operator):
    link = decide(client_of(operator), ada, "password_link", "Asked in class").context["link"]
    client = Client()
    client.post(client.get(link).url, {"new_password": "a herd of buffalo"})
    assert who(client) == ada
    assert AuditEntry.objects.get().reason == "Asked in class"


def test_a_teacher_closes_the_site_and_hands_out_accounts(operator):
    client = client_of(operator)
    client.post(client.get("/admin/accounts/sitepolicy/").url, {"signup": "closed", "notice": "Hi"})
    assert (site_policy().signup, site_policy().guests) == ("closed", False)
    assert AuditEntry.objects.get().detail["signup"] == "closed"
    pupil = {"name": "Pupil 1", "first_password": PASSWORD, "is_active": "on"}
    client.post("/admin/accounts/user/add/", pupil)
    assert log_in(Client(), "pupil 1").status_code == 302
    again = client.post("/admin/accounts/user/add/", pupil | {"name": "PUPIL 1"})
    assert "belongs to an account" in text(again)


def test_a_new_invitation_shows_its_link_and_says_if_it_would_not_count(operator):
    client, fields = client_of(operator), {"label": "Class 7b", "uses_left": 30}
    page = text(client.post("/admin/accounts/invitation/add/", fields, follow=True))
    invitation = Invitation.objects.get()
    assert f"http://testserver{invitation.get_absolute_url()}" in page
    assert invitation.spaced_code in page
    assert "count only while" in page
    set_policy(signup="invitation")
    assert "count only while" not in text(client.get(page_of(invitation)))


def test_the_menu_has_every_list_that_its_reader_may_open(desk, operator):
    def menu(client):
        return {section["model"] for section in client.get("/admin/").context["sections"]}

    assert menu(client_of(operator)) == set(site._registry)
    assert set(site._registry) - menu(desk) == {Group, Invitation, SitePolicy}


def test_the_last_operator_cannot_step_down(operator):
    response = client_of(operator).post(edit_page(operator), {"name": "Wilma", "is_active": "on"})
    assert "at least one operator" in text(response)


def test_an_operator_deletes_players_but_not_staff(ada, pest, moderator, operator):
    code, client = short_match(ada, pest), client_of(operator)
    for user in (pest, moderator):
        chosen = {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}
        client.post("/admin/accounts/user/", chosen)
    assert set(User.objects.all()) == {ada, moderator, operator}
    assert tables.play_out(code).status == "finished"
    assert "Deleted player" in text(client.get(page_of(Table.objects.get())))
