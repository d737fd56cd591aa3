"""The bots' trials as a review runs them: seeded by the position, with a fixed amount of work."""

from dataclasses import dataclass

from games.bots.advice import seed_for
from games.bots.plans import Plan
from games.bots.trials import Trials, trials_for
from games.bots.trials.draft import DraftTrials
from games.bots.trials.general import GeneralTrials
from games.engine import SeatView

USUAL_SEATS = 4


@dataclass(frozen=True, slots=True)
class Effort:
    """Groups of 64 roll-outs for each move at a table of four, by the kind of trial."""

    kernel: int
    general: int
    draft: int = 0

    def groups(self, trials: Trials) -> int:
        by_kind: dict[type[Trials], int] = {GeneralTrials: self.general, DraftTrials: self.draft}
        groups = by_kind.get(type(trials), self.kernel)
        return max(1, groups * USUAL_SEATS // max(USUAL_SEATS, trials.view.seats))


def trials(view: SeatView, plan: Plan, purpose: str) -> Trials:
    """Trials for different purposes meet different worlds."""
    return trials_for(view, plan, seed_for(view, purpose))
