"""Arrow's arrays as pandas' Series, and back. In pandas a timestamp has no zone, and is in the session's."""

import datetime
import functools
import re
from collections.abc import Callable
from typing import Any

from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import types as t
from pyspark.sql.pandas._libraries import np, pa, pd, zoneinfo
from pyspark.sql.pandas.types import to_arrow_type
from pyspark.sql.row import create_row

Convert = Callable[[Any], Any]

_OFFSET = re.compile(r"(?:GMT|UTC|UT|Z)?(?:([+-])(\d\d?):?(\d\d)?)?")


@functools.cache
def zone_of(name: str) -> datetime.tzinfo:
    if not (offset := _OFFSET.fullmatch(name)):
        return zoneinfo.ZoneInfo(name)
    size = datetime.timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
    return datetime.timezone(-size if offset[1] == "-" else size)


def _skipping_none(convert: Convert | None) -> Convert:
    return lambda value: value if value is None or convert is None else convert(value)


def reader(kind: t.DataType, zone: str, as_rows: bool) -> Convert | None:
    """For a value of a Series, if it needs converting. A struct becomes a Row or a dict."""
    match kind:
        case t.TimestampType():

            def localized(value: Any) -> Any:
                # Python's own are in this machine's zone, and numpy's in UTC.
                stamp = pd.Timestamp(value.astimezone() if type(value) is datetime.datetime else value)
                return (stamp if stamp.tzinfo else stamp.tz_localize("UTC")).tz_convert(zone_of(zone)).tz_localize(None)

            return localized
        case t.ArrayType() if element := reader(kind.elementType, zone, as_rows):
            each = _skipping_none(element)
            return lambda values: (np.array if isinstance(values, np.ndarray) else list)([*map(each, values)])
        case t.MapType():
            key, item = (_skipping_none(reader(part, zone, as_rows)) for part in (kind.keyType, kind.valueType))
            return lambda entries: {key(k): item(v) for k, v in dict(entries).items()}
        case t.StructType():
            names, fields = kind.names, [_skipping_none(reader(field.dataType, zone, as_rows)) for field in kind]

            def struct(given: Any) -> Any:
                parts = given.values() if isinstance(given, dict) else given
                values = [field(part) for field, part in zip(fields, parts, strict=True)]
                return create_row(names, values) if as_rows else dict(zip(names, values, strict=True))

            return struct
        case t.UserDefinedType():
            stored = _skipping_none(reader(kind.sqlType(), zone, True))
            return lambda value: value if hasattr(value, "__UDT__") else kind.deserialize(stored(value))
        case _:
            return None


def converted(series: Any, convert: Convert | None) -> Any:
    return pd.Series(list(map(_skipping_none(convert), series)), dtype=object) if convert else series


def to_series(array: Any, kind: t.DataType, zone: str, as_rows: bool = False) -> Any:
    series = array.to_pandas(date_as_object=True, coerce_temporal_nanoseconds=True)
    if isinstance(kind, t.TimestampType):
        return series.dt.tz_convert(zone_of(zone)).dt.tz_localize(None)
    return converted(series, reader(kind, zone, as_rows))


def to_frame(columns: list[Any], names: list[str]) -> Any:
    """Names may repeat."""
    frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
    frame.columns = names
    return frame


def is_missing(value: Any) -> bool:
    return value is None or value is pd.NA or value is pd.NaT or (isinstance(value, float) and value != value)


def _writer(kind: t.DataType, zone: str) -> Convert | None:
    def present(convert: Convert | None) -> Convert:
        return lambda value: None if is_missing(value) else convert(value) if convert else value

    match kind:
        case t.TimestampType():
            return present(
                lambda value: (
                    stamp if (stamp := pd.Timestamp(value)).tzinfo else stamp.tz_localize(zone_of(zone), False)
                )
            )
        case t.ArrayType() if element := _writer(kind.elementType, zone):
            return present(lambda values: list(map(element, values)))
        case t.MapType():
            key, item = (present(_writer(part, zone)) for part in (kind.keyType, kind.valueType))
            return present(lambda entries: [(key(k), item(v)) for k, v in dict(entries).items()])
        case t.StructType():
            names, fields = kind.names, [present(_writer(field.dataType, zone)) for field in kind]
            return present(
                lambda given: tuple(
                    field(part)
                    for field, part in zip(
                        fields, map(given.get, names) if isinstance(given, dict) else given, strict=True
                    )
                )
            )
        case t.UserDefinedType():
            stored = present(_writer(kind.sqlType(), zone))
            return present(lambda value: stored(kind.serialize(value)))
        case _:
            return None


def from_series(series: Any, kind: t.DataType, zone: str, casts_safely: bool) -> Any:
    """NaN becomes NULL."""
    arrow_type = to_arrow_type(kind)
    if isinstance(series.dtype, pd.CategoricalDtype):
        series = series.astype(object)
    if isinstance(kind, t.TimestampType) and series.dtype.kind == "M":
        series = series if series.dt.tz else series.dt.tz_localize(zone_of(zone), ambiguous=False)
    elif convert := _writer(kind, zone):
        series = pd.Series(list(map(convert, series)), dtype=object, name=series.name)
    try:
        try:
            array = pa.array(series, arrow_type, from_pandas=True, safe=casts_safely)
        except pa.ArrowInvalid:
            array = pa.array(series, from_pandas=True)
        array = array.cast(arrow_type, casts_safely)
    except pa.ArrowException as error:
        raise (PySparkTypeError if isinstance(error, TypeError) else PySparkValueError)(
            f"Exception thrown when converting pandas.Series ({series.dtype}) with name '{series.name}' to Arrow Array "
            f"({arrow_type}): {error}"
        ) from None
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
