import re
import unicodedata

from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.models import User
from accounts.standing import require_may_chat
from accounts.words import require_clean
from games.models import ChatMessage, Table
from games.models.chat import MESSAGE_LENGTH, PHRASES
from games.tables import guards
from games.tables.changes import locked, publish
from games.tables.snapshots import Snapshot

# Controls, halves of surrogate pairs, and the marks that reverse the text around them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")


def say(code: str, user: User, *, text: str = "", phrase: str = "") -> Snapshot:
    """Send free text, or the key of a preset phrase."""
    require_may_chat(user)
    with locked(code) as snapshot:
        table = snapshot.table
        guards.require_seat(table, user.pk)
        guards.require_open(table)
        if table.options.chat == Table.Chat.OFF:
            raise Refusal(_("Chat is turned off at this table."), status=403)
        if phrase and phrase not in PHRASES:
            raise Refusal(_("That is not one of the preset phrases."))
        if not phrase and table.options.chat == Table.Chat.PHRASES:
            raise Refusal(_("This table allows only the preset phrases."), status=403)
        text = "" if phrase else _tidy(text)
        ChatMessage.objects.create(table_id=table.id, author=user, text=text, phrase=phrase)
        return publish(snapshot)


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(UNPRINTABLE.sub(" ", text).split()))
    if not text:
        raise Refusal(_("Type a message first."))
    if len(text) > MESSAGE_LENGTH:
        message = _("A message can have %(limit)d characters; yours has %(count)d.")
        raise Refusal(message % {"limit": MESSAGE_LENGTH, "count": len(text)})
    require_clean(text)
    return text
