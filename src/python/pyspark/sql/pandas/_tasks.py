"""Runs the user's pandas and Arrow functions on an executor. src/python/sql/pandas-functions.ts is the other side."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from pyspark.errors import PySparkRuntimeError, PySparkTypeError
from pyspark.sql import types as t
from pyspark.sql.pandas import _packing, _series
from pyspark.sql.pandas._libraries import pa, pd
from pyspark.sql.pandas.types import to_arrow_type


class Job(NamedTuple):
    """`apply` is one of the functions below."""

    apply: Callable[..., Iterator[list[list[Any]]]]
    function: Callable[..., Any]
    returns: Any
    # For each input of a function of tables, its columns' names.
    names: tuple[list[str], ...] = ()
    uses_pandas: bool = True


class Portion(NamedTuple):
    """Some rows of one input: a batch, a group or a window's frame."""

    arrays: list[Any]
    kinds: list[t.DataType]


def _require(result: Any, kind: type, label: str) -> Any:
    if isinstance(result, kind):
        return result
    raise PySparkTypeError(
        f"[UDF_RETURN_TYPE] Return type of the user-defined function should be {label}, but is {type(result).__name__}."
    )


class Caller:
    """Converts a function's arguments and results."""

    def __init__(self, job: Job, settings: dict[str, Any]) -> None:
        self.job = job
        self._zone: str = settings["timeZone"]
        self._casts_safely: bool = settings["castsSafely"]
        self._matches_by_name: bool = settings["matchesByName"]

    def series(self, portion: Portion) -> list[Any]:
        return [_series.to_series(array, kind, self._zone) for array, kind in zip(*portion, strict=True)]

    def arguments(self, portion: Portion) -> list[Any]:
        """A struct is a DataFrame."""
        return [
            _series.to_frame(self.series(Portion(array.flatten(), [field.dataType for field in kind])), kind.names)
            if isinstance(kind, t.StructType)
            else _series.to_series(array, kind, self._zone).rename(f"_{at}")
            for at, (array, kind) in enumerate(zip(*portion, strict=True))
        ]

    def table(self, portion: Portion, side: int = 0) -> Any:
        """Without the keys, which come first."""
        names = self.job.names[side]
        own = Portion(*(part[len(part) - len(names) :] for part in portion))
        return _series.to_frame(self.series(own), names) if self.job.uses_pandas else pa.table(own.arrays, names)

    def key(self, portion: Portion, side: int) -> tuple[Any, ...]:
        count = len(portion.arrays) - len(self.job.names[side])
        firsts = Portion([array[:1] for array in portion.arrays[:count]], portion.kinds[:count])
        return tuple(column[0] for column in (self.series(firsts) if self.job.uses_pandas else firsts.arrays))

    def array(self, series: Any, kind: t.DataType) -> Any:
        return _series.from_series(series, kind, self._zone, self._casts_safely)

    def column(self, result: Any) -> Any:
        returns = self.job.returns
        if not isinstance(returns, t.StructType):
            return self.array(_require(result, pd.Series, "pandas.Series"), returns)
        return pa.StructArray.from_arrays(self.columns(result), fields=list(to_arrow_type(returns)))

    def columns(self, result: Any) -> list[Any]:
        """A table's, matched by name unless it has none."""
        if self.job.uses_pandas:
            given = [series for _, series in _require(result, pd.DataFrame, "pandas.DataFrame").items()]
            labels = list(result.columns)
        else:
            given, labels = _require(result, pa.Table | pa.RecordBatch, "pyarrow.Table").columns, result.schema.names
        schema: t.StructType = self.job.returns
        if not labels and not len(result):
            return [pa.array([], to_arrow_type(field.dataType)) for field in schema]
        if self._matches_by_name and any(isinstance(label, str) for label in labels):
            # As on Spark, only a group's function may not give more than it was asked for.
            _check_names(labels if self.job.apply is on_groups else labels[: len(schema)], schema.names)
            given = [given[labels.index(name)] for name in schema.names]
        elif len(labels) != len(schema):
            raise PySparkRuntimeError(
                "[RESULT_LENGTH_MISMATCH_FOR_PANDAS_UDF] Number of columns of the returned pandas.DataFrame doesn't "
                f"match specified schema. Expected: {len(schema)} Actual: {len(labels)}"
            )
        convert = self.array if self.job.uses_pandas else _checked
        return [convert(column, field.dataType) for column, field in zip(given, schema, strict=True)]


def _checked(array: Any, kind: t.DataType) -> Any:
    if array.type != to_arrow_type(kind):
        raise PySparkRuntimeError(
            f"[RESULT_TYPE_MISMATCH_FOR_ARROW_UDF] A column should be {to_arrow_type(kind)}, but is {array.type}."
        )
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def _check_names(labels: list[Any], names: list[str]) -> None:
    gaps = {"Missing": set(names) - set(labels), "Unexpected": set(labels) - set(names)}
    if told := "".join(f" {title}: {', '.join(sorted(map(str, gap)))}." for title, gap in gaps.items() if gap):
        raise PySparkRuntimeError(
            "[RESULT_COLUMNS_MISMATCH_FOR_PANDAS_UDF] Column names of the returned pandas.DataFrame do not match "
            f"specified schema.{told}"
        )


def _check_length(expected: int, actual: int) -> None:
    if actual != expected:
        raise PySparkRuntimeError(
            "[SCHEMA_MISMATCH_FOR_PANDAS_UDF] Result vector from pandas_udf was not the required length: "
            f"expected {expected}, got {actual}."
        )


# Each of these is given steps, each a list of calls with a portion for every input. For each batch of its results, it
# yields a list of parts, each with an array for every column.
Steps = Iterator[list[tuple[Portion, ...]]]


def on_batches(caller: Caller, steps: Steps) -> Iterator[list[list[Any]]]:
    for [(portion,)] in steps:
        result = caller.column(caller.job.function(*caller.arguments(portion)))
        _check_length(len(portion.arrays[0]), len(result))
        yield [[result]]


def on_batch_iterator(caller: Caller, steps: Steps) -> Iterator[list[list[Any]]]:
    read = written = 0

    def batches() -> Iterator[Any]:
        nonlocal read
        for [(portion,)] in steps:
            read += len(portion.arrays[0])
            arguments = caller.arguments(portion)
            yield arguments[0] if len(arguments) == 1 else tuple(arguments)

    for result in map(caller.column, caller.job.function(unread := batches())):
        written += len(result)
        _check_length(min(read, written), written)
        yield [[result]]
    next(unread, None)
    _check_length(read, written)


def on_lists(caller: Caller, steps: Steps) -> Iterator[list[list[Any]]]:
    for calls in steps:
        results, last = [], None
        for (portion,) in calls:
            results.append(results[-1] if portion is last else caller.job.function(*caller.arguments(portion)))
            last = portion
        yield [[caller.array(pd.Series(results), caller.job.returns)]]


def on_tables(caller: Caller, steps: Steps) -> Iterator[list[list[Any]]]:
    tables = (caller.table(portion) for [(portion,)] in steps)
    given = tables if caller.job.uses_pandas else (batch for table in tables for batch in table.to_batches())
    for result in _require(caller.job.function(given), Iterable, "an iterator"):
        yield [caller.columns(result)]


def on_groups(caller: Caller, steps: Steps) -> Iterator[list[list[Any]]]:
    function = caller.job.function
    takes_key = len(inspect.getfullargspec(function).args) > len(caller.job.names)

    def call(portions: tuple[Portion, ...]) -> list[Any]:
        arguments = [caller.table(portion, side) for side, portion in enumerate(portions)]
        if takes_key:
            side = next(at for at, table in enumerate(arguments) if len(table))
            arguments.insert(0, caller.key(portions[side], side))
        return caller.columns(function(*arguments))

    for calls in steps:
        yield list(map(call, calls))


def _portions(side: list[Any], kinds: list[t.DataType]) -> Iterator[Portion]:
    """Equal ones in succession are one object."""
    columns, bounds = side
    arrays = list(map(_packing.to_arrow, columns, kinds))
    last, portion = None, Portion([], kinds)
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        if last != (start, end):
            last, portion = (start, end), Portion([array[start:end] for array in arrays], kinds)
        yield portion


def run(job: Job, steps: Iterator[Any], types: list[list[Any]], settings: dict[str, Any]) -> Iterator[Any]:
    kinds = [list(map(t.from_engine, side)) for side in types]
    is_table = bool(job.names)
    results = [field.dataType for field in job.returns] if is_table else [job.returns]
    calls = (list(zip(*map(_portions, step, kinds), strict=True)) for step in steps)
    for parts in job.apply(Caller(job, settings), calls):
        columns = (pa.concat_arrays(column) for column in zip(*parts, strict=True))
        yield list(map(_packing.from_arrow, columns, results)), [len(part[0]) for part in parts]
