"""What players and moderators do, through the pages on which they do it."""

from django.urls import reverse

from accounts.models import AuditEntry
from games.models import ChatMessage, Report
from games.tables import chat
from tests.support import tables
from tests.support.people import client_of


def say(code, user, words):
    chat.say(code, user, text=words)
    return ChatMessage.objects.latest("pk")


def report(user, message, **fields):
    response = client_of(user).post(reverse("report_message", args=[message.pk]), fields)
    assert response.status_code == 302
    return Report.objects.filter(message=message).latest("pk")


def page_of(thing):
    opts = thing._meta
    return reverse(f"admin:{opts.app_label}_{opts.model_name}_change", args=[thing.pk])


def decide(client, thing, action, reason="Rude", length="day", **more):
    return client.post(
        page_of(thing), {"action": action, "reason": reason, "length": length} | more
    )


def lift_last(client):
    return decide(client, AuditEntry.objects.latest("pk"), "lift", "A mistake")


def short_match(*sitters):
    """A started match of two turns, which is quick to play out."""
    hands = [[11 + 20 * seat, 12 + 20 * seat] for seat in range(len(sitters))]
    return tables.match(*sitters, hands=hands)
