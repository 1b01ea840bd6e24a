"""Where older programs import the contexts from."""

from pyspark.sql.session import HiveContext, SQLContext

__all__ = ["HiveContext", "SQLContext"]
