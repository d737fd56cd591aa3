"""What the rest of the site needs to hear about people."""

from django.db import transaction
from django.dispatch import Signal

# user_id: after the commit of anything that this user's open sockets must check again.
# blocks_only: nothing changed but a block, perhaps someone else's, which must not disturb play.
access_changed = Signal()

# guest, user: inside the transaction in which a guest logs in, before the guest is deleted.
# A receiver that still needs the guest's name returns True, and the guest is only deactivated.
guest_merged = Signal()


def announce_access_change(user_id: int, *, blocks_only: bool = False) -> None:
    # A listener that fails, as when Redis is down, must not fail a change that is stored.
    transaction.on_commit(
        lambda: access_changed.send_robust(sender=None, user_id=user_id, blocks_only=blocks_only)
    )
