"""What every interpreter does before its first message, whether it is the built-in one or a native one."""

import gc
import io
import sys
from collections.abc import Callable

from pyspark._runtime import gateway
from pyspark._runtime.phrases import phrase


class _Refusals:
    """A finder that is asked only for what the path does not have."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name.startswith("pyspark."):
            raise ModuleNotFoundError(phrase("unsupported", name), name=name)


def connect(send: Callable[[bytes], None], receive: Callable[[], bytes]) -> None:
    gateway.transport.send, gateway.transport.receive = send, receive
    sys.meta_path.append(_Refusals())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True)
    # Records are many and seldom form cycles, so looking for cycles as often as usual is wasted.
    gc.set_threshold(1_000_000)
