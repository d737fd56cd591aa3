"""Positions built to have one known cause, and what any cause says checked against the engine."""

import re
from random import Random

import pytest

from games.bots.advice import facts_of
from games.bots.review import CauseKind, cause_of
from games.bots.review.causes.comparison import Comparison
from games.bots.review.reasons import sentence
from games.engine import Deal, DraftCard, Pick, Rules, TakeRow, apply, new_match, view_for
from games.review.causes import PRINCIPLES, Explanation
from tests.support.bots import position
from tests.support.engine import random_match

FULL = [33, 40, 44, 50, 55]

# The rows, the hands (all open), the worse card and the better; then the cause, and how it begins.
CARDS = {
    "a full row": (
        [[10], [20], FULL, [102]], [[11, 56], [90, 91]], 56, 11,
        "full-row", (11, 56), (2,), "The 56 goes to row 3, which is full.",
    ),
    "a wide gap": (
        [[10], [20], [33, 40, 44, 50], [102]], [[11, 70], [60, 61]], 70, 11,
        "wide-gap", (11, 70), (2,), "The 70 is 20 away from the 50 in row 3.",
    ),
    "a row that is taken away": (
        [[10], [20], FULL, [61]], [[21, 62], [1, 56]], 62, 21,
        "full-row", (21, 62), (2, 3), "The 62 goes to row 4, but a lower card can take",
    ),
    "paying without need": (
        [[50, 55], [60, 66], [70, 77], [80, 88]], [[9, 89], [12, 13]], 9, 89,
        "needless-row", (9, 89), (), "The 9 fits no row, and even the cheapest costs 8 heads.",
    ),
    "a cheap row that will not last": (
        [[50, 55], [60, 66], [70, 77], [98]], [[3, 56], [99, 100]], 56, 3,
        "cheap-row", (3,), (3,), "The 3 can take row 4 now, for just 1 head.",
    ),
    "a low card that will lose its place": (
        [[10, 11], [60, 66], [70, 77], [80, 88]], [[12, 89], [20, 30]], 89, 12,
        "low-cards", (12, 89), (0,), "The 12 is safe in row 1 now.",
    ),
    "a row that will fill up": (
        [[10], [20], [30], [70, 77, 80]], [[11, 100], [85, 86]], 11, 100,
        "risky-card", (11, 100), (3,), "The 100 is safe in row 4 now.",
    ),
    "spending the only safe card": (
        [[10], [20, 22], FULL, [70, 77, 80, 81]], [[3, 11, 100], [101, 102, 103]], 11, 100,
        "safe-card", (3, 11, 100), (), "The 11 is the only card here that stays safe",
    ),
    "a place that a lower card would make": (
        [[50, 55], [60, 66], [70, 77], [80, 88]], [[2, 45], [89, 90]], 45, 2,
        "cheap-row", (2, 45), (1,), "The 2 can take row 2 now, for 8 heads. That makes a place",
    ),
    "jumping past one's own card": (
        [[10, 11], [60, 66], [70, 77], [80, 88]], [[12, 14], [90, 91]], 14, 12,
        "own-trap", (12, 14), (0,), "The 14 goes to row 1 and shuts out the 12",
    ),
    "filling one's own row": (
        [[10], [20], [33, 40, 44, 50], [90]], [[11, 51, 70], [91, 92, 93]], 51, 11,
        "own-trap", (51, 70), (2,), "The 51 fills up row 3",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CARDS)
def test_a_card_with_one_known_fault(name):
    rows, hands, played, better, kind, cards, marked, words = CARDS[name]
    cause = cause_of(position(rows, *hands, hands="open"), Pick(0, played), Pick(0, better))
    assert sentence(cause.reason).startswith(words)
    assert (cause.kind, cause.cards, cause.rows) == (kind, cards, marked)


ROWS = {
    "a dear row": (
        [[10], [20], FULL, [102]], [[1], [103]], 2, 3,
        "cheap-row", (), (2, 3), "Row 3 costs 23 heads, and row 4 only 1.",
    ),
    "a row that stays in the way": (
        [[12, 13, 14, 16, 17], [60, 61, 62], [70, 77], [80, 88]], [[1, 18], [89, 90]], 1, 0,
        "wrong-row", (18,), (0,), "Taking row 1 clears it out of the way of the 18.",
    ),
    "a row that was a place": (
        [[21], FULL, [61], [80, 88]], [[1, 62], [89, 90]], 2, 0,
        "wrong-row", (62,), (0, 2), "Row 3 is the place for the 62",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", ROWS)
def test_a_row_with_one_known_fault(name):
    rows, hands, played, better, kind, cards, marked, words = ROWS[name]
    view = position(rows, *hands, picks=[hand[0] for hand in hands], hands="open")
    cause = cause_of(view, TakeRow(0, played), TakeRow(0, better))
    assert sentence(cause.reason).startswith(words)
    assert (cause.kind, cause.cards, cause.rows) == (kind, cards, marked)


def test_a_card_that_makes_the_cow_jump():
    rows = [[10], FULL, [60], [80]]
    view = position(rows, [11, 81], [12, 13], hands="open", fan_card="jumping-cow")
    cause = cause_of(view, Pick(0, 11), Pick(0, 81))
    assert (cause.kind, cause.rows) == ("cow", (0,))


def test_a_flip_that_lets_another_card_go_first():
    view = position(
        [[1], [2], [3], [10, 11, 12, 13, 14]], [19], [30], hands="open", fan_card="flip"
    )
    cause = cause_of(view, Pick(0, 19), Pick(0, 19, flipped=True))
    assert (cause.kind, cause.cards) == ("flip", (19,))
    assert "as if it were 91" in sentence(cause.reason)


def test_a_drafted_card_that_is_below_every_row():
    state = apply(new_match(Rules.of({"dealing": "draft"}), 2), Deal())
    for card in (*range(2, 10), *range(14, 24)):
        state = apply(state, DraftCard(state.awaited[0], card))
    cause = cause_of(view_for(state, 0), DraftCard(0, 1), DraftCard(0, 24))
    assert (cause.kind, cause.cards) == ("draft", (1, 24))
    assert sentence(cause.reason).startswith("The 1 risks fitting no row.")


@pytest.mark.parametrize(
    ("mates", "played", "better", "words"),
    [
        ([], 4, 45, "The 4 lets the buffalo off"),
        ([[46, 47]], 45, 4, "The 45 leaves worse rows for the team-mates"),
    ],
)
def test_filling_a_row_is_right_before_the_buffalo_and_wrong_before_a_mate(
    mates, played, better, words
):
    rows = [[1], [2], [3], [11, 22, 33, 44]]
    view = position(rows, [4, 45], *mates, [90, 91], coop="buffalo", hands="open")
    cause = cause_of(view, Pick(0, played), Pick(0, better))
    assert (cause.kind, cause.cards) == ("team", (4, 45))
    assert sentence(cause.reason).startswith(words)


def test_no_cause_is_invented_for_cards_that_are_alike():
    view = position([[10], [30], [50], [70]], [31, 51], [98, 99], hands="open")
    cause = cause_of(view, Pick(0, 31), Pick(0, 51))
    assert (cause.kind, cause.cards, cause.rows) == ("mixed", (), ())
    assert not Explanation(cause).url


def comparisons(options):
    """Two moves at random, each way round, for every decision of one seat."""
    random = Random(3)
    for _move, state in random_match(Rules.of({"deals": 1} | options), 4, random):
        view = view_for(state, 0)
        if view.phase in ("card", "row") and not state.picks and len(view.choices()) > 1:
            first, second = random.sample(view.choices(), 2)
            yield from ((view, first, second), (view, second, first))


@pytest.mark.parametrize(
    "options", [{}, {"ends": "both"}, {"fan_card": "jumping-cow"}, {"coop": "buffalo"}], ids=str
)
def test_what_a_cause_says_is_true_of_the_position(options):
    for view, played, better in comparisons(options):
        cause = cause_of(view, played, better)
        words, facts, other = sentence(cause.reason), facts_of(view, played), facts_of(view, better)
        assert {*cause.cards} <= {*view.hand}
        assert bool(cause.cards or cause.rows) == (cause.kind != CauseKind.MIXED)
        assert all(re.search(rf"\b{card}\b", words) for card in cause.cards)
        assert {int(row) - 1 for row in re.findall(r"[Rr]ow (\d)", words)} == {*cause.rows}
        assert not re.search(r"-\d", words)
        holds = {
            "full-row": facts.sixth_card and cause.rows == (facts.row,),
            "wide-gap": facts.room and cause.reason.numbers.get("gap") == facts.gap,
            "needless-row": facts.fits_nowhere,
            "cheap-now": other.heads == cause.reason.numbers.get("price"),
            "safe-now": not other.heads and cause.rows == (other.row,),
            "dear-row": facts.heads > other.heads,
        }
        assert all(holds.get(key, True) for key in cause.reason.keys), words


@pytest.mark.parametrize("options", [{}, {"fan_card": "mountain"}], ids=str)
def test_the_ledger_books_every_head(options):
    for view, played, better in list(comparisons(options))[::4]:
        account = Comparison(view, played, better).played
        assert account.now + account.later.sum() == pytest.approx(account.by_seat[0])


@pytest.mark.django_db
def test_every_cause_has_a_principle_on_the_rules_page(client):
    page = client.get("/rules/").text
    assert {*PRINCIPLES} == {*CauseKind} - {CauseKind.MIXED}
    assert all(f'id="{anchor}"' in page for _theme, anchor in PRINCIPLES.values())
