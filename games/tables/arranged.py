"""Tables that a feature arranges. They have no host, no lobby and no rematch.

The caller has checked who may do these things. Doing one twice changes nothing more.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import F

from games.bots.cast import names_for
from games.models import Match, Player, Seat, Table
from games.tables.changes import locked, publish
from games.tables.hosting import check_options, close, require_capacity, with_free_code
from games.tables.presence import here_now
from games.tables.starting import create_match
from games.tables.values import TableOptions

PLAYING = Table.Status.PLAYING


@dataclass(frozen=True, slots=True)
class Sitter:
    """With neither a user nor a bot it is an absent person, for whom a bot covers."""

    user_id: int | None
    bot: str = ""
    name: str = ""  # in place of the user's, at this table and in its match
    is_program: bool = False


@transaction.atomic(savepoint=False)
def start(
    sitters: Sequence[Sitter],
    options: TableOptions,
    *,
    origin: Match.Origin,
    home: str,
    topic: str = "",
    seed: str = "",
    paused: bool = False,
) -> Table:
    """A table in play. Its results lead to the path `home`, and its page follows `topic`.

    Tables of one size with one `seed` get the same deals, and are embargoed until `lift_embargo`.
    """
    spectators = options.spectators and not seed
    listed = options.listed and spectators
    options = replace(options, size=len(sitters), spectators=spectators, listed=listed)
    check_options(options)
    require_capacity()
    table = with_free_code(options, home=home, topic=topic, paused=paused)
    unnamed_bots = ("" if sitter.name else sitter.bot for sitter in sitters)
    bot_names = names_for(unnamed_bots, (sitter.name for sitter in sitters))
    with locked(table.code) as snapshot:
        seats = Seat.objects.bulk_create(
            Seat(
                table=table,
                position=position,
                user_id=sitter.user_id,
                bot=sitter.bot,
                name=sitter.name or bot_names[position],
                covered=not (sitter.user_id or sitter.bot),
                **(here_now() if sitter.user_id and not sitter.is_program else {}),
            )
            for position, sitter in enumerate(sitters)
        )
        table.match = create_match(table.pk, options, seats, origin, seed=seed)
        table.status = PLAYING
        publish(snapshot, status=PLAYING, match=table.match)
    return table


def set_paused(code: str, paused: bool) -> None:
    with locked(code) as snapshot:
        if snapshot.table.status == PLAYING and snapshot.table.paused != paused:
            publish(snapshot, paused=paused)


def set_clock(code: str, seconds: int) -> None:
    """For a table that has none. It starts at once."""
    with locked(code) as snapshot:
        if snapshot.table.status == PLAYING and snapshot.table.options.clock is None:
            publish(snapshot, clock=seconds)


def cover(code: str, position: int) -> None:
    """Have a bot play the seat, until its person takes it back."""
    with locked(code) as snapshot:
        seat = snapshot.table.seats[position]
        if snapshot.table.status == PLAYING and not seat.is_automatic:
            Seat.objects.filter(pk=seat.id).update(covered=True)
            publish(snapshot)


def reseat(code: str, position: int, user_id: int | None, name: str) -> None:
    """Give a person's seat, and its place in the match, to this user or to none, by this name."""
    with locked(code) as snapshot:
        table, seat = snapshot.table, snapshot.table.seats[position]
        assert table.match is not None
        row = Seat.objects.filter(pk=seat.id)
        row.update(user=user_id, name=name)
        if user_id != seat.user_id:
            row.update(online=False, left=False, timeouts=0)
            if table.status == PLAYING:
                row.update(covered=user_id is None)
        Player.objects.filter(match=table.match.id, seat=position).update(user=user_id, name=name)
        publish(snapshot)


def rename(code: str, position: int, name: str) -> None:
    with locked(code) as snapshot:
        reseat(code, position, snapshot.table.seats[position].user_id, name)


def end_now(code: str) -> None:
    """End the match as it stands. Nobody has abandoned it."""
    with locked(code) as snapshot:
        if snapshot.table.status == PLAYING:
            close(snapshot, called_off=True)


@transaction.atomic(savepoint=False)
def lift_embargo(match_ids: Iterable[int]) -> None:
    """Once no table is playing these cards any more."""
    ids = list(Match.objects.filter(pk__in=match_ids, embargoed=True).values_list("pk", flat=True))
    Table.objects.filter(match__in=ids).update(version=F("version") + 1)
    Match.objects.filter(pk__in=ids).update(embargoed=False)
