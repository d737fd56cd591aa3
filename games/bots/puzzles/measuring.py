"""What each choice of a position costs, and whether that makes it a puzzle."""

from dataclasses import dataclass

from games.bots.goals import own_heads
from games.bots.plans import ANALYSIS
from games.bots.puzzles.position import MARGIN, Position, choice_of
from games.bots.review import sampling
from games.bots.review.results import Tenths, tenths
from games.bots.search import MOST_GROUPS, Tally

SCREENING = sampling.Effort(kernel=24, general=4)
CONFIRMING = sampling.Effort(kernel=512, general=64)

EQUAL = 0.2  # Heads within which two answers are equally good.
STANDARD_ERRORS = 3


@dataclass(frozen=True, slots=True)
class Measurement:
    """By choice: its heads beyond the best one's, and the standard error of that."""

    gaps: dict[int, float]
    errors: dict[int, float]

    @property
    def costs(self) -> dict[int, Tenths]:
        return {choice: tenths(gap) for choice, gap in self.gaps.items()}

    def clear_answers(self, standard_errors: float = STANDARD_ERRORS) -> set[int]:
        """The best choice and its equals, if every other trails them all by the margin."""
        right = {choice for choice, gap in self.gaps.items() if gap <= EQUAL}
        bar = max(self.gaps[choice] for choice in right) + MARGIN / 10
        wrong = self.gaps.keys() - right
        is_clear = all(self.gaps[c] - standard_errors * self.errors[c] >= bar for c in wrong)
        return right if is_clear and len(wrong) > len(right) else set()


def measure(
    position: Position, effort: sampling.Effort, purpose: str, times: int = 1
) -> Measurement:
    """Each `purpose` meets other worlds, and the same ones each time."""
    view = position.view()
    moves, trials = view.choices(), sampling.trials(view, ANALYSIS, purpose)
    groups = times * effort.groups(trials)
    sizes = (min(MOST_GROUPS, groups - done) for done in range(0, groups, MOST_GROUPS))
    heats = (own_heads(trials.run(moves, size).heads) for size in sizes)
    tally = Tally(next(heats))
    for losses in heats:
        tally.add(losses)
    choices = [choice_of(move) for move in moves]
    gaps, errors = (dict(zip(choices, each.tolist(), strict=True)) for each in tally.gaps())
    return Measurement(gaps, errors)
