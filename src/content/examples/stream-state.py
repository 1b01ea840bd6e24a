from pyspark.streaming import StreamingContext

ssc = StreamingContext(sc, 1)
ssc.checkpoint("checkpoints")

# One list for each batch.
moves = ssc.queueStream([
    [("ann", 5), ("bo", 20)],
    [("cy", 2), ("ann", 1)],
    [("bo", -20)],
    [("cy", 4)],
])

# Returning None closes the account.
def update(amounts, before):
    return (before or 0) + sum(amounts) or None

balances = moves.updateStateByKey(update)
balances.foreachRDD(
    lambda rdd: print(sorted(rdd.collect())))

ssc.start()
ssc.awaitTerminationOrTimeout(3)
ssc.stop(stopGraceFully=True)
