"""Random numbers that are the same on every machine, Python and numpy: SHAKE-128 in counter mode."""

import hashlib
import os
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")
BLOCK = struct.Struct("<128I")


def fresh_seed() -> str:
    """Makes a random seed of eight characters, without those that are misread when it is copied by eye."""
    return "".join("abcdefghjkmnpqrstuvwxyz23456789"[byte % 31] for byte in os.urandom(8))


class Stream:
    """The random numbers of one seed."""

    def __init__(self, seed: str) -> None:
        self._seed = seed.encode("utf-8", "backslashreplace")
        self._blocks = count()
        self._word = self._words().__next__

    def _words(self) -> Iterator[int]:
        while True:
            yield from BLOCK.unpack(self.raw(BLOCK.size))

    def raw(self, size: int) -> bytes:
        """Returns random bytes in bulk, for `numpy.frombuffer` with a little-endian type."""
        return hashlib.shake_128(b"%d:%b" % (next(self._blocks), self._seed)).digest(size)

    def below(self, limit: int) -> int:
        return self._word() * limit >> 32

    def between(self, low: int, high: int) -> int:
        """Returns a whole number from `low` to `high`, with both ends included."""
        return low + self.below(high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], size: int) -> list[T]:
        pool = list(items)
        word = self._word
        for at in range(min(size, len(pool))):
            other = at + (word() * (len(pool) - at) >> 32)
            pool[at], pool[other] = pool[other], pool[at]
        return pool[:size]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
