"""A table's rules in words, for everyone to read before they sit down and while they play."""

from dataclasses import dataclass, replace

from django.utils.functional import Promise
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.board.regions import Follows, Region
from games.engine import Rules
from games.models import Table
from games.tables.values import TableOptions


@dataclass(frozen=True)
class RuleLine:
    name: str | Promise
    meaning: str | Promise
    anchor: str  # where the rules page explains it


# The catalogue that forms, filters and summaries draw on, keyed by an option and its value.
VARIANTS: dict[tuple[str, object], RuleLine] = {
    ("deck", "trimmed"): RuleLine(
        _("Trimmed deck"), _("The deck is cut so that every card is in play."), "trimmed"
    ),
    ("dealing", "draft"): RuleLine(
        _("Open draft"), _("You take turns to choose your cards, and hands stay open."), "draft"
    ),
    ("ends", "both"): RuleLine(
        _("Both row ends"), _("A card may also go in front of a row."), "both-ends"
    ),
    ("fan_card", "even-odd"): RuleLine(
        _("Even/Odd"), _("The marked row takes only even or only odd cards."), "even-odd"
    ),
    ("fan_card", "mountain"): RuleLine(
        _("Mountain Climbing"), _("The marked row is built downward."), "mountain"
    ),
    ("fan_card", "jumping-cow"): RuleLine(
        _("Jumping Cow"), _("The cow fills a place, and jumps from row to row."), "jumping-cow"
    ),
    ("fan_card", "flip"): RuleLine(
        _("Flip"), _("Once a deal, swap a card’s digits to change when it is placed."), "flip"
    ),
    ("coop", "buffalo"): RuleLine(
        _("Beat the Buffalo"), _("One deal, for a team of 1 to 6."), "buffalo"
    ),
}
OPTION_LINES: dict[tuple[str, object], RuleLine] = VARIANTS | {
    ("hands", "open"): RuleLine(
        _("Open hands"), _("All hands lie face up. Picks stay secret."), "open-hands"
    ),
    ("heads_55", 5): RuleLine(_("Lighter 55"), _("The 55 has five heads, not seven."), "heads-55"),
    ("practice_deal", True): RuleLine(
        _("Practice deal"),
        _("An extra first deal with open hands, which does not count."),
        "options",
    ),
}


def rule_lines(rules: Rules) -> list[RuleLine]:
    """How long the match is, then each way in which it differs from the classic game."""
    options = rules.options()
    if rules.dealing == "draft":
        del options["deck"], options["hands"]  # the draft's own line says both
    options.pop("coop", None)  # told by the length
    chosen = [line for (key, value), line in OPTION_LINES.items() if options.get(key) == value]
    return [_length(rules), *chosen]


def rules_in_short(rules: Rules) -> str:
    """One line for a list: "Match to 66 · Trimmed deck"."""
    return " · ".join(str(line.name) for line in rule_lines(rules))


def _length(rules: Rules) -> RuleLine:
    numbers = {"target": rules.target, "deals": rules.deals}
    if rules.coop:
        meaning = gettext("One deal as a team. Take fewer heads than the buffalo.")
        meaning += " " + gettext("A team of one or two counts its heads double.")
        return replace(VARIANTS["coop", rules.coop], meaning=meaning)
    if rules.deals is None:
        name = gettext("Match to %(target)d")
        meaning = gettext("Ends after the deal in which somebody reaches %(target)d heads.")
    else:
        name = gettext("Single deal") if rules.deals == 1 else gettext("%(deals)d deals")
        meaning = gettext("A deal is ten turns. Fewest heads wins.")
    if rules.stop == "at-once":
        meaning = gettext("Ends at once when somebody reaches %(target)d heads.")
    return RuleLine(name % numbers, meaning % numbers, "end")


def clock_in_words(seconds: int | None) -> str:
    if seconds is None:
        return gettext("No clock")
    hours = seconds // 3600
    if hours % 24:
        return ngettext("%d hour a move", "%d hours a move", hours) % hours
    if days := hours // 24:
        return ngettext("%d day a move", "%d days a move", days) % days
    minutes, rest = divmod(seconds, 60)
    if rest:
        return ngettext("%d second a move", "%d seconds a move", seconds) % seconds
    return ngettext("%d minute a move", "%d minutes a move", minutes) % minutes


def table_terms(options: TableOptions) -> list[tuple[str, str]]:
    """The options that are the table's and not the game's, each as an icon and a few words."""
    chat: dict[str, str] = {
        Table.Chat.FREE: gettext("Chat"),
        Table.Chat.PHRASES: gettext("Preset phrases only"),
        Table.Chat.OFF: gettext("No chat"),
    }
    return [
        *[("trophy", gettext("Rated"))] * options.rated,
        ("globe", gettext("Public")) if options.listed else ("link", gettext("Unlisted")),
        ("clock", clock_in_words(options.clock)),
        ("hint", gettext("Hints") if options.hints else gettext("No hints")),
        *[("cards", gettext("Card tracker"))] * options.tracker,
        ("eye", gettext("Spectators") if options.spectators else gettext("No spectators")),
        *[("bot", gettext("Spectators may take a bot’s seat"))] * options.allows_takeovers,
        ("chat", chat[options.chat]),
    ]


@dataclass(frozen=True)
class Summary:
    """What templates/board/table_rules.html shows. Worded only when it is drawn."""

    options: TableOptions

    def in_short(self) -> str:
        return rules_in_short(self.options.rules)

    def rule_lines(self) -> list[RuleLine]:
        return rule_lines(self.options.rules)

    def table_terms(self) -> list[tuple[str, str]]:
        return table_terms(self.options)


RULES = Region(
    "rules_summary",
    "board/table_rules.html",
    lambda visible: {"summary": Summary(visible.table.options)},
    follows=Follows.TABLE,
)
