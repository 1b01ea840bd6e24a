import glob
import sqlite3
from pyspark import TaskContext
from pyspark.streaming import StreamingContext

ssc = StreamingContext(sc, 1)
sales = ssc.queueStream([
    [("tea", 2), ("jam", 1), ("tea", 5)],
    [("rye", 4), ("jam", 3), ("tea", 1)],
])
totals = sales.reduceByKey(lambda a, b: a + b, 2)
connections = sc.accumulator(0)

# A connection cannot travel to a task, and one
# for each record is slow: open one a partition.
def save(time, records):
    # SQLite is no server, so each gets a file.
    shard = TaskContext.get().partitionId()
    db = sqlite3.connect(f"sales-{shard}.db")
    connections.add(1)
    with db:
        db.execute("""create table if not exists
            sold(time, item, n,
                 primary key (time, item))""")
        # A task that runs twice writes once.
        db.executemany(
            "replace into sold values (?, ?, ?)",
            [(str(time), *r) for r in records])
    db.close()

def deliver(time, rdd):
    if not rdd.isEmpty():
        rdd.foreachPartition(
            lambda records: save(time, records))

totals.foreachRDD(deliver)
ssc.start()
ssc.awaitTerminationOrTimeout(1)
ssc.stop(False, stopGraceFully=True)

print(connections.value, "connections")
for path in sorted(glob.glob("sales-*.db")):
    print(path, sqlite3.connect(path).execute(
        "select item, sum(n) from sold group by 1"
    ).fetchall())
