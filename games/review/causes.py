"""A cause as a page shows it: its sentence, its marks, and the principle on the rules page."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.board.reasons import in_words
from games.bots.review import Cause, CauseKind

# Each kind's name, and the id of its principle.
PRINCIPLES = {
    CauseKind.FULL_ROW: (_("Full rows"), "mines"),
    CauseKind.WIDE_GAP: (_("Wide gaps"), "gaps"),
    CauseKind.NEEDLESS_ROW: (_("Paying too soon"), "wait"),
    CauseKind.CHEAP_ROW: (_("Cheap rows"), "low"),
    CauseKind.LOW_CARDS: (_("Stranded low cards"), "stranded"),
    CauseKind.RISKY_CARD: (_("Cards kept too long"), "moment"),
    CauseKind.SAFE_CARD: (_("Safe cards"), "reserve"),
    CauseKind.OWN_TRAP: (_("Trapping your own cards"), "order"),
    CauseKind.WRONG_ROW: (_("Choosing a row"), "leave"),
    CauseKind.COW: (_("The cow’s jump"), "jumping-cow"),
    CauseKind.FLIP: (_("Flipping"), "flip"),
    CauseKind.DRAFT: (_("Drafting"), "draft"),
    CauseKind.TEAM: (_("Playing as a team"), "buffalo"),
}
THEMES = {kind: theme for kind, (theme, _anchor) in PRINCIPLES.items()}


def principle_url(kind: CauseKind) -> str:
    return f"{reverse('rules')}#{PRINCIPLES[kind][1]}" if kind in PRINCIPLES else ""


@dataclass(frozen=True)
class Explanation:
    """For templates/review/cause.html, and the marks of static/css/cause.css."""

    cause: Cause

    @property
    def sentence(self) -> str:
        return in_words(self.cause.reason)

    @property
    def theme(self) -> str:
        return str(THEMES.get(self.cause.kind, ""))

    @property
    def url(self) -> str:
        if "dear-row" in self.cause.reason.keys:  # The row was chosen, so no card was at fault.
            return f"{reverse('rules')}#weigh"
        return principle_url(self.cause.kind)

    @property
    def cards(self) -> tuple[int, ...]:
        return self.cause.cards

    @property
    def rows(self) -> str:
        return " ".join(str(row + 1) for row in self.cause.rows)
