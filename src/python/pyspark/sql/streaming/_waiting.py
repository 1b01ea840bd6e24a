"""A query's functions run while the program waits on the driver, so waiting for one of them must be such a wait."""

import math
import threading
import time

_POLL_SECONDS = 0.01


def _wait(self: threading.Event, timeout: float | None = None) -> bool:
    end = time.monotonic() + (math.inf if timeout is None else timeout)
    while not self.is_set() and time.monotonic() < end:
        time.sleep(_POLL_SECONDS)
    return self.is_set()


def serve_during_events() -> None:
    """From now on `Event.wait` sleeps as `time.sleep` does here, letting the driver's callbacks run."""
    threading.Event.wait = _wait
