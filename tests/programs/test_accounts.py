import re

import pytest
from django.test import Client

from accounts.models import User
from games.models import Program
from games.moderation.actions import Case, act, lift
from games.moderation.reports import report_name
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in, set_policy, text, who
from tests.support.programs import api_of, error_of, program


def token_in(response):
    return re.search(r'id="token">(\S+)<', response.content.decode())[1]


def account_with(token):
    return Client().get("/api/account/", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_stored_as_a_digest_and_can_be_replaced_and_revoked(ada):
    client = client_of(ada)
    first = token_in(client.post("/programs/", {"name": " Ada's  bot "}))
    own = ada.programs.get()
    assert account_with(first).json() == {"id": own.pk, "name": "Ada's bot", "is_program": True}
    assert account_with(f" {first} ").status_code == 200
    stored = text(client.get("/programs/")), Program.objects.values().get()
    assert first[6:] not in f"{stored}{client.post('/accounts/export/').content}"

    second = token_in(client.post(f"/programs/{own.pk}/token/"))
    assert (account_with(first).status_code, account_with(second).status_code) == (401, 200)
    client.post(f"/programs/{own.pk}/revoke/")
    for token in (second, ""):
        assert error_of(account_with(token)) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ADA", "belongs to an account"),
        ("Easy bot", "could be taken for"),
        ("<b>", "can hold"),
        ("Bibi", "bots has that name"),
    ],
)
def test_a_name_is_checked_as_a_persons_is(ada, name, cause):
    assert cause in text(client_of(ada).post("/programs/", {"name": name}))
    assert not Program.objects.exists()


def test_an_account_has_three_programs_at_most(ada):
    for name in ("One", "Two", "Three"):
        program(ada, name)
    assert "Delete one first" in text(client_of(ada).post("/programs/", {"name": "Four"}))
    client_of(ada).post(f"/programs/{User.objects.get(name='Two').pk}/delete/")
    assert token_in(client_of(ada).post("/programs/", {"name": "Two"}))


def test_nobody_logs_in_as_a_program(ada, client):
    own = program(ada)
    own.set_password(PASSWORD)
    own.save()
    log_in(client, "Greedy")
    assert who(client) is None
    assert who(client_of(own)) is None


@pytest.mark.parametrize("kind", ["bar", "ban"])
@pytest.mark.parametrize("of_owner", [False, True])
def test_a_moderator_stops_a_program_or_its_owner(ada, moderator, kind, of_owner):
    own = program(ada)
    entry = act(moderator, kind, Case(ada if of_owner else own), "Floods the ladder")
    assert error_of(api_of(own).get("/api/account/")) == (403, "stopped")
    if of_owner:
        client_of(ada).post("/programs/", {"name": "Another"})
    else:
        assert "Floods the ladder" in text(client_of(ada).get("/programs/"))
        assert client_of(ada).post(f"/programs/{own.pk}/delete/").status_code == 409
    assert list(ada.programs.all()) == [own]
    lift(moderator, entry.pk, "Mended")
    assert api_of(own).get("/api/account/").status_code == 200


def test_a_moderator_finds_the_owner_from_the_program_and_back(ada, desk):
    own = program(ada)
    for one, other in ((ada, own), (own, ada)):
        page = text(desk.get(f"/admin/accounts/user/{one.pk}/change/"))
        assert f"/admin/accounts/user/{other.pk}/change/" in page


def test_a_report_of_a_program_leads_to_its_owner_and_offers_no_warning_or_mute(ada, desk):
    report = report_name(tables.person("Hana"), program(ada), "")
    page = desk.get(f"/admin/games/report/{report.pk}/change/").text
    assert f"/admin/accounts/user/{ada.pk}/change/" in page
    offered = re.findall(r'name="action" value="(\w+)"', page)
    assert offered == ["dismiss", "name_reset", "bar", "ban"]
    assert 'name="length"' in page


def test_an_operator_turns_it_all_off(ada):
    own, client = program(ada), client_of(ada)
    code = tables.lobby(ada)
    set_policy(programs=False)
    for asker in (api_of(own), Client()):
        assert error_of(asker.get("/api/leaderboard/")) == (403, "turned_off")
    assert client.get("/ladder/").status_code == 403
    assert "/ladder/" not in text(client.get("/leaderboard/"))
    assert "Greedy" not in text(client.get(f"/t/{code}/programs/"))
    assert client.post(f"/t/{code}/programs/{own.pk}/").status_code == 403
    assert "turned off" in text(client.post("/programs/", {"name": "Another"}))
    client.post(f"/programs/{own.pk}/delete/")
    assert not Program.objects.exists()


def test_programs_are_exported_and_deleted_with_their_owner(ada):
    own, host = program(ada), tables.person("Hana")
    code = tables.match(host, own)
    (exported,) = client_of(ada).post("/accounts/export/").json()["programs"]
    assert exported["account"]["name"] == "Greedy"
    assert code not in str(exported)
    client_of(ada).post("/accounts/delete/", {"password": PASSWORD})
    assert list(User.objects.all()) == [host]
    match = tables.play_out(code)
    record = Client().get(f"/matches/{match.slug}/record.json").json()
    assert (record["seats"], record["played_by"]) == (["Hana", "Program"], ["person", "program"])
    for path in (match.get_absolute_url(), f"/players/{host.pk}/"):
        assert "face-program" in text(client_of(host).get(path))


@pytest.mark.django_db(transaction=True)
def test_an_owner_renames_a_program_but_not_back_to_a_name_that_was_reset(ada, moderator):
    own, owner = program(ada, "Rude Name"), client_of(ada)
    code, path = tables.match(ada, own), f"/programs/{own.pk}/name/"
    act(moderator, "name_reset", Case(own), "Not that one")
    assert "Not that one" in text(owner.get("/programs/"))
    assert "has reset that name" in text(owner.post(path, {"name": "Rude Name"}))
    assert "bots has that name" in text(owner.post(path, {"name": "Bibi"}))
    assert "Not that one" not in text(owner.post(path, {"name": "Kind Bot"}, follow=True))
    assert api_of(own).get("/api/account/").json()["name"] == "Kind Bot"
    assert tables.now(code).table.seats[1].name == "Kind Bot"
