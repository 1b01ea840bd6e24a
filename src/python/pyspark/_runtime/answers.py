"""A value as an answer to an exercise, in the form that session/answer.ts describes."""

import json
import math
import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from typing import Any

from pyspark.resultiterable import ResultIterable


def encode(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False, separators=(",", ":"))


def _unordered(items: Iterable[object]) -> object:
    return {"unordered": [_plain(item) for item in items]}


def _plain(value: Any) -> object:
    kind = type(value)
    if value is None or isinstance(value, (str, bool, int)):
        return value
    if isinstance(value, (numbers.Real, Decimal)):
        return float(value) if math.isfinite(value) else str(value)
    if hasattr(kind, "collect"):
        return _unordered(value.collect())
    if hasattr(kind, "itertuples"):
        return _unordered(value.itertuples(index=False))
    if hasattr(kind, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return _unordered(value.items())
    if isinstance(value, (Set, ResultIterable)):
        return _unordered(value)
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return _plain(vars(value)) if kind.__repr__ is object.__repr__ else str(value)
