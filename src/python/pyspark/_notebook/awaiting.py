"""Runs a cell that has `await` at its top level."""

import asyncio
import functools
import time
from collections.abc import Coroutine
from typing import Any

from pyspark._runtime import environment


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


def run(cell: Coroutine[Any, Any, Any]) -> None:
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    task = _loop().create_task(cell)
    try:
        _loop().run_until_complete(task)
    finally:
        task.cancel()
        asyncio._set_running_loop(outer)
