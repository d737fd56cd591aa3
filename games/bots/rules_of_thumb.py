"""Play without search, in every variant: the `easy` level, and every level's fallback."""

from functools import lru_cache
from math import comb
from random import Random

from games.engine import Board, DraftCard, Pick, PlaceAll, SeatMove, SeatView, TakeRow
from games.engine.events import jump_heads
from games.engine.placement import Placement

DRAFT_SLOPE = 8  # Heads between drafting the highest card and the lowest.
CROWDING = 1.5  # Players aim for open gaps, so more cards land in one than chance would put there.


def cheapest_row(placement: Placement, board: Board) -> int:
    return min(placement.takeable(board), key=lambda row: placement.price(board, row))


def card_cost(view: SeatView, card: int) -> float:
    """Roughly the heads that a card takes this turn, less what it is worth to be rid of it."""
    return _card_cost(view.game.placement, view.board, view.seats, card)


@lru_cache(maxsize=16)
def card_costs(placement: Placement, board: Board, seats: int) -> dict[int, float]:
    """For the whole deck. Every seat of a table asks for the same."""
    return {card: _card_cost(placement, board, seats, card) for card in placement.deck.cards}


def _card_cost(placement: Placement, board: Board, seats: int, card: int) -> float:
    deck = placement.deck
    relief = 1.5 * abs(card / deck.highest - 0.55)
    spot = placement.fit(board, card)
    if spot is None:
        return 0.7 * placement.price(board, cheapest_row(placement, board)) - relief
    row, rivals = board.rows[spot.row], seats - 1
    room = placement.capacity(board, spot.row) - len(row)
    between = abs(card - spot.neighbour) - 1
    share = min(0.9, CROWDING * between / deck.highest)
    risk = 0.0
    if room <= min(rivals, between):  # Exactly `room` cards must get there first.
        risk = comb(rivals, room) * share**room * (1 - share) ** (rivals - room)
    jump = jump_heads(placement.lay(board, 0, card, spot)[1]) if board.has("cow", spot.row) else 0
    return jump + risk * (deck.heads(row) + 1.6 * room) + 3 * share - relief


def draft_cost(view: SeatView, card: int) -> float:
    """Prefer high cards: the leftovers start the rows, and a card above them always fits."""
    return -DRAFT_SLOPE * card / view.game.deck.highest


def cost(view: SeatView, move: SeatMove) -> float:
    match move:
        case Pick(card=card, flipped=False):
            return card_cost(view, card)
        case DraftCard(card=card):
            return draft_cost(view, card)
        case TakeRow(row=row):
            return view.game.placement.price(view.board, row)
        case PlaceAll():
            return 0
    return float("inf")


def sensible_move(view: SeatView) -> SeatMove:
    return min(view.choices(), key=lambda move: cost(view, move))


def careless_move(view: SeatView, random: Random, misjudgement: float) -> SeatMove:
    """Takes the cheapest row, but misjudges each card by about so many heads."""
    if view.phase not in ("card", "draft"):
        return sensible_move(view)
    return min(view.choices(), key=lambda move: cost(view, move) + random.gauss(0, misjudgement))


def novice_move(view: SeatView) -> SeatMove:
    """A beginner's rules: the smallest gap on a row with room, or else the fewest heads."""
    placement, board = view.game.placement, view.board

    def worry(move: SeatMove) -> tuple[bool, float]:
        if not isinstance(move, Pick) or move.flipped:
            return True, cost(view, move)
        spot = placement.fit(board, move.card)
        if spot and not placement.is_full(board, spot.row):
            return False, abs(move.card - spot.neighbour)
        row = spot.row if spot else cheapest_row(placement, board)
        return True, placement.deck.heads(board.rows[row])

    return min(view.choices(), key=worry)
