"""The turn log: why each card went where it did."""

from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.board.regions import Context
from games.board.wording import Names
from games.engine import Event, Pick, Rules, SeatView, Story

Values = dict[str, object]

MARKER_MOVES = {
    "even": gettext_lazy("The marker moves to row %(row)d, which now takes only even cards."),
    "odd": gettext_lazy("The marker moves to row %(row)d, which now takes only odd cards."),
    "mountain": gettext_lazy("The marker moves to row %(row)d, which is now built downward."),
    "cow": gettext_lazy("The cow jumps to row %(row)d."),
}
SPECIAL_USES = {
    "take-7": gettext_lazy("%(name)s uses Take 7: row %(row)d now holds six cards."),
    "stop": gettext_lazy("%(name)s uses Stop: row %(row)d gets no card and cannot be taken."),
    "replace": gettext_lazy("%(name)s uses Replace: %(card)d is played instead of %(neighbour)d."),
    "insert": gettext_lazy("%(name)s uses Insert: %(card)d goes into row %(row)d."),
    "push": gettext_lazy("%(name)s uses Push: %(card)d moves to row %(row)d."),
    "first": gettext_lazy("%(name)s uses First: %(card)d is placed first."),
    "last": gettext_lazy("%(name)s uses Last: %(card)d is placed last."),
    "sort": gettext_lazy("%(name)s uses Sort: the order is now %(cards)s."),
}


@dataclass(frozen=True, slots=True)
class Line:
    words: str
    is_take: bool = False


def flipped_picks(view: SeatView) -> tuple[Pick, ...]:
    """Those of the latest reveal."""
    story = view.story
    if story is None or story.deal_number != view.deal_number:
        return ()
    return tuple(pick for pick in view.turns[story.turn_number - 1].picks if pick.flipped)


@dataclass(frozen=True, slots=True)
class TurnLog:
    story: Story
    rules: Rules
    names: tuple[str, ...]
    flipped: tuple[Pick, ...]
    queue: tuple[Pick, ...]

    def lines(self) -> list[Line]:
        lines = [Line(self._flip(pick)) for pick in self.flipped]
        for event in self.story.events:
            if sentence := self._sentence(event):
                lines.append(Line(sentence % self._values(event), event.kind == "took"))
        if self.queue:
            cards = ", ".join(str(pick.card) for pick in self.queue)
            lines.append(Line(_("Still to be placed: %(cards)s.") % {"cards": cards}))
        return lines

    def html(self) -> SafeString:
        tags = {False: "<li>", True: '<li class="take">'}
        items = [f"{tags[line.is_take]}{escape(line.words)}</li>" for line in self.lines()]
        return SafeString("".join(items))

    def _flip(self, pick: Pick) -> str:
        return _("%(name)s flips %(card)d, so it takes its turn as %(value)d.") % {
            "name": self.names[pick.seat],
            "card": pick.card,
            "value": pick.counts_as,
        }

    def _values(self, event: Event) -> Values:
        return {
            "name": "" if event.seat is None else self.names[event.seat],
            "card": event.card,
            "row": (event.row or 0) + 1,
            "neighbour": event.neighbour,
            "heads": event.heads,
            "cards": ", ".join(map(str, event.cards)),
        }

    def _sentence(self, event: Event) -> str:
        if event.kind == "placed" and event.reason == "fits":
            return self._fit(event)
        if event.kind == "took":
            return _take(event)
        if event.marker:
            return str(MARKER_MOVES[event.marker.kind])
        if event.special:
            return str(SPECIAL_USES[event.special])
        return _("%(name)s lifts the stop on row %(row)d.") if event.kind == "lifted" else ""

    def _fit(self, event: Event) -> str:
        assert event.card is not None
        assert event.neighbour is not None
        if event.end == "left":
            return _(
                "%(name)s: %(card)d goes before %(neighbour)d in row %(row)d, the closest end."
            )
        if self.rules.ends == "both":
            return _("%(name)s: %(card)d follows %(neighbour)d in row %(row)d, the closest end.")
        if event.card < event.neighbour:
            return _(
                "%(name)s: %(card)d follows %(neighbour)d in row %(row)d, which is built downward."
            )
        if self._some_row_refuses():
            return _(
                "%(name)s: %(card)d follows %(neighbour)d in row %(row)d, "
                "the closest row that accepts it."
            )
        return _("%(name)s: %(card)d follows %(neighbour)d in row %(row)d, the closest below it.")

    def _some_row_refuses(self) -> bool:
        stopping = any(event.special == "stop" for event in self.story.events)
        return stopping or any(marker.refuses_cards for marker in self.story.before.markers)


def _take(event: Event) -> str:
    if event.reason == "cow":
        return ngettext(
            "The cow finds row %(row)d full, so %(name)s takes %(cards)s: %(heads)d head.",
            "The cow finds row %(row)d full, so %(name)s takes %(cards)s: %(heads)d heads.",
            event.heads,
        )
    if event.reason == "chosen":
        return ngettext(
            "%(name)s: %(card)d fits nowhere and takes row %(row)d, with %(heads)d head.",
            "%(name)s: %(card)d fits nowhere and takes row %(row)d, with %(heads)d heads.",
            event.heads,
        )
    return ngettext(
        "%(name)s: %(card)d is closest to %(neighbour)d, "
        "but row %(row)d is full, so it takes %(heads)d head.",
        "%(name)s: %(card)d is closest to %(neighbour)d, "
        "but row %(row)d is full, so it takes %(heads)d heads.",
        event.heads,
    )


def log_context(view: SeatView, names: Names) -> Context:
    """For board/log.html: the latest turn."""
    if view.story is None:
        return {}
    log = TurnLog(view.story, view.rules, tuple(names), flipped_picks(view), view.queue)
    return {"log": log, "deal": view.story.deal_number, "turn": view.story.turn_number}
