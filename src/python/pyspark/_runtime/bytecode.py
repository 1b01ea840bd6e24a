"""Compiles a package in an interpreter of its own. src/python/bytecode.ts is the other side."""

import contextlib
import importlib
import io
import pathlib
import sys
import zipfile

from pyspark._runtime import packages

# What programs import of a package, beyond what it imports itself.
_USUAL = {"matplotlib": ["matplotlib.pyplot"], "numpy": ["numpy.random"], "scipy": ["scipy.sparse", "scipy.stats"]}
# The flags of a file that is used without a look at its source, whose time differs in each interpreter.
_UNCHECKED = (1).to_bytes(4, "little")


def of_imports(wheels: list[memoryview], module: str) -> bytes:
    for wheel in wheels:
        packages.unpack(wheel)
    importlib.invalidate_caches()
    sys.dont_write_bytecode = False
    for name in [module, *_USUAL.get(module, [])]:
        # The program's own import reports a failure.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    root = pathlib.Path(packages.SITE_PACKAGES)
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        for path in root.rglob("__pycache__/*.pyc"):
            content = path.read_bytes()
            archive.writestr(str(path.relative_to(root)), content[:4] + _UNCHECKED + content[8:])
    return result.getvalue()
