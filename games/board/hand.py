"""A player's cards, where each would land, and the hands that lie open."""

from dataclasses import dataclass
from functools import lru_cache
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from games.board.regions import Context
from games.board.short_names import IN_A_SEAT, short_names
from games.board.wording import Names, jump_in_words
from games.engine import Board, Cards, Game, SeatView, heads
from games.engine.events import jump_heads
from games.templatetags.cards import card_html


def _landing(game: Game, board: Board, card: int, language: str) -> str:
    """Attributes that say where a card would go as the rows stand, to a script and in words."""
    spot = game.placement.fit(board, card)
    if spot is None:
        return _landing_attributes("nowhere", 0, 0, 0, language)
    # Without a marker, a card in a row with room sets nothing off.
    if not (board.markers or game.placement.is_full(board, spot.row)):
        return _landing_attributes(spot.end, spot.row + 1, spot.neighbour, 0, language)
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
    played: Cards = ()  # Each leaves a gap, so that no card moves during a deal.

    def each(self) -> list[tuple[int, SafeString]]:
        return [(card, card_html(card, self.game.deck.heads((card,)))) for card in self.cards]

    def in_words(self) -> str:
        if not self.cards:
            return gettext("You have no cards.")
        return gettext("Your hand: %(cards)s.") % {"cards": ", ".join(map(str, self.cards))}


def hand_context(view: SeatView, played: Cards = ()) -> Context:
    """For board/hand.html, or for `draw_buttons`."""
    board = view.board if view.phase == "card" else None
    return {"hand": Hand(view.hand, view.game, board, played)}


def own_hand_context(view: SeatView) -> Context:
    if view.seat is None:
        return {}
    played = [turn.picks[view.seat].card for turn in view.turns if view.hand]
    return hand_context(view, tuple(played))


def draw_buttons(hand: Hand) -> str:
    game, board, language = hand.game, hand.board, get_language()
    buttons = [
        f'<li id="c{card:d}"><button data-card="{card:d}"'
        f"{_landing(game, board, card, language) if board else ''}>"
        f"{card_html(card, heads(card, game.deck.heads_55), language)}</button></li>"
        if card in hand.cards
        else '<li aria-hidden="true"></li>'
        for card in sorted(hand.cards + hand.played)
    ]
    label, words = escape(gettext("Your hand")), escape(hand.in_words())
    return f'<ul class="hand" aria-label="{label}" data-words="{words}">{"".join(buttons)}</ul>'


@dataclass(frozen=True, slots=True)
class OpenHands:
    hands: tuple[Cards, ...]
    names: tuple[str, ...]
    game: Game

    def each(self) -> list[tuple[str, str, list[tuple[int, int]]]]:
        """Each player's name, its short form, and their cards with the heads of each."""
        heads, shorts = self.game.deck.heads, short_names(self.names, IN_A_SEAT)
        return [
            (name, short, [(card, heads((card,))) for card in hand])
            for name, short, hand in zip(self.names, shorts, self.hands, strict=False)
        ]


def open_hands_context(view: SeatView, names: Names) -> Context:
    """For board/open_hands.html."""
    if not any(view.open_hands):
        return {}
    return {"open_hands": OpenHands(view.open_hands, tuple(names), view.game)}
