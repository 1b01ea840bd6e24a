# The usual way in which a course saves a stream's state. Usage: totals.py HOST PORT USER PASSWORD
import sys

import pymysql
from pyspark import SparkContext
from pyspark.streaming import StreamingContext

host, port, user, password = sys.argv[1:]


def run(statement, rows=((),)):
    with pymysql.connect(host=host, port=int(port), user=user, password=password, database="course") as db:
        cursor = db.cursor()
        for row in rows:
            cursor.execute(statement, row)
        db.commit()
        return list(cursor.fetchall()) if cursor.description else []


def save(records):
    run("REPLACE INTO wordcount VALUES (%s, %s)", records)


run("CREATE TABLE wordcount (word VARCHAR(20) PRIMARY KEY, total INT)")
sc = SparkContext()
ssc = StreamingContext(sc, 0.5)
ssc.checkpoint("checkpoints")
lines = ssc.queueStream([sc.parallelize(["gull tern gull"]), sc.parallelize(["tern gull"])])
totals = lines.flatMap(str.split).map(lambda word: (word, 1)).updateStateByKey(lambda new, old: sum(new) + (old or 0))
batches = []
totals.foreachRDD(lambda rdd: batches.append(rdd.repartition(3).foreachPartition(save)))
ssc.start()
while len(batches) < 2:
    ssc.awaitTerminationOrTimeout(0.1)
ssc.stop()
print(run("SELECT * FROM wordcount ORDER BY word"))
