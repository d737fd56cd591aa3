"""One position of a replay, drawn with the live table's templates, and the ways on from it."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.board.hand import hand_context, open_hands_context
from games.board.narration import log_context
from games.board.regions import Context
from games.board.reveal import played_context
from games.board.rows import rows_context
from games.board.team import SPECIAL_CARDS
from games.engine import SeatView, view_for
from games.history.past import PastMatch
from games.history.results import MatchSummary, deal_name, replay_url
from games.history.timeline import Moment, Timeline


@dataclass(frozen=True)
class Replay:
    """With a `seat`, only what that seat saw; without, every hand."""

    past: PastMatch
    moments: Timeline
    index: int
    seat: int | None

    @property
    def moment(self) -> Moment:
        return self.moments[self.index]

    @property
    def last_index(self) -> int:
        return len(self.moments) - 1

    @cached_property
    def view(self) -> SeatView:
        state = self.moment.state
        view = view_for(state, self.seat)
        return replace(view, open_hands=state.hands) if self.seat is None else view

    @property
    def url(self) -> str:
        return self._url(self.index)

    @cached_property
    def links(self) -> dict[str, str]:
        """Where each button leads."""
        here, last = self.index, self.last_index
        deal, turn, _step = self.moment.address
        earlier_deal, earlier_turn, _step = self.moments.addresses[max(here - 1, 0)]
        targets = {
            "previous_deal": self.moments.index_of((earlier_deal, 0, 0)),
            "previous_turn": self.moments.index_of((earlier_deal, earlier_turn, 0)),
            "previous_card": max(here - 1, 0),
            "next_card": min(here + 1, last),
            "next_turn": self.moments.index_of((deal, turn + 1, 0)),
            "next_deal": self.moments.index_of((deal + 1, 0, 0)),
            "first": 0,
            "last": last,
        }
        return {name: self._url(index) for name, index in targets.items()}

    @property
    def caption(self) -> str:
        deal, turn, _step = self.moment.address
        words = _("%(deal)s, turn %(number)d") if turn else _("%(deal)s, the draft")
        return words % {"deal": deal_name(self.past, deal), "number": turn}

    @property
    def sentences(self) -> list[str]:
        """What has just happened."""
        names = self.past.names
        sentences = self._events_in_words()
        for seat in sorted(self.moment.stood_in_for):
            sentences.append(_("A bot chose for %(name)s.") % {"name": names[seat]})
        return sentences

    @property
    def ending(self) -> str:
        if self.index < self.last_index:
            return ""
        finished = self.past.match.status == self.past.match.Status.FINISHED
        return (
            MatchSummary(self.past).headline if finished else _("The match ends here, unfinished.")
        )

    @property
    def placed_in(self) -> int | None:
        """The row, from 1, in which a revealed card has just been laid."""
        laid = (e for e in self.moment.events if e.kind == "placed" and e.reason != "push")
        return next((event.row + 1 for event in laid if event.row is not None), None)

    @property
    def scores(self) -> list[tuple[str, int, int]]:
        """Each seat's name, its heads so far, and those that it has just taken."""
        taken = [event for event in self.moment.events if event.kind == "took"]
        totals = self.view.shown_heads
        return [
            (name, totals[seat], sum(event.heads for event in taken if event.seat == seat))
            for seat, name in enumerate(self.past.names)
        ]

    def context(self) -> Context:
        view, names = self.view, self.past.names
        context = {
            "replay": self,
            "match": self.past.match,
            "pool": [(card, view.game.deck.heads((card,))) for card in view.pool],
            "team": view.team,
            "specials": [SPECIAL_CARDS[special].name for special in view.specials],
            "marked": view.pick and view.pick.card,
            **rows_context(view),
            **played_context(view, names),
            **log_context(view, names),
            **open_hands_context(view, names),
        }
        return context if self.seat is None else context | hand_context(view)

    def _events_in_words(self) -> list[str]:
        moment, view, names = self.moment, self.view, self.past.names
        if not moment.events:
            return [_("Everyone chooses a card.") if moment.turn else _("The draft begins.")]
        if view.story is None:
            (event,) = moment.events
            values = {"name": names[event.seat or 0], "card": event.card}
            return [_("%(name)s drafts %(card)d.") % values]
        this_step = replace(view, story=replace(view.story, events=moment.events), queue=())
        log = log_context(this_step, names)
        if moment.step > 1:
            return [line.words for line in replace(log["log"], flipped=()).lines()]
        cards = ", ".join(str(event.card) for event in moment.events)
        flips = (line.words for line in log["log"].lines())
        return [_("The cards are revealed: %(cards)s.") % {"cards": cards}, *flips]

    def _url(self, index: int) -> str:
        return replay_url(self.past.match, *self.moments.addresses[index], seat=self.seat)
