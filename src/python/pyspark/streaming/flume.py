"""Spark 2's Flume calls. In the page they read from event feeds in the Sources panel, and reach no agent."""

from collections.abc import Iterable
from typing import Any

from pyspark._runtime import gateway
from pyspark.storagelevel import StorageLevel
from pyspark.streaming._batches import AnyRDD, from_partitions, step
from pyspark.streaming.context import StreamingContext
from pyspark.streaming.dstream import DStream
from pyspark.streaming.kafka import Decoder, utf8_decoder

Addresses = Iterable[tuple[str, int]]


class FlumeUtils:
    """Streams of `(headers, body)`."""

    @staticmethod
    def createStream(
        ssc: StreamingContext,
        hostname: str,
        port: int,
        storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_2,
        enableDecompression: bool = False,
        bodyDecoder: Decoder = utf8_decoder,
    ) -> DStream[tuple[dict[str, str], Any]]:
        """Listens on this address for an agent's Avro sink."""
        return _read(ssc, "createStream", [(hostname, port)], enableDecompression, bodyDecoder)

    @staticmethod
    def createPollingStream(
        ssc: StreamingContext,
        addresses: Addresses,
        storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_2,
        maxBatchSize: int = 1000,
        parallelism: int = 5,
        bodyDecoder: Decoder = utf8_decoder,
    ) -> DStream[tuple[dict[str, str], Any]]:
        """Reads the feeds that have these addresses. Only the page has them."""
        return _read(ssc, "createPollingStream", addresses, False, bodyDecoder)


def _read(
    ssc: StreamingContext, operation: str, addresses: Addresses, is_compressed: bool, decoder: Decoder
) -> DStream[Any]:
    def make_rdd(blocks: list[list[dict[str, Any]]]) -> AnyRDD:
        decode: Decoder = utf8_decoder if decoder is utf8_decoder else lambda body: body
        partitions = [[(event["headers"], decode(event["body"])) for event in block] for block in blocks]
        if decoder is utf8_decoder:
            return from_partitions(ssc.sparkContext, partitions)
        return step(from_partitions, ssc.sparkContext, partitions).mapValues(decoder)

    request = {"operation": operation, "addresses": list(addresses), "isCompressed": is_compressed}
    return ssc._input(operation, gateway.call("streaming.flume", request), make_rdd)
