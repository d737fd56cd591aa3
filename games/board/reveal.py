"""The cards of the latest turn, and the script by which a page moves them to their rows."""

from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import chain

import msgspec
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.narration import flipped_picks
from games.board.regions import Context
from games.board.rows import card_face
from games.board.short_names import IN_A_SEAT, UNDER_A_CARD, short_names
from games.board.wording import Names
from games.engine import Deck, Event, Pick, SeatView, Story

# A clock allows for all of this: see `games.tables.schedule`.
MS_TO_TURN_OVER = 650
MS_TO_LINE_UP = 500
MS_TO_PLACE = 450
MS_TO_PLACE_ALL = 2800  # a large table places faster
MS_TO_TAKE = 850
MS_TO_MOVE_MARKER = 350
MS_FOR_DEAL_SCORES = 3900

ALWAYS_FITS = 4  # letters under a card
FEW = 5  # On a phone, so many cards leave a name as much room as a seat does.


@dataclass(frozen=True, slots=True)
class Played:
    story: Story
    queue: tuple[Pick, ...]
    flipped: tuple[Pick, ...]
    names: tuple[str, ...]
    deck: Deck

    def html(self) -> SafeString:
        """In the order of placement: those that lie in rows, then those that wait."""
        placed = (e for e in self.story.events if e.kind == "placed" and e.reason != "push")
        cards = [(e.seat or 0, e.card or 0) for e in placed]
        cards += [(pick.seat, pick.card) for pick in self.queue]
        return SafeString("".join([self._card(seat, card) for seat, card in cards]))

    def _card(self, seat: int, card: int) -> str:
        flipped_to = _("as %(value)s")
        is_next = bool(self.queue) and self.queue[0].card == card
        flip = "".join(
            f"<small>{escape(flipped_to % {'value': pick.counts_as})}</small>"
            for pick in self.flipped
            if pick.card == card
        )
        return (
            f'<li class="seat-{seat + 1}{" next" * is_next}">{card_face(card, self.deck)}{flip}'
            f"{_name_tags(self.names)[seat]}</li>"
        )


@lru_cache(maxsize=1024)
def _name_tags(names: tuple[str, ...]) -> list[str]:
    shorts = short_names(names, UNDER_A_CARD if len(names) > FEW else IN_A_SEAT)
    return [
        f'<b data-short="{escape(short)}"><span>{escape(name)}</span></b>'
        if len(name) > ALWAYS_FITS
        else f"<b>{escape(name)}</b>"
        for name, short in zip(names, shorts, strict=True)
    ]


def played_context(view: SeatView, names: Names) -> Context:
    """For board/played.html."""
    if view.story is None:
        return {}
    played = Played(view.story, view.queue, flipped_picks(view), tuple(names), view.game.deck)
    return {"played": played, "of_past_deal": view.story.deal_number != view.deal_number}


@dataclass(frozen=True, slots=True)
class Script:
    """What static/js/table/reveal.js acts out. Seats and rows count from 1."""

    story: Story
    deck: Deck
    scores: tuple[int, ...]  # after the story
    ends_deal: bool

    def steps(self) -> list[list[str | int]]:
        """Each is its kind, its milliseconds, its row, and what else that kind needs."""
        pace = min(MS_TO_PLACE, MS_TO_PLACE_ALL // len(self.scores))
        steps = (_step(event, pace) for event in self.story.events)
        ending: list[list[str | int]] = [["scores", MS_FOR_DEAL_SCORES]] * self.ends_deal
        return [["turn", MS_TO_TURN_OVER], ["line", MS_TO_LINE_UP], *filter(None, steps), *ending]

    def as_json(self) -> SafeString:
        story, scores = self.story, list(self.scores)
        for event in story.events:
            if event.kind == "took" and event.seat is not None:
                scores[event.seat] -= event.heads
        cards = chain(*story.before.rows, (event.card for event in story.events if event.card))
        heads = {card: self.deck.heads((card,)) for card in cards}
        script = {
            "key": f"{story.deal_number}.{story.turn_number}",
            "rows": story.before.rows,
            "marked": [marker.row + 1 for marker in story.before.markers],
            "heads": {card: count for card, count in heads.items() if count > 1},
            "scores": scores,
            "steps": self.steps(),
        }
        return SafeString(msgspec.json.encode(script).decode())  # numbers and fixed words


def _step(event: Event, pace: int) -> list[str | int]:
    row = (event.row or 0) + 1
    if event.kind == "placed" and event.card:
        return ["place", pace, row, event.card, event.cards.index(event.card)]
    if event.kind == "took" and event.seat is not None:
        return ["take", MS_TO_TAKE, row, event.seat + 1, len(event.cards), event.card or 0]
    return ["mark", MS_TO_MOVE_MARKER, row] if event.kind == "marker" else []


def script_context(view: SeatView) -> Context:
    story = view.story
    if story is None:
        return {}
    ends_deal = story.deal_number != view.deal_number
    scores = view.totals
    if view.rules.is_practice(story.deal_number):
        scores = view.scores[0] if view.scores else view.deal_heads
    return {"script": Script(story, view.game.deck, scores, ends_deal)}
