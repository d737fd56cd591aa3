"""What a seat believes about the other hands and their players, as a source of imagined worlds."""

from random import Random

import numpy as np

from games.bots import encoding, opponents
from games.bots.kernel.board import ROWS
from games.bots.kernel.lanes import WIDTH, Bytes, vectors
from games.bots.kernel.policy import OUTLOOK_FIELDS, OWN_STYLE
from games.bots.kernel.rollouts import TURNS
from games.bots.kernel.worlds import imagine, rate_cards, weigh_styles
from games.bots.model import Model
from games.bots.opponents import RANDOM_STYLE
from games.bots.plans import Plan
from games.engine import SeatView

SAMPLE_HANDS = 128  # So many hands show how well a style explains a seat's cards.


class Beliefs:
    def __init__(self, view: SeatView, model: Model, plan: Plan, random: Random) -> None:
        self.hand, self.seats, self.random = view.hand, view.seats, random
        self.generator = np.random.default_rng(random.getrandbits(62))
        self.own_style = OWN_STYLE if plan.plans_ahead else RANDOM_STYLE
        rivals, size = encoding.seat_order(view)[1:], len(view.hand)

        open_hands = [view.open_hands[seat] for seat in rivals if seat < len(view.open_hands)]
        # A typed record may list only some cards of a hand; then none counts as known.
        known = open_hands if all(len(hand) == size for hand in open_hands) else []
        hidden = len(rivals) - len(known)
        unseen = encoding.unseen_cards(view)
        self.generator.shuffle(unseen)
        if len(unseen) < hidden * size:  # The kernel checks no bounds.
            others = [card for card in sorted(view.seen) if card not in view.hand]
            unseen = np.resize(np.array([*unseen, *others], np.uint8), hidden * size)
        # The rivals whose hands are known, and the others: their cards, and swaps between worlds.
        self.parts = [
            (slice(0, len(known)), np.array(known, np.uint8).ravel(), 0),
            (slice(len(known), len(rivals)), unseen, -(-hidden * size // 3)),
        ]

        self.policies, self.chances = opponents.expected(view, model, plan)
        turns = view.turns if opponents.are_read(view, plan) else ()
        cards = [[turn.picks[seat].card for turn in turns] for seat in rivals]
        self.played = np.array(cards, np.uint8)
        self.appeal = np.empty((len(self.policies), 2 * WIDTH, len(turns)))
        if turns:
            self._weigh_evidence(view, model)
        self.chances = opponents.as_a_table(view, plan, self.chances)

    def _weigh_evidence(self, view: SeatView, model: Model) -> None:
        boards = encoding.boards_before(view.game.placement, view.opening, view.turns[:-1])
        size = len(view.hand)
        rate_cards(
            encoding.each_in_all_lanes(boards, view.game.deck),
            model.scales,
            model.both_ends,
            self.policies,
            max(0, TURNS - size - len(boards)),
            vectors(OUTLOOK_FIELDS, ROWS),
            vectors(),
            self.appeal,
        )
        fits = np.zeros_like(self.chances)
        for rivals, cards, swaps in self.parts:
            evidence = self.played[rivals], self.appeal, self.chances[rivals]
            draws, sums = SAMPLE_HANDS if swaps else 1, np.empty(self.played.shape)
            weigh_styles(cards, size, *evidence, draws, self._seed(), sums, fits[rivals])
        self.chances = fits / fits.sum(1, keepdims=True)

    def draw(self, batches: int) -> tuple[Bytes, Bytes]:
        """`hands[batch, seat, slot]` and `styles[batch, seat]`."""
        hands = vectors(batches, self.seats, len(self.hand))
        hands[:, 0] = np.array(self.hand, np.uint8)[:, None]
        styles = np.full((batches, self.seats), self.own_style, np.uint8)
        # Evenly spaced draws give each style its due even in a few batches.
        for seat, chances in enumerate(self.chances, 1):
            draws = (self.generator.permutation(batches) + self.generator.random()) / batches
            bounds = chances.cumsum()
            styles[:, seat] = bounds.searchsorted(draws * bounds[-1])
        for rivals, cards, swaps in self.parts:
            played, seat = self.played[rivals], 1 + rivals.start
            if len(played):
                sums = np.empty(played.shape)
                imagine(cards, played, self.appeal, styles, swaps, self._seed(), seat, sums, hands)
        return hands, styles

    def _seed(self) -> int:
        return self.random.getrandbits(62)
