"""Ratios of times with 99% intervals, so that a table of a dozen seldom has a false alarm."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance

# Builds of the same code differ by about this much, from the layout of their memory alone.
SMALLEST_DIFFERENCE = 0.02
# An interval that holds 1 rules out a difference only if it is narrow.
WIDEST_TIE = 1.2


NO_VERDICT = "no verdict: a run was throttled or stopped"


def is_disturbed(warnings: Sequence[str]) -> bool:
    """Whether a run's own warnings say that it did not time the program alone."""
    return any(text.startswith(("throttling", "incomplete")) for text in warnings)


@dataclass(frozen=True)
class Ratio:
    value: float
    low: float = 0
    high: float = math.inf

    def verdict(self) -> str:
        if self.high == math.inf:
            return "too few samples to tell"
        if self.low <= 1 <= self.high and self.high / self.low > WIDEST_TIE:
            return "inconclusive: the interval is too wide"
        if self.low <= 1 <= self.high or abs(self.value - 1) < SMALLEST_DIFFERENCE:
            return "no significant difference"
        return f"{abs(self.value - 1):.1%} {'slower' if self.value > 1 else 'faster'}"


def _student_t(freedom: float) -> float:
    """The 99.5th percentile, to within 1%, for the whole degrees of freedom."""
    f = max(int(freedom), 1)
    exact = {1: 63.66, 2: 9.925, 3: 5.841, 4: 4.604}
    return exact.get(f, 2.576 + 4.92 / f + 11.9 / f**2)


def _around(mean: float, mean_variance: float, freedom: float) -> Ratio:
    margin = min(_student_t(freedom) * math.sqrt(mean_variance), 100)
    return Ratio(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))


def paired(old: Sequence[float], new: Sequence[float]) -> Ratio:
    """For runs that were taken in pairs, whose drift cancels."""
    logs = [math.log(b / a) for a, b in zip(old, new, strict=True)]
    return _around(fmean(logs), variance(logs) / len(logs), len(logs) - 1)


def unpaired(old: Sequence[float], new: Sequence[float]) -> Ratio:
    """Welch's interval, on the logarithms."""
    sides = [[math.log(seconds) for seconds in side] for side in (old, new)]
    mean = fmean(sides[1]) - fmean(sides[0])
    if min(len(old), len(new)) < 2:
        return Ratio(math.exp(mean))
    parts = [variance(side) / len(side) for side in sides]
    spread = sum(part**2 / (len(side) - 1) for part, side in zip(parts, sides, strict=True))
    return _around(mean, sum(parts), sum(parts) ** 2 / spread if spread else 1)
