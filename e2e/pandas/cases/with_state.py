# compare: output
# applyInPandasWithState keeps a state for each key, and calls the function again when that times out by event time.
import os
import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql.streaming.state import GroupStateTimeout

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
os.mkdir("clicks")
for age, lines in enumerate([["00:10,ada", "00:20,bo", "00:30,ada"], ["03:00,bo"], ["00:05,cy", "03:10,bo"]]):
    with open(f"clicks/{age}.csv", "w") as file:
        file.writelines(f"2024-08-01 10:{line}\n" for line in lines)
    os.utime(f"clicks/{age}.csv", (1_700_000_000 + age * 60,) * 2)


def visits(key, tables, state):
    count = state.get[0] if state.exists else 0
    if state.hasTimedOut:
        state.remove()
    else:
        rows = pd.concat(list(tables))
        count += rows["at"].count()
        state.update((count,))
        state.setTimeoutTimestamp(int(rows["at"].max().timestamp() * 1000) + 60_000)
    yield pd.DataFrame({"user": [key[0]], "clicks": [count], "ended": [state.hasTimedOut]})


clicks = spark.readStream.schema("at timestamp, user string").option("maxFilesPerTrigger", 1).csv("clicks")
result = clicks.withWatermark("at", "10 seconds").groupBy("user").applyInPandasWithState(
    visits, "user string, clicks long, ended boolean", "clicks long", "update", GroupStateTimeout.EventTimeTimeout
)
result.writeStream.outputMode("update").trigger(availableNow=True).foreachBatch(
    lambda df, batch: print(batch, sorted(map(tuple, df.collect())))
).start().awaitTermination()
