"""Named parameters, for the library's stages and for a program's own."""

from __future__ import annotations

import copy
import itertools
import numbers
from collections.abc import Callable
from typing import Any, TypeVar

from pyspark._linalg.vectors import Vectors
from pyspark._typing import Self

Other = TypeVar("Other", bound="Params")

ParamMap = dict["Param", Any]

_serials = itertools.count()


def _converter(name: str, accepts: Callable[[Any], bool], convert: Callable[[Any], Any]) -> Any:
    def to_type(value: Any) -> Any:
        if not accepts(value):
            raise TypeError(f"Could not convert {value!r} to {name}")
        return convert(value)

    return staticmethod(to_type)


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def _list_converter(convert: Callable[[Any], Any]) -> Any:
    return _converter(
        "a list", lambda v: hasattr(v, "__len__") and not isinstance(v, str), lambda v: list(map(convert, v))
    )


class TypeConverters:
    """Each checks a parameter's value, and gives it in its proper type."""

    identity = staticmethod(lambda value: value)
    toInt = _converter("int", lambda value: _is_number(value) and float(value).is_integer(), int)
    toFloat = _converter("float", _is_number, float)
    toBoolean = _converter("a boolean", lambda value: isinstance(value, bool), bool)
    toString = _converter("a string", lambda value: isinstance(value, str), str)
    toVector = staticmethod(Vectors._convert)
    toList = _list_converter(identity)
    toListInt = _list_converter(toInt)
    toListFloat = _list_converter(toFloat)
    toListString = _list_converter(toString)
    toListListFloat = _list_converter(toListFloat)


class Param:
    """One parameter of one stage, for use as a key: `lr.regParam`."""

    def __init__(self, parent: Any, name: str, doc: str, typeConverter: Callable[[Any], Any] | None = None) -> None:
        self.parent: str = getattr(parent, "uid", parent)
        self.name = name
        self.doc = doc
        self.typeConverter = typeConverter or TypeConverters.identity

    def __str__(self) -> str:
        return f"{self.parent}__{self.name}"

    def __repr__(self) -> str:
        return f"Param(parent={self.parent!r}, name={self.name!r}, doc={self.doc!r})"

    def _to_engine(self) -> dict[str, str]:
        return {"$": "param", "parent": self.parent, "name": self.name}

    def __hash__(self) -> int:
        return hash(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Param) and str(self) == str(other)


class Params:
    """Something with parameters. A class declares them as attributes whose parent is `Params._dummy()`."""

    def __init__(self) -> None:
        super().__init__()
        self._paramMap: ParamMap = {}
        self._defaultParamMap: ParamMap = {}
        self.uid = f"{type(self).__name__}_{next(_serials):012x}"
        self._own_params()

    @staticmethod
    def _dummy() -> str:
        return "undefined"

    def _declared(self) -> list[Param]:
        found = [getattr(type(self), name, None) for name in dir(type(self))]
        return [param for param in found if isinstance(param, Param)]

    def _own_params(self) -> None:
        for param in self._declared():
            vars(self)[param.name] = Param(self, param.name, param.doc, param.typeConverter)

    def __repr__(self) -> str:
        return self.uid

    @property
    def params(self) -> list[Param]:
        """All of them, by name."""
        return sorted((each for each in vars(self).values() if isinstance(each, Param)), key=lambda each: each.name)

    def hasParam(self, paramName: str) -> bool:
        return isinstance(vars(self).get(paramName), Param)

    def getParam(self, paramName: str) -> Param:
        if not self.hasParam(paramName):
            raise ValueError(f"{type(self).__name__} has no param named {paramName}.")
        return vars(self)[paramName]

    def _resolveParam(self, param: Param | str) -> Param:
        return self.getParam(param if isinstance(param, str) else param.name)

    def isSet(self, param: Param | str) -> bool:
        return self._resolveParam(param) in self._paramMap

    def hasDefault(self, param: Param | str) -> bool:
        return self._resolveParam(param) in self._defaultParamMap

    def isDefined(self, param: Param | str) -> bool:
        return self.isSet(param) or self.hasDefault(param)

    def getOrDefault(self, param: Param | str) -> Any:
        return self.extractParamMap()[self._resolveParam(param)]

    def extractParamMap(self, extra: ParamMap | None = None) -> ParamMap:
        return self._defaultParamMap | self._paramMap | (extra or {})

    def explainParam(self, param: Param | str) -> str:
        param = self._resolveParam(param)
        sources = {"default": self._defaultParamMap, "current": self._paramMap}
        notes = ", ".join(f"{name}: {values[param]}" for name, values in sources.items() if param in values)
        return f"{param.name}: {param.doc} ({notes or 'undefined'})"

    def explainParams(self) -> str:
        """A line for each parameter, with its default and current values."""
        return "\n".join(map(self.explainParam, self.params))

    def set(self, param: Param, value: Any) -> None:
        self._set(**{param.name: value})

    def clear(self, param: Param) -> None:
        self._paramMap.pop(self._resolveParam(param), None)

    def _set(self, **values: Any) -> Self:
        for name, value in values.items():
            param = self.getParam(name)
            try:
                self._paramMap[param] = None if value is None else param.typeConverter(value)
            except TypeError as error:
                raise TypeError(f'Invalid param value given for param "{name}". {error}') from None
        return self

    def _setDefault(self, **values: Any) -> Self:
        for name, value in values.items():
            param = self.getParam(name)
            self._defaultParamMap[param] = None if value is None else param.typeConverter(value)
        return self

    def copy(self, extra: ParamMap | None = None) -> Self:
        """A copy with the same uid, and with those of the `extra` values that are meant for it."""
        that = copy.copy(self)
        that._paramMap, that._defaultParamMap = dict(self._paramMap), dict(self._defaultParamMap)
        return that._set(**{param.name: value for param, value in (extra or {}).items() if param.parent == self.uid})

    def _copyValues(self, to: Other, extra: ParamMap | None = None) -> Other:
        values = self.extractParamMap(extra).items()
        return to._set(**{param.name: value for param, value in values if to.hasParam(param.name)})
