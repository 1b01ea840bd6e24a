"""Compares lists of rows, and words their differences as PySpark does."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, zip_longest
from typing import Any

from pyspark.errors import PySparkAssertionError
from pyspark.sql.types import Row, VariantVal

_MARKS = {"equal": " ", "replace": "!", "delete": "-", "insert": "+"}


@dataclass
class Tolerance:
    relative: float
    absolute: float

    def matches(self, actual: Any, expected: Any) -> bool:
        kind = next((each for each in _COMPARED if isinstance(actual, each) and isinstance(expected, each)), None)
        if kind is Row or kind is list:
            # PySpark compares rows only as far as the shorter one goes.
            return (kind is Row or len(actual) == len(expected)) and all(map(self.matches, actual, expected))
        if kind is dict:
            return actual.keys() == expected.keys() and all(self.matches(actual[key], expected[key]) for key in actual)
        if kind is VariantVal:
            return self.matches(actual.toPython(), expected.toPython())
        if kind is None:
            return actual == expected
        return not abs(actual - expected) > kind(self.absolute) + kind(self.relative) * abs(expected)


_COMPARED: tuple[Any, ...] = (Row, list, dict, VariantVal, float, Decimal)


def _listing(pairs: list[tuple[Any, Any]]) -> Iterator[str]:
    """Each side's rows with a mark before each. A side that has no row of its own is left empty."""
    sides = [[str(pair[side]) for pair in pairs] for side in (0, 1)]
    changes = difflib.SequenceMatcher(None, sides[0], sides[1]).get_opcodes()
    for side, (title, own) in enumerate([("*** actual ***", "delete"), ("\n\n*** expected ***", "insert")]):
        yield title
        if any(change in ("replace", own) for change, *_ in changes):
            for change, *bounds in changes:
                yield from (f"{_MARKS[change]} {line}" for line in sides[side][bounds[2 * side] : bounds[2 * side + 1]])


def assert_same_rows(
    actual: list[Any], expected: list[Any], tolerance: Tolerance, most: int | None, only_wrong: bool, has_data: bool
) -> None:
    """It stops at `most` wrong rows, and with `only_wrong` lists no others."""
    pairs = list(zip_longest(actual, expected))
    most = None if most is None else max(most, 1)
    places = list(islice((at for at, pair in enumerate(pairs) if not tolerance.matches(*pair)), most))
    if not places:
        return
    wrong = [pairs[at] for at in places]
    listed = wrong if only_wrong else pairs[: places[-1] + 1] if len(places) == most else pairs
    heading = f"[DIFFERENT_ROWS] Results do not match: ( {100 * len(wrong) / len(pairs):.5f} % )"
    raise PySparkAssertionError("\n".join([heading, *_listing(listed)]), wrong if has_data else None)
