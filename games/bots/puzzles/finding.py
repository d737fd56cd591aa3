"""Play deals, and keep the positions whose answer two searches agree on. This is the slow part."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from games.bots.puzzles.measuring import CONFIRMING, SCREENING, measure
from games.bots.puzzles.position import Position, choice_of
from games.bots.review.results import Tenths
from games.bots.rules_of_thumb import careless_move, novice_move
from games.engine import Rules, SeatView, apply, new_match, shuffle, view_for

Found = Iterator[tuple[Position, dict[int, Tenths]]]  # Each with the cost of every choice.

# Of a table size's puzzles, by the decision and by whether the obvious move is right.
SHARES = {("card", False): 0.5, ("card", True): 0.28, ("row", False): 0.16, ("row", True): 0.06}
MORE_WITH_LOW_CARDS = 0.03
LOW = 20
SHORT_ROW = 2
MISJUDGEMENT = 1.0  # Heads, by which the players of these deals misjudge a card.
FEWEST_CARDS = {"card": 3, "row": 1}
CARD_DECISIONS_A_DEAL = 8


def find(seats: int, count: int, seed: int) -> Found:
    yield from _by_shares(seats, count, Random(f"puzzles {seed} {seats}"))
    more = round(MORE_WITH_LOW_CARDS * count)
    yield from _with_low_cards(seats, more, Random(f"low cards {seed} {seats}"))


def _by_shares(seats: int, count: int, random: Random) -> Found:
    wanted = Counter({sort: round(share * count) for sort, share in SHARES.items()})
    while wanted.total():
        views = _play_a_deal(seats, random)
        decisions = views["row"] + random.sample(views["card"], CARD_DECISIONS_A_DEAL)
        for view in random.sample(decisions, len(decisions)):
            if not (wanted[view.phase, False] or wanted[view.phase, True]):
                continue
            position = Position.of(view)
            answers = _screen(position)
            sort = view.phase, choice_of(novice_move(view)) in answers
            if answers and wanted[sort] and (costs := _confirm(position, answers)):
                wanted[sort] -= 1
                yield position, costs
                break  # Two puzzles of one deal would look alike.


def _with_low_cards(seats: int, count: int, random: Random) -> Found:
    """A low card must go while it still fits. By chance, too few would be found for a theme."""
    while count:
        for view in filter(_overlooks_a_low_card, _play_a_deal(seats, random)["card"]):
            card, position = view.hand[0], Position.of(view)
            if _screen(position) == {card} and (costs := _confirm(position, {card})):
                count -= 1
                yield position, costs
                break


def _overlooks_a_low_card(view: SeatView) -> bool:
    """The hand's only low card fits a short row, and the obvious move is another."""
    card = view.hand[0]
    spot = view.game.placement.fit(view.board, card) if card <= LOW < view.hand[1] else None
    is_safe = spot is not None and len(view.board.rows[spot.row]) <= SHORT_ROW
    return is_safe and choice_of(novice_move(view)) != card


def _screen(position: Position) -> set[int]:
    return measure(position, SCREENING, "screen").clear_answers(standard_errors=0)


def _confirm(position: Position, answers: set[int]) -> dict[int, Tenths] | None:
    confirmed = measure(position, CONFIRMING, "confirm")
    return confirmed.costs if confirmed.clear_answers() == answers else None


def _play_a_deal(seats: int, random: Random) -> dict[str, list[SeatView]]:
    """Its decisions, by their phase."""
    state = new_match(Rules(deals=1), seats)
    state = apply(state, shuffle(state, random))
    views: dict[str, list[SeatView]] = {"card": [], "row": []}
    while state.awaited:
        view = view_for(state, state.awaited[0])
        if len(view.hand) >= FEWEST_CARDS[view.phase]:
            views[view.phase].append(view)
        state = apply(state, careless_move(view, random, MISJUDGEMENT))
    return views
