# Date patterns under the legacy policy, which courses set for data sets such as 12/1/2010 8:26.
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.legacy.timeParserPolicy", "LEGACY").getOrCreate()
spark.conf.set("spark.sql.session.timeZone", "UTC")

for text, pattern in [
    ("12/1/2010 8:26", "MM/dd/yyyy HH:mm"),
    ("1/5/2020 8:26", "MM/dd/yyyy"),
    ("13/5/2020", "MM/dd/yyyy"),
    ("2/30/2020", "MM/dd/yyyy"),
    ("1/5/99", "MM/dd/yy"),
    ("1/5/05", "MM/dd/yy"),
    ("1/5/2020", "MM/dd/yy"),
    ("20200105", "yyyyMMdd"),
    ("Sun January  5 01:02:03 UTC 2020", "EEE MMM dd HH:mm:ss z yyyy"),
    ("2020-01-05 01:02:03.5", "yyyy-MM-dd HH:mm:ss.SSS"),
    ("2020-01-05 1:02 PM", "yyyy-MM-dd hh:mm a"),
]:
    print(text, spark.sql(f"select string(try_to_timestamp('{text}', '{pattern}'))").first()[0])

for day in ["2020-01-05", "2019-12-30", "2021-01-01", "2022-07-31"]:
    print(spark.sql(f"select date_format('{day}', 'u w W YYYY YY EEE MMM')").first()[0])

with open("sales.csv", "w") as file:
    file.write("12/1/2010 8:26\n")
sales = spark.read.csv("sales.csv", "at timestamp", timestampFormat="MM/dd/yyyy HH:mm")
print(sales.selectExpr("string(at)").first()[0])
