"""A pad's sheet, pushed to all who follow it."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.standing import may_browse
from games.live.topics import Drawing, Subscription, Topic, register
from games.models import Pad
from games.scorepad.sheet import draw_sheet


class Pads(Topic):
    def __init__(self) -> None:
        super().__init__()
        self._drawn: dict[object, Drawing] = {}

    def stamps(self, subscriptions: Sequence[Subscription]) -> Sequence[object]:
        self._drawn = {}
        codes = {code for each in subscriptions if _may_be_code(code := each.argument)}
        pads = Pad.objects.filter(code__in=codes)
        versions = dict(pads.values_list("code", "version"))
        keepers = set(pads.filter(keepers__isnull=False).values_list("code", "keepers"))
        is_public = may_browse(None)
        return [
            (
                each.argument,
                versions[each.argument],
                (each.argument, each.viewer.user_id) in keepers,
            )
            if each.argument in versions and (is_public or each.viewer.is_member)
            else None
            for each in subscriptions
        ]

    def draw(self, subscription: Subscription, stamp: Any) -> Drawing:
        key = stamp, get_language()
        if key not in self._drawn:
            pad = stamp and Pad.objects.filter(code=stamp[0]).first()
            self._drawn[key] = Drawing(
                draw_sheet(pad, is_keeper=stamp[2])
                if pad
                else render_to_string("scorepad/gone.html").strip()
            )
        return self._drawn[key]


def _may_be_code(argument: str) -> bool:
    """A database refuses some text, and that would fail the query for all."""
    return argument.isascii() and argument.isalnum()


register("pad", Pads())
