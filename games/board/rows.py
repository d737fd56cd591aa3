"""The four rows."""

from dataclasses import dataclass
from functools import cache
from html import escape

from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from games.board.regions import Context
from games.engine import Board, Cards, Deck, Game, SeatView


@dataclass(frozen=True, slots=True)
class MarkerWords:
    kind: str
    label: str | Promise
    meaning: str | Promise
    way: str = ""  # of a marker that walks: up or down


HEADINGS = {"": 0, "up": -1, "down": 1}
MARKERS = {
    (words.kind, HEADINGS[words.way]): words
    for words in (
        MarkerWords(
            "even", pgettext_lazy("marker", "Even"), gettext_lazy("It takes only even cards.")
        ),
        MarkerWords(
            "odd", pgettext_lazy("marker", "Odd"), gettext_lazy("It takes only odd cards.")
        ),
        MarkerWords(
            "mountain",
            "9 8 7",
            gettext_lazy("It is built downward. After a take, the row above will be."),
            "up",
        ),
        MarkerWords(
            "mountain",
            "9 8 7",
            gettext_lazy("It is built downward. After a take, the row below will be."),
            "down",
        ),
        MarkerWords(
            "cow", pgettext_lazy("marker", "Cow"), gettext_lazy("The cow fills one place.")
        ),
        MarkerWords("stop", pgettext_lazy("marker", "Stop"), gettext_lazy("It is stopped.")),
        MarkerWords(
            "take-7", pgettext_lazy("marker", "Take 7"), gettext_lazy("It holds six cards.")
        ),
    )
}


@cache
def card_face(card: int, deck: Deck) -> SafeString:
    """A card with no label of its own, for where a sentence beside it names it."""
    long = " long" if card >= 100 else ""
    return SafeString(f'<i class="card h{deck.heads((card,))}{long}">{card:d}</i>')


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cards: Cards
    capacity: int
    markers: tuple[MarkerWords, ...]
    deck: Deck

    @property
    def heads(self) -> int:
        return self.deck.heads(self.cards)

    @property
    def room(self) -> int:
        return self.capacity - len(self.cards)

    def places(self) -> SafeString:
        """One element for each place in which a card can lie, filled or free."""
        faces = "".join(card_face(card, self.deck) for card in self.cards)
        return SafeString(faces + "<i></i>" * self.room)

    def html(self) -> str:
        cow, marks = "", ""
        for marker in self.markers:
            kind = f"{marker.kind} way-{marker.way}" if marker.way else marker.kind
            label = f'<b class="marker marker-{kind}">{escape(str(marker.label))}</b>'
            if marker.kind == "cow":
                cow = f'<span class="cow-place">{label}</span>'
            else:
                marks += label
        full = "" if self.room else ' class="full"'
        return (
            f'<li{full}><span class="visually-hidden">{escape(self.in_words())}</span>'
            f'<div aria-hidden="true">{self.places()}{cow}<u>{marks}</u>'
            f'<p><b class="heads">{self.heads}</b>'
            f"<small>{len(self.cards)}/{self.capacity}</small></p></div></li>"
        )

    def in_words(self) -> str:
        values = {"row": self.number, "heads": self.heads, "room": self.room}
        values_with_cards = {**values, "cards": ", ".join(map(str, self.cards))}
        contents = ngettext(
            "Row %(row)d: %(cards)s. %(heads)d head.",
            "Row %(row)d: %(cards)s. %(heads)d heads.",
            self.heads,
        )
        room = ngettext("Room for %(room)d more.", "Room for %(room)d more.", self.room) % values
        meanings = (str(marker.meaning) for marker in self.markers)
        fullness = room if self.room else gettext("It is full.")
        return " ".join((contents % values_with_cards, fullness, *meanings))


@dataclass(frozen=True, slots=True)
class Rows:
    board: Board
    game: Game

    def each(self) -> list[Row]:
        board = self.board
        return [
            Row(
                row + 1,
                cards,
                self.game.placement.capacity(board, row),
                tuple(MARKERS[m.kind, m.heading] for m in board.markers if m.row == row),
                self.game.deck,
            )
            for row, cards in enumerate(board.rows)
        ]

    def html(self) -> SafeString:
        return SafeString(f'<ol class="rows">{"".join([row.html() for row in self.each()])}</ol>')


def rows_context(view: SeatView, board: Board | None = None) -> Context:
    """The view's rows, or another `board` of the same match."""
    return {"rows": Rows(board or view.board, view.game)}


def standing_rows_context(view: SeatView) -> Context:
    """A draft has no rows, so the last deal's stand in while its last turn is acted out."""
    return rows_context(view, view.story.after if view.story and view.phase == "draft" else None)
