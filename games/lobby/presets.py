"""The ready-made games that the create form offers first."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.engine import Rules


@dataclass(frozen=True)
class Preset:
    name: str | Promise
    blurb: str | Promise
    rules: Rules
    emblem: int  # the card that illustrates it


PRESETS = {
    "classic": Preset(_("Classic"), _("The full game, to 66 heads"), Rules(), 66),
    "quick": Preset(_("Quick"), _("One deal, a few minutes"), Rules(deals=1), 1),
    "family": Preset(
        _("Family"), _("To 40, with a practice deal"), Rules(target=40, practice_deal=True), 40
    ),
    "tactics": Preset(_("Tactics"), _("Every card is in play"), Rules(deck="trimmed"), 35),
    "draft": Preset(_("Draft"), _("Choose your own hand"), Rules.of({"dealing": "draft"}), 10),
    "both-ends": Preset(_("Both ends"), _("Rows grow left and right"), Rules(ends="both"), 101),
    "buffalo": Preset(_("Buffalo"), _("Alone or as one team"), Rules.of({"coop": "buffalo"}), 55),
}


def preset_of(rules: Rules) -> str | None:
    return next((key for key, preset in PRESETS.items() if preset.rules == rules), None)
