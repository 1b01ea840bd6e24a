"""Makes a Pyodide interpreter that was restored from the snapshot into one of its own."""

import json
import os
import random
import sys
from collections.abc import Callable
from typing import Any

from pyodide.ffi import run_sync, to_js  # pyright: ignore[reportMissingImports]

from pyspark._runtime import gateway, packages, startup, word_size

# These describe the host's own Python, if it has one.
_FOREIGN_VARIABLES = ("PYTHON", "LD_LIBRARY_PATH")


def connect(send: Callable[[Any], None], receive: Callable[[], Any], variables: str) -> Callable[[], None]:
    """Joins the gateway to the host's two functions, and returns the one that handles a message."""

    def receive_bytes() -> bytes:
        message = receive()
        return (run_sync(message) if hasattr(message, "then") else message).to_bytes()

    startup.connect(lambda message: send(to_js(message)), receive_bytes)
    given: dict[str, str] = json.loads(variables)
    os.environ.update(item for item in given.items() if not item[0].startswith(_FOREIGN_VARIABLES))
    # Last, so that an installed PySpark does not hide ours.
    sys.path += given.get("PYTHONPATH", "").split(os.pathsep)
    word_size.widen()
    random.seed()
    sys.meta_path.append(packages.Installer())
    return gateway.serve_one
