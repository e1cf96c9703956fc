"""How far the average of a few real games could stray by luck, were they simulated ones.

The distribution of the sum is worked out exactly, by convolution, for values that are rounded to
a fine scale. So nothing rests on a normal curve, which a dozen games would not follow.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

STEPS = 120  # a win that is shared by up to six falls on one
BAND = 0.95


@dataclass(frozen=True)
class Luck:
    games: int
    observed: float
    expected: float
    low: float  # 95% of such logs would have their average from here
    high: float
    chance_below: float  # of an average this low, or lower
    chance_above: float

    def direction(self, chance: float) -> int:
        """1 or -1 if the average is too high or too low for luck, both ways together; else 0."""
        return int(self.chance_above <= chance / 2) - int(self.chance_below <= chance / 2)


def luck_of(strata: Iterable[tuple[np.ndarray, np.ndarray]]) -> Luck | None:
    """Each stratum is real games, and simulated ones of the same kind. NaNs are left out.

    The real games join those that are drawn from, as in a permutation test. That allows for the
    simulation's own error, and for a real result that it never happened to give.
    """
    pairs = [(real[~np.isnan(real)], pool[~np.isnan(pool)]) for real, pool in strata]
    if not (pairs := [(real, pool) for real, pool in pairs if len(real) and len(pool)]):
        return None
    least, most = min(pool.min() for _, pool in pairs), max(pool.max() for _, pool in pairs)
    reach = max(most - least, 1)  # one slip of the pen must not coarsen the scale
    least = max(min(least, *(real.min() for real, _ in pairs)), least - reach)
    most = min(max(most, *(real.max() for real, _ in pairs)), most + reach)
    step, games = (most - least) / STEPS, sum(len(real) for real, _ in pairs)

    def rounded(values: np.ndarray) -> np.ndarray:
        return np.rint((values.clip(least, most) - least) / (step or 1)).astype(int)

    size = 1 << (STEPS * games).bit_length()
    spectrum = np.ones(size // 2 + 1, complex)
    for real, pool in pairs:
        counts = np.bincount(rounded(np.concatenate([real, pool])))
        spectrum *= np.fft.rfft(counts / counts.sum(), size) ** len(real)
    chances = np.fft.irfft(spectrum, size).clip(0)
    total = sum(int(rounded(real).sum()) for real, _ in pairs)
    ends = np.searchsorted(chances.cumsum(), [(1 - BAND) / 2, (1 + BAND) / 2])
    low, high = (float(least + step * end / games) for end in ends)
    return Luck(
        games,
        float(sum(real.sum() for real, _ in pairs) / games),
        float(sum(len(real) * pool.mean() for real, pool in pairs) / games),
        low,
        high,
        float(chances[: total + 1].sum()),
        float(chances[total:].sum()),
    )
