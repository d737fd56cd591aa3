"""What every page knows about the site and its visitor."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import standing
from accounts.models import Note, Sanction, User, site_policy
from accounts.names import has_made_up_name
from accounts.prepared import Query, prepared


@dataclass(frozen=True)
class Explained:
    """A sanction with the sentences that tell its bearer about it."""

    sanction: Sanction
    headline: str
    grounds: str
    term: str


def explain(sanction: Sanction) -> Explained:
    return Explained(
        sanction, standing.headline(sanction), standing.grounds(sanction), standing.term(sanction)
    )


def site(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that a fragment without banners costs no query."""
    user = getattr(request, "user", AnonymousUser())
    return {
        "site_policy": SimpleLazyObject(site_policy),
        "sanctions": SimpleLazyObject(lambda: _sanctions(user)),
        "has_made_up_name": lambda: isinstance(user, User) and has_made_up_name(user),
        "notes": SimpleLazyObject(lambda: _notes(user)),
    }


def _sanctions(user: User | AnonymousUser) -> list[Explained]:
    if user.pk is None or not _unread_sanctions(user.pk):
        return []
    unread = Sanction.objects.in_force().filter(user=user.pk, read_at=None)
    return [explain(sanction) for sanction in unread.select_related("appeal")]


def _notes(user: User | AnonymousUser) -> list[Note]:
    return list(Note.objects.filter(user=user.pk)) if user.pk and _notes_for(user.pk) else []


# Nearly every page finds none, and these find that out cheaply.
@prepared
def _unread_sanctions(user_id: int) -> Query:
    return Sanction.objects.filter(user=user_id, read_at=None).values_list("pk")


@prepared
def _notes_for(user_id: int) -> Query:
    return Note.objects.filter(user=user_id).values_list("pk")
