"""What tasks must know of the driver's surroundings. A copy travels at the head of all that is shipped."""

import importlib
import os
import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

IS_NATIVE = sys.platform != "emscripten"
is_driver = False


class _Interpreter(NamedTuple):
    version: str
    # Where it finds its own libraries.
    path: list[str]


_INTERPRETER = _Interpreter(f"{sys.version_info.major}.{sys.version_info.minor}", sys.path[:])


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
        return _adopt, (vars(self), os.getcwd(), sys.path, _INTERPRETER)


current = Environment()


def _adopt(fields: dict[str, Any], folder: str, import_path: list[str], interpreter: _Interpreter) -> None:
    if is_driver:
        return
    if interpreter.version != _INTERPRETER.version:
        raise RuntimeError(
            f"[PYTHON_VERSION_MISMATCH] Tasks run Python {_INTERPRETER.version}, and the driver {interpreter.version}. "
            "PYSPARK_PYTHON and PYSPARK_DRIVER_PYTHON must name the same minor version."
        )
    if interpreter.path != _INTERPRETER.path:
        import_path = [each for each in import_path if each not in interpreter.path] + _INTERPRETER.path
    vars(current).update(fields)
    os.environ.update(current.variables)
    if sys.path != import_path:
        sys.path[:] = import_path
        importlib.invalidate_caches()
    if folder != os.getcwd() and os.path.isdir(folder):
        os.chdir(folder)


def own_path(path: str) -> str:
    """An absolute path of the engine's, as this interpreter writes it. On Windows the engine has /C:/x."""
    return path.removeprefix("/") if sys.platform == "win32" and path[2:3] == ":" else path
