"""The five levels, and the one way to ask any of them for a move."""

import logging
import traceback
from random import Random

from games.bots import rules_of_thumb, warming
from games.bots.plans import PLANS
from games.engine import SeatMove, SeatView

logger = logging.getLogger(__name__)

LEVELS = ("random", "easy", "medium", "hard", "expert")
EASY_MISJUDGES = 3.3  # Heads: enough for a novice to win a fair share.
DRAFT_VARIETY = 0.2  # Heads: enough that two drafts differ.


def searches(level: str) -> bool:
    """Whether the level needs the kernel, and so is worth a thread."""
    return level in PLANS


def choose(
    level: str, view: SeatView, *, seed: int, effort: float = 1.0, think_ms: float | None = None
) -> SeatMove:
    """A legal answer to the decision that awaits `view.seat`, even if the search fails.

    `effort` below 1 scales the level's roll-outs down; `think_ms` replaces their number with
    processor time. Until `warm_up` has finished, the searching levels play by rules of thumb.
    """
    try:
        return decide(level, view, seed=seed, effort=effort, think_ms=think_ms)
    except Exception as error:
        # An exception's own text may quote cards, so only its kind and its frames are logged.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("The %r bot failed with %s:\n%s", level, type(error).__name__, frames)
        return rules_of_thumb.sensible_move(view)


def decide(
    level: str, view: SeatView, *, seed: int, effort: float = 1.0, think_ms: float | None = None
) -> SeatMove:
    """As `choose`, but a failure is raised: a measurement must not hide one."""
    choices = view.choices()
    if len(choices) == 1 or view.phase == "team":
        return choices[0]
    if level == "random":
        return Random(seed).choice(choices)
    if level == "easy":
        return rules_of_thumb.careless_move(view, Random(seed), EASY_MISJUDGES)
    plan = PLANS[level]
    if view.phase == "draft":
        return rules_of_thumb.careless_move(view, Random(seed), DRAFT_VARIETY)
    if not warming.is_warm():
        return rules_of_thumb.sensible_move(view)
    from games.bots.search import best_move

    return best_move(view, plan, seed=seed, effort=effort, think_ms=think_ms)
