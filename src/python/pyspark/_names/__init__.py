"""Finds what a name in one of PySpark's modules stands for, where our module of that name does not define it."""

import functools
import importlib
from types import ModuleType
from typing import Any

from pyspark._names.table import NAMES, WHOLLY_UNSUPPORTED
from pyspark.core.unsupported import Refusal
from pyspark.errors import PySparkException


def _is_wholly_unsupported(module: str) -> bool:
    return any(module == package or module.startswith(f"{package}.") for package in WHOLLY_UNSUPPORTED)


def is_module(name: str) -> bool:
    return f"[{name}]" in NAMES or _is_wholly_unsupported(name)


@functools.cache
def _origins(module: str) -> dict[str, tuple[str, str | None]]:
    """For each name, the module that defines it and its name there, which is None for a module itself."""
    found: dict[str, tuple[str, str | None]] = {}
    origin = module
    for word in NAMES.partition(f"[{module}]")[2].partition("[")[0].split():
        name, _, imported = word.partition("=")
        if word.endswith(":"):
            origin = module if word == "here:" else word[:-1]
        else:
            found[name] = (imported or name, None) if origin == "import" else (origin, name)
    return found


def exported(module: ModuleType) -> list[str]:
    """What `import *` gives."""
    own = [name for name, (origin, _) in _origins(module.__name__).items() if origin == module.__name__]
    return [name for name in {**vars(module), **dict.fromkeys(own)} if not name.startswith("_")]


@functools.cache
def _definition(origin: str, name: str) -> Any:
    """PySpark's modules are finer than ours, so the packages above the origin are searched too."""
    places = [origin.rsplit(".", up)[0] for up in range(origin.count(".") + 1)]
    for place in [*places, *(["pyspark.sql.functions"] if origin.startswith("pyspark.sql.") else [])]:
        try:
            return ModuleType.__getattribute__(importlib.import_module(place), name)
        except (AttributeError, ImportError):
            continue
    if name.endswith(("Error", "Exception")):
        return type(name, (PySparkException,), {"__module__": origin})
    return Refusal(f"{origin}.{name}")


def find(module: str, name: str) -> Any:
    if _is_wholly_unsupported(module):
        return Refusal(f"{module}.{name}")
    if is_module(f"{module}.{name}") and name not in _origins(module):
        return importlib.import_module(f"{module}.{name}")
    if name not in _origins(module):
        raise AttributeError(f"module '{module}' has no attribute '{name}'")
    origin, defined_as = _origins(module)[name]
    return _definition(origin, defined_as) if defined_as else importlib.import_module(origin)
