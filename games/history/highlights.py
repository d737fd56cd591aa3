"""What is worth telling of a match that has ended. Nothing here needs the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from django.utils.translation import gettext as _

from games.board.wording import Names, joined
from games.engine import Cards, Event, Move, Rules, State, Story, apply, new_match, view_for

MOST = 3
SHORTEST_RUN = 4  # turns
MOST_SHARING = 3  # a run that more seats have is nothing special
SMALLEST_HAUL = 5  # heads


@dataclass(frozen=True, slots=True)
class Highlight:
    title: str
    words: str
    cards: Cards = ()


def highlights_of(rules: Rules, names: Names, moves: Iterable[Move]) -> list[Highlight]:
    """The rarest first. A practice deal has none."""
    state, stories = new_match(rules, len(names)), {}
    for move in moves:
        state = apply(state, move)
        if (story := state.story) and not rules.is_practice(story.deal_number):
            stories[story.deal_number, story.turn_number] = story  # it grows until the turn ends
    turns = list(stories.values())
    takes = [event for turn in turns for event in turn.events if event.kind == "took"]
    found = (
        _comeback(state, names),
        _biggest_haul(takes, names),
        _longest_run(turns, names[: len(names) - rules.extra_seats]),
        _one_too_high(takes, names),
    )
    return [highlight for highlight in found if highlight][:MOST]


def _comeback(final: State, names: Names) -> Highlight | None:
    """The latest deal after which a winner was alone in last place."""
    view = view_for(final, None)
    standings = accumulate(final.counted_scores, lambda a, b: tuple(map(int.__add__, a, b)))
    for deal, totals in reversed(list(enumerate(standings, 1))):
        last = totals.index(max(totals))
        if last in view.winners and totals.count(totals[last]) == 1 and not view.team:
            words = _("%(name)s was last after deal %(deal)d, and won.")
            return Highlight(_("Comeback"), words % {"name": names[last], "deal": deal})
    return None


def _biggest_haul(takes: Sequence[Event], names: Names) -> Highlight | None:
    take = max(takes, key=lambda each: each.heads, default=None)
    if take is None or take.heads < SMALLEST_HAUL:
        return None
    words = _("%(name)s took %(heads)d heads at once.")
    values = {"name": names[take.seat or 0], "heads": take.heads}
    return Highlight(_("Biggest haul"), words % values, take.cards)


def _longest_run(turns: Sequence[Story], names: Names) -> Highlight | None:
    takers = [{event.seat for event in turn.events if event.kind == "took"} for turn in turns]
    runs = [_longest([seat not in each for each in takers]) for seat in range(len(names))]
    longest = max(runs)
    if longest < SHORTEST_RUN or runs.count(longest) > MOST_SHARING:
        return None
    holders = [name for name, run in zip(names, runs, strict=True) if run == longest]
    words = _("%(turns)d turns in a row without a head for %(names)s.")
    return Highlight(_("Cleanest run"), words % {"turns": longest, "names": joined(holders)})


def _longest(flags: Iterable[bool]) -> int:
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


def _one_too_high(takes: Sequence[Event], names: Names) -> Highlight | None:
    """The dearest of the full rows that went to the very next number."""
    close = (t for t in takes if t.reason == "full" and t.card == (t.neighbour or 0) + 1)
    take = max(close, key=lambda each: each.heads, default=None)
    if take is None or not (take.card and take.neighbour):
        return None
    words = _("%(name)s played %(card)d, but %(other)d had filled the row.")
    values = {"name": names[take.seat or 0], "card": take.card, "other": take.neighbour}
    return Highlight(_("Out by one"), words % values, (take.neighbour, take.card))
