"""The trimmed deck (Tactics): just enough cards, so that every one is in play."""

from dataclasses import replace

from games.engine.cards import HAND_SIZE, ROW_COUNT, Deck


def trimmed_deck(deck: Deck, seats: int) -> Deck:
    return replace(deck, highest=seats * HAND_SIZE + ROW_COUNT)
