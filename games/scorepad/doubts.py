"""What the pad asks before it writes down a deal that looks wrong."""

from copy import copy

from django.utils.translation import gettext as _

from games.models import Pad
from games.scorepad.actions import heads_of
from games.scorepad.limits import limits_of


def doubt_about(pad: Pad, number: int, heads: list[int]) -> str:
    """Nothing, if these can be the heads of that deal."""
    if heads == heads_of(pad, number):
        return ""
    limits = limits_of(pad.rules, len(heads))
    name, count = max(zip(pad.names, heads, strict=True), key=lambda pair: pair[1])
    facts = {"name": name, "count": count, "sum": sum(heads), "players": len(heads)}
    if count > limits.most_for_one:
        words = _("%(count)d heads for %(name)s? Nobody can take more than %(limit)d in one deal.")
        return words % (facts | {"limit": limits.most_for_one})
    if sum(heads) > limits.most_in_all:
        words = _("That makes %(sum)d in all, but %(players)d players take at most %(limit)d.")
        return words % (facts | {"limit": limits.most_in_all})
    if sum(heads) < limits.least_in_all and not _is_cut_short(pad, number, heads):
        words = _("That makes %(sum)d in all, but %(players)d players take at least %(limit)d.")
        return words % (facts | {"limit": limits.least_in_all})
    if heads == heads_of(pad, number - 1):
        words = _("Deal %(number)d has the very same numbers. Has someone entered it already?")
        return words % {"number": number - 1}
    return ""


def _is_cut_short(pad: Pad, number: int, heads: list[int]) -> bool:
    after = copy(pad)
    after.deals = [*pad.deals[: number - 1], heads]
    return pad.rules.stop == "at-once" and max(after.totals) >= pad.rules.target
