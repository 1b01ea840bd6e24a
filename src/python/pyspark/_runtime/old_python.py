"""Recognises the errors that a program written for Python 2 causes, as those of many older courses are."""

import re

# By a pattern for the line with the syntax error.
_SYNTAX = {
    r"\bprint\s+[^\s(=]": "write print(x) instead of print x",
    r"\blambda\s*(\w+\s*,\s*)*\(": "a lambda cannot unpack a pair: write lambda kv: kv[0] instead of lambda (k, v): k",
    r"\bdef\s+\w+\s*\((\s*\w+\s*,)*\s*\(": "a parameter cannot be a tuple: unpack it in the function's first line",
    r"\braise\s+\w+\s*,": "write raise Error(message)",
    r"\b\d+L\b": "leave the L off whole numbers",
    r"<>": "write != instead of <>",
    r"\bur['\"]": "write r'...' instead of ur'...'",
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
        remedy = next((text for pattern, text in _SYNTAX.items() if re.search(pattern, error.text or "")), None)
    else:
        name = error.name if isinstance(error, (NameError, AttributeError, ImportError)) else None
        remedy = f"use {_NAMES[name]} instead of {name}" if name in _NAMES else None
    return remedy and f"This looks like Python 2, which Spark no longer runs. In Python 3, {remedy}."
