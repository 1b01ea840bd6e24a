"""What `applyInPandasWithState` keeps for a group. src/sql/streaming/state/group-state.ts is the other side."""

import datetime
import pickle
from collections.abc import Callable, Iterator
from typing import Any

from pyspark._runtime.phrases import phrase
from pyspark.errors import PySparkRuntimeError, PySparkTypeError, PySparkValueError
from pyspark.sql import _values, types
from pyspark.sql.pandas import _tasks
from pyspark.sql.pandas._libraries import pa, pd
from pyspark.sql.pandas.functions import _to_engine
from pyspark.sql.pandas.types import to_arrow_type

_CALL_COLUMNS = ["state", "timeoutMs", "hasTimedOut", "batchTimeMs", "watermarkMs"]


class GroupStateTimeout:
    """The clock by which a group's state times out."""

    NoTimeout = "NoTimeout"
    ProcessingTimeTimeout = "ProcessingTimeTimeout"
    EventTimeTimeout = "EventTimeTimeout"


def _plain(value: Any) -> Any:
    """Python's own value for one of numpy's or pandas'."""
    method = next((name for name in ("to_pydatetime", "to_pytimedelta", "tolist") if hasattr(value, name)), None)
    return getattr(value, method)() if method else value


class GroupState:
    """One group's state during one call. A timeout must be set anew in each call."""

    NO_TIMESTAMP = -1

    def __init__(self, schema: types.StructType, timeout_kind: str, call: list[Any]) -> None:
        pickled, old_timeout, self.hasTimedOut, self._batch_time, self._watermark = call
        self.oldTimeoutTimestamp: int = old_timeout or self.NO_TIMESTAMP
        self._value: tuple[Any, ...] | None = pickled and pickle.loads(pickled)
        self._schema = schema
        self._timeout_kind = timeout_kind
        self._timeout: int | None = None

    @property
    def exists(self) -> bool:
        return self._value is not None

    @property
    def get(self) -> tuple[Any, ...]:
        if self._value is None:
            raise PySparkValueError("[STATE_NOT_EXISTS] State is either not defined or has already been removed.")
        return self._value

    @property
    def getOption(self) -> tuple[Any, ...] | None:
        return self._value

    def update(self, newValue: tuple[Any, ...] | None) -> None:
        if newValue is None:
            raise PySparkTypeError("[CANNOT_BE_NONE] Argument `newValue` cannot be None.")
        self._value = tuple(map(_plain, newValue))
        _values.writer(self._schema)(self._value)

    def remove(self) -> None:
        self._value = None

    def setTimeoutDuration(self, durationMs: int) -> None:
        self._check_timeout(GroupStateTimeout.ProcessingTimeTimeout, durationMs)
        self._timeout = self._batch_time + int(durationMs)

    def setTimeoutTimestamp(self, timestampMs: int | datetime.datetime) -> None:
        given = _plain(timestampMs)
        time = int(given.timestamp() * 1000 if isinstance(given, datetime.datetime) else given)
        self._check_timeout(GroupStateTimeout.EventTimeTimeout, time)
        if time < self._watermark:
            raise PySparkValueError(f"[INVALID_TIMEOUT_TIMESTAMP] {time} is before the watermark, {self._watermark}.")
        self._timeout = time

    def getCurrentWatermarkMs(self) -> int:
        if self._watermark is None:
            raise PySparkRuntimeError(phrase("noWatermark"))
        return self._watermark

    def getCurrentProcessingTimeMs(self) -> int:
        return self._batch_time

    def __str__(self) -> str:
        return f"GroupState({self._value if self.exists else '<undefined>'})"

    def _check_timeout(self, kind: str, milliseconds: int) -> None:
        if self._timeout_kind != kind:
            raise PySparkRuntimeError(f"[CANNOT_WITHOUT] This timeout needs timeoutConf to be {kind}.")
        if milliseconds <= 0:
            raise PySparkValueError(f"[VALUE_NOT_POSITIVE] A timeout must be above 0, not {milliseconds}.")


class _WithState:
    """A `Job`'s `apply`. A call gives a row with the new state and timeout, and then one for each result."""

    def __init__(self, output: types.StructType, schema: types.StructType, timeout_kind: str) -> None:
        self._output, self._schema, self._timeout_kind = output, schema, timeout_kind

    def __call__(self, caller: _tasks.Caller, steps: _tasks.Steps) -> Iterator[list[list[Any]]]:
        caller.job = caller.job._replace(returns=self._output)
        for calls in steps:
            yield [self._call(caller, *portions) for portions in calls]

    def _call(self, caller: _tasks.Caller, rows: _tasks.Portion, call: _tasks.Portion) -> list[Any]:
        values = [array[0].as_py() for array in call.arrays[-len(_CALL_COLUMNS) :]]
        state = GroupState(self._schema, self._timeout_kind, values)
        tables = caller.job.function(caller.key(call, 1), iter([caller.table(rows)]), state)
        if isinstance(tables, pd.DataFrame):
            raise PySparkTypeError("[UDF_RETURN_TYPE] The function must yield its pandas.DataFrames, not return one.")
        results = pa.concat_arrays([pa.nulls(1, to_arrow_type(self._output)), *map(caller.column, tables)])
        blanks = [None] * (len(results) - 1)
        pickled = pickle.dumps(state.get, 5) if state.exists else None
        return [results, pa.array([pickled, *blanks], pa.binary()), pa.array([state._timeout, *blanks], pa.int64())]


def apply_with_state(
    df: Any, keys: list[Any], function: Callable[..., Any], output: Any, schema: Any, mode: str, timeout_kind: str
) -> Any:
    if not df.isStreaming:
        raise PySparkRuntimeError("applyInPandasWithState needs a stream. Use applyInPandas instead.")
    if timeout_kind not in ("NoTimeout", "ProcessingTimeTimeout", "EventTimeTimeout"):
        raise PySparkValueError(f"timeoutConf must be one of GroupStateTimeout's, not {timeout_kind!r}.")
    output, schema = types.as_type(output), types.as_type(schema)
    returns = types.StructType().add("output", output).add("state", "binary").add("timeoutMs", "long")
    job = _tasks.Job(_WithState(output, schema, timeout_kind), function, returns, (df.columns, _CALL_COLUMNS))
    udf = _to_engine(getattr(function, "__name__", "function"), job, "table")
    state = {"outputMode": mode.lower(), "timeout": timeout_kind}
    calls = df._derive("mapBatches", name="FlatMapGroupsInPandasWithState", udf=udf, keys=[keys], state=state)
    return calls.select("output.*")
