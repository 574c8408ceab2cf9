"""Summary statistics of repeated, interleaved measurements."""

import statistics
from collections.abc import Sequence

import attrs


@attrs.frozen
class Summary:
    """A central value, and the range of the same quantity over the rounds."""

    center: float
    minimum: float
    maximum: float


def compute_ratios(numerators: Sequence[float], denominators: Sequence[float]) -> list[float]:
    """Divide `numerators` by `denominators` round by round, which cancels a slowdown that lasts for a whole round."""
    return [numerator / denominator for numerator, denominator in zip(numerators, denominators, strict=True)]


def summarize_samples(programs: Sequence[Sequence[float]]) -> Summary:
    """Summarise `programs`, each of which has one sample for each round.

    The centre is the geometric mean of the programs' medians. The range is that of the rounds' geometric means. For
    a single program these are its median, minimum and maximum.
    """
    round_means = [statistics.geometric_mean(samples) for samples in zip(*programs, strict=True)]
    return Summary(statistics.geometric_mean(map(statistics.median, programs)), min(round_means), max(round_means))
