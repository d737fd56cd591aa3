"""What moderators do. Each action and its entry in the audit log are one transaction."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, sanctions
from accounts.errors import Refusal
from accounts.locks import lock_user
from accounts.models import Appeal, AuditEntry, Sanction, User
from games.models import ChatMessage, Match, Report, Seat, Table, Tournament
from games.moderation import reports, tournaments
from games.ratings.actions import restore_ratings, void_ratings
from games.tables import guards
from games.tables.account_changes import unseat_everywhere
from games.tables.changes import locked, publish, refresh
from games.tables.hosting import close
from games.tables.seating import vacate
from games.tournaments.account_changes import replace_names

Action = AuditEntry.Action

SANCTIONS = (Action.WARN, Action.RESET_NAME, Action.MUTE, Action.BAR, Action.BAN)
# A sanction that would add less than this to one in force is the same decision, made twice.
SAME_MOMENT = timedelta(minutes=10)


@dataclass(frozen=True)
class Case:
    """What a moderator has in front of them, and so can act on."""

    user: User | None = None
    message: ChatMessage | None = None
    table: Table | None = None
    match: Match | None = None
    report: Report | None = None
    tournament: Tournament | None = None

    @classmethod
    def of(cls, report: Report) -> "Case":
        things = report.message, report.table, report.match
        return cls(report.accused, *things, report, report.tournament)

    def actions(self) -> list[Action]:
        """Those that apply now, mildest first."""
        user, table, match, event = self.user, self.table, self.match, self.tournament
        applies = {
            Action.DISMISS: self.report and self.report.status == Report.Status.OPEN,
            Action.HIDE_MESSAGE: self.message and not self.message.hidden,
            **dict.fromkeys(SANCTIONS, user and not (user.is_staff or user.is_superuser)),
            Action.CLOSE_TABLE: table and table.status != Table.Status.CLOSED,
            Action.VOID_MATCH: match and match.ended_at and not match.voided,
            Action.RESET_TOURNAMENT: event and tournaments.has_own_words(event),
            Action.CLOSE_TOURNAMENT: event and event.status != Tournament.Status.OVER,
        }
        if user and user.is_program:  # It neither chats nor could confirm a warning.
            del applies[Action.WARN], applies[Action.MUTE]
        return [action for action, does in applies.items() if does]


def require_nothing_new(user: User | None, seen: int | None) -> None:
    """Refuse a decision made without knowing of a colleague's. `seen` is the last entry shown."""
    if user is None or seen is None:
        return
    lock_user(user)
    if news := AuditEntry.objects.filter(subject=user, pk__gt=seen).exclude(actor=None).first():
        words = _(
            "While this page was open, %(name)s decided: %(action)s. "
            "If your decision is still needed, make it again."
        )
        raise Refusal(words % {"name": news.actor_name, "action": news.get_action_display()}, 409)


@transaction.atomic
def act(
    actor: User, action: str, case: Case, reason: str, length: timedelta | None = None
) -> AuditEntry:
    """Carry out one of the case's actions. `length` is a sanction's; None means for good."""
    audit.require_moderator(actor, case.user)
    if case.user:
        lock_user(case.user)
    for thing in filter(None, (case.report, case.message)):
        thing.refresh_from_db()
    if action not in case.actions():
        raise Refusal(_("That has been done already, or does not apply here."), status=409)
    if action == Action.DISMISS:
        entry = audit.record(actor, action, reason, case.user)
    elif action == Action.HIDE_MESSAGE and case.message:
        entry = _hide(actor, case.message, reason)
    elif action == Action.CLOSE_TABLE and case.table:
        entry = _close_table(actor, case.table, reason)
    elif action == Action.VOID_MATCH and case.match:
        entry = _void(actor, case.match, reason)
    elif action == Action.RESET_TOURNAMENT and case.tournament:
        entry = tournaments.reset_words(actor, case.tournament.code, reason)
    elif action == Action.CLOSE_TOURNAMENT and case.tournament:
        entry = tournaments.close(actor, case.tournament.code, reason)
    else:
        assert case.user is not None
        _require_no_repeat(case.user, action, case.report, reason, length)
        entry = _sanction(actor, case.user, action, reason, length)
    if case.report:
        entry.detail["report"] = case.report.pk
        entry.save(update_fields=["detail"])
        upheld = action != Action.DISMISS
        if not reports.close(case.report, upheld=upheld) and not upheld:
            raise Refusal(_("Another moderator has just dealt with this report."), status=409)
    return entry


@transaction.atomic
def settle(actor: User, entry: AuditEntry, answered: Iterable[Report], *, hide: bool) -> None:
    """Close the reports that a sanction answers, and with `hide` take their messages away."""
    for report in answered:
        case = Case.of(report)
        if reports.close(report, upheld=True):
            entry.detail.setdefault("other_reports", []).append(report.pk)
        if hide and Action.HIDE_MESSAGE in case.actions():
            hiding = act(actor, Action.HIDE_MESSAGE, case, entry.reason)
            entry.detail.setdefault("hidings", []).append(hiding.pk)
    entry.save(update_fields=["detail"])


def may_be_lifted(entry: AuditEntry) -> bool:
    # A match that was closed cannot go on: its hands became public when it ended.
    if hasattr(entry, "lifted_by") or entry.detail.get("status") == Table.Status.PLAYING:
        return False
    others = (Action.DISMISS, Action.HIDE_MESSAGE, Action.CLOSE_TABLE, Action.VOID_MATCH)
    return entry.sanction is not None or entry.action in (*others, Action.RESET_TOURNAMENT)


@transaction.atomic
def lift(actor: User, entry_id: int, reason: str, *, keep_hidden: bool = False) -> AuditEntry:
    """Undo what an entry did, as far as that can be done."""
    entry = AuditEntry.objects.select_for_update().get(pk=entry_id)
    audit.require_moderator(actor, entry.subject)
    if not may_be_lifted(entry):
        raise Refusal(_("That has been lifted already, or cannot be lifted."), status=409)
    appeal = entry.sanction and Appeal.objects.waiting().filter(sanction=entry.sanction).first()
    action, detail = (Action.GRANT_APPEAL, {"appeal": appeal.pk}) if appeal else (Action.LIFT, {})
    lifting = audit.record(actor, action, reason, entry.subject, lifts=entry, detail=detail)
    if entry.sanction:
        sanctions.lift(entry.sanction, entry)
        if not keep_hidden:
            _show_messages_again(actor, entry, reason)
    elif entry.action == Action.DISMISS:
        reports.reopen(entry.detail["report"])
    elif entry.action == Action.HIDE_MESSAGE:
        _set_hidden(entry.detail["message"], hidden=False)
    elif entry.action == Action.CLOSE_TABLE:
        _reopen_table(entry.detail["table"], entry.detail.get("status", Table.Status.LOBBY))
    elif entry.action == Action.RESET_TOURNAMENT:
        tournaments.restore_words(*(entry.detail[key] for key in ("tournament", "name", "notice")))
    else:
        _restore(actor, entry.detail["match"])
    return lifting


def _require_no_repeat(
    user: User, kind: str, report: Report | None, reason: str, length: timedelta | None
) -> None:
    """One offence gets one sanction of a kind, so that one appeal can end it."""
    if report and report.status == Report.Status.OPEN:
        return
    for given in user.sanctions.in_force().filter(kind=kind).select_related("auditentry"):
        detail = given.auditentry.detail
        if report and report.pk in (detail.get("report"), *detail.get("other_reports", ())):
            words = _("That sanction was already given for this report. To change it, lift it.")
            raise Refusal(words, status=409)
        if given.restricts:
            end = length and timezone.now() + length - SAME_MOMENT
            repeats = given.ends_at is None or bool(end and given.ends_at >= end)
        else:
            repeats = kind == Action.WARN and not given.read_at and given.reason == reason
        if repeats:
            raise Refusal(_("The player has that sanction already."), status=409)


def _show_messages_again(actor: User, entry: AuditEntry, reason: str) -> None:
    """Those that were hidden with a sanction, unless they have been shown or purged since."""
    for hiding in AuditEntry.objects.filter(pk__in=entry.detail.get("hidings", ()), lifted_by=None):
        if ChatMessage.objects.filter(pk=hiding.detail["message"]).exists():
            lift(actor, hiding.pk, reason)


def _sanction(
    actor: User, user: User, kind: str, reason: str, length: timedelta | None
) -> AuditEntry:
    entry = sanctions.impose(actor, user, kind, reason, length)
    if kind in (Action.BAR, Action.BAN):
        unseat_everywhere(user.pk)
    elif kind == Action.RESET_NAME:
        replace_names(user.pk, user.name)
    return entry


def _hide(actor: User, message: ChatMessage, reason: str) -> AuditEntry:
    detail = {"message": message.pk}
    entry = audit.record(actor, Action.HIDE_MESSAGE, reason, message.author, detail=detail)
    _set_hidden(message.pk, hidden=True)
    return entry


def _set_hidden(message_id: int, *, hidden: bool) -> None:
    message = ChatMessage.objects.filter(pk=message_id).select_related("table").first()
    if message is None:
        raise Refusal(_("That message no longer exists."), status=409)
    ChatMessage.objects.filter(pk=message_id).update(hidden=hidden)
    refresh(message.table.code)


def _close_table(actor: User, table: Table, reason: str) -> AuditEntry:
    with locked(table.code) as snapshot:
        audit.require_moderator(actor, *User.objects.filter(seats__table=table))
        guards.require_open(snapshot.table)
        detail = {"table": table.code, "status": snapshot.table.status}
        entry = audit.record(actor, Action.CLOSE_TABLE, reason, detail=detail)
        close(snapshot, called_off=True)
    return entry


def _reopen_table(code: str, status: str) -> None:
    """As it was, but without those who have lost the right to a seat meanwhile."""
    with locked(code) as snapshot:
        if snapshot.table.status != Table.Status.CLOSED:
            raise Refusal(_("That has been lifted already, or cannot be lifted."), status=409)
        seats = Seat.objects.filter(table=snapshot.table.id)
        if status == Table.Status.LOBBY:
            seats.filter(Q(left=True) | Q(user=None, bot="")).delete()
            seats.update(covered=False, timeouts=0)
        snapshot = publish(snapshot, status=status)
        shut_out = Sanction.objects.in_force().filter(kind__in=(Action.BAR, Action.BAN))
        for row in seats.filter(Q(user__is_active=False) | Q(user__sanctions__in=shut_out)):
            if seat := snapshot.table.seat_of(row.user_id):
                snapshot = vacate(snapshot, seat)


def _void(actor: User, match: Match, reason: str) -> AuditEntry:
    audit.require_moderator(actor, *_people_in(match))
    if not void_ratings(match):
        raise Refusal(_("That match is void already."), status=409)
    return audit.record(actor, Action.VOID_MATCH, reason, detail={"match": match.slug})


def _restore(actor: User, slug: str) -> None:
    match = Match.objects.filter(slug=slug).first()
    if match is None:
        raise Refusal(_("That match no longer exists."), status=409)
    audit.require_moderator(actor, *_people_in(match))
    restore_ratings(match)


def _people_in(match: Match) -> QuerySet[User]:
    return User.objects.filter(played__match=match)
