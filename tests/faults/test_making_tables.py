"""A process dies with a table made and not yet committed. tests/tournaments has that of a round."""

import sys

import pytest

from games.matchmaking import gathering, seating
from games.models import Seat, Table, Waiter
from games.programs import ladder
from tests.support.programs import program
from tests.support.server import Process, shared_with_test, site_environment, wait_until
from tests.support.tables import people

pytestmark = pytest.mark.django_db(transaction=True)

STOPS_MIDWAY = """
import time, django
django.setup()
from games.matchmaking import seating
from games.programs import ladder
from games.tables import arranged

def start_and_stop(*args, start=arranged.start, **kwargs):
    start(*args, **kwargs)
    print("midway", flush=True)
    time.sleep(120)

arranged.start = start_and_stop
"""


def die_in(call, data):
    command = [sys.executable, "-c", STOPS_MIDWAY + call]
    Process(command, "midway", site_environment(data, **shared_with_test())).start().kill()
    assert not Table.objects.exists()


def seated():
    return sorted(Seat.objects.exclude(user=None).values_list("user__name", flat=True))


def test_a_party_that_had_said_yes_is_seated_once(tmp_path):
    Waiter.objects.bulk_create(Waiter(user=each, status="agreed", party="p") for each in people(2))
    die_in("seating.seat('p')", tmp_path)
    for party in gathering.gather() * 2:
        seating.seat(party)
    assert (seated(), Table.objects.count()) == (["Ada", "Ben"], 1)


def test_the_ladder_seats_its_programs_once(tmp_path):
    for owner in people(2):
        program(owner, f"Prog {owner.name}", on_ladder=True)
    die_in("ladder.start_match()", tmp_path)
    wait_until(ladder.start_match, "the dead process's locks to go")
    assert ladder.start_match() is None
    assert (seated(), Table.objects.count()) == (["Prog Ada", "Prog Ben"], 1)
