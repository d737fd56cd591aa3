import pytest

from accounts.models import User
from games.engine import Rules
from games.lobby.forms import rule_fields
from games.lobby.presets import PRESETS
from games.models import Table
from games.tables.values import TableOptions
from tests.support.tables import client_of, now, person

pytestmark = pytest.mark.django_db(transaction=True)

CLASSIC = {"preset": "classic", "filled_from": "classic", "size": 4}


def create(client, **fields):
    sent = {name: value for name, value in (CLASSIC | fields).items() if value is not False}
    return client.post("/tables/new/", sent)


def created():
    return now(Table.objects.get().code).table


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("classic", {}),
        ("quick", {"deals": 1}),
        ("family", {"target": 40, "practice_deal": True}),
        ("tactics", {"deck": "trimmed"}),
        ("draft", {"dealing": "draft"}),
        ("both-ends", {"ends": "both"}),
        ("buffalo", {"coop": "buffalo"}),
    ],
)
def test_a_preset_gives_its_rules_with_or_without_the_script(client, preset, rules):
    create(client, preset=preset, filled_from="")
    create(client, preset=preset, filled_from=preset, **rule_fields(PRESETS[preset].rules))
    assert [Rules.of(table.rules) for table in Table.objects.all()] == [Rules.of(rules)] * 2


def test_every_option_reaches_the_table():
    rules = {"target": " 50 ", "deals": 3, "deck": "trimmed", "fan_card": "flip"}
    switches = ["stop_at_once", "practice_deal", "open_hands", "lighter_55", "tracker", "rated"]
    table = {"size": 10, "visibility": "public", "clock": 45, "chat": "phrases"}
    create(client_of(person("Ada")), **rules, **table, **dict.fromkeys(switches, True))
    assert created().options == TableOptions(
        Rules(50, 3, "at-once", 5, "open", True, "trimmed", fan_card="flip"),
        size=10,
        listed=True,
        clock=45,
        hints=False,
        tracker=True,
        rated=True,
        spectators=False,
        chat="phrases",
    )


def test_a_newcomer_hosts_under_the_name_they_type(client):
    response = create(client, name="  Zoë ")
    assert response.url == f"/t/{created().code}/"
    assert [(seat.name, seat.is_guest) for seat in created().seats] == [("Zoë", True)]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"deck": "draft", "size": 7}, "A draft is for 2 to 6 seats, not 7."),
        ({"both_ends": True, "fan_card": "flip"}, "cannot be combined with both row ends"),
        ({"buffalo": True, "deck": "trimmed"}, "one deal by the classic rules"),
        ({"buffalo": True, "size": 7}, "a team of 1 to 6"),
        ({"rated": True}, "needs a clock"),
        ({"rated": True, "clock": 30, "hints": True}, "cannot have hints"),
        ({"target": 9}, "Target: "),
        ({"deals": "9" * 5000}, "Deals: "),
        ({"size": 11}, "Seats: "),
        ({"clock": "\0"}, "Clock: "),
        ({"preset": "<b>"}, "Game: "),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(client, fields, reason):
    response = create(client, **fields)
    assert response.status_code == 400
    assert reason in response.text
    assert "<b>" not in response.text
    assert reason in client.get("/tables/new/preview/", CLASSIC | fields).text
    assert not User.objects.exists()


def test_a_refused_name_keeps_the_rest_of_the_form(client):
    person("Ada")
    page = create(client, name="ADA", target=123).text
    assert "That name belongs to an account." in page
    assert 'value="123"' in page
    assert 'value="ADA"' in page


def test_a_rated_table_needs_an_account(client):
    assert "Rated tables are for accounts." in create(client, rated=True, clock=30).text
    assert not User.objects.exists()
