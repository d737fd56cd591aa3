"""The parts of a seat's heads, by name."""

from django.utils.translation import gettext as _

from games.board.charts import signed_figure
from games.bots.review import Split
from games.bots.review.results import Tenths, luck_is_fair
from games.history.past import PastMatch


def signed(tenths: Tenths) -> str:
    return signed_figure(tenths / 10, 1)


def figures_of(split: Split, past: PastMatch) -> list[tuple[str, str]]:
    return [(name, signed(tenths)) for name, tenths, *_rest in parts_of(split, past)]


def parts_of(split: Split, past: PastMatch) -> list[tuple[str, Tenths, str, int]]:
    """Each part's name, size, meaning and colour. The rare ones are left out if they are zero."""
    choices = _("cost heads") if split.choices >= 0 else _("saved heads")
    luck = _("was bad") if split.luck > 0 else _("was good") if split.luck else ""
    rare = [
        (_("Moves made by a bot"), split.cover, "", 4),
        (_("Special cards"), split.specials, "", 3),
        (_("Not reviewed"), split.unreviewed, "", 5),
    ]
    usual = [
        (_("The deal"), split.deal, _("what good play could expect"), 6),
        (_("Choices"), split.choices, choices, 1),
        (_("Luck"), split.luck, luck, 2),
    ]
    if not luck_is_fair(past.rules):
        usual = [(_("The deal and luck"), split.deal + split.luck, "", 6), usual[1]]
    return [*usual, *(part for part in rare if part[1])]
