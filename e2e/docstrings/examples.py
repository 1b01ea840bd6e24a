"""Runs the examples of some docstrings. Its arguments are the folder of PySpark's sources and a file of dotted names."""

import ast
import doctest
import functools
import importlib
import sys
from pathlib import Path

from pyspark.sql import SparkSession

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.IGNORE_EXCEPTION_DETAIL
SOURCES, NAMES = map(Path, sys.argv[1:])


@functools.cache
def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def docstring(name):
    """Of overloads, the last has the text."""
    parts = name.split(".")
    path = SOURCES
    while path.is_dir():
        path /= parts.pop(0)
    nodes = [parsed(path.with_suffix(".py"))]
    for part in parts:
        nodes = [child for node in nodes for child in node.body if getattr(child, "name", None) == part]
    return [text for text in map(ast.get_docstring, nodes) if text][-1]


def ready_names(name):
    """What the examples take for granted."""
    modules = ["pyspark", "pyspark.sql", "pyspark.sql.types"]
    if name.startswith("sql.functions"):
        modules.append("pyspark.sql.functions")
    spark = SparkSession.builder.getOrCreate()
    names = {"spark": spark, "sc": spark.sparkContext}
    for module in map(importlib.import_module, modules):
        names |= {key: value for key, value in vars(module).items() if not key.startswith("_")}
    return names


SparkSession.builder.getOrCreate().sparkContext.setCheckpointDir("checkpoints")
for name in NAMES.read_text().split():
    test = doctest.DocTestParser().get_doctest(docstring(name), ready_names(name), name, None, 0)
    if not doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=sys.stderr.write).failed:
        print(f"\npassed {name}", flush=True)
