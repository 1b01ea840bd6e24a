class Py4JError(Exception):
    """An error from the driver."""


class Py4JJavaError(Py4JError):
    """Raised where PySpark raises it: a failed job, or something that Spark refuses."""
