from typing import Any

from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _values, types


class Observation:
    """Receives the metrics of `df.observe`, which an action computes on its way."""

    def __init__(self, name: str | None = None) -> None:
        if not isinstance(name, (str, type(None))):
            raise PySparkTypeError(f"[NOT_STR] An observation's name should be a str, not {type(name).__name__}.")
        if name == "":
            raise PySparkValueError("[VALUE_NOT_NON_EMPTY_STR] An observation's name cannot be empty.")
        self._observer = _engine.call("observer", name)

    @property
    def get(self) -> dict[str, Any]:
        """The metrics of the first action on the observed DataFrame."""
        schema, rows = _engine.call("observed", self._observer)
        return _values.read_rows(types.from_engine(schema), *rows)[0].asDict()
