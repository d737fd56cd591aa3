"""Try a seat's choices in imagined worlds, and report the heads that everyone took."""

from random import Random

from games.bots.model import Model, model_for
from games.bots.plans import Plan
from games.bots.trials.base import Outcomes, Trials
from games.bots.trials.draft import DraftTrials
from games.bots.trials.general import GeneralTrials
from games.bots.trials.plain import CardTrials, RowTrials
from games.engine import SeatView

__all__ = ["Outcomes", "Trials", "trials_for"]


def trials_for(view: SeatView, plan: Plan, seed: int, model: Model | None = None) -> Trials:
    kinds: dict[str, type[Trials]] = {
        "card": GeneralTrials if view.board.markers or view.flippable else CardTrials,
        "row": RowTrials,
        "draft": DraftTrials,
    }
    return kinds[view.phase](view, model or model_for(view.rules, view.seats), plan, Random(seed))
