# Values at the edges of the quick ways of hashing, comparing, rounding and grouping.
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
rows = [(1, "Ann", None, 30.5), (2, "Bé😀", 1, -0.0), (3, "Cy", 1, None), (4, "", 2, 1e15)]
spark.createDataFrame(rows, "id int, name string, boss int, pay double").createOrReplaceTempView("t")
KINDS = """id, pay, bigint(id), float(pay), array(id, boss), struct(id), cast(-pay as decimal(30, 2)),
    cast(-id as decimal(9, 2)), id > 1, binary(name), -9007199254740999, date'2020-01-01'"""

for text in [
    f"select xxhash64(repeat(name, id * 9)), xxhash64({KINDS}), hash(repeat(name, 400), {KINDS}) from t",
    "select md5(repeat(name, id * 400)), sha1(name), sha2(binary(name), 512), sha2(name, 224) from t",
    "select approx_count_distinct(id), count(distinct string(id % 5003)), count(distinct id % 7) from range(100000)",
    "select percentile(id / 7, array(0.1, 0.999)), percentile(id, 0.5, id % 3) from range(10000)",
    """select id % 2, count(distinct boss), sum(distinct id) filter (where id > 1), sum(pay), count(distinct boss, pay),
        max(name) filter (where id < 2) from t group by 1""",
    "select if(id > 2, null, struct(if(id = 1, null, struct(boss)), nullif(id, 2))), count(*) from t group by 1",
    """select a < b, a <= b, a = b, a > b, a >= b, a <=> b
        from values (double('nan')), (1d), (null), (-0d) x(a), values (double('nan')), (0d) y(b)""",
    """select try_add(a, b), try_multiply(a, b), try_mod(a, b), try_subtract(a, b), string(a), double(a)
        from values (9007199254740991), (-9007199254740993), (-7), (9223372036854775807) x(a), values (0), (2), (-3) y(b)""",
    """select try_add(a, b), try_multiply(a, b), try_mod(a, b), string(a * 0)
        from values (2147483647), (-2147483648), (-7) x(a), values (0), (1), (-1) y(b)""",
    """select round(a, 2), bround(a, 2), cast(a as decimal(20, 2)), format_number(a, 2), format_string('%,.2f|%-6.2s|%%', a, a)
        from values (1.005d), (-0.001d), (2.5d), (-1234567.125d), (1e15d), (999.999d) t(a)""",
    """select string(try_to_timestamp(a)), try_cast(a as date)
        from values ('2020-02-30 01:02:03'), ('2020-02-03T01:02:03'), ('2020-02-03 24:00:00'), ('2020/02/03') t(a)""",
    "select try_to_number(a, 'MI9,999.9') from values ('-1,234.5'), ('+1'), ('1,23'), ('.5'), ('1234') t(a)",
]:
    print(sorted(map(str, map(tuple, spark.sql(text).collect()))))
