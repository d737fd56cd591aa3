"""The form with which a host opens a table, or changes its options."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.errors import Refusal
from games.board.rules_summary import OPTION_LINES, VARIANTS, clock_in_words
from games.engine import InvalidRules, Rules
from games.engine.rules import MAX_SEATS, MIN_SEATS, RANGES
from games.lobby.presets import PRESETS, preset_of
from games.models import Table
from games.tables.changes import explain
from games.tables.hosting import check_options
from games.tables.values import TableOptions

CLOCKS = (15, 20, 30, 45, 60, 90, 120, 180, 300)
SLOW_HOURS = (12, 24, 48, 72)
NEW_TABLE = TableOptions(size=6, listed=True, takeovers=True)
# The fields whose value stands for these options of the rules.
DECKS = {"full": {}, "trimmed": {"deck": "trimmed"}, "draft": {"dealing": "draft"}}
SWITCHES: dict[str, tuple[str, object]] = {
    "stop_at_once": ("stop", "at-once"),
    "practice_deal": ("practice_deal", True),
    "open_hands": ("hands", "open"),
    "lighter_55": ("heads_55", 5),
    "both_ends": ("ends", "both"),
    "buffalo": ("coop", "buffalo"),
}


def rule_fields(rules: Rules) -> dict[str, Any]:
    """What the form's fields show for these rules."""
    return {
        "target": rules.target,
        "deals": rules.deals or "",
        "deck": "draft" if rules.dealing == "draft" else rules.deck,
        "fan_card": rules.fan_card or "",
        **{name: getattr(rules, key) == value for name, (key, value) in SWITCHES.items()},
    }


def _number(key: str, **texts: Any) -> forms.IntegerField:
    allowed = RANGES[key]
    return forms.IntegerField(min_value=allowed[0], max_value=allowed[-1], required=False, **texts)


def _switch(**texts: Any) -> forms.BooleanField:
    return forms.BooleanField(required=False, **texts)


def _option_switch(name: str) -> forms.BooleanField:
    line = OPTION_LINES[SWITCHES[name]]
    return _switch(label=line.name, help_text=line.meaning)


def _variants(*keys: str) -> list[tuple[object, object]]:
    return [(value, line.name) for (key, value), line in VARIANTS.items() if key in keys]


def _clock_choices() -> list[tuple[object, object]]:
    def worded(clocks: Iterable[int]) -> list[tuple[int, str]]:
        return [(seconds, clock_in_words(seconds)) for seconds in clocks]

    return [
        ("", clock_in_words(None)),
        (_("Live game"), worded(CLOCKS)),
        (_("Slow game"), worded(hours * 3600 for hours in SLOW_HOURS)),
    ]


class CreateTableForm(forms.Form):
    """`options` is the table that an unbound or a valid form describes."""

    options = NEW_TABLE

    preset = forms.ChoiceField(
        label=_("Game"),
        choices=[(key, preset.name) for key, preset in PRESETS.items()],
        widget=forms.RadioSelect,
    )
    # A script copies the chosen preset into the fields of the rules, and notes that here.
    # Where it has not, those fields are stale and the preset decides alone.
    filled_from = forms.Field(required=False, widget=forms.HiddenInput)
    size = forms.TypedChoiceField(
        label=_("Seats"),
        help_text=_("You can start with fewer players, or fill seats with bots."),
        choices=[(seats, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    visibility = forms.ChoiceField(
        label=_("Who can join"),
        help_text=_("A public table is on the home page. An unlisted one needs its link or code."),
        choices=[("public", _("Public")), ("unlisted", _("Unlisted"))],
        required=False,
        widget=forms.RadioSelect,
    )
    clock = forms.TypedChoiceField(
        label=_("Clock"),
        help_text=_("When time runs out, a bot makes that move."),
        choices=_clock_choices,
        coerce=int,
        empty_value=None,
        required=False,
    )

    target = _number("target", label=_("Target"), help_text=_("From 10 to 200 heads."))
    deals = _number("deals", label=_("Deals"), help_text=_("Leave empty to play to the target."))
    stop_at_once = _switch(
        label=_("Stop at once"), help_text=_("End in mid-deal when somebody reaches the target.")
    )
    practice_deal = _option_switch("practice_deal")
    deck = forms.ChoiceField(
        label=_("Deck"),
        choices=[("full", _("All 104 cards")), *_variants("deck", "dealing")],
        required=False,
    )
    fan_card = forms.ChoiceField(
        label=_("Fan card"),
        choices=[("", _("No fan card")), *_variants("fan_card")],
        required=False,
    )
    both_ends = _option_switch("both_ends")
    open_hands = _option_switch("open_hands")
    lighter_55 = _option_switch("lighter_55")
    buffalo = _option_switch("buffalo")

    hints = _switch(label=_("Hints"), help_text=_("Players may ask what a strong bot would do."))
    tracker = _switch(label=_("Card tracker"), help_text=_("Shows which cards have been seen."))
    spectators = _switch(label=_("Spectators"), help_text=_("Others may watch, also on a TV."))
    takeovers = _switch(
        label=_("Spectators may take a bot’s seat"),
        help_text=_("At the next deal, unless the table is rated."),
    )
    rated = _switch(label=_("Rated"), help_text=_("For accounts only, with a clock and no hints."))
    chat = forms.ChoiceField(label=_("Chat"), choices=Table.Chat.choices, required=False)

    @classmethod
    def showing(cls, options: TableOptions) -> "CreateTableForm":
        preset = preset_of(options.rules) or "classic"
        own = {"preset": preset, "filled_from": preset}
        own["visibility"] = "public" if options.listed else "unlisted"
        form = cls(initial=asdict(options) | rule_fields(options.rules) | own)
        form.options = options
        return form

    def needs_more_options(self) -> bool:
        """Whether the folded fields hold a mistake, or rules that no preset shows."""
        return bool(self.errors) or preset_of(self.options.rules) is None

    def problems(self) -> list[str]:
        """Every error as a sentence that stands by itself."""
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        try:
            self.options = TableOptions(
                rules=self._rules(),
                size=data["size"],
                listed=data["visibility"] == "public",
                clock=data["clock"],
                hints=data["hints"],
                tracker=data["tracker"],
                rated=data["rated"],
                spectators=data["spectators"],
                takeovers=data["takeovers"],
                chat=data["chat"] or Table.Chat.FREE,
            )
            check_options(self.options)
        except InvalidRules as error:
            raise forms.ValidationError(explain(error)) from error
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal

    def _rules(self) -> Rules:
        data = self.cleaned_data
        if data["filled_from"] != data["preset"]:
            return PRESETS[data["preset"]].rules
        return Rules.of(
            {
                "target": data["target"],
                "deals": data["deals"],
                "fan_card": data["fan_card"] or None,
                **DECKS[data["deck"] or "full"],
                **dict(option for name, option in SWITCHES.items() if data[name]),
            }
        )
