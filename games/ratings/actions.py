"""Changing ratings: after a match, and when a moderator voids one."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.bots.ratings import BOT_RATINGS
from games.models import Match, Player, Rating
from games.models.ratings import FIRST_DEVIATION, FIRST_VALUE
from games.ratings.queries import Strength, strengths_after


def rate(players: Sequence[Player]) -> None:
    """Inside `end_match`, which saves the players. Who left ranks behind all who stayed."""
    users = sorted(player.user_id for player in players if player.user_id)
    Rating.objects.bulk_create([Rating(user_id=user) for user in users], ignore_conflicts=True)
    ratings = _locked(users)
    before = [_strength(player, ratings) for player in players]
    results = [(player.abandoned, player.heads or 0) for player in players]
    ranks = [sum(other < result for other in results) for result in results]
    for player, old, new in zip(players, before, strengths_after(before, ranks), strict=True):
        player.rating_before = old.value
        if player.user_id:
            player.rating_change = new.value - old.value
            rating = ratings[player.user_id]
            rating.value, rating.deviation = new
            rating.matches += 1
            rating.save()


def void_ratings(match: Match) -> bool:
    """Subtract an ended match's changes and take it out of the statistics; later ones stand.

    Returns False, and changes nothing, if it was void already.
    """
    return _set_voided(match, voided=True)


def restore_ratings(match: Match) -> bool:
    """Undo `void_ratings`. Returns False if the match was not void."""
    return _set_voided(match, voided=False)


@transaction.atomic
def _set_voided(match: Match, *, voided: bool) -> bool:
    stored = Match.objects.select_for_update(no_key=True).get(pk=match.pk)
    if stored.status == Match.Status.RUNNING:
        raise Refusal(_("This match is still running. Close its table instead."), status=409)
    match.voided = voided
    if stored.voided == voided:
        return False
    stored.voided = voided
    stored.save(update_fields=["voided"])
    stored.players.filter(first_deal=1).update(counts=stored.counts)
    changes = {
        player.user_id: player.rating_change
        for player in stored.players.all()
        if player.user_id and player.rating_change is not None
    }
    sign = -1 if voided else 1
    for user in _locked(list(changes)):
        Rating.objects.filter(user=user).update(
            value=F("value") + sign * changes[user], matches=F("matches") + sign
        )
    return True


def _locked(users: Sequence[int]) -> dict[int, Rating]:
    """In a fixed order, so that two matches that end at once take turns and cannot deadlock."""
    rows = Rating.objects.select_for_update().filter(user__in=users).order_by("pk")
    return {rating.user_id: rating for rating in rows}


def _strength(player: Player, ratings: dict[int, Rating]) -> Strength:
    if player.bot in BOT_RATINGS:
        return Strength(BOT_RATINGS[player.bot], 0)
    if player.user_id is None:  # deleted during the match
        return Strength(FIRST_VALUE, FIRST_DEVIATION)
    return Strength(ratings[player.user_id].value, ratings[player.user_id].deviation)
