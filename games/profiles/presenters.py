"""A player's statistics as figures and charts."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.board.charts import Bar, BarChart, LineChart, Series
from games.history.queries import history_of, matches_with_ids
from games.history.results import MatchSummary
from games.history.statistics import RECENT_MATCHES, Tally, rivalries, tallies
from games.models import Rating
from games.profiles.choices import choices_of
from games.ratings.queries import rank_of, rating_history, rating_of
from games.tables.names import BOT_NAMES, name_with_face

LATEST_MATCHES = 5


def profile(player: User, viewer_id: int | None) -> dict[str, Any]:
    """The context of templates/profiles/profile.html."""
    is_own = player.pk == viewer_id
    rating, sizes = rating_of(player.pk), tallies(player.pk, public=not is_own)
    history = history_of(player.pk)
    latest = (history if is_own else history.filter(match__listed=True))[:LATEST_MATCHES]
    matches, wins = sum(size.matches for size in sizes), sum(size.wins for size in sizes)
    fair_wins = sum(size.matches / size.table_size for size in sizes)
    return {
        "player": player,
        "name": name_with_face(player),
        "is_own": is_own,
        "rating": rating,
        "rank": rating and rank_of(rating),
        "rating_chart": rating and _rating_chart(rating, public=not is_own),
        "choices": is_own and choices_of(player.pk),
        "matches": matches,
        "wins": wins,
        "win_share": matches and round(100 * wins / matches),
        "fair_share": matches and round(100 * fair_wins / matches),
        "heads_chart": sizes and _heads_chart(sizes),
        "rivals": [
            (name_with_face(rivalry.user) if rivalry.user else BOT_NAMES.get(rivalry.bot), rivalry)
            for rivalry in rivalries(player.pk, viewer_id)
        ],
        "recent_matches": RECENT_MATCHES,
        "teams": tallies(player.pk, public=not is_own, buffalo=True),
        "results": [
            MatchSummary(past, past.seat_of(player.pk), is_own) for past in matches_with_ids(latest)
        ],
    }


def _rating_chart(rating: Rating, *, public: bool) -> LineChart | None:
    points = rating_history(rating, public=public)
    if not points:
        return None
    days = [when or _("Start") for when, _value in points]
    marks = [(0, days[0]), (len(days) - 1, days[-1])]
    series = Series(_("Rating"), [value for _when, value in points], strong=True)
    return LineChart(_("Rating over time"), _("Match"), days, [series], marks, from_zero=False)


def _heads_chart(sizes: Sequence[Tally]) -> BarChart:
    bars = [
        Bar(
            ngettext("%d seat", "%d seats", size.table_size) % size.table_size,
            size.heads_a_deal,
            _("%(wins)d of %(matches)d won") % {"wins": size.wins, "matches": size.matches},
        )
        for size in sizes
    ]
    return BarChart(_("Heads a deal, by table size"), bars)
