from pyspark.streaming import StreamingContext
from pyspark.streaming.kafka import KafkaUtils

ssc = StreamingContext(sc, 2)
ssc.checkpoint("checkpoints")

# The topic is built in: no broker is reached.
# Write to it under the picture, or Generate.
messages = KafkaUtils.createDirectStream(
    ssc, ["birds"],
    {"metadata.broker.list": "localhost:9092"})

totals = (messages
    .flatMap(lambda message: message[1].split())
    .map(lambda bird: (bird, 1))
    .updateStateByKey(
        lambda new, old: sum(new) + (old or 0)))
totals.pprint()

ssc.start()
ssc.awaitTermination()
