"""What a notice says, in the active language. It is the same on the site, in a push and in mail."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.models import Notice

Kind = Notice.Kind

WORDS = {
    Kind.MOVE: (_("Your move"), _("Table %(code)s is waiting for you.")),
    Kind.CLOCK: (
        _("Your time is nearly up"),
        _("Move soon at table %(code)s, or a bot will do it for you."),
    ),
    Kind.INVITATION: (_("%(sender)s invites you to play"), _("There is a seat at table %(code)s.")),
    Kind.FULL: (_("Your table is full"), _("You can start the match at table %(code)s.")),
    Kind.READY: (_("Your table is ready"), _("Come and take your seat.")),
    Kind.ROUND: (_("Round %(round)s has started"), _("You play at table %(number)s.")),
}


class Words(NamedTuple):
    title: str
    body: str


def words_of(notice: Notice) -> Words:
    values = notice.details | {"sender": notice.sender.name if notice.sender else ""}
    title, body = WORDS[Kind(notice.kind)]
    return Words(str(title) % values, str(body) % values)
