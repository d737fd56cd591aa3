"""Coming and going: joining, listed names, bots, sitting out, and a place on a new device."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from accounts.names import given_name
from accounts.standing import require_may_play
from games.bots import LEVELS
from games.models import Entrant, Round, Tournament
from games.tables import arranged
from games.tournaments import pads
from games.tournaments.changes import changing, entrant_with_id, require_not_over
from games.tournaments.names import likeness
from games.tournaments.pasted import read_names
from games.tournaments.queries import seat_in_play
from games.tournaments.rounds import close_what_is_done

MOST_ENTRANTS = 500
MOST_BOTS = 50
Status = Entrant.Status


def place_for(tournament: Tournament, name: str) -> Entrant | None:
    """The vacant place of this name, or None if there is room for a new one."""
    require_not_over(tournament)
    others = _by_name(tournament)
    if pk := others.get(likeness(name)):
        place = entrant_with_id(tournament, pk)
        if place.is_vacant:
            return place
        message = _(
            "Somebody has joined under that name. Choose another or, if that was you "
            "on another device, ask the organiser to free your place."
        )
        raise Refusal(message, status=409)
    _require_room(tournament, 1)
    return None


def join(code: str, user: User, name: str) -> Entrant:
    """`name` has been checked. A vacant place of that name is taken, and so is its seat."""
    require_may_play(user)
    with changing(code) as tournament:
        if own := tournament.entrants.filter(user=user).first():
            _require_not_removed(own)
            return own
        place = place_for(tournament, name)
        if place is None:
            return tournament.entrants.create(user=user, name=name)
        place.user, place.is_vacant, place.status = user, False, Status.PLAYING
        place.joined_at = timezone.now()
        place.save()
        _reseat(place, user.pk)
        return place


def add_names(code: str, text: str) -> int:
    """All of a pasted list or none of it, less those who are there. Returns how many are new."""
    names: dict[tuple[str, ...], str] = {}
    listed = read_names(text)
    if not listed:
        raise Refusal(_("Enter at least one name."))
    if len(listed) > MOST_ENTRANTS:
        raise _full()
    for line, typed in listed:
        try:
            name = given_name(typed)
            if likeness(name) in names:
                raise Refusal(_("That name is in the list twice. Add an initial to one."))
        except Refusal as refusal:
            details = {"line": line, "name": typed[:40], "reason": refusal.message}
            raise Refusal(_("Line %(line)d, “%(name)s”: %(reason)s") % details) from refusal
        names[likeness(name)] = name
    with changing(code) as tournament:
        there = _by_name(tournament)
        new = [
            Entrant(name=name, is_vacant=True) for key, name in names.items() if key not in there
        ]
        _add(tournament, new)
        return len(new)


def add_bots(code: str, level: str, count: int) -> None:
    if level not in LEVELS:
        raise Refusal(_("There is no bot of that level."))
    with changing(code) as tournament:
        if tournament.real_cards:
            raise Refusal(_("Bots cannot play with real cards."), status=409)
        bots = tournament.entrants.exclude(bot="").exclude(status=Status.REMOVED)
        if bots.count() + count > MOST_BOTS:
            raise Refusal(_("A tournament can have at most %(most)d bots.") % {"most": MOST_BOTS})
        _add(tournament, [Entrant(bot=level) for _bot in range(count)])


def own_place(tournament: Tournament, user_id: int | None) -> Entrant:
    entrant = tournament.entrants.filter(user=user_id).first() if user_id else None
    if entrant is None:
        raise Refusal(_("You have not joined this tournament."), status=403)
    _require_not_removed(entrant)
    return entrant


def set_own_status(code: str, user_id: int | None, status: str) -> None:
    with changing(code) as tournament:
        entrant = own_place(tournament, user_id)
        if entrant.user and status != Status.WITHDRAWN:
            require_may_play(entrant.user)
        _set_status(tournament, entrant, status)


def set_status(code: str, entrant_id: int, status: str) -> None:
    """As an organiser, who can also let back in somebody who was removed."""
    with changing(code) as tournament:
        entrant = entrant_with_id(tournament, entrant_id)
        if entrant.status == Status.REMOVED:
            _require_room(tournament, 1)
        try:
            if entrant.user and status != Status.WITHDRAWN:
                require_may_play(entrant.user)
        except Refusal:  # Its reason is for that player alone.
            raise Refusal(_("This player may not play on this site just now."), 409) from None
        _set_status(tournament, entrant, status)


def withdraw(tournament: Tournament, entrant: Entrant) -> None:
    """Under the lock. Their results stand, and a bot finishes their match."""
    entrant.status = Status.WITHDRAWN
    entrant.save()
    if seat := seat_in_play(entrant):
        arranged.cover(*seat)
    close_what_is_done(tournament)


def remove(code: str, entrant_id: int) -> None:
    """A person stays on record, so that they cannot simply join again."""
    with changing(code) as tournament:
        require_not_over(tournament)
        entrant = entrant_with_id(tournament, entrant_id)
        if not entrant.bot:
            _reseat(entrant, None)
        if entrant.user_id or has_sat(entrant):
            entrant.status = Status.REMOVED
            entrant.save()
        else:
            discard(tournament, entrant)
        close_what_is_done(tournament)


def has_sat(entrant: Entrant) -> bool:
    return entrant.seats.exclude(table__round__status=Round.Status.PLANNED).exists()


def discard(tournament: Tournament, entrant: Entrant) -> None:
    """Under the lock, for one who has never sat. Tables that were drawn with them go too."""
    tournament.rounds.filter(tables__seats__entrant=entrant).delete()
    entrant.delete()


def rename(code: str, entrant_id: int, typed: str) -> None:
    name = given_name(typed)
    with changing(code) as tournament:
        entrant = _person(tournament, entrant_id)
        if _by_name(tournament).get(likeness(name), entrant.pk) != entrant.pk:
            raise Refusal(_("Somebody else in this tournament has that name."), status=409)
        entrant.name = name
        entrant.save()
        copy_name(entrant, name)


def copy_name(entrant: Entrant, name: str) -> None:
    """To each table and pad at which the entrant has sat."""
    seats = entrant.seats.exclude(table__table=None)
    for code, position in seats.values_list("table__table__code", "position"):
        arranged.rename(code, position, name)
    pads.rename(entrant, name)


def free_place(code: str, entrant_id: int) -> None:
    """For a new device. Only the place changes hands: no login, and no earlier match."""
    with changing(code) as tournament:
        require_not_over(tournament)
        entrant = _person(tournament, entrant_id)
        _reseat(entrant, None)
        entrant.user, entrant.is_vacant = None, True
        entrant.save()


def _set_status(tournament: Tournament, entrant: Entrant, status: str) -> None:
    require_not_over(tournament)
    if status == Status.WITHDRAWN:
        return withdraw(tournament, entrant)
    if status not in (Status.PLAYING, Status.RESTING):
        raise Refusal(_("Choose between playing, sitting out and withdrawing."))
    if entrant.status == Status.REMOVED and entrant.user:
        _reseat(entrant, entrant.user_id)
    entrant.status = status
    entrant.save()


def _add(tournament: Tournament, entrants: list[Entrant]) -> None:
    require_not_over(tournament)
    _require_room(tournament, len(entrants))
    for entrant in entrants:
        entrant.tournament = tournament
    Entrant.objects.bulk_create(entrants)


def _reseat(entrant: Entrant, user_id: int | None) -> None:
    if seat := seat_in_play(entrant):
        arranged.reseat(*seat, user_id, entrant.name)
    pads.change_keeper(entrant, entrant.user_id, user_id)


def _by_name(tournament: Tournament) -> dict[tuple[str, ...], int]:
    named = tournament.entrants.exclude(name="").exclude(status=Status.REMOVED)
    return {likeness(name): pk for name, pk in named.values_list("name", "pk")}


def _person(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = entrant_with_id(tournament, entrant_id)
    if not entrant.name:
        raise Refusal(_("That cannot be done for a bot or a deleted player."), status=409)
    return entrant


def _require_not_removed(entrant: Entrant) -> None:
    if entrant.status == Status.REMOVED:
        raise Refusal(_("The organiser has removed you from this tournament."), status=403)


def _require_room(tournament: Tournament, count: int) -> None:
    if tournament.entrants.exclude(status=Status.REMOVED).count() + count > MOST_ENTRANTS:
        raise _full()


def _full() -> Refusal:
    message = _("A tournament can have at most %(most)d players.")
    return Refusal(message % {"most": MOST_ENTRANTS}, status=409)
