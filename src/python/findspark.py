"""Stands in for the package that finds a Spark installation. Here `pyspark` can always be imported."""


def init(*args: object, **options: object) -> None:
    """Does nothing."""


def find() -> str:
    """The folder that holds `pyspark`."""
    return "/lib"
