"""The name under which PySpark also offers `Broadcast`."""

from pyspark.core.broadcast import Broadcast

__all__ = ["Broadcast"]
