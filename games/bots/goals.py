"""What a search minimises: own heads, the team's margin, or the chance of not winning."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.encoding import seat_order
from games.bots.kernel.lanes import Bytes
from games.engine import SeatView

Losses: TypeAlias = NDArray[np.float32]  # [choice, batch, lane], in heads
Goal: TypeAlias = Callable[[Bytes], Losses]

WIN_IN_HEADS = 100  # Heads still count a little, so that a lost or won match is played out well.
LEADER_PACE = 15  # Heads that the highest total gains in a deal.
DEAL_SPREAD = 6.5  # The Gumbel scale of one seat's heads in a deal.
NEAR_THE_END = 2  # Deals to come.
RIVALS_WEIGHT = 0.5
DOUBT = 0.1  # Heads for each card in hand, by which a roll-out's result is blurred.


def own_heads(heads: Bytes) -> Losses:
    return heads[:, :, 0].astype(np.float32)


def goal_for(view: SeatView, *, plays_for_the_win: bool = False) -> Goal:
    if team := view.team:
        return lambda heads: team.weight * heads[:, :, :-1].sum(2, np.float32) - heads[:, :, -1]
    if plays_for_the_win and not view.practising:
        return lambda heads: margin(heads) - WIN_IN_HEADS * win_chances(view, heads)
    return own_heads


def margin(heads: Bytes) -> Losses:
    rivals: Losses = heads[:, :, 1:].mean(2, np.float32)
    return own_heads(heads) - np.float32(RIVALS_WEIGHT) * rivals


def is_near_the_end(view: SeatView) -> bool:
    """Of a match of several deals, where the totals say whom there is to beat."""
    if view.practising or view.rules.deals == 1:
        return False
    return bool(_deals_to_come(view, np.array(max(view.totals), np.float32)) <= NEAR_THE_END)


def _deals_to_come(view: SeatView, highest: Losses) -> Losses:
    """How many deals would follow this one, if it ended on these highest totals."""
    rules = view.rules
    by_target = np.maximum(np.ceil((rules.target - highest) / LEADER_PACE), np.float32(0))
    if rules.deals is None:
        return by_target
    by_count = np.full_like(by_target, rules.deals - view.counted_deal)
    return np.minimum(by_count, by_target) if rules.stop == "at-once" else by_count


def win_chances(view: SeatView, heads: Bytes) -> Losses:
    """The viewer's share of the win if the match is over, and otherwise an estimate of it."""
    totals = heads + np.array([view.totals[seat] for seat in seat_order(view)], np.float32)[:, None]
    spread = np.float32(DEAL_SPREAD) * np.sqrt(_deals_to_come(view, totals.max(2, keepdims=True)))
    doubt = np.float32(DOUBT * len(view.hand) + 0.01)
    behind = (totals - totals.min(2, keepdims=True)) / np.maximum(spread, doubt)
    odds = np.exp(-np.minimum(behind, np.float32(30)))
    chances: Losses = odds[:, :, 0] / odds.sum(2)
    return chances
