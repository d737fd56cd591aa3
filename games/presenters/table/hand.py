"""A player's cards, where each would land, and the hands that lie open."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from games.engine import Board, Cards, Game, SeatView
from games.presenters.regions import Context
from games.presenters.table.wording import Names
from games.templatetags.cards import card_html


@dataclass(frozen=True, slots=True)
class Landing:
    """Where a card would go as the rows stand. `where` is for the page's script."""

    where: str
    words: str


def landing(game: Game, board: Board, card: int) -> Landing:
    spot = game.placement.fit(board, card)
    if spot is None:
        return Landing("nowhere", gettext("Fits nowhere: you would choose a row to take."))
    values = {"row": spot.row + 1, "neighbour": spot.neighbour}
    if game.placement.is_full(board, spot.row):
        heads = game.deck.heads(board.rows[spot.row])
        words = ngettext(
            "Would take row %(row)d: %(heads)d head.",
            "Would take row %(row)d: %(heads)d heads.",
            heads,
        )
        return Landing(f"takes {spot.row + 1}", words % {**values, "heads": heads})
    if spot.end == "left":
        words = gettext("Would go before %(neighbour)d in row %(row)d.")
    else:
        words = gettext("Would follow %(neighbour)d in row %(row)d.")
    return Landing(f"{spot.end} {spot.row + 1}", words % values)


@dataclass(frozen=True, slots=True)
class Hand:
    cards: Cards
    game: Game
    board: Board | None  # None while the rows are about to change, or not yet laid

    def each(self) -> list[tuple[int, SafeString, Landing | None]]:
        game, board = self.game, self.board
        return [
            (
                card,
                card_html(card, game.deck.heads((card,))),
                landing(game, board, card) if board else None,
            )
            for card in self.cards
        ]

    def in_words(self) -> str:
        if not self.cards:
            return gettext("You have no cards.")
        return gettext("Your hand: %(cards)s.") % {"cards": ", ".join(map(str, self.cards))}


def hand_context(view: SeatView, *, choosable: bool = False) -> Context:
    """For table/hand.html. Only a `choosable` hand is made of buttons."""
    previews = choosable and view.phase == "card"
    hand = Hand(view.hand, view.game, view.board if previews else None)
    return {"hand": hand, "choosable": choosable}


@dataclass(frozen=True, slots=True)
class OpenHands:
    hands: tuple[Cards, ...]
    names: tuple[str, ...]
    game: Game

    def each(self) -> list[tuple[str, list[tuple[int, int]]]]:
        """Each player's name, and their cards with the heads of each."""
        heads = self.game.deck.heads
        return [
            (name, [(card, heads((card,))) for card in hand])
            for name, hand in zip(self.names, self.hands, strict=False)
        ]


def open_hands_context(view: SeatView, names: Names) -> Context:
    """For table/open_hands.html."""
    if not any(view.open_hands):
        return {}
    return {"open_hands": OpenHands(view.open_hands, tuple(names), view.game)}
