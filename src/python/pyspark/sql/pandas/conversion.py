"""Whole DataFrames to pandas and Arrow, and from them and from numpy."""

import warnings
from typing import Any

from pyspark._runtime import packages
from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import _values
from pyspark.sql import types as t
from pyspark.sql.pandas import _packing, _series
from pyspark.sql.pandas._libraries import np, pa, pd
from pyspark.sql.pandas.types import from_arrow_schema, from_arrow_type, to_arrow_schema, to_arrow_type

_ARROW = "spark.sql.execution.arrow.pyspark.enabled"
_ZONE = "spark.sql.session.timeZone"
_TIMES = {"timestamp": "datetime64", "timestamp_ntz": "datetime64", "dayTime": "timedelta64"}
_NUMPY_TYPES = {"int8": "tinyint", "int16": "smallint", "int32": "int", "int64": "bigint", "float32": "float"}


def _flag(session: Any, key: str) -> bool:
    return session.conf.get(key).lower() == "true"


def _fall_back(session: Any, error: Exception) -> None:
    if not _flag(session, "spark.sql.execution.arrow.pyspark.fallback.enabled"):
        raise error
    warnings.warn(f"{_ARROW} is true, but Arrow is not used: {error}", stacklevel=1)


def _uses_arrow(session: Any) -> bool:
    if not _flag(session, _ARROW):
        return False
    try:
        return bool(packages.load("pyarrow"))
    except ImportError as error:
        _fall_back(session, error)
        return False


def _numbers_to_series(packed: _packing.Packed, kind: t.DataType, zone: str) -> Any:
    """A type that has no NULL gives way to one that has."""
    numbers, nulls = _packing.numbers_of(packed, kind)
    if unit := _TIMES.get(kind._kind):
        numbers = pd.Series(numbers.view(f"{unit}[us]")).astype(f"{unit}[ns]")
    elif nulls is not None and numbers.dtype.kind == "b":
        return pd.Series(np.where(nulls, None, numbers))
    elif nulls is not None and numbers.dtype.kind == "i":
        numbers = numbers.astype("float64")
    series = pd.Series(numbers, copy=False)
    series = series if nulls is None else series.mask(nulls)
    if isinstance(kind, t.TimestampType):
        return series.dt.tz_localize("UTC").dt.tz_convert(_series.zone_of(zone)).dt.tz_localize(None)
    return series


def to_pandas(frame: Any) -> Any:
    packages.load("pandas")
    session = frame.sparkSession
    zone, uses_arrow = session.conf.get(_ZONE), _uses_arrow(session)
    structs = session.conf.get("spark.sql.execution.pandas.structHandlingMode").lower()
    as_rows = structs == "row" or (structs == "legacy" and not uses_arrow)

    def to_series(packed: _packing.Packed, kind: t.DataType) -> Any:
        if kind._kind in _packing.NUMBERS and not isinstance(kind, t.DateType):
            return _numbers_to_series(packed, kind, zone)
        if uses_arrow and length:
            return _series.to_series(_packing.to_arrow(packed, kind), kind, zone, as_rows)
        values = list(_values.read_column(_packing.values_of(packed, kind), kind))
        series = pd.Series(values, dtype=None if length and isinstance(kind, t.StringType) else object)
        return _series.converted(series, _series.reader(kind, zone, as_rows))

    columns, length = frame._ask("collectPacked", "toPandas")
    if not columns:
        return pd.DataFrame(index=range(length))
    return _series.to_frame(list(map(to_series, columns, (field.dataType for field in frame.schema))), frame.columns)


def to_arrow(frame: Any) -> Any:
    schema = to_arrow_schema(frame.schema)
    columns, _ = frame._ask("collectPacked", "toArrow")
    arrays = map(_packing.to_arrow, columns, (field.dataType for field in frame.schema))
    return pa.Table.from_arrays(list(arrays), schema=schema)


def _named(inferred: t.StructType, schema: Any) -> t.StructType:
    """`schema` is a whole one, some names or None."""
    given = t.as_type(schema)
    if isinstance(given, t.StructType):
        return given
    if isinstance(given, t.DataType):
        raise PySparkTypeError(
            f"[UNSUPPORTED_DATA_TYPE_FOR_ARROW] Single data type {given} is not supported with Arrow."
        )
    names = [*(given or ()), *inferred.names[len(given or ()) :]]
    return t.StructType([t.StructField(name, f.dataType, f.nullable) for name, f in zip(names, inferred, strict=True)])


def _from_arrays(session: Any, struct: t.StructType, arrays: list[Any], length: int) -> Any:
    for array, field in zip(arrays, struct, strict=True):
        if array.null_count and not field.nullable:
            raise PySparkValueError(
                f"[FIELD_NOT_NULLABLE_WITH_NAME] field {field.name}: it is not nullable, but has None."
            )
    columns = [_packing.from_arrow(array, field.dataType) for array, field in zip(arrays, struct, strict=True)]
    return session._open("fromPacked", session._id, struct._to_engine(), columns, length)


def _from_table(session: Any, table: Any, schema: Any) -> Any:
    struct = _named(from_arrow_schema(table.schema), schema)

    def cast(array: Any, field: t.StructField) -> Any:
        if isinstance(field.dataType, t.TimestampType) and pa.types.is_timestamp(array.type) and not array.type.tz:
            return _series.from_series(array.to_pandas(), field.dataType, session.conf.get(_ZONE), False)
        return array.cast(to_arrow_type(field.dataType))

    return _from_arrays(session, struct, [cast(*pair) for pair in zip(table.columns, struct, strict=True)], len(table))


def _from_frame_with_arrow(session: Any, frame: Any, schema: Any) -> Any:
    columns = [series for _, series in frame.items()]
    inferred = t.StructType()
    if not isinstance(t.as_type(schema), t.StructType):
        for series in columns:
            inferred.add(str(series.name), from_arrow_type(pa.array(series, from_pandas=True).type))
    struct = _named(inferred, schema)
    zone, is_safe = session.conf.get(_ZONE), _flag(session, "spark.sql.execution.pandas.convertToArrowArraySafely")
    arrays = [_series.from_series(each, f.dataType, zone, is_safe) for each, f in zip(columns, struct, strict=True)]
    return _from_arrays(session, struct, arrays, len(frame))


def _plain(value: Any) -> Any:
    """Python's own value for one of numpy's or pandas'. NaN stays."""
    if value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, (np.ndarray, np.generic)):
        return _plain(value.tolist())
    if isinstance(value, pd.Timestamp):
        return value.to_pydatetime(warn=False)
    if isinstance(value, pd.Timedelta):
        return value.to_pytimedelta()
    return list(map(_plain, value)) if type(value) is list else value


def _plain_values(series: Any, kind: t.DataType | None, zone: str) -> list[Any]:
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "biuf":
        return series.tolist()
    if isinstance(kind, t.TimestampType) and series.dtype.kind == "M" and not series.dt.tz:
        series = series.dt.tz_localize(_series.zone_of(zone), ambiguous=False)
    return list(map(_plain, series.tolist()))


def _from_frame(session: Any, frame: Any, schema: Any, verifies: bool) -> Any:
    if len(frame) and _uses_arrow(session):
        try:
            return _from_frame_with_arrow(session, frame, schema)
        except (TypeError, ValueError, pa.ArrowException) as error:
            _fall_back(session, error)
    given, zone = t.as_type(schema), session.conf.get(_ZONE)
    kinds = dict(enumerate(field.dataType for field in given)) if isinstance(given, t.StructType) else {}
    columns = [_plain_values(series, kinds.get(at), zone) for at, (_, series) in enumerate(frame.items())]
    names = list(map(str, frame.columns)) if schema is None else schema
    return session.createDataFrame(list(zip(*columns, strict=True)), names, verifySchema=verifies)


def _from_ndarray(session: Any, array: Any, schema: Any, verifies: bool) -> Any:
    if array.ndim not in (1, 2):
        raise PySparkValueError("[INVALID_NDARRAY_DIMENSION] NumPy array input should be of 1 or 2 dimensions.")
    table = array[:, None] if array.ndim == 1 else array
    names = ["value"] if table.shape[1] == 1 else [f"_{at + 1}" for at in range(table.shape[1])]
    if schema is None and (kind := _NUMPY_TYPES.get(array.dtype.name)):
        schema = ", ".join(f"{name} {kind}" for name in names)
    return _from_frame(session, pd.DataFrame(table, columns=names), schema, verifies)


def create_frame(session: Any, data: Any, schema: Any, verifies: bool) -> Any:
    """From a table of pandas, Arrow or numpy."""
    if hasattr(data, "itertuples"):
        return _from_frame(session, data, schema, verifies)
    if hasattr(data, "ndim"):
        return _from_ndarray(session, data, schema, verifies)
    return _from_table(session, data, schema)
