"""A player's blunders as private puzzles."""

from datetime import timedelta
from random import Random

import msgspec
import pytest
import time_machine
from django.template.loader import render_to_string
from django.utils import timezone

from games.bots.puzzles import Position, Puzzle
from games.engine import Pick, Rules, apply, new_match, shuffle, view_for
from games.models import Match, OwnPuzzle
from games.puzzles.pages import Question, Verdict
from games.review.jobs import request_review
from tests.puzzles.solving import action
from tests.support import tables
from tests.support.people import client_of, text
from tests.support.reviews import HANDS, ROWS, blundered_match, make_reviews

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("kernel")]
OWN = "/puzzles/own/"
WAITING = "until nobody else can play those cards"
NONE_DUE = "Nothing to put right today"


def review(match):
    for seat in range(2):
        request_review(match, seat)
    make_reviews()


@pytest.fixture
def ada():
    ada = tables.person("Ada")
    review(blundered_match(ada))
    return ada


def test_a_blunder_comes_back_after_longer_pauses_until_it_is_learnt(ada):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for card, days in [(11, 3), (56, 1), (11, 3), (11, 7), (11, 21), (11, 0)]:
            client = client_of(ada)
            address = action(client.get(OWN))
            assert 'id="verdict"' not in text(client.get(f"{address}?chose=11"))
            for _twice in range(2):
                verdict = text(client.post(address, {"card": card}, follow=True))
            assert (f"It comes back in {days} day" if days else "You have learnt") in verdict
            clock.shift(timedelta(days=days, hours=-5) if days else timedelta(days=99))
            assert NONE_DUE in text(client_of(ada).get(OWN))
            clock.shift(timedelta(hours=5))


def test_nobody_else_sees_it_and_nobody_under_an_embargo(ada, client):
    own = client_of(ada)
    address = action(own.get(OWN))
    assert "2 players, turn" in text(own.get(address))

    def is_shut_out(visitor):
        answers = visitor.get(address), visitor.post(address, {"card": 11})
        is_hidden = {each.status_code for each in answers} == {404}
        return is_hidden and NONE_DUE in text(visitor.get(OWN))

    assert is_shut_out(client)
    assert is_shut_out(client_of(tables.person("Bo")))
    Match.objects.update(embargoed=True)
    assert is_shut_out(own)
    assert WAITING in text(own.get(OWN)) and WAITING not in text(client.get(OWN))
    assert own.post("/accounts/export/").json()["puzzles"]["own"] == []


def test_a_review_made_anew_adds_no_second_puzzle(ada):
    Match.objects.get().reviews.all().delete()
    review(Match.objects.get())
    assert OwnPuzzle.objects.get().played == 56


def test_a_move_that_a_new_search_does_not_fault_is_dropped(ada):
    OwnPuzzle.objects.update(played=11)
    assert NONE_DUE in text(client_of(ada).get(OWN))
    assert not OwnPuzzle.objects.exists()


def test_a_variant_is_named_and_open_hands_are_shown():
    ada = tables.person("Ada")
    rules = {"hands": "open", "heads_55": 5}
    code = tables.match(ada, "easy", rows=ROWS, hands=[HANDS[0], [60, 61]], rules=rules)
    tables.make(code, Pick(0, 56))
    review(tables.play_out(code))
    page = text(client_of(ada).get(OWN))
    assert "Lighter 55" in page
    assert 'Player 2</span></dt><dd><i class="w3">60</i> <i>61</i>' in page


@pytest.mark.parametrize("phase", ["card", "row"])
@pytest.mark.parametrize(
    "options",
    [{"dealing": "draft"}, {"ends": "both"}, {"fan_card": "even-odd"}, {"fan_card": "jumping-cow"}],
)
def test_a_position_of_a_variant_keeps_what_its_seat_saw(options, phase):
    from games.bots.puzzles.labelling import label
    from games.bots.puzzles.measuring import SCREENING, measure

    random, state = Random(1), new_match(Rules.of(options | {"deals": 20, "target": 200}), 4)
    while not (state.phase == phase and 2 < state.turn_number < 9 and state.awaited[0]):
        moves = view_for(state, state.awaited[0]).choices() if state.awaited else ()
        state = apply(state, random.choice(moves) if moves else shuffle(state, random))
    seen = view_for(state, state.awaited[0])
    position = Position.of(seen)
    view = position.view()
    assert (view.board, view.seen) == (seen.board, seen.seen)
    assert (view.hand, view.turn_number) == (seen.hand, seen.turn_number)

    costs = measure(position, SCREENING, "screen").costs
    worst = max(costs, key=costs.get)
    puzzle = label(position, costs | {worst: 20}, worst)
    assert msgspec.json.decode(msgspec.json.encode(puzzle), type=Puzzle) == puzzle
    question, verdict = Question(position), Verdict(puzzle, worst)
    context = {"question": question, "position": position, "parts": question.parts}
    assert "/rules/#" in render_to_string("puzzles/position.html", context | {"csrf_token": "t"})
    assert "costs 2.0 heads" in render_to_string("puzzles/verdict.html", {"verdict": verdict})
