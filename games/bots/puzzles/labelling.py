"""Give a measured position its causes, its trap and a first rating."""

from math import exp, log10

from games.bots.puzzles.position import MARGIN, Position, Puzzle, choice_of
from games.bots.review import cause_of
from games.bots.review.results import Tenths
from games.bots.rules_of_thumb import cost, novice_move

# An imagined solver of this rating sees so much of the true costs, and goes by looks otherwise.
SOLVER_RATING = 1300
INSIGHT = 0.25
LURE_OF_THE_OBVIOUS = 0.7  # Heads.
EASIEST, HARDEST = 700, 2200


def label(position: Position, costs: dict[int, Tenths], trap: int | None = None) -> Puzzle:
    view = position.view()
    moves = {choice_of(move): move for move in view.choices()}
    best = moves[min(costs, key=costs.__getitem__)]
    wrong = [choice for choice in moves if costs[choice] >= MARGIN]
    looks = {choice: cost(view, move) for choice, move in moves.items()}
    obvious = choice_of(novice_move(view))
    looks[obvious] = min(looks.values()) - LURE_OF_THE_OBVIOUS
    return Puzzle(
        position,
        costs,
        causes={choice: cause_of(view, moves[choice], best) for choice in wrong},
        trap=trap or min(wrong, key=looks.__getitem__),
        rating=_rating(costs, looks),
    )


def _rating(costs: dict[int, Tenths], looks: dict[int, float]) -> int:
    """The rating at which the imagined solver's odds of a right answer are the expected ones."""
    appeal = {c: exp(-INSIGHT * costs[c] / 10 - (1 - INSIGHT) * looks[c]) for c in costs}
    right = sum(appeal[choice] for choice in costs if costs[choice] < MARGIN)
    wrong = sum(appeal[choice] for choice in costs if costs[choice] >= MARGIN)
    return max(EASIEST, min(round(SOLVER_RATING + 400 * log10(wrong / right)), HARDEST))
