"""What tasks must know of the driver's surroundings. A copy travels at the head of all that is shipped."""

import importlib
import os
import sys
from dataclasses import dataclass, field
from typing import Any

is_driver = False


@dataclass
class Environment:
    # The file name under which the user's program was compiled.
    program: str = ""
    application: str = ""
    # The folder of `SparkFiles`.
    added_files: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return _adopt, (vars(self), os.getcwd(), sys.path)


current = Environment()


def _adopt(fields: dict[str, Any], folder: str, import_path: list[str]) -> None:
    if is_driver:
        return
    vars(current).update(fields)
    os.environ.update(current.variables)
    if sys.path != import_path:
        sys.path[:] = import_path
        importlib.invalidate_caches()
    if folder != os.getcwd() and os.path.isdir(folder):
        os.chdir(folder)
