"""Every position of a past match, card by card.

The engine places a whole turn in one move, so the positions between come from its events.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from games.engine import Board, DraftCard, Event, Marker, Pick, State, events_between
from games.engine.cards import put, with_card, without
from games.engine.record import positions
from games.engine.turns import tell
from games.history.past import PastMatch, ended_matches
from games.history.records import STAND_INS


@dataclass(frozen=True, slots=True)
class Moment:
    """Step 0 of a turn is before the reveal. A draft is turn 0, with a step for each card."""

    turn: int
    step: int
    state: State
    events: tuple[Event, ...] = ()  # those that led here from the moment before
    stood_in_for: tuple[int, ...] = ()  # seats whose card a bot or the clock chose

    @property
    def address(self) -> tuple[int, int, int]:
        return self.state.deal_number, self.turn, self.step


@lru_cache(maxsize=8)
def timeline(slug: str) -> tuple[Moment, ...]:
    """Kept for the next step: an ended match never changes. The caller checks who may look."""
    return tuple(_moments(PastMatch(ended_matches().get(slug=slug))))


def _moments(past: PastMatch) -> Iterator[Moment]:
    opening: State | None = None  # of the turn under way
    previous: State | None = None
    stand_ins: dict[int, bool] = {}
    played = positions(past.rules, len(past.players), past.moves)
    for entry, (move, state) in zip(past.log, played, strict=True):
        if isinstance(move, Pick):
            stand_ins[move.seat] = entry.source in STAND_INS
        elif isinstance(move, DraftCard) and previous:
            covered = (move.seat,) * (entry.source in STAND_INS)
            drafted = sum(map(len, state.hands))
            yield Moment(0, drafted, _fresh(state), events_between(previous, state), covered)
        elif state.phase == "draft":
            yield Moment(0, 0, _fresh(state))
        if opening and len(state.turns) > len(opening.turns) and not state.queue:
            yield from _turn(opening, state, stand_ins)
            opening = None
        if opening is None and state.phase == "card":
            opening = state
        previous = state
    if opening and previous:
        yield from _turn(opening, previous, stand_ins)


def _fresh(state: State) -> State:
    """Without the turn before."""
    return replace(state, story=None)


def _turn(before: State, after: State, stand_ins: dict[int, bool]) -> Iterator[Moment]:
    """`after` is the turn's end, or where the match broke off."""
    number, story = before.turn_number, after.story
    if story is None or len(after.turns) < number:
        yield Moment(number, 0, _fresh(before))
        return
    turn = after.turns[-1]
    picks = tuple(
        replace(pick, card=card) for pick, card in zip(turn.picks, turn.revealed, strict=True)
    )
    yield Moment(number, 0, replace(_fresh(before), picks=picks))

    revealed, *steps = _steps(story.events)
    state = replace(
        before,
        phase="row",
        awaited=(),
        hands=tuple(without(before.hands[pick.seat], pick.card) for pick in picks),
        turns=after.turns,
        queue=tuple(picks[event.seat or 0] for event in revealed),
        story=replace(story, after=before.board, events=revealed),
    )
    yield Moment(number, 1, state, revealed, tuple(seat for seat in stand_ins if stand_ins[seat]))
    for step, events in enumerate(steps, 2):
        for event in events:
            state = tell(_hands_after(state, event), _board_after(state.board, event), (event,))
        yield Moment(number, step, state, events)


def _steps(events: Sequence[Event]) -> list[tuple[Event, ...]]:
    """The reveal, then each card or special card with all that it set off."""
    steps: list[tuple[Event, ...]] = [()]
    for event in events:
        placing = event.reason == "fits" or (event.kind == "took" and event.reason != "cow")
        if placing or event.kind in ("special", "lifted"):
            steps.append(())
        steps[-1] += (event,)
    return steps


def _board_after(board: Board, event: Event) -> Board:
    if event.row is None:
        return board
    if event.marker:
        return board.with_markers(event.marker)
    if event.kind == "lifted":
        return board.without_marker("stop", event.row)
    if event.special == "stop" or event.special == "take-7":
        return board.with_markers(*board.markers, Marker(event.special, event.row))
    if event.kind == "took":
        left = tuple(card for card in board.rows[event.row] if card not in event.cards)
        return board.with_row(event.row, left).without_marker("take-7", event.row)
    if event.kind == "placed":
        # Push brings a card from another row.
        rows = tuple(tuple(card for card in row if card != event.card) for row in board.rows)
        return Board(put(rows, event.row, event.cards), board.markers)
    return board


def _hands_after(state: State, event: Event) -> State:
    """The hands, the waiting cards and the special cards."""
    if event.kind == "placed":
        return replace(state, queue=tuple(p for p in state.queue if p.card != event.card))
    if event.special is None or event.seat is None:
        return state
    waiting, hands = {pick.card: pick for pick in state.queue}, state.hands
    if event.special == "replace" and event.card and event.neighbour:
        waiting[event.card] = Pick(event.seat, event.card)
        hand = with_card(without(hands[event.seat], event.card), event.neighbour)
        hands = put(hands, event.seat, hand)
    used = state.specials.index(event.special)
    return replace(
        state,
        hands=hands,
        queue=tuple(waiting[card] for card in event.cards),
        specials=state.specials[:used] + state.specials[used + 1 :],
    )
