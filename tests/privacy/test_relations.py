"""Every column that points at a user, through export, renaming, deletion and a guest's merging.

A new relation needs a row in `ROWS`. Then each of those must handle it, or say here why not.
"""

import pytest
from django.contrib.admin.models import ADDITION
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import membership
from accounts.models import User
from games.daily.actions import deal_of
from games.daily.days import today
from games.models import Match, Pad, Report, RoundTable, Table, Tournament
from games.tables.snapshots import read_snapshot, remember
from tests.support import tables
from tests.support.people import PASSWORD, client_of, log_in

# A many-to-many, from either side, is here as the column of its joining table.
RELATIONS = {
    f"{relation.related_model.__name__}.{relation.field.name}": relation.field
    for relation in User._meta.get_fields(include_hidden=True)
    if relation.auto_created and relation.is_relation and not relation.many_to_many
}


def ended_match():
    return Match.objects.create(status="finished", ended_at=timezone.now())


def closed_report(table):
    return Report.objects.create(kind="name", accused=table.host, status="dismissed")


def tournament():
    return Tournament.objects.create(name="Spring Cup")


def round_table():
    return RoundTable.objects.create(round=tournament().rounds.create(number=1), number=1)


def session():
    return Session.objects.create(pk="a" * 32, expire_date=timezone.now())


def notice(table):
    return {"kind": "ready", "key": "ready", "table": table, "expires_at": timezone.now()}


# The other columns of a row, given a table at which somebody else is the host.
ROWS = {
    "AuditEntry.actor": lambda table: {"action": "warning"},
    "AuditEntry.subject": lambda table: {"action": "warning"},
    "Block.blocked": lambda table: {"blocker": table.host},
    "Block.blocker": lambda table: {"blocked": table.host},
    "ChatMessage.author": lambda table: {"table": table, "text": "Hello"},
    "Complaint.reporter": lambda table: {"report": closed_report(table)},
    "Correction.by": lambda table: {"table": round_table(), "kind": "voided"},
    "DailyAttempt.user": lambda table: {"deal": deal_of(today()), "match": ended_match()},
    "Device.user": lambda table: {"session": session(), "endpoint": "https://push.invalid/1"},
    "Entrant.user": lambda table: {"tournament": tournament(), "name": "Ada L."},
    "Follow.followed": lambda table: {"follower": table.host},
    "Follow.follower": lambda table: {"followed": table.host},
    "FriendSettings.user": lambda table: {"inviters": "nobody"},
    "LogEntry.user": lambda table: {"action_flag": ADDITION},
    "Match.uploader": lambda table: {"status": "finished", "origin": "upload"},
    "Note.user": lambda table: {"kind": "report_upheld"},
    "Notice.sender": lambda table: notice(table) | {"user": table.host},
    "Notice.user": notice,
    "OwnPuzzle.user": lambda table: {
        "match": ended_match(),
        **dict.fromkeys(["seat", "deal", "step", "played"], 1),
    },
    "Pad_keepers.user": lambda table: {"pad": Pad.objects.create(names=["Ann", "Bo"])},
    "Player.user": lambda table: {"match": ended_match(), "seat": 0, "ended_at": timezone.now()},
    "Program.user": lambda table: {},
    "PuzzleAnswer.user": lambda table: {"puzzle": "0123abcd", "choice": 1, "right": True},
    "QuotedLine.author": lambda table: {
        "report": closed_report(table),
        "original_id": 1,
        "sent_at": timezone.now(),
    },
    "Rating.user": lambda table: {},
    "Recipient.user": lambda table: {"language": "en"},
    "Report.accused": lambda table: {"kind": "name", "status": "dismissed"},
    "Sanction.user": lambda table: {"kind": "warning"},
    "Seat.claimant": lambda table: {"table": table, "position": 1, "bot": "easy"},
    "Seat.user": lambda table: {"table": table, "position": 1},
    "Solver.user": lambda table: {},
    "TOTPDevice.user": lambda table: {"confirmed": False},
    "Table.host": lambda table: {"size": 2, "status": table.status},
    "Table_removed.user": lambda table: {"table": table},
    "Table_unseated.user": lambda table: {"table": table},
    "Tournament_organisers.user": lambda table: {"tournament": tournament()},
    "User.owner": lambda table: {"name": "Greedy"},
    "User_groups.user": lambda table: {"group": Group.objects.create(name="Helpers")},
    "User_user_permissions.user": lambda table: {"permission": Permission.objects.first()},
    "Waiter.user": lambda table: {},
}

OF_STAFF = dict.fromkeys(
    ["AuditEntry.actor", "LogEntry.user", "User_groups.user", "User_user_permissions.user"],
    "It belongs to the work of staff, not to a player.",
)
NOT_EXPORTED = OF_STAFF | {
    "AuditEntry.subject": "It names the moderator. What they imposed is among the sanctions.",
    "Block.blocked": "Nobody is told who has blocked them.",
    "Program.user": "It is a secret, and whether the program is online.",
    "QuotedLine.author": "It would give away what was reported, and so who reported it.",
    "Report.accused": "It would give away who reported them.",
    "TOTPDevice.user": "It is a secret.",
}
OUTLASTS_DELETION = {
    "AuditEntry.actor": "The log of what staff did stays whole.",
    "AuditEntry.subject": "The log of what staff did stays whole.",
    "Correction.by": "The log of a tournament's results stays whole.",
    "Entrant.user": "The other entrants' standings rest on their results.",
    "Player.user": "The other players' histories stay whole.",
    "Seat.claimant": "The bot keeps its seat.",
    "Seat.user": "A bot plays on, and the others keep their places.",
    "Table.host": "The others play on.",
}
NOT_MERGED = OF_STAFF | {
    "Device.user": "It ends with the log-in that made it.",
    "Program.user": "A guest is no program.",
    "User.owner": "A guest has no programs.",
    "Recipient.user": "A guest has no mail, and their pushes end with their log-in.",
    "Rating.user": "A guest cannot sit at a rated table.",
    "TOTPDevice.user": "A guest's key must not open an account.",
}


def every_relation(but=()):
    return pytest.mark.parametrize("name", sorted(RELATIONS.keys() - but))


def make_row(name, user, table):
    field = RELATIONS[name]
    return field.model.objects.create(**ROWS[name](table), **{field.name: user})


def rows_of(name, user):
    field = RELATIONS[name]
    return field.model.objects.filter(**{field.name: user.pk})


@pytest.fixture
def table():
    return Table.objects.get(code=tables.lobby(tables.person("Hana"), size=4))


@pytest.fixture
def watching(table, django_capture_on_commit_callbacks):
    """Runs an action, after which the table that a server remembers must be as it is stored."""

    def watch(action, *arguments):
        remember(read_snapshot(table.code))
        with django_capture_on_commit_callbacks(execute=True):
            action(*arguments)
        assert tables.now(table.code).table == read_snapshot(table.code).table

    return watch


def test_every_relation_has_a_row_and_every_exemption_a_relation():
    assert ROWS.keys() == RELATIONS.keys()
    assert (NOT_EXPORTED | OUTLASTS_DELETION | NOT_MERGED).keys() <= RELATIONS.keys()


@every_relation()
def test_the_export_shows_it(name, ada, table):
    client = client_of(ada)
    before = client.post("/accounts/export/").json()
    make_row(name, ada, table)
    assert (client.post("/accounts/export/").json() == before) == (name in NOT_EXPORTED)


@every_relation()
def test_a_new_name_reaches_the_table(name, ada, table, watching):
    make_row(name, ada, table)
    watching(membership.rename, ada, "Adele")


@every_relation()
def test_deleting_an_account_removes_it(name, ada, table, watching):
    Table.objects.update(status="finished" if name == "Seat.user" else "lobby")
    row = make_row(name, ada, table)
    watching(client_of(ada).post, "/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(name="Ada").exists()
    assert not rows_of(name, ada).exists()
    assert type(row).objects.filter(pk=row.pk).exists() == (name in OUTLASTS_DELETION)


@every_relation(but=NOT_MERGED)
@pytest.mark.parametrize(("status", "were_opponents"), [("lobby", False), ("closed", True)])
def test_a_guest_brings_it_to_their_account(
    name, status, were_opponents, ada, pest, table, watching
):
    if status == "closed":
        tables.call_off(table.code)
        table.refresh_from_db()
    make_row(name, pest, table)
    if were_opponents:
        match = ended_match()
        against = [match.players.create(seat=n, user=user) for n, user in enumerate([pest, ada])]
    watching(log_in, client_of(pest), "Ada")
    is_player = name == "Player.user" and were_opponents
    assert rows_of(name, ada).count() == 1 + is_player
    assert list(rows_of(name, pest)) == (against[:1] if is_player else [])
    assert User.objects.filter(pk=pest.pk, is_active=False).exists() == were_opponents


@every_relation(but=NOT_MERGED.keys() | {"Player.user"})
def test_a_guest_who_is_kept_for_their_name_keeps_nothing_that_the_account_has_too(
    name, ada, pest, table, watching
):
    match, field = ended_match(), RELATIONS[name]
    columns = ROWS[name](table)
    for n, user in enumerate([pest, ada]):
        match.players.create(seat=n, user=user)
        own = {key: n + 1 for key in ("position", "original_id", "key") if key in columns}
        own |= {"match": ended_match()} if name == "DailyAttempt.user" else {}
        field.model.objects.create(**columns | own | {field.name: user})
    watching(log_in, client_of(pest), "Ada")
    assert (rows_of(name, ada).exists(), rows_of(name, pest).exists()) == (True, False)
