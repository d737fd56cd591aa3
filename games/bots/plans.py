"""How much, and how cleverly, each searching level thinks."""

from dataclasses import dataclass

# Ways of playing that an imagined opponent may have. Each has a fitted policy.
STYLES = ("random", "novice", "baseline", "strong")


@dataclass(frozen=True, slots=True)
class Plan:
    rollouts: int  # At most, for one decision.
    placements: int  # At most so many cards are laid by the engine, where the kernel cannot.
    styles: tuple[float, ...]  # How likely each of `STYLES` is thought to be, before any evidence.
    plans_ahead: bool = True  # Whether its own later cards follow the policy, or fall at random.
    reads_opponents: bool = False
    plays_for_the_win: bool = False
    searches_draft: bool = False


PLANS = {
    "medium": Plan(rollouts=640, placements=500, styles=(1, 0, 0, 0), plans_ahead=False),
    "hard": Plan(rollouts=1_280, placements=800, styles=(0, 0, 1, 0)),
    "expert": Plan(
        rollouts=100_000,
        placements=4_000,
        styles=(0.05, 0.15, 0.55, 0.25),
        reads_opponents=True,
        plays_for_the_win=True,
        searches_draft=True,
    ),
}
