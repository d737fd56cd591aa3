"""Beginning an attempt, and going back to one."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_play
from games.daily.days import today
from games.daily.queries import day_url
from games.engine import Rules
from games.models import DailyDeal, Match, Table
from games.tables import arranged
from games.tables.cover import take_seat_back
from games.tables.values import TableOptions

RULES = Rules(deals=1)
OPPONENTS = ("easy", "medium", "hard")
OPTIONS = TableOptions(RULES, hints=False, chat=Table.Chat.OFF)


def deal_of(day: date) -> DailyDeal:
    return DailyDeal.objects.get_or_create(day=day)[0]


def lock_attempts(user: User) -> None:
    """The user's row is the lock, since a first attempt has no row yet."""
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).first():
        raise Refusal(_("You have been logged out. Reload the page and try again."), status=409)


def resume(user: User, day: date) -> Table | None:
    """The table of the user's unfinished attempt, if there is one."""
    table = _unfinished(user, day)
    if table and table.seats.filter(user=user, covered=True).exists():
        take_seat_back(table.code, user)
    return table


@transaction.atomic
def begin(user: User, day: date) -> Table | None:
    """Today's deal for score, once, or a past one for practice. None if today's is played."""
    require_may_play(user)
    lock_attempts(user)
    if table := _unfinished(user, day):
        return table
    deal, counts = deal_of(day), day == today()
    if counts and deal.attempts.filter(user=user).exists():
        return None
    sitters = [arranged.Sitter(user.pk), *(arranged.Sitter(None, level) for level in OPPONENTS)]
    table = arranged.start(
        sitters, OPTIONS, origin=Match.Origin.DAILY, home=day_url(day), seed=deal.seed
    )
    assert table.match is not None
    deal.attempts.create(user=user, match=table.match, counts=counts)
    if not deal.embargoed:
        arranged.lift_embargo([table.match.pk])
    return table


def _unfinished(user: User, day: date) -> Table | None:
    return Table.objects.filter(
        status=Table.Status.PLAYING,
        match__daily_attempt__user=user,
        match__daily_attempt__deal__day=day,
    ).first()
