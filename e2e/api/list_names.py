"""Prints src/python/pyspark/_names/table.py, from the PySpark that is installed. It needs no JVM."""

import importlib
import pkgutil
import textwrap
import types
from collections import defaultdict

import pyspark

# Every name in these is unsupported, so none is listed.
WHOLE = ("pyspark.pandas", "pyspark.pipelines", "pyspark.ml.connect", "pyspark.sql.connect", "pyspark.worker")
# Importing these starts a program.
PROGRAMS = ("shell", "daemon", "worker", "tests", "examples", "python", "bin", "sbin")


def modules(package):
    yield package
    for found in pkgutil.iter_modules(getattr(package, "__path__", []), f"{package.__name__}."):
        last = found.name.rpartition(".")[2]
        if found.name not in WHOLE and last not in PROGRAMS and not last.endswith("_runner"):
            try:
                yield from modules(importlib.import_module(found.name))
            except ImportError:
                continue


def entry(module, name, value):
    """Where a name comes from, and how it is listed there."""
    if isinstance(value, types.ModuleType):
        return "import", name if name == value.__name__ else f"{name}={value.__name__}"
    origin = getattr(value, "__module__", None)
    is_named = isinstance(origin, str) and name in (getattr(value, "__name__", None), getattr(value, "_name", None))
    return origin if is_named and origin != module.__name__ else "here", name


print('"""The public names in each module of PySpark, by where they are defined. e2e/api/list_names.py writes this."""')
print(f"\nWHOLLY_UNSUPPORTED = {WHOLE!r}".replace("'", '"'))
print('\nNAMES = """')
for module in list(modules(pyspark)):
    groups = defaultdict(list)
    for name, value in sorted(vars(module).items()):
        if not name.startswith("_"):
            origin, listed = entry(module, name, value)
            groups[origin].append(listed)
    words = " ".join(f"{origin}: {' '.join(names)}" for origin, names in sorted(groups.items()))
    print(textwrap.fill(f"[{module.__name__}] {words}", 120, break_long_words=False, break_on_hyphens=False))
print('"""')
