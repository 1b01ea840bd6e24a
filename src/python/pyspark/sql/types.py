"""Spark's data types. Their attributes are named as the engine's are, so one description serves both."""

import json
from collections.abc import Iterator
from typing import Any, ClassVar

from pyspark._runtime.phrases import phrase
from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.sql import _engine
from pyspark.sql._shapes import Geography, Geometry
from pyspark.sql._variant import VariantVal
from pyspark.sql.row import Row

__all__ = [
    "ArrayType",
    "BinaryType",
    "BooleanType",
    "ByteType",
    "CalendarIntervalType",
    "CharType",
    "DataType",
    "DateType",
    "DayTimeIntervalType",
    "DecimalType",
    "DoubleType",
    "FloatType",
    "Geography",
    "Geometry",
    "IntegerType",
    "LongType",
    "MapType",
    "NullType",
    "Row",
    "ShortType",
    "StringType",
    "StructField",
    "StructType",
    "TimestampNTZType",
    "TimestampType",
    "VarcharType",
    "VariantType",
    "VariantVal",
    "YearMonthIntervalType",
]

_SQL_NAMES = {"byte": "tinyint", "short": "smallint", "integer": "int", "long": "bigint"}
_BY_KIND: dict[str, Any] = {}


class DataType:
    _kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "_kind" in vars(cls):
            _BY_KIND[cls._kind] = cls

    @classmethod
    def typeName(cls) -> str:
        return cls._kind

    @staticmethod
    def fromDDL(ddl: str) -> Any:
        return from_engine(_engine.call("parseType", ddl))

    @staticmethod
    def fromJson(json: Any) -> Any:
        if isinstance(json, str):
            return DataType.fromDDL(json)
        if json.get("type") == "udt":
            return from_engine({"kind": "udt", "name": json["name"]})
        if "name" in json:
            return StructField(
                json["name"], DataType.fromJson(json["type"]), json.get("nullable", True), json.get("metadata")
            )
        if "fields" in json:
            return StructType([DataType.fromJson(field) for field in json["fields"]])
        parts = {key: DataType.fromJson(part) if key.endswith("Type") else part for key, part in json.items()}
        return _BY_KIND[parts.pop("type")](**parts)

    def simpleString(self) -> str:
        return _SQL_NAMES.get(self._kind, self._kind)

    def jsonValue(self) -> Any:
        if not isinstance(self, (ArrayType, MapType)):
            return self.simpleString() if vars(self) else self._kind
        return {"type": self._kind} | {
            key: part.jsonValue() if isinstance(part, DataType) else part for key, part in vars(self).items()
        }

    def json(self) -> str:
        return json.dumps(self.jsonValue(), separators=(",", ":"), sort_keys=True)

    def _to_engine(self) -> dict[str, Any]:
        return {"kind": self._kind} | {
            key: part._to_engine() if isinstance(part, DataType) else part for key, part in vars(self).items()
        }

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class AtomicType(DataType): ...


class NumericType(AtomicType): ...


class IntegralType(NumericType): ...


class FractionalType(NumericType): ...


class NullType(DataType):
    _kind = "void"


class BooleanType(AtomicType):
    _kind = "boolean"


class ByteType(IntegralType):
    _kind = "byte"


class ShortType(IntegralType):
    _kind = "short"


class IntegerType(IntegralType):
    _kind = "integer"


class LongType(IntegralType):
    _kind = "long"


class FloatType(FractionalType):
    _kind = "float"


class DoubleType(FractionalType):
    _kind = "double"


class StringType(AtomicType):
    _kind = "string"


class VarcharType(StringType):
    """A string of at most this length. That is checked in a table that is declared in SQL."""

    def __init__(self, length: int) -> None:
        self.length = length

    def simpleString(self) -> str:
        return f"{type(self).__name__.removesuffix('Type').lower()}({self.length})"

    def _to_engine(self) -> dict[str, Any]:
        return {"kind": "string"}


class CharType(VarcharType): ...


class BinaryType(AtomicType):
    _kind = "binary"


class VariantType(AtomicType):
    _kind = "variant"


class DateType(AtomicType):
    _kind = "date"


class TimestampType(AtomicType):
    _kind = "timestamp"


class TimestampNTZType(AtomicType):
    _kind = "timestamp_ntz"


class CalendarIntervalType(DataType):
    _kind = "interval"


class DecimalType(FractionalType):
    _kind = "decimal"

    def __init__(self, precision: int = 10, scale: int = 0) -> None:
        self.precision = precision
        self.scale = scale

    def simpleString(self) -> str:
        return f"decimal({self.precision},{self.scale})"

    def __repr__(self) -> str:
        return f"DecimalType({self.precision},{self.scale})"


class _IntervalType(AtomicType):
    _units: ClassVar[list[str]]

    def __init__(self, startField: int | None = None, endField: int | None = None) -> None:
        self.startField = startField or 0
        self.endField = endField if endField is not None else len(self._units) - 1 if startField is None else startField

    def simpleString(self) -> str:
        return "interval " + " to ".join(dict.fromkeys([self._units[self.startField], self._units[self.endField]]))

    def _to_engine(self) -> dict[str, Any]:
        return {"kind": self._kind, "start": self._units[self.startField], "end": self._units[self.endField]}


class DayTimeIntervalType(_IntervalType):
    _kind = "dayTime"
    _units: ClassVar[list[str]] = ["day", "hour", "minute", "second"]
    DAY, HOUR, MINUTE, SECOND = range(4)


class YearMonthIntervalType(_IntervalType):
    _kind = "yearMonth"
    _units: ClassVar[list[str]] = ["year", "month"]
    YEAR, MONTH = range(2)


class ArrayType(DataType):
    _kind = "array"

    def __init__(self, elementType: DataType, containsNull: bool = True) -> None:
        self.elementType = elementType
        self.containsNull = containsNull

    def toNullable(self) -> "ArrayType":
        return _as_nullable(self)

    def simpleString(self) -> str:
        return f"array<{self.elementType.simpleString()}>"


class MapType(DataType):
    _kind = "map"

    def __init__(self, keyType: DataType, valueType: DataType, valueContainsNull: bool = True) -> None:
        self.keyType = keyType
        self.valueType = valueType
        self.valueContainsNull = valueContainsNull

    def toNullable(self) -> "MapType":
        return _as_nullable(self)

    def simpleString(self) -> str:
        return f"map<{self.keyType.simpleString()},{self.valueType.simpleString()}>"


class StructField(DataType):
    _kind = "field"

    def __init__(
        self, name: str, dataType: DataType, nullable: bool = True, metadata: dict[str, Any] | None = None
    ) -> None:
        if not isinstance(dataType, DataType):
            raise TypeError(phrase("typeNotCalled", repr(dataType)))
        self.name = name
        self.dataType = dataType
        self.nullable = nullable
        self.metadata = metadata or {}

    def simpleString(self) -> str:
        return f"{self.name}:{self.dataType.simpleString()}"

    def jsonValue(self) -> Any:
        return {
            "name": self.name,
            "type": self.dataType.jsonValue(),
            "nullable": self.nullable,
            "metadata": self.metadata,
        }

    def __repr__(self) -> str:
        return f"StructField({self.name!r}, {self.dataType!r}, {self.nullable})"


class StructType(DataType):
    _kind = "struct"

    def __init__(self, fields: list[StructField] | None = None) -> None:
        self.fields = list(fields or [])

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def fieldNames(self) -> list[str]:
        return self.names

    def add(
        self,
        field: str | StructField,
        data_type: Any = None,
        nullable: bool = True,
        metadata: dict[str, Any] | None = None,
    ) -> Self:
        self.fields.append(
            StructField(field, as_type(data_type), nullable, metadata) if isinstance(field, str) else field
        )
        return self

    def simpleString(self) -> str:
        return f"struct<{','.join(field.simpleString() for field in self)}>"

    def toNullable(self) -> "StructType":
        return _as_nullable(self)

    def toDDL(self) -> str:
        return _engine.call("ddl", self._to_engine())

    def treeString(self, maxDepth: int = 0) -> str:
        return _engine.call("treeString", self._to_engine(), maxDepth)

    def jsonValue(self) -> Any:
        return {"type": "struct", "fields": [field.jsonValue() for field in self]}

    def _to_engine(self) -> dict[str, Any]:
        return {"kind": "struct", "fields": [field._to_engine() for field in self]}

    def __iter__(self) -> Iterator[StructField]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {field.name: field for field in reversed(self.fields)}[key]
        return StructType(self.fields[key]) if isinstance(key, slice) else self.fields[key]


class UserDefinedType(DataType):
    """A type that the engine also defines, under the name that `simpleString` gives. Values have it as `__UDT__`."""

    _kind = "udt"

    @classmethod
    def sqlType(cls) -> DataType:
        raise NotImplementedError

    def serialize(self, obj: Any) -> Any:
        raise NotImplementedError

    def deserialize(self, datum: Any) -> Any:
        raise NotImplementedError

    def jsonValue(self) -> Any:
        return {"type": "udt", "name": self.simpleString()}

    def _to_engine(self) -> dict[str, Any]:
        return {"kind": "udt", "name": self.simpleString()}


refuse_methods(DataType, "fromInternal needConversion toInternal")


def _as_nullable(kind: DataType) -> Any:
    return from_engine(_engine.call("asNullable", kind._to_engine()))


def as_type(given: DataType | str) -> Any:
    return DataType.fromDDL(given) if isinstance(given, str) else given


_parse_datatype_string = DataType.fromDDL


def from_engine(description: dict[str, Any]) -> Any:
    parts = {key: from_engine(part) if key.endswith("Type") else part for key, part in description.items()}
    kind = parts.pop("kind", "field")
    if kind == "struct":
        return StructType([from_engine(field) for field in parts["fields"]])
    if kind == "udt":
        from pyspark._linalg.column_types import BY_NAME

        return BY_NAME[parts["name"]]()
    make = _BY_KIND[kind]
    return make(*map(make._units.index, (parts["start"], parts["end"]))) if "start" in parts else make(**parts)


def to_ddl(kind: DataType) -> str:
    """As `simpleString`, with names quoted so that it can be parsed."""
    if isinstance(kind, StructType):
        fields = (f"`{field.name.replace('`', '``')}`:{to_ddl(field.dataType)}" for field in kind)
        return f"struct<{','.join(fields)}>"
    if isinstance(kind, MapType):
        return f"map<{to_ddl(kind.keyType)},{to_ddl(kind.valueType)}>"
    return f"array<{to_ddl(kind.elementType)}>" if isinstance(kind, ArrayType) else kind.simpleString()
