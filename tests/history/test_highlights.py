from random import Random

import pytest

from games.engine import Deal, Pick, Rules, TakeRow, apply, new_match, shuffle, view_for
from games.history.highlights import highlights_of
from tests.support import tables

NAMES = ("Ada", "Ben")
FULL = ((10, 11, 15, 22, 33), (40,), (60,), (90,))
BARE = ((10,), (40,), (60,), (90,))


def deal(rows, ada, ben):
    turns = ((Pick(0, one), Pick(1, other)) for one, other in zip(ada, ben, strict=True))
    return [Deal(rows, (tuple(ada), tuple(ben))), *(pick for turn in turns for pick in turn)]


def told(moves, **rules):
    return {each.title: each for each in highlights_of(Rules(**rules), NAMES, moves)}


def test_a_haul_a_run_and_a_near_miss():
    found = told(deal(FULL, [34, 41, 42, 43], [61, 62, 63, 91]), deals=1)
    assert [(each.words, each.cards) for each in found.values()] == [
        ("Ada took 20 heads at once.", FULL[0]),
        ("4 turns in a row without a head for Ben.", ()),
        ("Ada played 34, but 33 had filled the row.", (33, 34)),
    ]


def test_a_comeback_is_a_win_from_last_place():
    first = [*deal(BARE, [1], [41]), TakeRow(0, 0)]
    words = told(first + deal(FULL, [41], [35]), deals=2)["Comeback"].words
    assert words == "Ada was last after deal 1, and won."
    assert "Comeback" not in told(first + deal(FULL, [35], [41]), deals=2)


def test_a_dull_match_and_a_practice_deal_have_nothing_to_tell():
    moves = deal(FULL, [34], [41]) + deal(BARE, [11], [41])
    assert told(moves, deals=1, practice_deal=True) == {}


@pytest.mark.parametrize(
    "options",
    [
        {"target": 20, "stop": "at-once"},
        {"deals": 1, "fan_card": "jumping-cow"},
        {"deals": 1, "dealing": "draft"},
        {"coop": "buffalo"},
    ],
)
def test_the_biggest_haul_is_among_the_cards_that_its_taker_ends_with(options):
    rules, random, moves = Rules.of(options), Random(1), []
    state = new_match(rules, 4)
    while state.phase != "over":
        seat = state.awaited[0] if state.awaited else None
        choices = view_for(state, seat).choices()
        moves.append(random.choice(choices) if choices else shuffle(state, random))
        state = apply(state, moves[-1])
    haul = next(each for each in highlights_of(rules, "ABCD", moves) if "at once" in each.words)
    assert set(haul.cards) <= set(state.taken["ABCD".index(haul.words[0])])


@pytest.mark.django_db
def test_an_embargoed_match_has_a_podium_and_no_highlights(client):
    ada = tables.person("Ada")
    code = tables.arrange(ada, "easy", seed="shared")
    tables.play_out(code)
    client.force_login(ada)
    page = client.get(f"/t/{code}/screen/").text
    assert 'class="podium' in page and "highlights" not in page
    slug = tables.now(code).table.match.slug
    assert client.get(f"/matches/{slug}/highlights/").status_code == 403
