"""A pad as its readers see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string

from games.engine.game import game_for
from games.models import Pad
from games.scorepad.forms import spelt


class Line(NamedTuple):
    place: int
    seat: int
    name: str
    total: int


@dataclass
class Sheet:
    pad: Pad

    @cached_property
    def lines(self) -> list[Line]:
        """Best first."""
        names, totals = self.pad.names, self.pad.totals
        places = game_for(self.pad.rules, len(names)).outcome.places(totals)
        return sorted(map(Line, places, range(len(names)), names, totals))

    @property
    def winners(self) -> list[str]:
        has_result = self.pad.is_over and self.pad.deals
        return [line.name for line in self.lines if line.place == 1 and has_result]

    @property
    def scale(self) -> int:
        """The heads that fill a player's bar."""
        rules = self.pad.rules
        return max(1, *self.pad.totals) if rules.deals else rules.target

    @property
    def next_number(self) -> int:
        return len(self.pad.deals) + 1

    @property
    def last_deal(self) -> str:
        return spelt(self.pad.deals[-1])


def draw_sheet(pad: Pad, *, is_keeper: bool) -> str:
    context = {
        "pad": pad,
        "sheet": Sheet(pad),
        "may_write": is_keeper and not pad.is_closed,
        "sequel": Pad.objects.filter(follows=pad).first() if pad.is_over else None,
    }
    return render_to_string("scorepad/sheet.html", context).strip()
