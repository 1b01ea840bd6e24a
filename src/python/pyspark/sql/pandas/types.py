"""Spark's types as Arrow's, and back."""

from typing import Any

from pyspark.errors import PySparkTypeError
from pyspark.sql import types as t
from pyspark.sql.pandas._libraries import pa

# By the name that `pyarrow.type_for_alias` knows.
_ATOMS: dict[str, type[t.DataType]] = {
    "null": t.NullType,
    "bool": t.BooleanType,
    "int8": t.ByteType,
    "int16": t.ShortType,
    "int32": t.IntegerType,
    "int64": t.LongType,
    "float": t.FloatType,
    "double": t.DoubleType,
    "string": t.StringType,
    "binary": t.BinaryType,
    "date32[day]": t.DateType,
    "timestamp[us]": t.TimestampNTZType,
    "duration[us]": t.DayTimeIntervalType,
}
_ALIASES = {kind: name for name, kind in _ATOMS.items()}


def _unsupported(kind: object) -> Exception:
    return PySparkTypeError(
        f"[UNSUPPORTED_DATA_TYPE_FOR_ARROW_CONVERSION] {kind} is not supported in conversion to or from Arrow."
    )


def to_arrow_type(dt: t.DataType) -> Any:
    match dt:
        case t.TimestampType():
            return pa.timestamp("us", "UTC")
        case t.DecimalType():
            return pa.decimal128(dt.precision, dt.scale)
        case t.ArrayType():
            return pa.list_(pa.field("element", to_arrow_type(dt.elementType), dt.containsNull))
        case t.MapType():
            return pa.map_(
                to_arrow_type(dt.keyType), pa.field("value", to_arrow_type(dt.valueType), dt.valueContainsNull)
            )
        case t.StructType():
            return pa.struct(to_arrow_schema(dt))
        case t.UserDefinedType():
            return to_arrow_type(dt.sqlType())
        case _ if type(dt) in _ALIASES:
            return pa.type_for_alias(_ALIASES[type(dt)])
        case _:
            raise _unsupported(dt)


def to_arrow_schema(schema: t.StructType) -> Any:
    return pa.schema([pa.field(field.name, to_arrow_type(field.dataType), field.nullable) for field in schema])


def from_arrow_type(at: Any) -> t.DataType:
    if pa.types.is_timestamp(at):
        return t.TimestampType()
    if pa.types.is_duration(at):
        return t.DayTimeIntervalType()
    if pa.types.is_decimal(at):
        return t.DecimalType(at.precision, at.scale)
    if pa.types.is_map(at):
        return t.MapType(from_arrow_type(at.key_type), from_arrow_type(at.item_type), at.item_field.nullable)
    if pa.types.is_dictionary(at):
        return from_arrow_type(at.value_type)
    if hasattr(at, "value_field"):
        return t.ArrayType(from_arrow_type(at.value_type), at.value_field.nullable)
    if pa.types.is_struct(at):
        return from_arrow_schema(at)
    if kind := _ATOMS.get(str(at).removeprefix("large_")):
        return kind()
    raise _unsupported(at)


def from_arrow_schema(arrow_schema: Any) -> t.StructType:
    return t.StructType([t.StructField(each.name, from_arrow_type(each.type), each.nullable) for each in arrow_schema])
