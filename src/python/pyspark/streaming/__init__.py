"""DStreams. The clock, windows and state bookkeeping are those of src/streaming; this makes each batch's RDDs."""

from pyspark.streaming.context import StreamingContext
from pyspark.streaming.dstream import DStream
from pyspark.streaming.listener import StreamingListener

__all__ = ["DStream", "StreamingContext", "StreamingListener"]
