"""The ways in which a search expects each opponent to play, and how likely each way is."""

from functools import cache

import numpy as np

from games.bots import encoding, habits, learning
from games.bots.kernel.lanes import Bytes
from games.bots.kernel.worlds import Floats
from games.bots.model import Model
from games.bots.plans import STYLES, Plan
from games.engine import SeatView

RANDOM_STYLE = STYLES.index("random")
HABITUAL = 0.12  # The share of opponents who have a habit instead of a style.
CHANGED = 0.02  # The chance that a seat no longer plays as it did: it may have a new player.
ALIKE = 0.4  # The share of tables whose opponents all play in one way, as a level's bots do.
NEGLIGIBLE = 1e-4


def are_read(view: SeatView, plan: Plan) -> bool:
    """The styles were fitted without fan cards or special cards, and would misread them."""
    return plan.reads_opponents and not (view.rules.fan_card or view.rules.coop)


def _are_learnt(view: SeatView, plan: Plan) -> bool:
    return plan.learns and are_read(view, plan)


def expected(view: SeatView, model: Model, plan: Plan) -> tuple[Bytes, Floats]:
    """The policies, and `chances[rival, policy]` before this deal's first card."""
    rivals = encoding.seat_order(view)[1:]
    if not _are_learnt(view, plan):
        chances = np.tile((*plan.styles, 0.0), (len(rivals), 1))
        if view.rules.coop:
            chances[-1] = np.arange(len(model.policies)) == RANDOM_STYLE
        return model.policies, chances
    policies, prior = habits.repertoire_for(model).policies, _prior(plan.styles)
    if not view.earlier_deals:
        return policies, np.tile(prior, (len(rivals), 1))
    placement, deals = view.game.placement, view.earlier_deals
    learnt = [learning.learn(model, placement, deals, seat, prior) for seat in rivals]
    # A seat's fitted policies are its alone.
    fitted = np.eye(len(rivals))[..., None] * np.array([each.fitted for each in learnt])
    chances = np.hstack([[each.known for each in learnt], fitted.reshape(len(rivals), -1)])
    chances[:, : len(STYLES)] += CHANGED * np.array(plan.styles)
    chances[chances < NEGLIGIBLE] = 0
    policies = habits.joined(policies, *(each.policies for each in learnt))
    return policies, chances / chances.sum(1, keepdims=True)


def as_a_table(view: SeatView, plan: Plan, chances: Floats) -> Floats:
    """What one opponent has shown says something about the others."""
    if not _are_learnt(view, plan):
        return chances
    prior = np.array(_prior(plan.styles))
    alike = np.zeros(chances.shape[1])
    alike[: len(prior)] = prior * (chances[:, : len(prior)] / np.maximum(prior, 1e-9)).prod(0)
    mixed: Floats = (1 - ALIKE) * chances + ALIKE * alike
    return mixed / float(mixed[0].sum())


@cache
def _prior(styles: tuple[float, ...]) -> tuple[float, ...]:
    return (*((1 - HABITUAL) * np.array(styles)), 0, *(HABITUAL * habits.HABIT_SHARES))
