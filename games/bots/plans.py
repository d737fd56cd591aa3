"""How much, and how cleverly, each searching level thinks."""

from dataclasses import dataclass, replace
from typing import Self

# Ways of playing that an imagined opponent may have. Each has a fitted policy.
STYLES = ("random", "novice", "baseline", "strong")


@dataclass(frozen=True, slots=True)
class Plan:
    rollouts: int  # At most, for one decision.
    placements: int  # At most so many cards are laid by the engine, where the kernel cannot.
    styles: tuple[float, ...]  # How likely each of `STYLES` is thought to be, before any evidence.
    plans_ahead: bool = True  # Whether its own later cards follow the policy, or fall at random.
    reads_opponents: bool = False
    learns: bool = False  # Whether it also expects habits, and remembers the earlier deals.
    plays_for_the_win: bool = False
    flips: bool = False
    misjudges: float = 0  # The standard deviation, in heads, of an error added to each choice.

    def scaled(self, effort: float) -> Self:
        rollouts, placements = int(self.rollouts * effort), int(self.placements * effort)
        return replace(self, rollouts=rollouts, placements=placements)


# Hints, reviews and puzzles read opponents by this deal alone, and count heads.
ANALYSIS = Plan(
    rollouts=100_000,
    placements=2_400,
    styles=(0.05, 0.15, 0.55, 0.25),
    reads_opponents=True,
    flips=True,
)
PLANS = {
    "medium": Plan(
        rollouts=640, placements=200, styles=(1, 0, 0, 0), plans_ahead=False, misjudges=1
    ),
    "hard": Plan(rollouts=1_280, placements=320, styles=(0, 0, 1, 0), misjudges=0.3),
    "expert": replace(ANALYSIS, styles=(0.03, 0.1, 0.67, 0.2), learns=True, plays_for_the_win=True),
}
