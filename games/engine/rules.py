"""The options of a match, and which of them go together."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Self, get_args

from games.engine.errors import InvalidRules, gettext_noop, quote

MIN_SEATS = 2
MAX_SEATS = 10
MAX_DRAFT_SEATS = 6
MAX_TEAM = 6

FanCard = Literal["even-odd", "mountain", "jumping-cow", "flip"]

RANGES = {"target": range(10, 201), "deals": range(1, 21)}
CHOICES: dict[str, tuple[object, ...]] = {
    "stop": ("after-deal", "at-once"),
    "heads_55": (7, 5),
    "hands": ("hidden", "open"),
    "practice_deal": (False, True),
    "deck": ("full", "trimmed"),
    "dealing": ("shuffled", "draft"),
    "ends": ("right", "both"),
    "fan_card": (None, *get_args(FanCard)),
    "coop": (None, "buffalo"),
}
IMPLIED_BY_DRAFT = {"deck": "trimmed", "hands": "open"}
IMPLIED_BY_BUFFALO = {"deals": 1}
OPEN_TO_BUFFALO = {"coop", "deals", "heads_55", "hands"}


@dataclass(frozen=True, slots=True)
class Rules:
    """A legal mix of options. `Rules.of` also fills in what a variant implies."""

    target: int = 66
    deals: int | None = None
    stop: Literal["after-deal", "at-once"] = "after-deal"
    heads_55: int = 7
    hands: Literal["hidden", "open"] = "hidden"
    practice_deal: bool = False
    deck: Literal["full", "trimmed"] = "full"
    dealing: Literal["shuffled", "draft"] = "shuffled"
    ends: Literal["right", "both"] = "right"
    fan_card: FanCard | None = None
    coop: Literal["buffalo"] | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            _check_value(field.name, getattr(self, field.name))
        _check_mix(self)

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Read options as a record or a form states them.

        >>> Rules.of({"dealing": "draft"}).deck
        'trimmed'
        """
        for key in options:
            if key not in RANGES and key not in CHOICES:
                raise InvalidRules(gettext_noop("There is no rule called %(key)s."), key=quote(key))
        stated = {key: value for key, value in options.items() if value is not None}
        implied: dict[str, Any] = {}
        if stated.get("dealing") == "draft":
            implied |= IMPLIED_BY_DRAFT
        if stated.get("coop") == "buffalo":
            implied |= IMPLIED_BY_BUFFALO
        return cls(**implied | stated)

    def options(self) -> dict[str, Any]:
        """The options that differ from the classic game; `Rules.of` reads them back."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if getattr(self, field.name) != field.default
        }

    @property
    def extra_seats(self) -> int:
        """Seats that nobody sits in: the buffalo's, which comes last."""
        return 1 if self.coop else 0

    def counted_deal(self, number: int) -> int:
        """What players call the match's `number`th deal: a practice deal is deal 0."""
        return number - self.practice_deal

    def is_practice(self, number: int) -> bool:
        return self.practice_deal and self.counted_deal(number) < 1

    @property
    def last_deal(self) -> int | None:
        return self.deals and self.deals + self.practice_deal

    def check_seats(self, seats: int) -> None:
        """Refuse a number of seats, the buffalo's included, that these rules cannot serve."""
        if self.coop and not 1 <= seats - self.extra_seats <= MAX_TEAM:
            raise InvalidRules(gettext_noop("Beat the Buffalo is for a team of 1 to 6."))
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise InvalidRules(gettext_noop("A match needs 2 to 10 seats, not %(n)d."), n=seats)
        if self.dealing == "draft" and seats > MAX_DRAFT_SEATS:
            raise InvalidRules(gettext_noop("A draft is for 2 to 6 seats, not %(n)d."), n=seats)


def _check_value(key: str, value: object) -> None:
    if key in RANGES:
        allowed = RANGES[key]
        if (type(value) is not int or value not in allowed) and (key, value) != ("deals", None):
            raise InvalidRules(
                gettext_noop("%(key)s must be a number from %(low)d to %(high)d, not %(value)s."),
                key=key,
                low=allowed[0],
                high=allowed[-1],
                value=quote(value),
            )
    # Comparing types too keeps 1 from passing as true, and 7.0 as 7.
    elif not any(type(value) is type(choice) and value == choice for choice in CHOICES[key]):
        raise InvalidRules(
            gettext_noop("%(key)s must be one of %(choices)s, not %(value)s."),
            key=key,
            choices=", ".join(quote(choice) for choice in CHOICES[key] if choice is not None),
            value=quote(value),
        )


def _check_mix(rules: Rules) -> None:
    if rules.coop and (rules.deals != 1 or rules.options().keys() - OPEN_TO_BUFFALO):
        raise InvalidRules(
            gettext_noop(
                "Beat the Buffalo is one deal by the classic rules. "
                "Only open hands and the value of 55 can be changed."
            )
        )
    if rules.dealing == "draft" and rules.deck != "trimmed":
        raise InvalidRules(gettext_noop("A draft always uses the trimmed deck."))
    if rules.dealing == "draft" and rules.hands != "open":
        raise InvalidRules(gettext_noop("Drafted hands are always open: everyone saw them taken."))
    if rules.fan_card and rules.ends == "both":
        raise InvalidRules(gettext_noop("A fan card cannot be combined with both row ends."))
