# SQL text beyond plain queries, and the catalog.
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
rows = [(1, "Ann", 10, 30.0), (2, "Bob", 10, 40.5), (3, "Cy", 20, None), (4, "Di", 30, 10.0)]
spark.createDataFrame(rows, "id int, name string, dept int, pay double").createOrReplaceTempView("staff")

for text in [
    "select name, (select x.name from staff x where x.dept = s.dept order by x.pay desc limit 1) top from staff s",
    "select name, (select x.name from staff x where x.id < s.id order by x.id desc limit 1) last from staff s",
    "select dept, listagg(name, '+') within group (order by name desc) from staff group by dept",
    "select percentile_cont(0.3) within group (order by pay desc) a, percentile_disc(0.5) within group (order by id) b from staff",
    "select decode(dept, 10, 'ten', 'other'), datediff(day, date'2020-01-01', date'2020-02-01') days from staff",
    "select to_char(cast(pay as decimal(5, 1)) * -100, 'S9,999.00'), to_char(id, '000'), to_char(id * 400, '999PR') from staff",
    "select to_number('$1,234.50', '$9,999.99'), to_number('12-', '99MI'), try_to_number('1234', '9,999')",
    "create database shop comment 'for a test'",
    "create table shop.sales using parquet partitioned by (dept) as select * from staff",
    "show tables in shop like 's*s'",
    "truncate table shop.sales",
    "select count(*) from shop.sales",
    "cache table rich as select name from staff where pay > 20",
    "show views",
    "use shop",
    "select current_database()",
]:
    result = spark.sql(text)
    print(result.columns, sorted(map(str, map(tuple, result.collect()))))

catalog = spark.catalog
print(catalog.listTables(), catalog.listColumns("sales"), catalog.isCached("rich"), sep="\n")
print(catalog.functionExists("upper"), catalog.functionExists("nothing"), catalog.getTable("shop.sales").database)
catalog.setCurrentDatabase("default")
spark.sql("drop database shop cascade")
print([database.name for database in catalog.listDatabases()], spark.table("staff").schema.toDDL())
