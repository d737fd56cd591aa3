"""What the table's regions say, and what they cost, without a browser."""

import json
from collections import Counter
from random import Random

import pytest
from django.template.loader import render_to_string

from games.board import hand, narration, reveal
from games.board.frames import Renderer
from games.board.regions import Viewer
from games.board.rows import rows_context, standing_rows_context
from games.board.seats import Waiting
from games.engine import Deal, Pick, Rules, TakeBack, TakeRow, apply, new_match, shuffle, view_for
from games.tables import cover, log, seating
from games.tables.moves import submit_bot_moves
from games.tables.schedule import reveal_allowance
from tests.support import tables
from tests.support.engine import random_move
from tests.support.people import client_of

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Juno")
VARIANTS = [
    {"deals": 2, "practice_deal": True, "heads_55": 5},
    {"deals": 1, "ends": "both"},
    {"deals": 2, "dealing": "draft"},
    {"coop": "buffalo"},
    *({"deals": 2, "fan_card": card} for card in ("even-odd", "mountain", "jumping-cow", "flip")),
]


def after(rows, *moves, **rules):
    """Ada's view after two players' moves; each keeps one more card."""
    hands = tuple((pick.card, 103 + pick.seat) for pick in moves[:2])
    state = apply(new_match(Rules.of(rules), 2), Deal(tuple(map(tuple, rows)), hands))
    for move in moves:
        state = apply(state, move)
    return view_for(state, 0)


def log_of(view):
    return [line.words for line in narration.log_context(view, NAMES)["log"].lines()]


def states(options, seats, seed):
    random = Random(seed)
    state = new_match(Rules.of(options), seats)
    while state.phase != "over":
        move = shuffle(state, random) if state.phase == "deal" else random_move(state, random)
        state = apply(state, move)
        if state.phase != "deal":
            yield state


@pytest.mark.parametrize(
    ("rules", "rows", "moves", "lines"),
    [
        (
            {},
            [[10, 12, 13, 14, 16], [30], [50], [70]],
            [Pick(0, 17), Pick(1, 2), TakeRow(1, 3)],
            [
                "Ben: 2 fits nowhere and takes row 4, with 3 heads.",
                "Ada: 17 is closest to 16, but row 1 is full, so it takes 7 heads.",
            ],
        ),
        (
            {"ends": "both"},
            [[10], [30], [50], [70]],
            [Pick(0, 28), Pick(1, 52)],
            [
                "Ada: 28 goes before 30 in row 2, the closest end.",
                "Ben: 52 follows 50 in row 3, the closest end.",
            ],
        ),
        (
            {"fan_card": "mountain"},
            [[10], [30], [50], [70]],
            [Pick(0, 68), Pick(1, 75)],
            [
                "Ada: 68 follows 70 in row 4, which is built downward.",
                "Ben: 75 follows 50 in row 3, the closest row that accepts it.",
            ],
        ),
        (
            {"fan_card": "jumping-cow"},
            [[10], [21, 23, 24, 26, 27], [50], [70]],
            [Pick(0, 12), Pick(1, 75)],
            [
                "Ada: 12 follows 10 in row 1, the closest below it.",
                "The cow jumps to row 2.",
                "The cow finds row 2 full, so Ada takes 21, 23, 24, 26: 4 heads.",
                "The cow jumps to row 1.",
                "Ben: 75 follows 70 in row 4, the closest below it.",
            ],
        ),
        (
            {"fan_card": "flip"},
            [[10], [30], [50], [70]],
            [Pick(0, 19, flipped=True), Pick(1, 52)],
            [
                "Ada flips 19, so it takes its turn as 91.",
                "Ben: 52 follows 50 in row 3, the closest below it.",
                "Ada: 19 follows 10 in row 1, the closest below it.",
            ],
        ),
    ],
)
def test_the_log_says_why_each_card_went_where_it_did(rules, rows, moves, lines):
    assert log_of(after(rows, *moves, **rules)) == lines


def test_a_position_is_drawn_from_a_bare_view_with_its_house_rules_and_no_controls():
    rows = [[10], [30], [55], [70]]
    view = after(rows, Pick(0, 56), Pick(1, 71), heads_55=5, fan_card="jumping-cow")
    drawn = rows_context(view)["rows"].html()
    assert "Row 1: 10. 3 heads. Room for 3 more. The cow fills one place." in drawn
    assert "Row 3: 55, 56. 6 heads." in drawn
    assert 'class="card h5">55<' in drawn
    cards = render_to_string("board/hand.html", hand.hand_context(view))
    assert "103, 1 head" in cards
    assert "<button" not in cards


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_the_reveal_ends_at_the_true_rows_within_the_time_that_the_clock_allows(options):
    largest = 6 if "coop" in options or "dealing" in options else 10
    for state in (*states(options, 2, 1), *states(options, largest, 2)):
        view = view_for(state, None)
        if view.story is None or (view.phase == "draft" and view.open_hands[view.awaited[0]]):
            continue
        script = json.loads(reveal.script_context(view)["script"].as_json())
        rows = script["rows"]
        for kind, _ms, *details in script["steps"]:
            if kind == "take":
                del rows[details[0] - 1][: details[2]]
            elif kind == "place":
                row, card, index = details
                rows = [[other for other in cards if other != card] for cards in rows]
                rows[row - 1].insert(index, card)
        assert rows == [list(cards) for cards in view.story.after.rows]
        assert len(standing_rows_context(view)["rows"].each()) == 4
        assert min(script["scores"]) >= 0
        assert sum(step[1] for step in script["steps"]) <= 1000 * reveal_allowance(state)


def frames_of(code, user):
    """Each state of a match played at random, with the frame that a viewer's socket gets."""
    renderer, viewer, frames = Renderer(), Viewer("en", user_id=user.pk), []
    shown = [renderer.render(tables.now(code), viewer)]

    def render(state):
        last, rendered = shown.pop(), renderer.render(tables.now(code), viewer)
        shown.append(rendered)
        frames.append((state, rendered.frame(last.stage_key, last.regions)))

    render(tables.play_until(code, render).state)
    return frames


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("options", VARIANTS[:4], ids=str)
def test_a_whole_match_is_drawn_and_names_stay_text(options):
    user = tables.person("Ada")
    rival = tables.person("<i>&Ben", guest=True)
    code = tables.match(user, rival, rules=options | {"deals": 1})
    everything = "".join(frame for _state, frame in frames_of(code, user))
    assert 'id="results"' in everything
    assert "&lt;i&gt;&amp;Ben" in everything
    assert "<i>&" not in everything


@pytest.mark.django_db(transaction=True)
def test_a_turn_at_ten_seats_sends_a_viewer_under_15_kb(monkeypatch):
    players = [tables.person(f"Player {name}") for name in NAMES]
    dealer = Random(1)
    monkeypatch.setattr(log, "shuffle", lambda state, random: shuffle(state, dealer))
    code = tables.match(*players, rules={"deals": 2}, clock=60)
    turns, turn = Counter(), (1, 1)
    for state, frame in frames_of(code, players[0]):
        turns[turn] += len(frame.encode())
        turn = state.deal_number, state.turn_number
    print("most bytes in a turn:", max(turns.values()))
    assert len(turns) == 20
    assert max(turns.values()) < 15_000


@pytest.mark.parametrize(
    ("count", "words"), [(4, "Waiting for Ada, Ben, Cleo and Dev."), (5, "Waiting for 5 players.")]
)
def test_those_awaited_are_named_while_they_fit_in_a_line(count, words):
    assert Waiting("card", tuple(range(count)), NAMES).in_words() == words


def page_of(code, user):
    return client_of(user).get(f"/t/{code}/").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("rated", [True, False])
def test_only_rated_results_say_that_a_seat_which_a_bot_finished_is_rated_last(rated):
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, hands=[[11], [31]], rated=rated, clock=60, hints=False)
    seating.leave(code, ben.pk)
    tables.play_out(code)
    page = page_of(code, ada)
    assert "Finished by a bot" in page
    assert ("is rated last" in page) is rated


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("spectators", [True, False])
def test_a_closed_table_links_to_its_last_match_for_those_who_could_watch(spectators):
    ada, stranger = tables.people(2)
    code = tables.match(ada, "easy", hands=[[11], [31]], spectators=spectators)
    link = f"/matches/{tables.play_out(code).slug}/"
    tables.call_off(code)
    assert link in page_of(code, ada)
    assert (link in page_of(code, stranger)) is spectators


@pytest.mark.django_db(transaction=True)
def test_a_match_against_bots_alone_has_no_chat():
    ada, ben = tables.people(2)
    assert "chat-lines" in page_of(tables.lobby(ada, "easy"), ada)
    assert "chat-lines" in page_of(tables.match(ada, ben), ada)
    assert "chat-lines" not in page_of(tables.match(ada, "easy"), ada)


@pytest.mark.django_db(transaction=True)
def test_whoever_takes_the_seat_back_is_told_that_the_bot_chose_the_card():
    ada, ben = tables.people(2)
    code = tables.match(ada, ben, hands=[[11, 12], [31, 32]])
    cover.hand_to_bot(code, ada.pk, tables.now(code).table.seats[1].id)
    submit_bot_moves(code, tables.now(code).decision, [Pick(1, 31)])
    cover.take_seat_back(code, ben)
    assert "A bot chose 31 for you. You can take it back." in page_of(code, ben)
    tables.make(code, TakeBack(1))
    tables.make(code, Pick(1, 31))
    assert "You play 31." in page_of(code, ben)
