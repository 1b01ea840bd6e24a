"""Spark 2's Flume calls. They read from event feeds in the page's Sources panel, and reach no agent."""

import functools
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
    """Streams of `(headers, body)`. The connection settings are accepted, and have no effect."""

    @staticmethod
    def createStream(
        ssc: StreamingContext,
        hostname: str,
        port: int,
        storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_2,
        enableDecompression: bool = False,
        bodyDecoder: Decoder = utf8_decoder,
    ) -> DStream[tuple[dict[str, str], Any]]:
        """Reads the feed that has this address."""
        return _read(ssc, "createStream", [(hostname, port)], bodyDecoder)

    @staticmethod
    def createPollingStream(
        ssc: StreamingContext,
        addresses: Addresses,
        storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_2,
        maxBatchSize: int = 1000,
        parallelism: int = 5,
        bodyDecoder: Decoder = utf8_decoder,
    ) -> DStream[tuple[dict[str, str], Any]]:
        """Reads the feeds that have these addresses."""
        return _read(ssc, "createPollingStream", addresses, bodyDecoder)


def _read(ssc: StreamingContext, operation: str, addresses: Addresses, decoder: Decoder) -> DStream[Any]:
    def make_rdd(blocks: list[list[dict[str, Any]]]) -> AnyRDD:
        partitions = [[(event["headers"], event["body"]) for event in block] for block in blocks]
        if decoder is utf8_decoder:
            return from_partitions(ssc.sparkContext, partitions)
        return step(from_partitions, ssc.sparkContext, partitions).mapValues(functools.partial(_decode, decoder))

    return ssc._input(operation, gateway.call("streaming.flume", list(addresses)), make_rdd)


def _decode(decoder: Decoder, body: str) -> Any:
    return decoder(body.encode())
