"""Recognises the errors that a program written for Python 2 causes, as those of many older courses are."""

import re

from pyspark._runtime.phrases import phrase

# A phrase and its values, by a pattern for the line with the syntax error.
_SYNTAX = {
    r"\bprint\s+[^\s(=]": ("writeInstead", "print(x)", "print x"),
    r"\blambda\s*(\w+\s*,\s*)*\(": ("lambdaPair",),
    r"\bdef\s+\w+\s*\((\s*\w+\s*,)*\s*\(": ("tupleParameter",),
    r"\braise\s+\w+\s*,": ("oldRaise",),
    r"\b\d+L\b": ("longSuffix",),
    r"<>": ("writeInstead", "!=", "<>"),
    r"\bur['\"]": ("writeInstead", "r'...'", "ur'...'"),
}
_NAMES = {
    "xrange": "range",
    "unicode": "str",
    "basestring": "str",
    "long": "int",
    "raw_input": "input",
    "unichr": "chr",
    "reduce": "functools.reduce",
    "iteritems": "items",
    "itervalues": "values",
    "iterkeys": "keys",
    "has_key": "the operator `in`",
    "maxint": "maxsize",
    "StringIO": "io.StringIO",
    "cPickle": "pickle",
    "urllib2": "urllib.request",
}


def explain(error: BaseException) -> str | None:
    if isinstance(error, SyntaxError):
        remedy = next((words for pattern, words in _SYNTAX.items() if re.search(pattern, error.text or "")), None)
    else:
        name = error.name if isinstance(error, (NameError, AttributeError, ImportError)) else None
        remedy = ("useInstead", _NAMES[name], name) if name in _NAMES else None
    return remedy and phrase("python2", phrase(*remedy))
