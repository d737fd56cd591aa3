"""The open deck during a draft. A card that is taken leaves a gap, so that nothing moves."""

from dataclasses import dataclass
from math import ceil

from django.utils.safestring import SafeString

from games.board.prompts import asked_of
from games.board.regions import Context, VisibleTable
from games.board.rows import card_face
from games.board.short_names import UNDER_A_CARD, short_names
from games.board.wording import view_of
from games.engine import Cards, Deck

COLUMNS = 10


@dataclass(frozen=True, slots=True)
class Place:
    card: int
    face: SafeString
    seat: int | None  # of whoever took it, from 1
    name: str
    short_name: str


@dataclass(frozen=True, slots=True)
class Pool:
    deck: Deck
    hands: tuple[Cards, ...]
    names: tuple[str, ...]

    def lines(self) -> int:
        return ceil(self.deck.highest / COLUMNS)

    def each(self) -> list[Place]:
        takers = {card: seat for seat, hand in enumerate(self.hands) for card in hand}
        return [self._place(card, takers.get(card)) for card in self.deck.cards]

    def _place(self, card: int, taker: int | None) -> Place:
        face = card_face(card, self.deck)
        if taker is None:
            return Place(card, face, None, "", "")
        short = short_names(self.names, UNDER_A_CARD)[taker]
        return Place(card, face, taker + 1, self.names[taker], short)


def pool_context(visible: VisibleTable) -> Context:
    view = view_of(visible)
    if view.phase != "draft":
        return {}
    pool = Pool(view.game.deck, view.open_hands, visible.names)
    return {"pool": pool, "choosable": view.seat is not None and asked_of(visible) != "covered"}
