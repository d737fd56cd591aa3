"""Reporting a message, a name, conduct or a tournament, and telling reporters the outcome."""

import zlib
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import Note, User
from accounts.signals import guest_merged
from accounts.standing import require_not_banned
from games.models import ChatMessage, Complaint, Match, QuotedLine, Report, Tournament

LINES_BEFORE = 15
LINES_AFTER = 5
NAMES_QUOTED = 3


@transaction.atomic
def report_message(reporter: User, message: ChatMessage, comment: str = "") -> Report:
    table = message.table
    report = _file(
        reporter,
        comment,
        key=f"message:{message.pk}",
        kind=Report.Kind.MESSAGE,
        accused=message.author,
        excerpt=str(message),
        message=message,
        table=table,
        match=table.matches.filter(started_at__lte=message.sent_at).order_by("pk").last(),
    )
    before = table.messages.filter(pk__lt=message.pk).order_by("-pk")[:LINES_BEFORE]
    after = table.messages.filter(pk__gt=message.pk).order_by("pk")[:LINES_AFTER]
    _quote(report, [*before, message, *after])
    return report


@transaction.atomic
def report_name(reporter: User, accused: User, comment: str = "") -> Report:
    key = f"name:{accused.pk}:{accused.name}"
    in_tournaments = accused.entries.order_by("-pk").values_list("name", flat=True)[:NAMES_QUOTED]
    names = " · ".join(dict.fromkeys([accused.name, *in_tournaments]))
    return _file(reporter, comment, key, accused, kind=Report.Kind.NAME, excerpt=names)


@transaction.atomic
def report_tournament(reporter: User, tournament: Tournament, comment: str = "") -> Report:
    """Its first organiser answers for it. A new notice can be reported anew."""
    links = Tournament.organisers.through.objects.filter(tournament=tournament)
    first = User.objects.filter(pk__in=links.order_by("pk").values("user")[:1]).first()
    if first is None:
        raise Refusal(_("This tournament has no organiser any more."), status=409)
    words = " · ".join(filter(None, [tournament.name, tournament.notice]))
    key, kind = f"event:{tournament.pk}:{zlib.crc32(words.encode())}", Report.Kind.TOURNAMENT
    return _file(reporter, comment, key, first, kind=kind, excerpt=words, tournament=tournament)


@transaction.atomic
def report_conduct(reporter: User, accused: User, match: Match, comment: str = "") -> Report:
    if not match.players.filter(user=accused).exists():
        raise Refusal(_("That player did not play in that match."))
    key, table = f"conduct:{accused.pk}:{match.pk}", match.table
    report = _file(
        reporter, comment, key, accused, kind=Report.Kind.CONDUCT, match=match, table=table
    )
    if table:
        chat = table.messages.filter(sent_at__lte=match.ended_at or timezone.now())
        _quote(report, list(chat.order_by("-pk")[: LINES_BEFORE + LINES_AFTER]))
    return report


def close(report: Report, *, upheld: bool) -> bool:
    """Close a report, as part of a moderator's action. False if it was closed already."""
    status = Report.Status.UPHELD if upheld else Report.Status.DISMISSED
    # Acting on a dismissed report corrects its outcome; dismissing one that was acted on does not.
    changeable = [Report.Status.OPEN, *([Report.Status.DISMISSED] if upheld else [])]
    if not Report.objects.filter(pk=report.pk, status__in=changeable).update(
        status=status, closed_at=timezone.now()
    ):
        return False
    kind = Note.Kind.REPORT_UPHELD if upheld else Note.Kind.REPORT_DISMISSED
    # Whoever has yet to read the same news of another report needs no second banner.
    to_tell = report.complaints.exclude(reporter__notes__kind=kind)
    for reporter_id in to_tell.values_list("reporter", flat=True):
        Note.objects.create(user_id=reporter_id, kind=kind)
    return True


def reopen(report_id: int) -> None:
    report = Report.objects.filter(pk=report_id, status=Report.Status.DISMISSED).first()
    if report is None:
        raise Refusal(_("That report has since been acted on or removed."), status=409)
    if Report.objects.filter(key=report.key, status=Report.Status.OPEN).exists():
        raise Refusal(_("A newer report of the same thing is already open."), status=409)
    Report.objects.filter(pk=report_id).update(status=Report.Status.OPEN, closed_at=None)


@receiver(guest_merged)
def hand_over_reports(guest: User, user: User, **_: Any) -> None:
    """Keep a guest's reports, by them and about them, when they log in to an account."""
    guest.complaints.exclude(report__complaints__reporter=user).update(reporter=user)
    guest.complaints.all().delete()
    guest.reports_against.update(accused=user)
    guest.quoted_lines.update(author=user)


def _file(reporter: User, comment: str, key: str, accused: User, **fields: Any) -> Report:
    require_not_banned(reporter)
    if reporter.pk == accused.pk:
        raise Refusal(_("You cannot report yourself."))
    if Complaint.objects.filter(reporter=reporter, report__key=key).exists():
        raise Refusal(_("You have already reported this."), status=409)
    report, _is_new = Report.objects.get_or_create(
        key=key, status=Report.Status.OPEN, defaults={"accused": accused, **fields}
    )
    report.complaints.get_or_create(reporter=reporter, defaults={"comment": comment})
    return report


def _quote(report: Report, messages: list[ChatMessage]) -> None:
    lines = [
        QuotedLine(
            report=report,
            original_id=message.pk,
            author_id=message.author_id,
            text=str(message),
            sent_at=message.sent_at,
            is_reported=message.pk == report.message_id,
        )
        for message in messages
    ]
    QuotedLine.objects.bulk_create(lines, ignore_conflicts=True)
