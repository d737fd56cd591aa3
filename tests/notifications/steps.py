"""The workers' steps, one at a time."""

from unittest.mock import patch

from django.utils import timezone

from games.models import Notice
from games.notifications import sending
from games.notifications.notices import Kind, notify
from games.runtime import database


def tell(user, key="ready", kind=Kind.READY):
    notify(user.pk, kind, key, path="/rules/", code="BCDFGH")


def send_what_is_due():
    Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
    sending.queue_deliveries()
    # On PostgreSQL it would close the connection, and the test's transaction with it.
    with patch.object(database, "with_connection", lambda work: work()):
        for queue in (sending.pushes, sending.mails):
            for row in queue.claim(100):
                queue.deliver(row)
