"""Spark 2's Kafka calls. In the page they read from topics in the Sources panel, and reach no broker."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from pyspark._runtime import gateway
from pyspark.core.unsupported import refuse_methods
from pyspark.storagelevel import StorageLevel
from pyspark.streaming._batches import AnyRDD, from_partitions, step
from pyspark.streaming.context import StreamingContext
from pyspark.streaming.dstream import DStream

Decoder = Callable[[bytes | None], Any]
Handler: TypeAlias = "Callable[[KafkaMessageAndMetadata], Any]"


def utf8_decoder(s: bytes | None) -> str | None:
    return None if s is None else s.decode()


@dataclass(frozen=True)
class TopicAndPartition:
    topic: str
    partition: int


@dataclass(frozen=True, repr=False)
class OffsetRange:
    """The offsets behind one partition of a batch. `untilOffset` is not among them."""

    topic: str
    partition: int
    fromOffset: int
    untilOffset: int

    def __repr__(self) -> str:
        span = f"[{self.fromOffset} -> {self.untilOffset}]"
        return f"OffsetRange(topic: {self.topic}, partition: {self.partition}, range: {span})"


@dataclass(frozen=True)
class KafkaMessageAndMetadata:
    topic: str
    partition: int
    offset: int
    key: Any
    message: Any


class KafkaUtils:
    """Streams of `(key, value)`."""

    @staticmethod
    def createStream(
        ssc: StreamingContext,
        zkQuorum: str,
        groupId: str,
        topics: dict[str, int],
        kafkaParams: dict[str, str] | None = None,
        storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_2,
        keyDecoder: Decoder = utf8_decoder,
        valueDecoder: Decoder = utf8_decoder,
    ) -> DStream[Any]:
        """Reads the keys of `topics`, from where the group stopped. `zkQuorum` is a broker's address."""
        if not isinstance(topics, dict):
            raise TypeError("topics should be dict")
        params = (kafkaParams or {}) | {"bootstrap.servers": zkQuorum, "group.id": groupId}
        source = _source("receiver", topics, params, {})
        return _read(ssc, "createStream", source, keyDecoder, valueDecoder, None)

    @staticmethod
    def createDirectStream(
        ssc: StreamingContext,
        topics: list[str],
        kafkaParams: dict[str, str],
        fromOffsets: dict[TopicAndPartition, int] | None = None,
        keyDecoder: Decoder = utf8_decoder,
        valueDecoder: Decoder = utf8_decoder,
        messageHandler: Handler | None = None,
    ) -> DStream[Any]:
        """Reads these topics. Each batch's RDD has their partitions, and `offsetRanges()`."""
        if not isinstance(topics, list):
            raise TypeError("topics should be list")
        source = _source("direct", topics, kafkaParams, fromOffsets or {})
        return _read(ssc, "createDirectStream", source, keyDecoder, valueDecoder, messageHandler)


refuse_methods(KafkaUtils, "createRDD")


def _source(api: str, topics: Iterable[str], params: dict[str, str], starts: dict[TopicAndPartition, int]) -> Any:
    places = [(place.topic, place.partition, offset) for place, offset in starts.items()]
    texts = {name: str(value) for name, value in params.items()}
    return gateway.call("streaming.topics", {"api": api, "topics": list(topics), "params": texts, "starts": places})


def _read(
    ssc: StreamingContext,
    operation: str,
    source: Any,
    key_decoder: Decoder,
    value_decoder: Decoder,
    handler: Handler | None,
) -> DStream[Any]:
    def make_rdd(slices: list[dict[str, Any]]) -> AnyRDD:
        partitions = [each.pop("messages") for each in slices]
        ranges = [OffsetRange(**each) for each in slices]
        decode = functools.partial(_decode, ranges, key_decoder, value_decoder, handler)
        if key_decoder is value_decoder is utf8_decoder and not handler:
            rdd = from_partitions(ssc.sparkContext, [list(decode(*each)) for each in enumerate(partitions)])
        else:
            rdd = step(from_partitions, ssc.sparkContext, partitions).mapPartitionsWithIndex(decode)
        vars(rdd)["offsetRanges"] = ranges.copy
        return rdd

    return ssc._input(operation, source, make_rdd)


def _decode(
    ranges: list[OffsetRange],
    key_decoder: Decoder,
    value_decoder: Decoder,
    handler: Handler | None,
    index: int,
    messages: Iterable[tuple[bytes | None, bytes | None, int, int]],
) -> Iterable[Any]:
    place = ranges[index]
    for key, value, offset, _ in messages:
        pair = key_decoder(key), value_decoder(value)
        yield handler(KafkaMessageAndMetadata(place.topic, place.partition, offset, *pair)) if handler else pair
