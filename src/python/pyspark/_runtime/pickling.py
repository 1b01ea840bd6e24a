"""Pickles that carry the program's own functions and classes by value, since executors cannot import them."""

import contextlib
import dataclasses
import functools
import importlib
import io
import itertools
import marshal
import pickle
import sys
import types
import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pyspark._runtime import environment, pickled_classes, pickled_functions
from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Shipped

# Called with each function that is shipped by value.
function_watchers: list[Callable[[types.FunctionType], None]] = []


def _is_importable(value: Any) -> bool:
    module = getattr(value, "__module__", None)
    if module == "__main__" or module not in sys.modules:
        return False
    found: Any = sys.modules[module]
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is value


def _read_only(entries: dict[Any, Any]) -> types.MappingProxyType[Any, Any]:
    return types.MappingProxyType(entries)


def _reduce_module(module: types.ModuleType) -> tuple[Any, ...]:
    """A package's submodules come too, because `import a.b` binds only `a`."""
    name = module.__name__
    if name == "__main__" or name not in sys.modules:
        return types.ModuleType, (name,), {key: value for key, value in vars(module).items() if key != "__builtins__"}
    return _import, (
        name,
        [each for each in sys.modules if each.startswith(f"{name}.")] if hasattr(module, "__path__") else [],
    )


def _import(name: str, submodules: list[str]) -> types.ModuleType:
    module = importlib.import_module(name)
    for submodule in submodules:
        if submodule not in sys.modules:
            with contextlib.suppress(ImportError):
                importlib.import_module(submodule)
    return module


def _refuse_file(file: Any) -> tuple[Any, ...]:
    for name in ("stdout", "stderr"):
        if file is getattr(sys, name):
            return getattr, (sys, name)
    raise pickle.PicklingError(phrase("openFile"))


# For the types that `pickle` refuses.
_REDUCERS: dict[type, Callable[[Any], tuple[Any, ...]]] = {
    types.CodeType: lambda code: (marshal.loads, (marshal.dumps(code),)),
    # A class keeps one of its own namespace, only to evaluate its annotations.
    types.CellType: lambda _: (types.CellType, ()),
    types.MethodType: lambda method: (types.MethodType, (method.__func__, method.__self__)),
    types.MappingProxyType: lambda entries: (_read_only, (dict(entries),)),
    type({}.keys()): lambda keys: (dict.keys, (dict.fromkeys(keys),)),
    type({}.values()): lambda values: (dict.values, (dict(enumerate(values)),)),
    type({}.items()): lambda items: (dict.items, (dict(items),)),
    property: lambda each: (property, (each.fget, each.fset, each.fdel, each.__doc__)),
    functools.cached_property: lambda each: (functools.cached_property, (each.func,), {"attrname": each.attrname}),
    classmethod: lambda method: (classmethod, (method.__func__,)),
    staticmethod: lambda method: (staticmethod, (method.__func__,)),
    typing.TypeVar: lambda variable: (typing.TypeVar, (variable.__name__,)),
    io.TextIOWrapper: _refuse_file,
    # Dataclasses compare these markers by identity.
    type(dataclasses.MISSING): lambda _: (getattr, (dataclasses, "MISSING")),
    vars(dataclasses)["_FIELD_BASE"]: lambda marker: (getattr, (dataclasses, marker.name)),
}
_MANY = 100
_TRIED = 8
_SMALL_RECORD_BYTES = 1000
_BATCH_BYTES = 16_000
_TYPE_NAMES = {kind: name for name, kind in vars(types).items() if isinstance(kind, type)}
_CACHED_FUNCTION = type(functools.cache(abs))


class Pickler(pickle.Pickler):
    """Python calls the override only for objects that are not built-in data, which so keeps its speed."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, 5)
        self.broadcasts: list[int] = []
        self.functions: list[types.FunctionType] = []
        self._namespaces: pickled_functions.Namespaces = {}

    def reducer_override(self, obj: Any) -> Any:
        kind = type(obj)
        if kind is types.FunctionType:
            if _is_importable(obj):
                return NotImplemented
            self.functions.append(obj)
            return pickled_functions.reduce_function(obj, self._namespaces)
        if issubclass(kind, type):
            if _is_importable(obj):
                return NotImplemented
            if obj in _TYPE_NAMES:
                return getattr, (types, _TYPE_NAMES[obj])
            return pickled_classes.reduce_class(obj)
        if issubclass(kind, types.ModuleType):
            return _reduce_module(obj)
        if kind in _REDUCERS:
            return _REDUCERS[kind](obj)
        if kind is _CACHED_FUNCTION and not _is_importable(obj):
            raise pickle.PicklingError(phrase("cachedFunction", obj.__name__))
        if hasattr(kind, "_broadcast_id"):
            self.broadcasts.append(obj._broadcast_id)
        elif kind is Shipped:
            self.broadcasts += obj.broadcasts
        return NotImplemented


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        raise ValueError("This is not built-in data.")


def _dump_plain(value: object) -> bytes:
    # Protocol 3 has no frames, so that a record can be cut out of the bytes.
    pickler = _PlainPickler(buffer := io.BytesIO(), 3)
    pickler.fast = True
    pickler.dump(value)
    return buffer.getvalue()


def dumps_plain(records: Sequence[object]) -> bytes | None:
    """
    Many records of built-in data, without remembering each object in case it comes again, which is half the work.
    None for other records, and for large ones, since they may all share what makes them large.
    """
    if len(records) <= _MANY:
        return None
    try:
        is_small = len(_dump_plain(records[:: len(records) // _TRIED])) < _TRIED * _SMALL_RECORD_BYTES
        return _dump_plain(records) if is_small else None
    except (ValueError, RecursionError):
        return None


def _dump(value: object) -> bytes:
    Pickler(buffer := io.BytesIO()).dump(value)
    return buffer.getvalue()


def dumps(value: object) -> bytes:
    """Pickles records or a result."""
    return (type(value) is list and dumps_plain(value)) or _dump(value)


def dumps_records(records: list[Any]) -> bytes:
    """For `loads_records`. Many records go in batches, which fit the processor's cache when written and when read."""
    if len(records) <= _MANY:
        return _dump(records)
    batches: list[bytes] = []
    start, size = 0, _TRIED
    while start < len(records):
        batches.append(_dump(records[start : start + size]))
        start += size
        # A large object that the records share is in every batch, so then they must be few.
        if len(batches[-1]) < max(_BATCH_BYTES, 2 * len(batches[0])):
            size *= 2
    return pickle.dumps((len(records), batches))


def loads_records(pickled: bytes) -> tuple[int, Iterable[Any]]:
    """How many there are, and the records. It also reads a plain pickled list."""
    content = pickle.loads(pickled)
    if type(content) is list:
        return len(content), content
    count, batches = content
    return count, itertools.chain.from_iterable(map(pickle.loads, batches))


def ship(value: object) -> Shipped:
    """Copies a function, or anything else, as it is now, for tasks to use."""
    buffer = io.BytesIO()
    pickler = Pickler(buffer)
    try:
        pickler.dump((environment.current, value))
    except (TypeError, RecursionError) as error:
        raise pickle.PicklingError(f"Could not serialize object: {type(error).__name__}: {error}") from None
    for watch in function_watchers:
        for function in pickler.functions:
            watch(function)
    return Shipped(buffer.getvalue(), pickler.broadcasts)


def unship(pickled: bytes) -> Any:
    return pickle.loads(pickled)[1]
