"""The exceptions that PySpark raises itself."""

import re


class PySparkException(Exception):
    """The base of them all. A message starts with its condition in brackets, if it has one."""

    def getMessage(self) -> str:
        return str(self)

    def getCondition(self) -> str | None:
        match = re.match(r"\[([A-Z_.\d]+)\]", str(self.args[0]) if self.args else "")
        return match[1] if match else None

    getErrorClass = getCondition


class PySparkRuntimeError(PySparkException, RuntimeError):
    """Something was done in a place or at a time that does not allow it."""


class PySparkValueError(PySparkException, ValueError):
    """An argument has a value that is not allowed."""


class PySparkTypeError(PySparkException, TypeError):
    """An argument has the wrong type."""


class PySparkAttributeError(PySparkException, AttributeError):
    """There is no such attribute or column."""


class PySparkAssertionError(PySparkException, AssertionError):
    """Something that was asserted does not hold. `data` has the rows that differ, if they were asked for."""

    def __init__(self, message: str, data: object = None) -> None:
        super().__init__(message)
        self.data = data


class PySparkNotImplementedError(PySparkException, NotImplementedError):
    """A part of PySpark that Shuffleboard does not have."""


class AnalysisException(PySparkException):
    """A query makes no sense for its input."""


class ParseException(AnalysisException):
    """SQL text is not well formed."""


class IllegalArgumentException(PySparkException):
    """The engine refused an argument."""


class NumberFormatException(IllegalArgumentException):
    """A string is not the number that it was cast to."""


class ArithmeticException(PySparkException):
    """A result overflowed, or a divisor was zero."""


class ArrayIndexOutOfBoundsException(PySparkException):
    """An array has no such element."""


class DateTimeException(PySparkException):
    """A date or time is not valid."""


class SparkRuntimeException(PySparkException):
    """A query failed while it ran."""


class SparkNoSuchElementException(PySparkException):
    """A setting has no value."""


class StreamingQueryException(PySparkException):
    """A streaming query failed."""


class PythonException(PySparkException):
    """A user-defined function raised an exception."""
