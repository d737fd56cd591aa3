"""The special card that a bot suggests to its team: the use that gains most in the present turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations

from games.bots.rules_of_thumb import cheapest_row
from games.engine import PlaceAll, SeatView, State, TakeRow, UseSpecial

WORTH_KEEPING = 1.5  # Heads that a special card may gain later, for each turn that falls to it.
MOST_ASKED = 5  # Heads.


@dataclass(frozen=True, slots=True)
class Suggestion:
    move: UseSpecial
    gain: int  # For the team's margin over the buffalo, by the end of this turn.


def suggest(view: SeatView) -> Suggestion | None:
    """For the viewer to use. The bot sees no hidden hand, so Replace needs open ones."""
    if view.phase != "team" or view.seat is None:
        return None
    # Without a hand every seat has the same uses, so they share one search.
    found = _suggest(view if view.open_hands else replace(view, seat=0, hand=()))
    return found and replace(found, move=replace(found.move, seat=view.seat))


@lru_cache(maxsize=64)
def _suggest(view: SeatView) -> Suggestion | None:
    uses = list(_uses(view))
    if not uses:
        return None
    plain = _lead_after(view, None)
    gains = (Suggestion(use, _lead_after(view, use) - plain) for use in uses)
    best = max(gains, key=lambda each: each.gain)
    turns_for_each = (view.length - len(view.turns)) / (len(view.specials) + view.specials_left)
    return best if best.gain >= max(1, min(MOST_ASKED, WORTH_KEEPING * turns_for_each)) else None


def _uses(view: SeatView) -> Iterator[UseSpecial]:
    for special in dict.fromkeys(view.specials):
        for use in view.uses_of(special):
            if special != "sort":
                yield use
            # Seven cards have too many orders to try, so Sort moves just one.
            for source, target in permutations(range(len(use.order)), 2):
                order = list(use.order)
                order.insert(target, order.pop(source))
                yield replace(use, order=tuple(order))


def _lead_after(view: SeatView, use: UseSpecial | None) -> int:
    """The team's lead once the waiting cards are placed, if everyone takes the cheapest row."""
    game = view.game
    state = State(
        view.rules,
        view.seats,
        board=view.board,
        hands=(view.hand,) * view.seats,
        taken=view.taken,
        specials=view.specials,
        turns=view.turns,
        queue=view.queue,
        story=view.story,
        rushing=True,
    )
    *_, state = game.turns.steps(state, use or PlaceAll(0))
    while state.queue:
        row = cheapest_row(game.placement, state.board)
        *_, state = game.turns.steps(state, TakeRow(state.awaited[0], row))
    team = game.outcome.team(game.outcome.deal_heads(state))
    assert team is not None
    return team.lead
