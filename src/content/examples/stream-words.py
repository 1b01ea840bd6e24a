from pyspark.streaming import StreamingContext

# A batch every 2 seconds.
ssc = StreamingContext(sc, 2)

# Type into the terminal under the picture.
lines = ssc.socketTextStream("localhost", 9999)
pairs = (lines
    .flatMap(lambda line: line.split())
    .map(lambda w: (w, 1)))

# The last 8 seconds, every 2.
counts = pairs.reduceByKeyAndWindow(
    lambda a, b: a + b, None, 8, 2)
counts.pprint()

ssc.start()
ssc.awaitTermination()
