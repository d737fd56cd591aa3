import re
from random import Random

import pytest
from django.test import Client

from games.engine import Rules, UseSpecial
from games.engine.record import dump_record, positions, read_record, write_record
from games.history.past import PastMatch
from games.history.replay import Replay
from games.history.timeline import Timeline
from games.history.uploads import store_upload
from games.tables import seating
from tests.history.staging import BY_HAND, VARIANTS, upload
from tests.support import tables as staged
from tests.support.engine import random_match
from tests.support.people import text

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def stored(rules, seats, seed):
    moves = [move for move, _state in random_match(rules, seats, Random(seed))]
    record = write_record(rules, [f"P{seat}" for seat in range(seats)], moves)
    owner = staged.person("Ada", guest=True)
    return PastMatch(store_upload(owner, read_record(dump_record(record).encode())))


def assert_follows_the_engine(past):
    """Wherever the engine rests within or after a turn, the replay has the same position."""

    def position(state):
        return state.board, state.hands, state.taken, state.queue, state.specials

    moments = Timeline(past)
    addresses = [moment.address for moment in moments]
    assert addresses == sorted(set(addresses))
    shown = {position(moment.state) for moment in moments}
    for _move, state in positions(past.rules, len(past.players), past.moves):
        assert position(state) in shown
    return moments


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_every_variant_replays_card_by_card(options):
    past = stored(Rules.of(options), 4, seed=3)
    moments = assert_follows_the_engine(past)
    for index, moment in enumerate(moments):
        assert sum(event.kind == "placed" for event in moment.events) <= 1
        assert Replay(past, moments, index, None).sentences
    totals = [total for _name, total, _taken in Replay(past, moments, index, None).scores]
    assert totals == [player.heads for player in past.players]

    client = Client()
    client.force_login(past.match.uploader)
    for at, seat in [(1, ""), (len(moments) // 2, 1), (len(moments), 3)]:
        url = f"/matches/{past.match.slug}/replay/?at={at}&seat={seat}"
        assert re.search('class="(rows|position-pool)', client.get(url, headers=HTMX).text)


def test_every_special_card_replays():
    used = set()
    for seed in range(4):
        past = stored(Rules.of({"coop": "buffalo"}), 7, seed)
        assert_follows_the_engine(past)
        used |= {move.special for move in past.moves if isinstance(move, UseSpecial)}
    assert len(used) == 8


@pytest.fixture
def address():
    """Two short deals. Seat 1 starts with 11 and 12, seat 2 with 98 and 99."""
    ada, ben = staged.people(2)
    code = staged.match(ada, ben, hands=[[11, 12], [98, 99]], rules={"deals": 2})
    staged.play_until(code, lambda state: len(state.turns) == 1)
    seating.leave(code, ben.pk)
    return f"/matches/{staged.play_out(code).slug}/replay/"


def test_a_seat_sees_only_its_own_hand_and_each_position_has_its_address(client, address):
    def cards(query):
        return set(re.findall(r">(11|12|98|99)<", client.get(address + query).text))

    assert cards("") == {"11", "12", "98", "99"}
    assert cards("?seat=1") == {"11", "12"}
    assert cards("?seat=2") == {"98", "99"}
    assert len(cards("?turn=1&step=1&seat=1")) == 3
    assert "A bot chose for Ben." in text(client.get(f"{address}?turn=2&step=1"))

    assert client.get(f"{address}?at=6&seat=2").url == f"{address}?deal=1&turn=2&step=2&seat=2"
    links = client.get(f"{address}?deal=1&turn=1&step=2").context["replay"].links
    assert {name: url.split("?")[1] for name, url in links.items()} == {
        "previous_deal": "deal=1&turn=1",
        "previous_turn": "deal=1&turn=1",
        "previous_card": "deal=1&turn=1&step=1",
        "next_card": "deal=1&turn=1&step=3",
        "next_turn": "deal=1&turn=2",
        "next_deal": "deal=2&turn=1",
        "first": "deal=1&turn=1",
        "last": "deal=2&turn=10&step=3",
    }


def test_a_record_without_hands_replays_and_says_so(client):
    address = upload(client, dump_record(BY_HAND).encode()).url + "replay/"
    page = text(client.get(f"{address}?turn=2&step=2"))
    assert "Zoë: 4 fits nowhere and takes row 1, with 4 heads." in page
    assert "does not hold the whole hands" in page
    assert "ends here, unfinished" in text(client.get(f"{address}?turn={'9' * 40}"))


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("turn=x", 400, "broken at “turn”"),
        ("at=-1", 400, "broken at “at”"),
        ("deal=%00", 400, "broken at “deal”"),
        ("seat=4", 404, "No player sits in seat 4."),
    ],
)
def test_a_broken_address_names_its_cause(client, query, status, cause):
    address = upload(client, dump_record(BY_HAND).encode()).url
    response = client.get(f"{address}replay/?{query}")
    assert response.status_code == status
    assert cause in text(response)
