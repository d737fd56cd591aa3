"""A player's statistics, from the matches that count."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet, Sum

from accounts.models import User
from games.engine.cards import HAND_SIZE
from games.models import Player

# Head-to-head results read every seat of every match, so they look only so far back.
RECENT_MATCHES = 200
RIVALS = 10


@dataclass(frozen=True)
class Tally:
    """Results at one size of table, or of team."""

    table_size: int
    matches: int
    wins: int
    total_heads: int
    total_turns: int
    best_margin: int | None  # against the buffalo

    @property
    def heads_a_deal(self) -> float:
        return HAND_SIZE * self.total_heads / self.total_turns


@dataclass(frozen=True)
class Rivalry:
    """How often a player finished ahead of, level with and behind one user or level of bot."""

    user: User | None
    bot: str
    ahead: int
    level: int
    behind: int

    @property
    def matches(self) -> int:
        return self.ahead + self.level + self.behind


def tallies(user_id: int, *, public: bool, buffalo: bool = False) -> list[Tally]:
    """With `public`, as others may see them: without the matches at unlisted tables."""
    rows = (
        _counted(user_id)
        .filter(Q(match__listed=True) if public else Q())
        .filter(margin__isnull=not buffalo)
        .values("table_size")
        .annotate(
            matches=Count("*"),
            wins=Count("place", filter=Q(place=1)),
            total_heads=Sum("heads"),
            total_turns=Sum("turns"),
            best_margin=Max("margin"),
        )
    )
    return [Tally(**row) for row in rows.order_by("table_size")]


def buffalo_best(player: Player) -> Player | None:
    """The personal record for this seat's size of team: who set it first keeps it."""
    if player.margin is None or player.user_id is None:
        return None
    wins = _counted(player.user_id).filter(table_size=player.table_size, margin__gt=0)
    return wins.select_related("match").order_by("-margin", "ended_at").first()


def rivalries(user_id: int, viewer_id: int | None) -> list[Rivalry]:
    """The most frequent opponents. Of unlisted matches, a viewer learns only their own part."""
    recent = _counted(user_id).filter(margin=None).order_by("-ended_at")
    own = {
        match: (place, listed)
        for match, place, listed in recent.values_list("match", "place", "match__listed")[
            :RECENT_MATCHES
        ]
    }
    others = Player.objects.filter(match__in=own, first_deal=1).order_by()
    outcomes: dict[int | str, Counter[int]] = {}
    for match, user, bot, place in others.values_list("match", "user", "bot", "place"):
        own_place, listed = own[match]
        may_know = listed or (viewer_id is not None and viewer_id in (user_id, user))
        if may_know and user != user_id and (user or bot) and place and own_place:
            outcome = (own_place < place) - (own_place > place)
            outcomes.setdefault(user or bot, Counter())[outcome] += 1
    ranked = sorted(outcomes, key=lambda key: (key != viewer_id, -outcomes[key].total(), str(key)))
    shown = {key: outcomes[key] for key in ranked[:RIVALS]}
    users = User.objects.in_bulk([key for key in shown if isinstance(key, int)])
    return [
        Rivalry(users.get(key), key if isinstance(key, str) else "", met[1], met[0], met[-1])
        for key, met in shown.items()
        if isinstance(key, str) or key in users
    ]


def _counted(user_id: int) -> QuerySet[Player]:
    return Player.objects.filter(user=user_id, counts=True)
