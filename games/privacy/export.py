"""What the site holds about one person, as plain values. Records are named, not included."""

from typing import Any

from django.db.models import Case, F, When
from django.urls import reverse

from accounts.models import User
from games.friends import account_changes as friends
from games.history.past import PastMatch
from games.history.queries import history_of, in_batches
from games.models import Correction, Entrant, Match, Rating, Report, Table, Tournament, Waiter
from games.notifications import account_changes as notices
from games.puzzles.account_changes import puzzle_data

FORMAT = "nimmt-export/1"


def personal_data(user: User) -> dict[str, Any]:
    """No secret leaves: no password or recovery digest, and nothing of a running match."""
    return {
        "format": FORMAT,
        **_as_a_player(user),
        "uploads": [_record_path(match) for match in user.uploads.defer("state")],
        "tables": {
            "seats": list(
                user.seats.values(
                    "name", "matches", "wins", "heads", "cheapest_row", code=F("table__code")
                )
            ),
            "hosted": _codes(host=user),
            "claimed_seat_at": _codes(seats__claimant=user),
            "removed_from": _codes(removed=user),
            "lost_seat_at": _codes(unseated=user),
        },
        "tournaments": {
            "entered": [_entry(entrant) for entrant in user.entries.select_related("tournament")],
            "organised": list(
                Tournament.objects.filter(organisers=user).values("code", "name", "notice")
            ),
            "corrections": list(
                Correction.objects.filter(by=user).values(
                    "made_at", "kind", "before", "after", code=F("table__round__tournament__code")
                )
            ),
        },
        "daily_deals": list(
            user.daily_attempts.order_by("pk").values(
                "counts", "heads", "finished_at", day=F("deal__day")
            )
        ),
        "wait": Waiter.objects.filter(user=user).values("since", "rated", "status").first(),
        "score_pads": list(user.pads.values("code", "created_at", "options", "names", "deals")),
        "programs": [_as_a_player(program) for program in user.programs.order_by("pk")],
        "friends": friends.exported(user),
        "notices": notices.exported(user),
        "puzzles": puzzle_data(user),
        "notes": list(user.notes.values("created_at", "kind", "detail")),
        "messages": [
            {"sent_at": message.sent_at, "text": str(message), "hidden": message.hidden}
            for message in user.messages.order_by("pk")
        ],
        "blocked": list(user.blocks.values_list("blocked__name", flat=True)),
        "reports": list(
            user.complaints.values(
                "created_at",
                "comment",
                kind=F("report__kind"),
                about=Case(
                    When(report__kind=Report.Kind.TOURNAMENT, then="report__tournament__name"),
                    default="report__accused__name",
                ),
                status=F("report__status"),
            )
        ),
    }


def _as_a_player(user: User) -> dict[str, Any]:
    """All that a program's owner gets of it. The codes of its tables would let the owner in."""
    ended = in_batches(list(history_of(user.pk))[::-1])
    return {
        "account": {
            "name": user.name,
            "email": user.email,
            "guest": user.is_guest,
            "joined": user.date_joined,
            "last_login": user.last_login,
            "last_seen": user.last_seen,
        },
        "rating": Rating.objects.filter(user=user).values("value", "deviation", "matches").first(),
        "matches": [_match(past, user) for batch in ended for past in batch],
        "sanctions": list(
            user.sanctions.values(
                "kind",
                "reason",
                "created_at",
                "ends_at",
                "lifted_at",
                appeal_text=F("appeal__text"),
                appeal_answer=F("appeal__answer"),
            )
        ),
    }


def _codes(**link: User) -> list[str]:
    return list(Table.objects.filter(**link).values_list("code", flat=True))


def _entry(entrant: Entrant) -> dict[str, Any]:
    seats = entrant.seats.exclude(heads=None).order_by("table__round__number")
    return {
        "code": entrant.tournament.code,
        "tournament": entrant.tournament.name,
        "your_name": entrant.name,
        "status": entrant.status,
        "joined_at": entrant.joined_at,
        "results": list(seats.values("heads", round=F("table__round__number"))),
    }


def _match(past: PastMatch, user: User) -> dict[str, Any]:
    match = past.match
    player = next(player for player in past.players if player.user_id == user.pk)
    return {
        "id": match.slug,
        "record": _record_path(match),
        "ended_at": match.ended_at,
        "status": match.status,
        "rated": match.rated,
        "seats": past.names,
        "your_seat": player.seat + 1,
        "first_deal": player.first_deal,
        "heads": player.heads,
        "place": player.place,
        "rating_change": player.rating_change,
    }


def _record_path(match: Match) -> str:
    return reverse("match_record", args=[match.slug])
