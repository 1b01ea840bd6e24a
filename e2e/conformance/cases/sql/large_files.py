# Files of many parts: a type that changes late, Parquet read in splits, and the file that a row came from.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()

with open("late.json", "w") as file:
    file.write('{"a": 1, "b": {"c": [1, 2]}, "n": null}\n' * 20000)
    file.write('{"a":1.5,"b":{"c":["x"],"d":true},"n":1}\n{"a":1,}\n')
print(spark.read.json("late.json").schema.simpleString())

with open("late.csv", "w") as file:
    file.write("a,b,c,d,e\n" + "1,2020-01-01,,1,true\n" * 30000 + "1.5,2020-01-01 10:00:00,7,99999999999,1\n")
print(spark.read.csv("late.csv", header=True, inferSchema=True).dtypes)

spark.sql("""select id, if(id % 7 = 0, null, string(id)) s, if(id = 9, 'é', '') e, array(id, null) a,
    struct(id x, array(struct(id y)) z) t, cast(id / 8 as decimal(20, 3)) d from range(80000)""").write.parquet("many")
spark.conf.set("spark.sql.files.maxPartitionBytes", 300000)
print(spark.read.parquet("many").selectExpr("count(*) n", "sum(hash(*)) h").first())
print(spark.read.schema("ID long, other int").parquet("many").selectExpr("sum(id) s", "count(other) n").first())

spark.range(4).withColumn("half", F.col("id") % 2).write.partitionBy("half").csv("halves")
folder = F.regexp_extract(F.input_file_name(), "^file:///.*/(halves/half=.)/part-", 1).alias("folder")
print(sorted(spark.read.csv("halves").select("_c0", folder).collect()), spark.range(1).select(folder).collect())
spark.range(4).write.format("noop").mode("overwrite").save()
