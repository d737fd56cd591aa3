from random import Random

import numpy as np
import pytest

from games.bots import model
from games.bots.fitting.__main__ import NOVICE, fit
from games.bots.fitting.lessons import collect, lessons_from, novice_shares
from games.bots.kernel.lanes import WIDTH
from games.bots.kernel.policy import FEATURES
from games.bots.kernel.rollouts import TURNS
from games.engine import Rules


def as_novice(view):
    shares = novice_shares(view)
    return shares, shares.argmax()


def test_a_fitted_policy_predicts_moves_that_it_has_not_seen():
    fitted = fit(Rules(), 3, decisions=1200, generations=0)
    lessons = lessons_from(*collect(Rules(), 3, 300, Random(5), as_novice), fitted)
    turns = (TURNS - lessons.sizes)[:, None, None]
    penalties = fitted.policies[NOVICE][turns, range(FEATURES), lessons.features].sum(2, float)
    penalties[np.arange(TURNS) >= lessons.sizes[:, None]] = np.inf
    assert (penalties.argmin(1) == lessons.values.argmax(1)).mean() > 0.6
    assert lessons.features.max() < WIDTH


@pytest.mark.parametrize("ends", ["right", "both"])
@pytest.mark.parametrize("seats", range(2, 11))
def test_every_table_has_fitted_policies(ends, seats):
    random_style, *fitted = model.model_for(Rules(ends=ends), seats).policies
    assert not random_style.any()
    assert all(policy.any() for policy in fitted)
