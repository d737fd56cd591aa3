from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from accounts.blocks import block
from accounts.errors import Refusal
from games.engine import Pick, TakeBack
from games.models import Seat
from games.personal.awaiting import awaited_users
from games.programs import presence
from games.tables import hosting, idle, seating, starting
from games.tables.values import TableOptions
from tests.support import tables
from tests.support.people import client_of, text
from tests.support.programs import program

HANDS = [[11, 12, 13], [31, 32, 33]]


@pytest.fixture
def greedy(ada):
    return program(ada)


@pytest.fixture
def hana():
    return tables.person("Hana")


def offered(host, code):
    return "Greedy" in text(client_of(host).get(f"/t/{code}/programs/"))


def seat(host, code, user):
    return client_of(host).post(f"/t/{code}/programs/{user.pk}/")


def test_a_host_seats_a_program_once_and_can_send_it_away_and_back(hana, greedy):
    code = tables.lobby(hana, size=4)
    assert offered(hana, code)
    assert not offered(tables.person("Ben"), code)
    for _twice in range(2):
        assert seat(hana, code, greedy).status_code == 302
    _host, taken = tables.now(code).table.seats
    assert taken.is_program
    assert not offered(hana, code)
    seating.remove_seat(code, hana.pk, taken.id)
    assert tables.now(code).table.removed == ()
    assert offered(hana, code)


@pytest.mark.parametrize(
    "options", [{"rated": True, "clock": 30, "hints": False}, {"clock": 24 * 3600}]
)
def test_no_program_sits_at_a_rated_or_a_slow_table(hana, greedy, options):
    code = tables.lobby(hana, **options)
    assert not offered(hana, code)
    assert "rated or slow" in text(seat(hana, code, greedy))


def test_a_table_with_a_program_cannot_become_slow(hana, greedy):
    with pytest.raises(Refusal, match="rated or slow"):
        hosting.change_options(tables.lobby(hana, greedy), hana.pk, TableOptions(clock=24 * 3600))


def test_a_bot_covers_from_the_start_for_one_that_has_gone_offline(hana, greedy):
    code = tables.lobby(hana, greedy)
    presence.disconnect(greedy, "")
    assert starting.start_match(code, hana.pk).table.seats[1].covered
    assert "face-program" in text(client_of(hana).get(f"/t/{code}/"))


@pytest.mark.parametrize("of_owner", [False, True])
def test_a_program_gives_way_to_a_person_who_blocks_it(hana, ada, greedy, of_owner):
    ben = tables.person("Ben")
    code = tables.lobby(hana, greedy, ben)
    block(ben, ada if of_owner else greedy)
    seats = starting.start_match(code, hana.pk).table.seats
    assert [each.name for each in seats] == ["Hana", "Ben"]


@pytest.mark.parametrize("why", ["offline", "blocked", "owner blocked", "blocks", "busy"])
def test_which_programs_cannot_be_seated(hana, ada, greedy, why):
    code = tables.lobby(hana)
    if why == "offline":
        presence.disconnect(greedy, "")
    elif why == "busy":
        for _table in range(presence.MOST_TABLES):
            assert offered(hana, code)
            tables.match(ada, greedy)
    else:
        block(*{"blocked": (hana, greedy), "owner blocked": (hana, ada)}.get(why, (ada, hana)))
    assert not offered(hana, code)
    assert seat(hana, code, greedy).status_code == 409


def test_it_is_marked_as_a_program_wherever_it_is_named(hana, greedy):
    client, code = client_of(hana), tables.lobby(hana, greedy, rules={"deals": 1})

    def is_marked(path):
        page = text(client.get(path))
        return "face-program" in page and ("Program" in page or "A program by" in page)

    assert is_marked(f"/t/{code}/")
    starting.start_match(code, hana.pk)
    assert is_marked(f"/t/{code}/")
    assert is_marked(f"/t/{code}/screen/")
    for path in ("/", reverse("accounts:block", args=[greedy.pk])):
        assert "Greedy (Program)" in text(client.get(path))
    assert awaited_users(tables.now(code)) == []
    match = tables.play_out(code)
    for path in (
        f"/t/{code}/",
        match.get_absolute_url(),
        *(f"/players/{u.pk}/" for u in (hana, greedy)),
    ):
        assert is_marked(path), path
    record = client.get(f"/matches/{match.slug}/record.json").json()
    assert record["seats"] == ["Hana", "Greedy (Program)"]
    assert record["played_by"] == ["person", "program"]
    assert match.slug in text(client.get("/matches/", {"opponent": "Greedy (Program)"}))
    assert "Greedy" not in text(client.get("/friends/"))


def test_a_table_without_a_clock_has_one_only_while_it_waits_for_programs_alone(hana, greedy):
    code = tables.match(hana, greedy, hands=HANDS)
    assert tables.now(code).table.deadline is None
    deadline = tables.make(code, Pick(0, 11)).table.deadline
    assert timedelta(seconds=10) < deadline - timezone.now() <= timedelta(seconds=15)
    assert 'id="clock"' not in text(client_of(hana).get(f"/t/{code}/"))
    assert tables.make(code, TakeBack(0)).table.deadline is None
    for card in (11, 12):
        tables.make(code, Pick(0, card))
        after = tables.run_out_clock(code)
    assert [each.covered for each in after.table.seats] == [False, True]
    assert after.table.deadline is None

    presence.connect(greedy)
    assert not tables.now(code).table.seats[1].covered


def test_a_program_never_hosts_and_keeps_no_table_going(hana, greedy):
    lobby, playing = tables.lobby(hana, greedy, size=3), tables.match(hana, greedy, clock=30)
    for code in (lobby, playing):
        table = seating.leave(code, hana.pk).table
        assert not table.is_host(greedy.pk)
        assert not table.is_running
    Seat.objects.update(online=False)
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert idle.idle_tables() == [playing]
    ben = tables.person("Ben")
    assert seating.join(lobby, ben).table.host_id == ben.pk
