"""The tournaments on the home page."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, Q

from accounts.blocks import blocked_ids
from accounts.models import User
from accounts.standing import may_browse
from games.models import Entrant, Tournament
from games.tournaments.queries import current_tournaments

MOST_LISTED = 6


def tournaments_for(user: User | AnonymousUser) -> list[Tournament]:
    """The visitor's own, then the public ones, the soonest first."""
    current = current_tournaments().order_by(F("starts_at").asc(nulls_first=True), "-pk")
    public, own = current.filter(listed=True), []
    if isinstance(user, User):
        entries = user.entries.exclude(status=Entrant.Status.REMOVED)
        takes_part = Q(pk__in=entries.values("tournament")) | Q(organisers=user)
        own = list(current.filter(takes_part).distinct()[:MOST_LISTED])
        public = public.exclude(organisers__in=blocked_ids(user))
    others = [each for each in public[:MOST_LISTED] if each not in own]
    return own + others if others and may_browse(user) else own
