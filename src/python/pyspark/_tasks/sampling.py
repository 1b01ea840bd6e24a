"""Random choices of records. With a seed, each draws the numbers that PySpark draws."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from itertools import repeat
from typing import Any

# From this mean on, a product of uniform draws would take too long.
_LARGE_MEAN = 20


def generator_for(seed: int, partition: int) -> random.Random:
    generator = random.Random(seed ^ partition)
    # Nearby seeds start alike, so the first draws are thrown away.
    for _ in range(10):
        generator.randint(0, 1)
    return generator


def _poisson(generator: random.Random, mean: float) -> int:
    count = 0
    if mean < _LARGE_MEAN:
        floor, product = math.exp(-mean), 1.0
        while (product := product * generator.random()) > floor:
            count += 1
    else:
        elapsed = 0.0
        while (elapsed := elapsed + generator.expovariate(mean)) < 1:
            count += 1
    return count


def within(partition: int, seed: int, low: float, high: float) -> Callable[[Any], bool]:
    """Keeps the records whose draw falls in a range."""
    draw = generator_for(seed, partition).random
    return lambda _: low <= draw() < high


def copies(
    partition: int, seed: int, with_replacement: bool, fractions: float | Mapping[Any, float]
) -> Callable[[Any], Iterator[Any]]:
    """Gives each record as often as it is drawn. `fractions` is one for all, or one for each key."""
    generator = generator_for(seed, partition)

    def drawn(record: Any) -> Iterator[Any]:
        fraction = fractions[record[0]] if isinstance(fractions, Mapping) else fractions
        return repeat(record, _poisson(generator, fraction) if with_replacement else generator.random() < fraction)

    return drawn
