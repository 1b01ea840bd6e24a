"""Installs numpy and the other packages that Pyodide offers, at the moment that one is imported."""

import contextlib
import functools
import importlib
import importlib.machinery
import importlib.util
import io
import os
import sys
import sysconfig
import zipfile
from typing import Any

from pyspark._runtime import environment, gateway, notebook

SITE_PACKAGES = sysconfig.get_path("purelib")
_installed: set[str] = set()


def unpack(wheel: bytes | memoryview) -> None:
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(SITE_PACKAGES)


def require(module: str) -> bool:
    """Installs the package that has this top-level module, and says whether there is one."""
    try:
        wheels: list[dict[str, Any]] = gateway.call(
            "program.wheels" if environment.is_driver else "task.wheels", module
        )
    except Exception as error:
        raise ModuleNotFoundError(f"No module named '{module}': {error}", name=module) from None
    for wheel in wheels:
        if wheel["name"] not in _installed:
            unpack(wheel["bytes"])
            _installed.add(wheel["name"])
    if wheels:
        os.environ.setdefault("MPLBACKEND", notebook.FIGURE_BACKEND)
        importlib.invalidate_caches()
    return bool(wheels)


@functools.cache
def load(module: str) -> Any:
    """Imports a package that our own code needs, fetching it first where that is how packages come."""
    if not environment.IS_NATIVE and not importlib.util.find_spec(module):
        require(module)
    return importlib.import_module(module)


class _OnDemand:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        vars(self)[name] = member = getattr(load(self._module), name)
        return member


def on_demand(module: str) -> Any:
    """Stands for a module, which is loaded when a member is first used."""
    return _OnDemand(module)


def offer_to_tasks(module: str) -> None:
    """A task cannot wait for a download, so the driver fetches what a shipped function may import."""
    if environment.IS_NATIVE or module in sys.stdlib_module_names or module in sys.modules:
        return
    if not importlib.util.find_spec(module):
        with contextlib.suppress(ModuleNotFoundError):
            require(module)


def _is_imported_by_user() -> bool:
    """Libraries try many optional imports, which must not each start a download. `zoneinfo` does need tzdata."""
    frame = sys._getframe(2)
    while frame.f_back and "importlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return not frame.f_code.co_filename.startswith("/lib/")


class Installer:
    """The last of the finders: it is asked only for what no other has found."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if (
            path is not None
            or name in sys.stdlib_module_names
            or (environment.is_driver and name != "tzdata" and not _is_imported_by_user())
        ):
            return None
        return importlib.machinery.PathFinder.find_spec(name) if require(name) else None
