"""Calls to TypeScript and from it: to the driver in a program, to the executor in a task."""

import functools
import itertools
import pickle
import pkgutil
import sys
import threading
from collections.abc import Callable
from typing import Any

from pyspark._runtime import failures, sources, wire
from pyspark._runtime.calls import Calls, checked_as

_call_ids = itertools.count()
# A call can end while Python is inside a callback that began during it, so its outcome waits here.
_outcomes: dict[int, tuple[str, Any]] = {}
# A program's threads share the gateway. One reads at a time, for them all.
_sending = threading.RLock()
_turn = threading.Condition()
_reader: int | None = None
_find = functools.cache(pkgutil.resolve_name)


class Transport:
    """Set by `startup.connect`."""

    send: Callable[[bytes], None]
    receive: Callable[[], bytes]


transport = Transport()


@checked_as(Calls)
def call(name: str, *args: object) -> Any:
    """Calls `service.function` and waits for its result, running any callbacks that come meanwhile."""
    id = next(_call_ids)
    _post("call", id, name, args, sources.call_site())
    while id not in _outcomes:
        serve_one(id)
    kind, content = _outcomes.pop(id)
    if kind == "throw":
        raise failures.from_engine(content)
    return content


@checked_as(Calls)
def tell(name: str, *args: object) -> None:
    """Calls without waiting. Its result and its errors are lost."""
    _post("call", None, name, args, sources.call_site())


def emit(type: str, **fields: object) -> None:
    """Adds an event to the log."""
    tell("program.emit", {"type": type, **fields})


def name(target: str, id: int, variable: str | None) -> None:
    """Shows an RDD, broadcast or accumulator under the name of a variable, if there is one."""
    if variable:
        emit("named", target=target, id=id, name=variable, by="variable")


def greet() -> None:
    _post("return", -1, None)


def _take_call(awaited: int | None) -> tuple[int, Any] | None:
    """Reads a message, unless another thread brings the awaited outcome first. Gives it if it is a call."""
    global _reader
    with _turn:
        # Unpickling a message can make calls of its own.
        while _reader not in (None, threading.get_ident()) and awaited not in _outcomes:
            _turn.wait()
        if awaited in _outcomes:
            return None
        outer, _reader = _reader, threading.get_ident()
    try:
        released, kind, id, content = pickle.loads(transport.receive())
        for callback in released:
            del wire.callbacks[callback]
        if kind == "call":
            return id, content
        _outcomes[id] = kind, content
    finally:
        with _turn:
            _reader = outer
            _turn.notify_all()


def serve_one(awaited: int | None = None) -> None:
    if not (taken := _take_call(awaited)):
        return
    id, (target, args) = taken
    try:
        _post("return", id, (_find(target) if isinstance(target, str) else wire.callbacks[target])(*args))
    except BaseException as error:
        _post("throw", id, failures.describe(error))


def serve_forever() -> None:
    while True:
        serve_one()


def _post(*message: object) -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()
    with _sending:
        # Taken one by one, because a collection may release another at any moment.
        released = [wire.released.pop() for _ in range(len(wire.released))]
        transport.send(wire.encode((released, *message)))
