"""A player's cards, where each would land, and the hands that lie open."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, ngettext

from games.board.regions import Context
from games.board.wording import Names, jump_in_words
from games.engine import Board, Cards, Game, SeatView
from games.engine.events import jump_heads
from games.templatetags.cards import card_html


def _landing(game: Game, board: Board, card: int, language: str) -> SafeString:
    """Attributes that say where a card would go as the rows stand, to a script and in words."""
    spot = game.placement.fit(board, card)
    if spot is None:
        return _landing_attributes("nowhere", 0, 0, 0, language)
    _board, events = game.placement.lay(board, 0, card, spot)
    first, jump = events[0], jump_heads(events)
    how, number = ("takes", first.heads) if first.kind == "took" else (spot.end, spot.neighbour)
    return _landing_attributes(how, spot.row + 1, number, jump, language)


@lru_cache(maxsize=4096)
def _landing_attributes(how: str, row: int, number: int, jump: int, language: str) -> SafeString:
    """`number` is the heads that would be taken, or else the card's neighbour."""
    if how == "nowhere":
        words = gettext("Fits nowhere: you would choose a row to take.")
    elif how == "takes":
        words = ngettext(
            "Would take row %(row)d: %(heads)d head.",
            "Would take row %(row)d: %(heads)d heads.",
            number,
        )
    elif how == "left":
        words = gettext("Would go before %(neighbour)d in row %(row)d.")
    else:
        words = gettext("Would follow %(neighbour)d in row %(row)d.")
    words %= {"row": row, "heads": number, "neighbour": number}
    where = f"{how} {row}" if row else how
    if jump:
        words, where = f"{words} {jump_in_words(jump)}", f"{where} cow"
    return format_html(' data-lands="{}" aria-description="{}"', where, words)


@dataclass(frozen=True, slots=True)
class Hand:
    cards: Cards
    game: Game
    board: Board | None  # None while the rows are about to change, or not yet laid

    def each(self) -> list[tuple[int, SafeString]]:
        return [(card, card_html(card, self.game.deck.heads((card,)))) for card in self.cards]

    def buttons(self) -> SafeString:
        """As a loop in the template, this was a quarter of all that a turn draws."""
        game, board, language = self.game, self.board, get_language()
        return mark_safe(
            "".join(
                f'<li id="c{card:d}"><button data-card="{card:d}"'
                f"{_landing(game, board, card, language) if board else ''}>"
                f"{card_html(card, game.deck.heads((card,)), language)}</button></li>"
                for card in self.cards
            )
        )

    def in_words(self) -> str:
        if not self.cards:
            return gettext("You have no cards.")
        return gettext("Your hand: %(cards)s.") % {"cards": ", ".join(map(str, self.cards))}


def hand_context(view: SeatView, *, choosable: bool = False) -> Context:
    """For board/hand.html. Only a `choosable` hand is made of buttons."""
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
    """For board/open_hands.html."""
    if not any(view.open_hands):
        return {}
    return {"open_hands": OpenHands(view.open_hands, tuple(names), view.game)}
