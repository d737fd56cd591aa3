"""Every change to a pad. A writer says what they saw, so two of them cannot double a deal."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from games.engine.rules import Rules
from games.models import Pad

MOST_DEALS = 100
HIGHEST_TOTAL = 9999

# pad: inside the transaction in which a keeper changes its deals, ends it or plays on.
pad_changed = Signal()


class Overtaken(Refusal):
    """Another keeper has written since this one looked."""

    def __init__(self) -> None:
        super().__init__(_("Someone else has just changed this pad. Look at it again."), 409)


@transaction.atomic
def open_pad(
    names: Sequence[str],
    *,
    rules: Mapping[str, Any],
    title: str = "",
    home: str = "",
    keepers: Iterable[int] = (),
    follows: Pad | None = None,
) -> Pad:
    """`rules` are as `Rules.of` reads them. A practice deal is not written down."""
    options = Rules.of({**rules, "practice_deal": False}).options()
    pad = Pad.objects.create(
        names=list(names), options=options, title=title, home=home, follows=follows
    )
    pad.keepers.add(*keepers)
    return pad


def heads_of(pad: Pad, number: int) -> list[int]:
    """What is written for a deal, counted from 1: nothing, if it is still to come."""
    return list(pad.deals[number - 1]) if 1 <= number <= len(pad.deals) else []


def write_deal(pad_id: int, number: int, heads: list[int], *, seen: list[int]) -> None:
    """Add the next deal or correct an earlier one, which read `seen` when the writer began."""
    with _writing(pad_id) as pad:
        written = heads_of(pad, number)
        if written == heads:
            return
        if written != seen or not (written or is_next(pad, number)):
            raise Overtaken
        pad.deals[number - 1 : number] = [heads]
        if len(pad.deals) > MOST_DEALS or max(pad.totals) > HIGHEST_TOTAL:
            raise Refusal(_("This pad is full. End the game and start a new one."))


def is_next(pad: Pad, number: int) -> bool:
    return number == len(pad.deals) + 1 and not pad.is_over


def undo_deal(pad_id: int, number: int, *, seen: list[int]) -> None:
    with _writing(pad_id) as pad:
        if number > len(pad.deals):
            return
        if number < len(pad.deals) or heads_of(pad, number) != seen:
            raise Overtaken
        pad.deals.pop()
        pad.is_stopped = False


def set_stopped(pad_id: int, is_stopped: bool) -> None:
    with _writing(pad_id) as pad:
        if is_stopped and not pad.deals:
            raise Refusal(_("Enter a deal before you end the game."))
        pad.is_stopped = is_stopped and not pad.is_played_out


@transaction.atomic
def play_again(pad_id: int) -> Pad:
    """The next game of the same people. Whoever asks second gets the same one."""
    pad = _locked(pad_id)
    if pad.home:
        raise Refusal(_("This pad belongs to a tournament, which starts the next game."))
    if sequel := Pad.objects.filter(follows=pad).first():
        return sequel
    if not pad.is_over:
        raise Overtaken
    _update(pad_id)
    keepers = pad.keepers.values_list("pk", flat=True)
    return open_pad(pad.names, rules=pad.options, keepers=keepers, follows=pad)


@transaction.atomic
def add_keeper(pad_id: int, user_id: int) -> None:
    _locked(pad_id).keepers.add(user_id)
    _update(pad_id)


@transaction.atomic
def remove_keeper(pad_id: int, user_id: int) -> None:
    """A pad goes with its last keeper, unless it is an event's."""
    pad = Pad.objects.select_for_update().filter(pk=pad_id).first()
    if pad is None:
        return
    pad.keepers.remove(user_id)
    if pad.home or pad.keepers.exists():
        _update(pad_id)
    else:
        pad.delete()


def set_names(pad_id: int, names: Sequence[str]) -> None:
    """As many as before, in the same order."""
    _update(pad_id, names=list(names))


def close_pad(pad_id: int) -> None:
    """For an event whose round is over: the pad stays as it is."""
    _update(pad_id, is_closed=True)


def require_open(pad: Pad) -> None:
    if pad.is_closed:
        raise Refusal(_("This round is over. Ask an organiser to correct its result."), 409)


@contextmanager
def _writing(pad_id: int) -> Iterator[Pad]:
    with transaction.atomic():
        pad = _locked(pad_id)
        require_open(pad)
        before = list(pad.deals), pad.is_stopped
        yield pad
        if (pad.deals, pad.is_stopped) != before:
            _update(pad_id, deals=pad.deals, is_stopped=pad.is_stopped)
            pad_changed.send(sender=None, pad=pad)


def _locked(pad_id: int) -> Pad:
    if pad := Pad.objects.select_for_update().filter(pk=pad_id).first():
        return pad
    raise Refusal(_("There is no score pad at this address."), 404)


def _update(pad_id: int, **columns: object) -> None:
    Pad.objects.filter(pk=pad_id).update(
        version=F("version") + 1, active_at=timezone.now(), **columns
    )
