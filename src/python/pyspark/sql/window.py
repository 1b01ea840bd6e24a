from __future__ import annotations

import math
from typing import Any

from pyspark.sql._engine import spread
from pyspark.sql.column import of_column


class WindowSpec:
    """Which rows a window function sees. Start from `Window`."""

    unboundedPreceding = -(2**63)
    currentRow = 0
    unboundedFollowing = 2**63 - 1

    def __init__(self, syntax: dict[str, Any]) -> None:
        self._syntax = syntax

    def partitionBy(self, *cols: Any) -> WindowSpec:
        return WindowSpec(self._syntax | {"partitionBy": list(map(of_column, spread(cols)))})

    def orderBy(self, *cols: Any) -> WindowSpec:
        return WindowSpec(self._syntax | {"orderBy": list(map(of_column, spread(cols)))})

    def rowsBetween(self, start: int, end: int) -> WindowSpec:
        return self._framed("rows", start, end)

    def rangeBetween(self, start: int, end: int) -> WindowSpec:
        return self._framed("range", start, end)

    def __call__(self) -> WindowSpec:
        return self

    def _framed(self, unit: str, *bounds: int) -> WindowSpec:
        lower, upper = (math.copysign(math.inf, at) if abs(at) >= self.unboundedFollowing else at for at in bounds)
        return WindowSpec(self._syntax | {"frame": {"unit": unit, "lower": lower, "upper": upper}})


Window = WindowSpec({"partitionBy": [], "orderBy": []})
