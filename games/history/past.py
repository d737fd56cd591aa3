"""One match that has ended. Every page about a match starts here, so none sees a running one."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_browse
from games.engine import Deal, Move, Rules, SeatView, State, apply, new_match, view_for
from games.models import LoggedMove, Match, Player, codec
from games.tables.names import player_names

ONLY_FOR_ITS_PLAYER = gettext_lazy(
    "This daily deal can still be played, so only its player sees the replay and the review."
)


class PastDeal(NamedTuple):
    step: int  # How many moves of the match came before it.
    start: State  # Before the cards are dealt. Of earlier deals it has only the scores.
    moves: list[tuple[Move, str]]  # Each with its source.


@dataclass(frozen=True)
class PastMatch:
    """Each part is read when it is first asked for."""

    match: Match

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """In seat order, with the buffalo last if it played."""
        return tuple(self.match.players.all())

    @cached_property
    def names(self) -> tuple[str, ...]:
        return player_names(self.players)

    @property
    def deciders(self) -> range:
        """The seats that chose their cards: all but the buffalo's."""
        return range(len(self.players) - self.rules.extra_seats)

    @cached_property
    def rules(self) -> Rules:
        return Rules.of(self.match.rules)

    @cached_property
    def final(self) -> SeatView:
        """The last position, as an onlooker saw it."""
        return view_for(codec.decode_state(self.match.state), None)

    @cached_property
    def log(self) -> tuple[LoggedMove, ...]:
        entries = tuple(self._entries)
        for entry in entries if any(player.came_late for player in self.players) else ():
            entry.source = self._source(entry.move, entry.source)
        return entries

    def _source(self, move: Move, source: str) -> str:
        """The moves of a bot whose seat a person took later are not that person's own."""
        if source != LoggedMove.Source.BOT or isinstance(move, Deal):
            return source
        return LoggedMove.Source.COVER if self.players[move.seat].came_late else source

    @property
    def _entries(self) -> QuerySet[LoggedMove]:
        require_no_embargo(self.match)
        return self.match.log.order_by("sequence")

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(entry.move for entry in self.log)

    def deal(self, number: int) -> PastDeal:
        """One deal, from 1, at a cost that does not grow with the match."""
        step, decision, _data = self._dealings[number - 1]
        end = self._dealings[number][0] - 1 if number < len(self._dealings) else self.match.step
        log = self._entries.filter(sequence__range=(step, end))
        start = replace(
            new_match(self.rules, len(self.players)),
            decision=decision,
            scores=self.final.scores[: number - 1],
            deal_number=number - 1,
        )
        rows = log.values_list("kind", "data", "source")
        moves = [(codec.decode_move(kind, data), source) for kind, data, source in rows]
        return PastDeal(step - 1, start, [(move, self._source(move, by)) for move, by in moves])

    def view_at(self, deal_number: int, step: int, seat: int) -> SeatView:
        """What a seat saw in this deal, after `step` moves of the match."""
        deal = self.deal(deal_number)
        moves = (move for move, _source in deal.moves[: step - deal.step])
        return view_for(reduce(apply, moves, deal.start), seat)

    @cached_property
    def _dealings(self) -> list[tuple[int, int, str]]:
        dealings = self._entries.filter(kind=Deal.kind)
        return list(dealings.values_list("sequence", "decision", "data"))

    @property
    def hands_known(self) -> bool:
        """False for an uploaded record that shows only some cards of each hand."""
        deals = (codec.decode_move(Deal.kind, data) for *_place, data in self._dealings)
        return all(deal.length is None for deal in deals if isinstance(deal, Deal))

    def seat_of(self, user_id: int | None) -> int | None:
        return next((p.seat for p in self.players if user_id and p.user_id == user_id), None)

    def shows_cards_to(self, user_id: int | None) -> bool:
        if self.match.is_private:
            return self.seat_of(user_id) is not None
        return not self.match.embargoed


def require_no_embargo(match: Match) -> None:
    if match.hides_cards:
        words = _(
            "Other tables play the same cards. "
            "The replay and the review open when the round is over."
        )
        raise Refusal(words, status=403)


def with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    """With their players and those players' users, in one further query.

    The users are joined: prefetching them nests an OR for each, and SQLite stops at 1,000.
    """
    return matches.prefetch_related(Prefetch("players", Player.objects.select_related("user")))


def ended_matches() -> QuerySet[Match]:
    ended = Match.objects.exclude(status=Match.Status.RUNNING)
    return with_players(ended.select_related("round_table__round__tournament"))


def past_match(slug: str, user_id: int | None, *, only_scores: bool = False) -> PastMatch:
    """Whoever has the link may look, except that an upload is for its uploader alone.

    A closed site shows those without an account only the matches that are their own.
    """
    match = ended_matches().filter(slug=slug).first()
    if match is None or match.uploader_id not in (None, user_id):
        raise Refusal(_("There is no such match, or it has not ended yet."), status=404)
    past = PastMatch(match)
    if match.uploader_id is None and past.seat_of(user_id) is None:
        require_may_browse(User.objects.filter(pk=user_id).first() if user_id else None)
    if not only_scores:
        require_no_embargo(match)
        if not past.shows_cards_to(user_id):
            raise Refusal(str(ONLY_FOR_ITS_PLAYER), status=403)
    return past
