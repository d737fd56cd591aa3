"""How a turn runs: secret picks, the reveal, and the cards placed one by one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.engine.board import Board
from games.engine.cards import ROW_COUNT, Cards, put, without
from games.engine.errors import IllegalMove, gettext_noop
from games.engine.events import Event, Events
from games.engine.moves import Pick, SeatMove, TakeBack, TakeRow
from games.engine.placement import Placement
from games.engine.state import Phase, State, Story, Turn


def ask(state: State, phase: Phase, *seats: int) -> State:
    """Put a new question to these seats."""
    return replace(state, phase=phase, awaited=seats, decision=state.decision + 1)


def tell(state: State, board: Board, events: Events) -> State:
    """Move on to `board`, hand out what was taken, and add the events to the turn's story."""
    assert state.story is not None
    taken = state.taken
    for event in events:
        if event.kind == "took" and event.seat is not None:
            taken = put(taken, event.seat, taken[event.seat] + event.cards)
    story = replace(state.story, after=board, events=state.story.events + events)
    return replace(state, board=board, taken=taken, story=story)


def check_row(row: int | None) -> int:
    if row is None or row not in range(ROW_COUNT):
        raise IllegalMove(gettext_noop("Choose a row from 1 to 4."))
    return row


def check_in_hand(hand: Cards, card: int | None) -> int:
    if card is None:
        raise IllegalMove(gettext_noop("Choose a card first."))
    if card not in hand:
        raise IllegalMove(gettext_noop("Card %(card)d is not in your hand."), card=card)
    return card


@dataclass(frozen=True)
class Turns:
    """The classic turn. It is over once no seat is awaited and no card waits."""

    placement: Placement

    def players(self, state: State) -> range:
        """The seats that make decisions and hold a hand."""
        return range(state.seats)

    def flippable(self, state: State, seat: int) -> Cards:
        return ()

    def rank(self, pick: Pick) -> tuple[int, ...]:
        """The sort key of the order of placement."""
        return (pick.card,)

    def begin(self, state: State) -> State:
        return ask(state, "card", *self.players(state))

    def steps(self, state: State, move: SeatMove) -> Iterator[State]:
        """The state after the move itself, then after each card, until one needs a decision."""
        yield (state := self.answer(state, move))
        while state.queue and not state.awaited:
            yield (state := self.proceed(state))

    def answer(self, state: State, move: SeatMove) -> State:
        match move:
            case Pick():
                return self._pick(state, move)
            case TakeBack():
                picks = tuple(pick for pick in state.picks if pick.seat != move.seat)
                awaited = tuple(sorted({*state.awaited, move.seat}))
                return replace(state, picks=picks, awaited=awaited)
            case TakeRow():
                return self.take_row(state, move.row)
        raise IllegalMove(gettext_noop("That move is not part of this game."))

    def proceed(self, state: State) -> State:
        """Place the next card, or ask for the decision that it needs."""
        pick = state.queue[0]
        spot = self.placement.fit(state.board, pick.card)
        if spot is None:
            return self.fits_nowhere(state, pick)
        state = tell(state, *self.placement.lay(state.board, pick.seat, pick.card, spot))
        return replace(state, queue=state.queue[1:], awaited=())

    def fits_nowhere(self, state: State, pick: Pick) -> State:
        return ask(state, "row", pick.seat)

    def take_row(self, state: State, row: int) -> State:
        if check_row(row) not in self.placement.takeable(state.board):
            raise IllegalMove(gettext_noop("Row %(row)d is stopped."), row=row + 1)
        pick, turn = state.queue[0], state.turns[-1]
        state = tell(state, *self.placement.restart(state.board, pick.seat, pick.card, row))
        turns = (*state.turns[:-1], replace(turn, rows_chosen=(*turn.rows_chosen, row)))
        return replace(state, turns=turns, queue=state.queue[1:], awaited=())

    def reveal(self, state: State) -> State:
        picks = tuple(sorted(state.picks, key=lambda pick: pick.seat))
        queue = tuple(sorted(picks, key=self.rank))
        events = tuple(Event("revealed", pick.seat, pick.card) for pick in queue)
        return replace(
            state,
            hands=tuple(without(state.hands[pick.seat], pick.card) for pick in picks),
            turns=(*state.turns, Turn(picks)),
            picks=(),
            queue=queue,
            story=Story(state.deal_number, state.turn_number, state.board, state.board, events),
        )

    def check_flip(self, state: State, pick: Pick) -> None:
        raise IllegalMove(gettext_noop("Cards can be flipped only with the Flip fan card."))

    def _pick(self, state: State, pick: Pick) -> State:
        if locked := state.pick_of(pick.seat):
            if locked == pick:
                return state
            raise IllegalMove(
                gettext_noop("You have locked in %(card)d. Take it back to play another card."),
                card=locked.card,
            )
        check_in_hand(state.hands[pick.seat], pick.card)
        if pick.flipped:
            self.check_flip(state, pick)
        state = replace(
            state, picks=(*state.picks, pick), awaited=without(state.awaited, pick.seat)
        )
        return state if state.awaited else self.reveal(state)
