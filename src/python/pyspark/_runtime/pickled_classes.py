"""A class by value. Each interpreter makes it only once, so instances from different tasks have the same type."""

import abc
import enum
import os
import types
import weakref
from typing import Any

_tokens: weakref.WeakKeyDictionary[type, bytes] = weakref.WeakKeyDictionary()
_classes: weakref.WeakValueDictionary[bytes, type] = weakref.WeakValueDictionary()
# Classes that came from another interpreter. They are kept, since a cached partition may need them again.
_copies: set[type] = set()

# Made along with a class, or describing only its annotations.
_AUTOMATIC = {"__dict__", "__weakref__", "__slots__", "_abc_impl", "__annotate_func__", "__annotations_cache__"}
_DESCRIPTORS = (types.MemberDescriptorType, types.GetSetDescriptorType)


def reduce_class(cls: type) -> tuple[Any, ...]:
    """The class is made before its attributes are filled in, since its methods may lead back to it."""
    if cls not in _tokens:
        _remember(cls, os.urandom(12))
    own = vars(cls)
    body = {name: own[name] for name in ("__module__", "__slots__", "__orig_bases__") if name in own} | {
        "__qualname__": cls.__qualname__
    }
    attributes = {
        name: each for name, each in own.items() if name not in _AUTOMATIC and not isinstance(each, _DESCRIPTORS)
    }
    members = None
    if issubclass(cls, enum.Enum):
        members = {name: (member.value, _own_fields(member)) for name, member in cls.__members__.items()}
        attributes = {name: each for name, each in attributes.items() if name not in members and _is_users(name)}
    return _make, (_tokens[cls], type(cls), cls.__name__, cls.__bases__, body, members), attributes, None, None, _fill


def _is_users(name: str) -> bool:
    return name != "__new__" and (name.startswith("__") or not (name.startswith("_") and name.endswith("_")))


def _own_fields(member: enum.Enum) -> dict[str, Any]:
    return {name: value for name, value in vars(member).items() if not name.endswith("_")}


def _remember(cls: type, token: bytes) -> None:
    _tokens[cls] = token
    _classes[token] = cls


def _make(
    token: bytes,
    metaclass: type,
    name: str,
    bases: tuple[type, ...],
    body: dict[str, Any],
    members: dict[str, Any] | None,
) -> type:
    if (known := _classes.get(token)) is not None:
        return known

    def write_body(namespace: dict[str, Any]) -> None:
        for key, value in (body | {key: value for key, (value, _) in (members or {}).items()}).items():
            namespace[key] = value

    cls = types.new_class(name, bases, {"metaclass": metaclass}, write_body)
    for key, (_, fields) in (members or {}).items():
        vars(getattr(cls, key)).update(fields)
    _remember(cls, token)
    _copies.add(cls)
    return cls


def _fill(cls: type, attributes: dict[str, Any]) -> None:
    """The original is left as it is when its instances come back from a task."""
    if cls in _copies:
        for name, value in attributes.items():
            setattr(cls, name, value)
        abc.update_abstractmethods(cls)
