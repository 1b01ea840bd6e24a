"""Runs a cell that has `await` at its top level."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Coroutine, Iterator
from typing import Any

from pyspark._runtime import environment, gateway


class _SleepingLoop(asyncio.BaseEventLoop):
    """The built-in interpreter has no sockets to wait on, and its own loop needs a thread that is not blocked."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[Any]:
        if timeout is None:
            raise RuntimeError("The cell awaits something that can never happen.")
        if timeout > 0:
            time.sleep(timeout)
        return []

    def _process_events(self, events: list[Any]) -> None:
        """There are never any."""

    def _write_to_self(self) -> None:
        """There is no other thread to be woken by."""


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    return asyncio.new_event_loop() if environment.IS_NATIVE else _SleepingLoop()


@contextlib.contextmanager
def _running(loop: asyncio.AbstractEventLoop | None) -> Iterator[asyncio.AbstractEventLoop | None]:
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(loop)
    try:
        yield outer
    finally:
        asyncio._set_running_loop(outer)


def run(cell: Coroutine[Any, Any, Any]) -> None:
    task, receive = _loop().create_task(cell), gateway.transport.receive
    with _running(None) as hosts:
        # In the page the gateway waits for a promise, which Pyodide ties to whichever loop is running.
        gateway.transport.receive = _running(hosts)(receive)
        try:
            _loop().run_until_complete(task)
        finally:
            task.cancel()
            gateway.transport.receive = receive
