"""Sum a contest up. The unit of chance is a deal with all its rotations."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

from games.bots.arena.contest import GameResults

# Student's t at 95% for 1 to 4 degrees of freedom. Beyond, a short series is within 1% of it.
SMALL_SAMPLE_T = (12.706, 4.303, 3.182, 2.776)
Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    margin: float | None  # Half of the 95% interval. One deal gives none.

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        freedom = len(samples) - 1
        if not freedom:
            return cls(samples[0], None)
        t = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
        if freedom <= len(SMALL_SAMPLE_T):
            t = SMALL_SAMPLE_T[freedom - 1]
        return cls(fmean(samples), t * stdev(samples) / sqrt(len(samples)))

    def text(self, digits: int, scale: float = 1) -> str:
        mean = f"{self.mean * scale:.{digits}f}"
        return mean if self.margin is None else f"{mean} ± {self.margin * scale:.{digits}f}"


@dataclass(frozen=True, slots=True)
class Standing:
    heads: Estimate
    win_share: Estimate
    ratio: Estimate | None  # Own heads over the mean of the others', if they took any.


def standings(deals: Sequence[GameResults]) -> list[Standing]:
    seats = range(len(deals[0][0].heads))
    heads = [[fmean(game.heads[seat] for game in deal) for deal in deals] for seat in seats]
    wins = [[fmean(game.wins[seat] for game in deal) for deal in deals] for seat in seats]
    return [
        Standing(
            Estimate.of(heads[seat]),
            Estimate.of(wins[seat]),
            ratio(heads[seat], heads[:seat] + heads[seat + 1 :]),
        )
        for seat in seats
    ]


def ratio(own: Sequence[float], others: Sequence[Sequence[float]]) -> Estimate | None:
    """The ratio of two means, with its margin by the delta method."""
    theirs = [fmean(deal) for deal in zip(*others, strict=True)]
    if not any(theirs):
        return None
    scale = fmean(theirs)
    value = fmean(own) / scale
    return Estimate.of([value + (a - value * b) / scale for a, b in zip(own, theirs, strict=True)])
