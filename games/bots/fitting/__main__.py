"""Fit every style's policy for some table sizes, starting from nothing."""

import argparse
from dataclasses import replace
from random import Random

import numpy as np

from games.bots import model, warm_up
from games.bots.fitting import descent, lessons
from games.bots.fitting.lessons import Values
from games.bots.kernel.lanes import vectors
from games.bots.kernel.policy import FEATURES, OWN_STYLE
from games.bots.kernel.rollouts import TURNS
from games.bots.plans import STYLES
from games.engine import Deck, Rules, SeatView

NOVICE, BASELINE, STRONG = map(STYLES.index, ("novice", "baseline", "strong"))
STRONG_HESITATION = 0.1  # Heads.


def fit(rules: Rules, seats: int, decisions: int, generations: int) -> model.Model:
    random = Random(f"fitting {rules.ends} {seats}")
    policies = vectors(OWN_STYLE + 1, TURNS, FEATURES)
    fitted = model.Model(model.scales_for(Deck(), seats), rules.ends == "both", policies)

    def as_baseline(view: SeatView) -> tuple[Values, int]:
        shares = lessons.baseline_shares(view, random)
        return shares, random.choices(range(len(shares)), list(shares))[0]

    def by_search(view: SeatView) -> tuple[Values, int]:
        regrets = lessons.searched_regrets(view, fitted, random)
        return regrets, int(regrets.argmin())

    views, shares = lessons.collect(rules, seats, decisions, random, as_baseline)
    policies[BASELINE:] = descent.imitate(lessons.lessons_from(views, shares, fitted))
    views = views[: decisions // 3]
    shares = [lessons.novice_shares(view) for view in views]
    policies[NOVICE] = descent.imitate(lessons.lessons_from(views, shares, fitted))

    # Each generation searches with the last one's policies. Only the last needs many lessons.
    for generation in range(1, generations + 1):
        count = 2 * decisions if generation == generations else decisions // 2
        views, values = lessons.collect(rules, seats, count, random, by_search)
        regrets = lessons.lessons_from(views, values, fitted)
        policies[OWN_STYLE] = descent.excel(regrets)
        in_hand = np.arange(TURNS) < regrets.sizes[:, None]
        odds = np.exp(-regrets.values / STRONG_HESITATION) * in_hand
        policies[STRONG] = descent.imitate(replace(regrets, values=odds / odds.sum(1)[:, None]))
    return fitted


def main() -> None:
    sizes = model.FITTED_SEATS
    parser = argparse.ArgumentParser("python -m games.bots.fitting", description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=sizes, default=sizes)
    parser.add_argument("--ends", nargs="+", choices=("right", "both"), default=("right", "both"))
    parser.add_argument("--decisions", type=int, default=60_000, help="of the baseline, to imitate")
    parser.add_argument("--generations", type=int, default=3)
    options = parser.parse_args()
    warm_up()
    for ends in options.ends:
        for seats in options.seats:
            fitted = fit(Rules(ends=ends), seats, options.decisions, options.generations)
            file = model.weights_file(seats, fitted.both_ends)
            np.savez_compressed(draft := file.with_suffix(".new.npz"), penalties=fitted.policies)
            draft.replace(file)
            print(f"Wrote {file.name}", flush=True)


if __name__ == "__main__":
    main()
