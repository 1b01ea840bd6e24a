"""Converts values to the form in which a query holds them (src/sql/values/value.ts), and back."""

import struct
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta, timezone
from decimal import ROUND_HALF_UP, Context, Decimal
from operator import itemgetter
from typing import Any

from pyspark._runtime.phrases import phrase
from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import types as t
from pyspark.sql._engine import as_text
from pyspark.sql._map_order import in_java_order, in_unpickled_order
from pyspark.sql.row import Row, create_row, create_rows

Convert = Callable[[Any], Any]

_EPOCH = datetime(1970, 1, 1)
_EPOCH_DAY = _EPOCH.toordinal()
_MICRO = timedelta(microseconds=1)
_EXACT = Context(prec=200, rounding=ROUND_HALF_UP)
_BITS = {"byte": 8, "short": 16, "integer": 32, "long": 64}
# The Python type that needs no converting, for the kinds that have one.
_PLAIN = {"boolean": bool, "double": float, "string": str} | dict.fromkeys(_BITS, int)


def _java_text(value: object) -> str:
    """A value where a string is wanted, as Java prints what it becomes there."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_java_text(key)}={_java_text(value[key])}" for key in in_unpickled_order(value)) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_java_text, value))}]"
    return "null" if value is None else as_text(value)


# For each kind, the Python types that it accepts and how to convert them.
_WRITERS: dict[str, tuple[Any, Convert]] = {
    "boolean": (bool, bool),
    "float": (float, lambda value: struct.unpack("f", struct.pack("f", value))[0]),
    "double": (float, float),
    "string": (object, _java_text),
    "variant": (t.VariantVal, lambda value: value._held),
    "binary": ((bytes, bytearray), bytes),
    "date": (date, lambda value: value.toordinal() - _EPOCH_DAY),
    "timestamp": (datetime, lambda value: (value.astimezone(timezone.utc).replace(tzinfo=None) - _EPOCH) // _MICRO),
    "timestamp_ntz": (datetime, lambda value: (value.replace(tzinfo=None) - _EPOCH) // _MICRO),
    "dayTime": (timedelta, lambda value: value // _MICRO),
}
_READERS: dict[str, Convert] = {
    "variant": t.VariantVal,
    "float": float,
    "double": float,
    "date": lambda days: date.fromordinal(_EPOCH_DAY + days),
    "timestamp": lambda micros: (
        (_EPOCH + micros * _MICRO).replace(tzinfo=timezone.utc).astimezone().replace(tzinfo=None)
    ),
    "timestamp_ntz": lambda micros: _EPOCH + micros * _MICRO,
    "dayTime": lambda micros: micros * _MICRO,
}


def writer(kind: t.DataType, name: str = "value", nullable: bool = True, is_strict: bool = True) -> Convert:
    """A value of the wrong type is an error if `is_strict`, and otherwise NULL, as from a UDF."""
    accepted, convert = _present_writer(kind, name, is_strict)
    plain, limit = _PLAIN.get(kind._kind), 2 ** (_BITS.get(kind._kind, 1) - 1)

    def write(value: Any) -> Any:
        if type(value) is plain and (plain is not int or -limit <= value < limit):
            return value
        if value is None:
            if is_strict and not nullable:
                raise PySparkValueError(
                    f"[FIELD_NOT_NULLABLE_WITH_NAME] field {name}: This field is not nullable, but got None."
                )
            return None
        if isinstance(value, accepted) and not (accepted is int and type(value) is bool):
            return convert(value)
        if is_strict:
            raise PySparkTypeError(
                f"[FIELD_DATA_TYPE_UNACCEPTABLE_WITH_NAME] field {name}: {kind} can not accept {value!r}."
            )
        return None

    return write


def _present_writer(kind: t.DataType, name: str, is_strict: bool) -> tuple[Any, Convert]:
    def inner(each: t.DataType, nullable: bool = True) -> Convert:
        return writer(each, name, nullable, is_strict)

    def fit(value: int, limit: int) -> int | None:
        if -limit <= value < limit:
            return int(value)
        if is_strict:
            raise PySparkValueError(f"[VALUE_OUT_OF_BOUNDS] field {name}: the value does not fit {kind}.")
        return None

    match kind:
        case t.IntegralType():
            limit = 2 ** (_BITS[kind._kind] - 1)
            return int, lambda value: fit(value if is_strict else (value + limit) % (2 * limit) - limit, limit)
        case t.DecimalType(precision=precision, scale=scale):
            return Decimal, lambda value: fit(int(_EXACT.to_integral_value(value.scaleb(scale, _EXACT))), 10**precision)
        case t.ArrayType():
            element = inner(kind.elementType, kind.containsNull)
            return (list, tuple), lambda values: list(map(element, values))
        case t.MapType():
            key, value = inner(kind.keyType, False), inner(kind.valueType, kind.valueContainsNull)

            def write_map(entries: dict[Any, Any]) -> dict[str, list[Any]]:
                keys = in_unpickled_order(entries)
                return {"keys": list(map(key, keys)), "values": [value(entries[each]) for each in keys]}

            return dict, write_map
        case t.StructType():
            return object, _struct_writer(kind, is_strict)
        case t.UserDefinedType():
            stored = writer(kind.sqlType(), name, True, is_strict)
            return object, lambda value: stored(kind.serialize(value))
        case _:
            return _WRITERS.get(kind._kind, (object, lambda _: None))


def _values_of(row: Any, names: list[str]) -> Sequence[Any]:
    if not isinstance(row, (tuple, list)):
        if not isinstance(row, dict) and not hasattr(row, "__dict__"):
            raise PySparkTypeError(phrase("notARow", repr(row)))
        return list(map((row if isinstance(row, dict) else vars(row)).get, names))
    if len(row) != len(names):
        raise PySparkValueError(phrase("rowLength", len(row), len(names)))
    return row


def _struct_writer(kind: t.StructType, is_strict: bool) -> Convert:
    names = kind.names
    fields = [writer(field.dataType, field.name, field.nullable, is_strict) for field in kind]
    return lambda row: [field(value) for field, value in zip(fields, _values_of(row, names), strict=True)]


def _is_held_as_it_is(values: Sequence[Any], kind: t.DataType, nullable: bool) -> bool:
    present = set(map(type, values))
    if not present <= {_PLAIN.get(kind._kind), type(None) if nullable else None}:
        return False
    if int not in present:
        return True
    numbers, limit = list(filter(None, values)) or [0], 2 ** (_BITS[kind._kind] - 1)
    return -limit <= min(numbers) and max(numbers) < limit


def write_column(
    values: Sequence[Any], kind: t.DataType, name: str = "value", nullable: bool = True, is_strict: bool = True
) -> Sequence[Any]:
    """As `writer` for each value, but plain ones are checked together and not converted."""
    return (
        values
        if _is_held_as_it_is(values, kind, nullable)
        else list(map(writer(kind, name, nullable, is_strict), values))
    )


def write_rows(rows: Sequence[Any], kind: t.StructType, is_strict: bool) -> list[Sequence[Any]]:
    """Gives the rows by column."""
    if not all(issubclass(each, (tuple, list)) for each in set(map(type, rows))) or set(map(len, rows)) - {len(kind)}:
        rows = [_values_of(row, kind.names) for row in rows]
    return [
        write_column(list(map(itemgetter(at), rows)), field.dataType, field.name, field.nullable, is_strict)
        for at, field in enumerate(kind)
    ]


def reader(kind: t.DataType) -> Convert:
    convert = _present_reader(kind)
    return lambda value: value if value is None or convert is None else convert(value)


def read_column(values: Iterable[Any], kind: t.DataType) -> Iterable[Any]:
    convert = _present_reader(kind)
    return values if convert is None else [value if value is None else convert(value) for value in values]


def read_rows(kind: t.StructType, columns: list[list[Any]], length: int) -> list[Row]:
    read = [read_column(column, field.dataType) for column, field in zip(columns, kind, strict=True)]
    return create_rows(kind.names, zip(*read, strict=True) if read else [()] * length)


def _struct_reader(kind: t.StructType) -> Convert:
    names = kind.names
    converted = [(at, read) for at, field in enumerate(kind) if (read := _present_reader(field.dataType))]

    def read_row(given: Sequence[Any]) -> Row:
        values = list(given)
        for at, read in converted:
            if values[at] is not None:
                values[at] = read(values[at])
        return create_row(names, values)

    return read_row


def _present_reader(kind: t.DataType) -> Convert | None:
    match kind:
        case t.DecimalType(scale=scale):
            return lambda unscaled: Decimal(unscaled).scaleb(-scale, _EXACT)
        case t.ArrayType():
            element = reader(kind.elementType)
            return lambda values: list(map(element, values))
        case t.MapType():
            key, value = reader(kind.keyType), reader(kind.valueType)

            def read_map(held: dict[str, list[Any]]) -> dict[Any, Any]:
                entries = dict(zip(map(key, held["keys"]), map(value, held["values"]), strict=True))
                return {each: entries[each] for each in in_java_order(entries)}

            return read_map
        case t.StructType():
            return _struct_reader(kind)
        case t.UserDefinedType():
            stored = reader(kind.sqlType())
            return lambda value: kind.deserialize(stored(value))
        case _:
            return _READERS.get(kind._kind)
