"""Random numbers that are the same for a seed in every version of numpy.

numpy promises a stable stream for PCG64's raw output only, not for `Generator` methods.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

_BATCH = 4096


class SeededRandom:
    def __init__(self, seed: int | None) -> None:
        self._bits = np.random.PCG64(seed)

    def raw(self, count: int) -> NDArray[np.uint64]:
        return self._bits.random_raw(count)

    def fractions(self, count: int) -> NDArray[np.float64]:
        """Uniform in [0, 1)."""
        return (self.raw(count) >> np.uint64(11)) * 2.0**-53

    def shuffled(self, count: int) -> NDArray[np.intp]:
        """The numbers below `count` in random order."""
        return np.argsort(self.raw(count), kind="stable")

    def batches(self, sides: int) -> Iterator[NDArray[np.int64]]:
        """Numbers below `sides`, in endless batches."""
        while True:
            raw = self.raw(_BATCH)
            # numpy divides by one number several times faster than it takes remainders.
            yield (raw - raw // np.uint64(sides) * np.uint64(sides)).view(np.int64)

    def rolls(self, sides: int) -> Iterator[int]:
        """The same numbers, one at a time."""
        for batch in self.batches(sides):
            yield from batch.tolist()

    def picks(self, options: Sequence[T]) -> Iterator[list[T]]:
        """The options that `rolls` would choose, in endless batches."""
        table = np.fromiter(options, dtype=object)
        for batch in self.batches(len(options)):
            yield table[batch].tolist()
