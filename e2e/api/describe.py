"""Writes, as JSON, the parameters of every public function of the `pyspark` that runs it: Spark's or ours."""

import importlib
import inspect
import json
import sys

from pyspark.sql import SparkSession

MODULES = """pyspark pyspark.accumulators pyspark.statcounter pyspark.streaming pyspark.sql pyspark.sql.functions
pyspark.sql.types pyspark.sql.conf pyspark.sql.udf""".split()
MODULES += [
    f"pyspark.ml.{name}"
    for name in "classification clustering evaluation feature fpm functions linalg param pipeline recommendation regression stat tuning".split()
]
MODULES += [
    f"pyspark.mllib.{name}"
    for name in "classification clustering evaluation feature fpm linalg linalg.distributed random recommendation regression stat tree util".split()
]


LAZY_ANNOTATIONS = {}
if sys.version_info >= (3, 14):
    LAZY_ANNOTATIONS = {"annotation_format": importlib.import_module("annotationlib").Format.FORWARDREF}


def declared(parameters):
    """Those of a SQL function that is made from the engine's registry."""
    return [
        f"*{each['name']}" if each["isRest"] else each["name"] + (f"={each.get('fallback')!r}" if each["isOptional"] else "")
        for each in parameters
    ]


def parameters(function):
    """Each as `name`, `name=default`, `*rest`, `**options` or, if it must be given by name, `*, name`."""
    if inspect.isfunction(function) and "parameters" in function.__code__.co_freevars:
        return declared(inspect.getclosurevars(function).nonlocals["parameters"])
    try:
        found = inspect.signature(function, **LAZY_ANNOTATIONS).parameters.values()
    except (TypeError, ValueError):
        return None
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "*, "}
    plain = (bool, int, float, str, type(None))
    return [
        marks.get(each.kind.name, "")
        + each.name
        + ("" if each.default is each.empty else f"={each.default!r}" if type(each.default) in plain else "=?")
        for each in found
        if each.name not in ("self", "cls")
    ]


def is_refused(value):
    return type(value).__name__ == "Refusal"


def describe_class(name, cls, into):
    into[name] = parameters(cls)
    if name.startswith("pyspark.ml.") and hasattr(cls, "explainParams") and not name.endswith("Model"):
        try:
            stage = cls()
        except (TypeError, AttributeError, RecursionError):
            return
        into[name] = [
            f"*, {param.name}={stage.getOrDefault(param)!r}".replace(stage.uid, "uid") if stage.hasDefault(param) else f"*, {param.name}=None"
            for param in stage.params
        ]
        return
    for member in dir(cls):
        value = inspect.getattr_static(cls, member, None)
        if member[0] != "_" and not is_refused(value) and (callable(value) or isinstance(value, classmethod)):
            into[f"{name}.{member}"] = parameters(getattr(cls, member))


spark = SparkSession.builder.master("local").getOrCreate()
api = {}
describe_class("Builder", type(SparkSession.builder), api)
for module_name in MODULES:
    try:
        module = importlib.import_module(module_name)
    except ImportError:
        continue
    for name in dir(module):
        value = getattr(module, name)
        if name[0] == "_" or is_refused(value) or not getattr(value, "__module__", "").startswith("pyspark"):
            continue
        if inspect.isclass(value):
            describe_class(f"{module_name}.{name}", value, api)
        elif callable(value):
            api[f"{module_name}.{name}"] = parameters(value)
with open(sys.argv[1], "w") as file:
    json.dump(api, file)
