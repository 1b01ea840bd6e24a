"""The name under which PySpark also offers `SparkFiles`."""

from pyspark.core.files import SparkFiles

__all__ = ["SparkFiles"]
