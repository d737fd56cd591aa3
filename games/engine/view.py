"""What one seat, or an onlooker, may know. Pages, hints and bots get nothing else."""

from dataclasses import dataclass
from itertools import chain

from games.engine.board import Board
from games.engine.cards import ROW_COUNT, Cards
from games.engine.game import Game, game_for
from games.engine.moves import (
    DraftCard,
    Pick,
    PlaceAll,
    PlaceNext,
    SeatMove,
    Special,
    TakeRow,
    UseSpecial,
)
from games.engine.outcome import Team
from games.engine.rules import Rules
from games.engine.state import EarlierDeal, Phase, Scores, State, Story, Turn
from games.engine.variants.special_cards import FACE_UP


@dataclass(frozen=True, slots=True)
class SeatView:
    """Fields shared with `State` mean the same. `seat` is None for an onlooker."""

    rules: Rules
    seats: int
    seat: int | None
    phase: Phase
    decision: int
    awaited: tuple[int, ...]
    deal_number: int
    turn_number: int
    length: int
    practising: bool
    scores: tuple[Scores, ...]
    deal_heads: Scores
    totals: Scores
    places: tuple[int, ...]  # empty until the match is over
    opening: Board
    board: Board
    taken: tuple[Cards, ...]
    pool: Cards
    turns: tuple[Turn, ...]
    queue: tuple[Pick, ...]
    story: Story | None
    specials: tuple[Special, ...]  # only those face up
    specials_left: int  # face down
    open_hands: tuple[Cards, ...]  # one for each player, or empty while hands are hidden
    hand: Cards
    pick: Pick | None
    flippable: Cards
    earlier_deals: tuple[EarlierDeal, ...] = ()

    @property
    def game(self) -> Game:
        return game_for(self.rules, self.seats)

    @property
    def players(self) -> range:
        """The seats that make decisions: all but the buffalo's."""
        return range(self.seats - self.rules.extra_seats)

    @property
    def team(self) -> Team | None:
        return self.game.outcome.team(self.totals)

    @property
    def counted_deal(self) -> int:
        return self.rules.counted_deal(self.deal_number)

    @property
    def shown_heads(self) -> Scores:
        """The totals, or the heads of a practice deal while it lasts."""
        return self.deal_heads if self.practising else self.totals

    @property
    def is_awaited(self) -> bool:
        return self.seat in self.awaited

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def seen(self) -> frozenset[int]:
        """Every card of this deal whose whereabouts the viewer knows."""
        waiting = (pick.card for pick in self.queue)
        return frozenset(
            chain(*self.board.rows, *self.taken, *self.open_hands, self.hand, self.pool, waiting)
        )

    def choices(self) -> tuple[SeatMove, ...]:
        """The legal answers to the pending decision, apart from the team's special cards."""
        seat = self.seat
        if seat is None or not self.is_awaited:
            return ()
        if self.phase == "draft":
            return tuple(DraftCard(seat, card) for card in self.pool)
        if self.phase == "row":
            return tuple(TakeRow(seat, row) for row in self.game.placement.takeable(self.board))
        if self.phase == "team":
            return PlaceAll(seat), PlaceNext(seat)
        flips = (Pick(seat, card, flipped=True) for card in self.flippable)
        return (*(Pick(seat, card) for card in self.hand), *flips)

    def uses_of(self, special: Special) -> tuple[UseSpecial, ...]:
        """Every way for the viewer to use this card now. Any order serves Sort; one is listed."""
        seat, board = self.seat, self.board
        if seat is None or self.phase != "team" or special not in self.specials:
            return ()
        placement = self.game.placement
        free = placement.takeable(board)
        roomy = [row for row in free if not placement.is_full(board, row)]
        team_cards = [pick.card for pick in self.queue if pick.seat in self.players]

        targets: list[tuple[int | None, int | None]]
        match special:
            case "take-7" | "stop":
                targets = [(None, row) for row in range(ROW_COUNT) if not board.has(special, row)]
            case "replace":
                is_waiting = any(pick.seat == seat for pick in self.queue)
                targets = [(card, None) for card in self.hand if is_waiting]
            case "insert":
                targets = [(card, row) for card in team_cards for row in roomy]
            case "push":
                movable = chain(*(board.rows[row] for row in free if len(board.rows[row]) > 1))
                targets = [(c, row) for c in movable for row in roomy if c not in board.rows[row]]
            case "first" | "last":
                targets = [(card, None) for card in team_cards]
            case "sort":
                return (UseSpecial(seat, special, order=tuple(pick.card for pick in self.queue)),)
        return tuple(UseSpecial(seat, special, card, row) for card, row in targets)


def view_for(state: State, seat: int | None) -> SeatView:
    """Built field by field, so that a new secret in the state stays secret by default."""
    game = game_for(state.rules, state.seats)
    hands = state.hands[: len(game.turns.players(state))]
    player = seat if seat in range(len(hands)) else None
    totals = game.outcome.totals(state)
    return SeatView(
        rules=state.rules,
        seats=state.seats,
        seat=seat,
        phase=state.phase,
        decision=state.decision,
        awaited=state.awaited,
        deal_number=state.deal_number,
        turn_number=state.turn_number,
        length=state.length,
        practising=state.practising,
        scores=state.scores,
        deal_heads=game.outcome.deal_heads(state),
        totals=totals,
        places=game.outcome.places(totals) if state.phase == "over" else (),
        opening=state.opening,
        board=state.board,
        taken=state.taken,
        pool=state.pool,
        turns=state.turns,
        queue=state.queue,
        story=state.story,
        specials=state.specials[:FACE_UP],
        specials_left=len(state.specials[FACE_UP:]),
        open_hands=hands if state.rules.hands == "open" or state.practising else (),
        hand=() if player is None else hands[player],
        pick=state.pick_of(player),
        flippable=() if player is None else game.turns.flippable(state, player),
        earlier_deals=state.earlier_deals,
    )
