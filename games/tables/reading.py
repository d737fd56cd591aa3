"""Reading a table's rows into plain values."""

from dataclasses import fields
from typing import Any

from django.db.models import Exists

from accounts.models import SitePolicy
from accounts.prepared import Query, prepared
from games.engine import Rules, State
from games.models import ChatMessage, LoggedMove, Match, Player, Seat, Table, codec
from games.models.ratings import shown_change
from games.tables.values import ChatLine, MatchInfo, PlayerResult, SeatInfo, TableInfo, TableOptions

CHAT_LINES = 30
MOVES_IN_A_TURN = 250  # ten seats, each taking back as often as it may
PLAIN_OPTIONS = [option.name for option in fields(TableOptions) if option.name != "rules"]

OWN_COLUMNS = (
    *("id", "code", "version", "status", "host_id", "locked", "paused", "deadline"),
    *("home", "topic"),
)
MATCH_COLUMNS = ("match", "match__slug", "match__origin", "match__step", "match__embargoed")
COLUMNS = (
    *OWN_COLUMNS,
    *PLAIN_OPTIONS,
    *MATCH_COLUMNS,
    *("rules", "move_count", "match__status", "match__state", "match__seed"),
    *("chat_on_site", "members_only"),
)
SEAT_COLUMNS = (
    *("id", "position", "user_id", "bot", "online", "timeouts", "covered", "left"),
    *("matches", "wins", "heads", "cheapest_row", "claimant_id"),
)


def read_table(code: str) -> tuple[TableInfo, State | None, int, str]:
    """The table, its match's state, its `move_count` and its match's seed, all of one version."""
    while True:
        row = dict(zip(COLUMNS, _table(code)[0], strict=True))
        has_match = row["match"] and row["status"] != Table.Status.LOBBY
        match = _match_info(row) if has_match else None
        state = codec.decode_state(row["match__state"]) if match else None
        bot_picks = _bot_picks(match, state) if match and state and state.picks else set()
        seats = tuple(_seat_info(seat, bot_picks) for seat in _seats(row["id"]))
        table = TableInfo(
            **{name: row[name] for name in (*OWN_COLUMNS, "chat_on_site", "members_only")},
            options=TableOptions(Rules.of(row["rules"]), *(row[name] for name in PLAIN_OPTIONS)),
            seats=seats,
            match=match,
            chat=_chat_lines(row["id"], seats) if row["chat_on_site"] else (),
            removed=() if match else tuple(_removed(row["id"])),
            unseated=tuple(_unseated(row["id"])),
        )
        # A commit between the queries would have mixed two versions.
        if read_version(code) == table.version:
            return table, state, row["move_count"], row["match__seed"] or ""


def read_version(code: str) -> int | None:
    return rows[0][0] if (rows := _version(code)) else None


@prepared
def read_moves(code: str) -> Query:
    """All that a move changes."""
    columns = ("version", "move_count", "deadline", "match__step", "match__state")
    return Table.objects.filter(code=code).values_list(*columns)


def _match_info(row: dict[str, Any]) -> MatchInfo:
    ended = _results(row["match"]) if row["match__status"] != Match.Status.RUNNING else ()
    results = (PlayerResult(left, shown_change(before, change)) for left, before, change in ended)
    match_id, slug, origin, step, embargoed = (row[name] for name in MATCH_COLUMNS)
    return MatchInfo(match_id, slug, origin, step, tuple(results), embargoed)


def _chat_lines(table_id: int, seats: tuple[SeatInfo, ...]) -> tuple[ChatLine, ...]:
    """Oldest first. Whoever has a seat writes under its name."""
    names = {seat.user_id: seat.name for seat in seats}
    return tuple(
        ChatLine(pk, author, names.get(author) or name, text, phrase)
        for pk, author, name, text, phrase in reversed(_chat(table_id))
    )


def _bot_picks(match: MatchInfo, state: State) -> set[int]:
    """The seats whose locked card a covering bot chose."""
    entries = _answers(match.id, match.step - MOVES_IN_A_TURN, state.decision)
    sources = {
        getattr(codec.decode_move(kind, data), "seat", -1): source for kind, data, source in entries
    }
    return {seat for seat, source in sources.items() if source == LoggedMove.Source.COVER}


def _seat_info(row: tuple[Any, ...], bot_picks: set[int]) -> SeatInfo:
    given_name, name, is_guest, owner, agreed_after, claimant_name, *plain = row
    seat = dict(zip(SEAT_COLUMNS, plain, strict=True))
    return SeatInfo(
        **seat,
        name=given_name or name or "",
        claimant_name=claimant_name or "",
        is_guest=bool(is_guest),
        is_program=owner is not None,
        has_agreed=agreed_after == seat["matches"],
        bot_picked=seat["position"] in bot_picks and bool(seat["user_id"]) and not seat["covered"],
    )


@prepared
def _version(code: str) -> Query:
    return Table.objects.filter(code=code).values_list("version")


@prepared
def _table(code: str) -> Query:
    policy = {
        "chat_on_site": ~Exists(SitePolicy.objects.filter(chat=False)),
        "members_only": Exists(SitePolicy.objects.filter(SitePolicy.MEMBERS_ONLY)),
    }
    return Table.objects.filter(code=code).annotate(**policy).values_list(*COLUMNS)


@prepared
def _seats(table_id: int) -> Query:
    seats = Seat.objects.filter(table=table_id)
    user = ("user__name", "user__is_guest", "user__owner")
    return seats.values_list("name", *user, "agreed_after", "claimant__name", *SEAT_COLUMNS)


@prepared
def _chat(table_id: int) -> Query:
    newest = ChatMessage.objects.filter(table=table_id, hidden=False).order_by("-pk")
    return newest.values_list("pk", "author_id", "author__name", "text", "phrase")[:CHAT_LINES]


def _people_in(relation: Any) -> Any:
    def people(table_id: int) -> Query:
        rows: Query = relation.through.objects.filter(table=table_id)
        return rows.order_by("user__name").values_list("user", "user__name")

    return prepared(people)


_removed, _unseated = _people_in(Table.removed), _people_in(Table.unseated)


@prepared
def _results(match_id: int) -> Query:
    players = Player.objects.filter(match=match_id)
    return players.values_list("abandoned", "rating_before", "rating_change")


@prepared
def _answers(match_id: int, since: int, decision: int) -> Query:
    entries = LoggedMove.objects.filter(match=match_id, sequence__gt=since, decision=decision)
    return entries.order_by("sequence").values_list("kind", "data", "source")
