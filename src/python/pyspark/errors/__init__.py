"""The exceptions that PySpark raises itself."""


class PySparkException(Exception):
    """The base of them all."""


class PySparkRuntimeError(PySparkException, RuntimeError):
    """Something was done in a place or at a time that does not allow it."""


class PySparkValueError(PySparkException, ValueError):
    """An argument has a value that is not allowed."""


class PySparkTypeError(PySparkException, TypeError):
    """An argument has the wrong type."""


class PySparkNotImplementedError(PySparkException, NotImplementedError):
    """A part of PySpark that Shuffleboard does not have."""
