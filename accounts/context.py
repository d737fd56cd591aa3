"""What every page knows about the site and its visitor."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts import standing
from accounts.models import Note, Sanction, User, site_policy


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
        "notes": SimpleLazyObject(lambda: list(Note.objects.filter(user=user.pk or 0))),
    }


def _sanctions(user: User | AnonymousUser) -> list[Explained]:
    if user.pk is None:
        return []
    unread = Sanction.objects.in_force().filter(user=user.pk, read_at=None)
    return [explain(sanction) for sanction in unread.select_related("appeal")]
