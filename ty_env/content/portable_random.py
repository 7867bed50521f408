"""Random choices that are the same on every machine and in every version of Python."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class PortableRandom:
    """Uses only `random()`, the one method whose results Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def percent(self, chance: int) -> bool:
        return self.below(100) < chance

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([choice for choice, weight in weights.items() for _ in range(weight)])
