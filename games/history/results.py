"""How a past match came out, for its page and for lists."""

from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board.charts import LineChart, Series, signed_figure
from games.board.rules_summary import rules_in_short
from games.board.wording import joined
from games.engine import game_for
from games.engine.outcome import Team
from games.engine.record import positions
from games.history.past import PastMatch
from games.models import Match, Player, Round
from games.models.ratings import shown_change

# A longer match's charts have a point for each deal: its turns would be too close to tell apart.
MOST_DEALS_BY_TURN = 6


@dataclass(frozen=True)
class Standing:
    player: Player
    name: str
    is_you: bool

    @property
    def profile_url(self) -> str:
        user = self.player.user
        has_profile = user is not None and (self.is_you or not user.is_guest)
        return reverse("profile", args=[self.player.user_id]) if has_profile else ""

    @property
    def rating_after(self) -> int:
        return round((self.player.rating_before or 0) + (self.player.rating_change or 0))

    @property
    def points(self) -> int | None:
        return shown_change(self.player.rating_before, self.player.rating_change)

    @property
    def rating_change(self) -> str:
        if self.points is None:
            return ""
        return signed_figure(self.points) if self.points else "±0"

    @property
    def trend(self) -> str:
        change = self.points or 0
        return "gain" if change > 0 else "loss" if change else "muted"


@dataclass(frozen=True)
class MatchSummary:
    """A past match from the side of one `seat`, or of an onlooker."""

    past: PastMatch
    seat: int | None = None
    seat_is_viewer: bool = True

    @property
    def match(self) -> Match:
        return self.past.match

    @property
    def rules(self) -> str:
        return rules_in_short(self.past.rules)

    @property
    def round(self) -> Round | None:
        """Only for those who could find the tournament anyway: its address lets people join."""
        table = getattr(self.match, "round_table", None)
        was_there = self.seat is not None and self.seat_is_viewer
        return table.round if table and (was_there or table.round.tournament.listed) else None

    @property
    def moved_ratings(self) -> bool:
        return self.match.rated and not self.match.voided

    @property
    def seats(self) -> list[Standing]:
        return [
            Standing(player, name, self.seat_is_viewer and player.seat == self.seat)
            for player, name in zip(self.past.players, self.past.names, strict=True)
        ]

    @property
    def standings(self) -> list[Standing]:
        return sorted(self.seats, key=lambda s: (s.player.place or 0, s.player.heads or 0))

    @property
    def own(self) -> Standing | None:
        return None if self.seat is None else self.seats[self.seat]

    @property
    def takeovers(self) -> list[dict[str, object]]:
        """Who took a bot's seat, when, and the heads that the seat had by then."""
        return [
            {
                "name": seat.name,
                "deal": self.past.rules.counted_deal(seat.player.first_deal),
                "heads": self._heads_before(seat.player),
            }
            for seat in self.seats
            if seat.player.came_late
        ]

    def _heads_before(self, player: Player) -> int:
        earlier = self.past.final.scores[self.past.rules.practice_deal : player.first_deal - 1]
        return sum(heads[player.seat] for heads in earlier)

    @property
    def other_people(self) -> list[Standing]:
        return [seat for seat in self.seats if seat.player.user_id and not seat.is_you]

    @property
    def team(self) -> Team | None:
        """From the players' rows, because a list does not load the state."""
        totals = tuple(player.heads or 0 for player in self.past.players)
        return game_for(self.past.rules, len(totals)).outcome.team(totals)

    @property
    def headline(self) -> str:
        winners = [standing for standing in self.seats if standing.player.place == 1]
        if not winners:
            return _("Unfinished match")
        if team := self.team:
            return _("The team beat the buffalo") if team.lead > 0 else _("The buffalo won")
        if len(winners) > 1:
            names = joined([winner.name for winner in winners])
            return _("%(names)s shared the win") % {"names": names}
        return _("You won") if winners[0].is_you else _("%(name)s won") % {"name": winners[0].name}


def replay_url(match: Match, deal: int, turn: int, step: int = 0, seat: int | None = None) -> str:
    """Step 0 of a turn is before the reveal. A draft is turn 0, with a step for each card."""
    query = {"deal": deal, "turn": turn, "step": step, "seat": None if seat is None else seat + 1}
    stated = {key: value for key, value in query.items() if value or key == "turn"}
    return f"{reverse('match_replay', args=[match.slug])}?{urlencode(stated)}"


def deal_name(past: PastMatch, number: int) -> str:
    """`number` is the engine's, which counts a practice deal too."""
    counted = past.rules.counted_deal(number)
    return _("Deal %(number)d") % {"number": counted} if counted else _("Practice deal")


def deal_scores(past: PastMatch) -> list[tuple[str, str, tuple[int, ...]]]:
    """Each deal's name, its address in the replay and its heads; the last may be unfinished."""
    final = past.final
    scores = (*final.scores, final.deal_heads)[: final.deal_number]
    first_turn = int(past.rules.dealing != "draft")
    return [
        (deal_name(past, number), replay_url(past.match, number, first_turn), heads)
        for number, heads in enumerate(scores, 1)
    ]


def heads_chart(past: PastMatch, seat: int | None) -> LineChart | None:
    """Everyone's total after each turn that counts, or in a long match after each deal."""
    deals = past.rules.counted_deal(past.final.deal_number) or 0
    points = _after_each_deal(past) if deals > MOST_DEALS_BY_TURN else _after_each_turn(past)
    if points is None:
        return None
    steps, totals = [_("Start"), *points.names], [(0,) * len(past.players), *points.totals]
    series = [
        Series(name, [total[index] for total in totals], strong=index == seat)
        for index, name in enumerate(past.names)
    ]
    if scores := [team.score for team in map(past.final.game.outcome.team, totals) if team]:
        series = [Series(_("Team"), scores, strong=True), series[-1]]
    title = _("Heads over time")
    return LineChart(title, _("After"), steps, series, points.marks, axis=points.axis)


class _Points(NamedTuple):
    names: list[str]
    totals: list[tuple[int, ...]]
    marks: list[tuple[int, str]]
    axis: str


def _after_each_deal(past: PastMatch) -> _Points:
    names, _urls, scores = zip(*deal_scores(past)[past.rules.practice_deal :], strict=True)
    totals = list(zip(*map(accumulate, zip(*scores, strict=True)), strict=True))
    marks = [(number, str(number)) for number in range(1, len(names) + 1)]
    return _Points(list(names), totals, marks, _("Deal"))


def _after_each_turn(past: PastMatch) -> _Points | None:
    after: dict[tuple[int, int], tuple[int, ...]] = {}
    for _move, state in positions(past.rules, len(past.players), past.moves):
        turn = (state.deal_number, len(state.turns))
        if state.turns and not (state.queue or state.practising or turn in after):
            after[turn] = past.final.game.outcome.totals(state)
    if not after:
        return None
    names, marks = [], []
    several_deals = len({deal for deal, _turn in after}) > 1
    for index, (deal, number) in enumerate(after):
        values = {"deal": deal_name(past, deal), "number": number}
        names.append(_("%(deal)s, turn %(number)d") % values)
        if several_deals and number == 1:
            marks.append((index, str(past.rules.counted_deal(deal))))
        elif not several_deals and number % 2 == 0:
            marks.append((number, str(number)))
    return _Points(names, list(after.values()), marks, _("Deal") if several_deals else _("Turn"))
