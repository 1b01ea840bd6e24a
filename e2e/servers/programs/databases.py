# Runs on Spark and on Shuffleboard, which must print the same. Usage: databases.py USER PASSWORD URL...
import contextlib
import io
import re
import sys
from datetime import date, datetime
from decimal import Decimal

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

user, password, *urls = sys.argv[1:]
login = {"user": user, "password": password}
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()

OWN_TYPES = {
    "mysql": {
        "TINYINT(1)": "2",
        "TINYINT": "-128",
        "TINYINT UNSIGNED": "255",
        "SMALLINT UNSIGNED": "65535",
        "MEDIUMINT UNSIGNED": "16777215",
        "INT UNSIGNED": "4294967295",
        "BIGINT UNSIGNED": "18446744073709551615",
        "FLOAT": "3.1415927",
        "FLOAT UNSIGNED": "1.1",
        "DECIMAL(5) UNSIGNED": "7",
        "DECIMAL(50,20)": "1.5",
        "BIT(1)": "1",
        "BIT(12)": "385",
        "YEAR": "2024",
        "DATETIME(6)": "'2024-07-01 01:02:03.456789'",
        "TINYTEXT": "'a'",
        "JSON": "'{\"a\": 1}'",
        "ENUM('low','higher')": "'low'",
        "SET('a','bc')": "'a'",
        "BINARY(3)": "'a'",
        "BLOB": "X'00ff'",
    },
    "postgresql": {
        "REAL": "3.1415927",
        "FLOAT8": "'NaN'",
        "NUMERIC": "1.25",
        "MONEY": "1234.5",
        "BIT(1)": "B'1'",
        "BIT(3)": "B'101'",
        "BYTEA": "decode('00ff', 'hex')",
        "UUID": "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'",
        "JSONB": "'{\"a\":1}'",
        "INTERVAL": "'1 day 2 hours'",
        "TIMESTAMPTZ": "'2024-07-01 01:02:03.456789+02'",
        "TIMETZ": "'01:02:03+02'",
        "INT[]": "'{1,NULL}'",
        "INT[][]": "'{{1,2},{3,4}}'",
        "TEXT[]": "ARRAY['a,b', 'NULL', NULL, '\"']",
        "NUMERIC(4,1)[]": "'{1.5}'",
        "DATE[]": "'{2024-02-29}'",
    },
}
COMMON_TYPES = {
    "BOOLEAN": "TRUE",
    "SMALLINT": "-3",
    "INT": "2147483647",
    "BIGINT": "9007199254740993",
    "DOUBLE PRECISION": "1e-7",
    "DECIMAL(10,2)": "-12.5",
    "CHAR(4)": "'ab'",
    "VARCHAR(9)": "'潮 🌊'",
    "TEXT": "''",
    "DATE": "'1999-12-31'",
    "TIME": "'13:14:15'",
    "TIMESTAMP": "'2024-01-15 10:00:00'",
}
AWKWARD = ["it's", "a\\", "\\'); DROP TABLE people; --", "50%", "a_b", 'x"y', "!", "line\nbreak", "?", "$1", "潮 🌊", ""]


def say(title, action):
    try:
        print(title, action())
    except Exception:
        print(title, "fails")


def rows(df):
    return sorted(map(repr, map(tuple, df.collect())))


def plan(df):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        df.explain()
    return re.sub(r"#\d+", "", printed.getvalue())


def check(url):
    product = url.split(":")[1]
    print("==", product)

    def reader(**options):
        return spark.read.format("jdbc").options(url=url, **login, **options)

    def read(table, **options):
        return reader(dbtable=table, **options).load()

    def write(df, table, mode="overwrite", **options):
        df.write.format("jdbc").options(url=url, dbtable=table, **login, **options).mode(mode).save()
        return rows(read(table))

    def run(statement):
        read("(SELECT 1 AS one) t", sessionInitStatement=statement).coalesce(1).collect()

    def declared(table):
        facts = "column_name, data_type, is_nullable, character_maximum_length, numeric_precision, numeric_scale"
        query = f"SELECT {facts} FROM information_schema.columns WHERE table_name = '{table}'"
        return rows(reader(query=query).load())

    types = COMMON_TYPES | OWN_TYPES[product]
    run(f"CREATE TABLE IF NOT EXISTS kinds ({', '.join(f'c{at} {kind} NULL' for at, kind in enumerate(types))})")
    run(f"INSERT INTO kinds SELECT {', '.join(types.values())} WHERE NOT EXISTS (SELECT 1 FROM kinds)")
    kinds = read("kinds")
    for kind, field, value in zip(types, kinds.schema, kinds.first()):
        print(kind, field.dataType.simpleString(), field.nullable, repr(value))
    print(read("kinds", preferTimestampNTZ=True).dtypes)
    print(rows(read("kinds", customSchema="c1 STRING, C2 DECIMAL(12,1)").select("c1", "c2", "c3")))
    for condition in ["c6 = 'ab'", "c6 = 'ab  '", "c6 IN ('ab', 'c')", "c0", "c3 = 9007199254740992", "c5 < -12.49"]:
        print(condition, kinds.where(condition).count())

    schema = "a boolean, b byte, c short, d int not null, e long, f float, g double, h decimal(9,3), i string, j binary"
    schema += ", k date, l timestamp, m timestamp_ntz"
    moment = datetime(2024, 7, 1, 12, 30, 5)
    full = (True, 1, 2, 3, 2**63 - 1, 1.5, -1e300, Decimal("1.250"), "x", b"\0'\\", date(2024, 2, 29), moment, None)
    every = spark.createDataFrame([full, (None,) * 3 + (0,) + (None,) * 9], schema)
    print(write(every, "every_type"), declared("every_type"), read("every_type").dtypes, sep="\n")
    for condition in ["k = DATE'2024-02-29'", "l >= TIMESTAMP'2024-07-01 12:30:05'", "l > '2024-07-01 12:30:05'", "g < 0"]:
        print(condition, read("every_type").where(condition).count())
    say("arrays", lambda: write(spark.sql("SELECT array(1, NULL) a, array('x,', '\\'') b"), "arrays"))
    say("maps", lambda: write(spark.sql("SELECT map(1, 2) a"), "maps"))

    people = spark.createDataFrame([*enumerate(AWKWARD), (None, None)], "id int, name string")
    print(write(people, "people", batchsize=5))
    stored = spark.read.jdbc(url, "people", properties=login)
    name = stored.name
    for text in AWKWARD:
        tests = [name.eqNullSafe(text), name.startswith(text), name.contains(text)]
        # Spark's own SQL for a backslash is wrong on MySQL.
        if "\\" not in text:
            print([stored.where(test).count() for test in tests])
    for df in [
        stored,
        stored.select("name"),
        stored.where("id > 3"),
        stored.where("id > 3").select("name"),
        stored.where("id IN (1, 2) OR name LIKE 'a%'"),
        stored.where("id % 2 = 0 AND name != 'x'").select("id"),
        read("people", pushDownPredicate=False).where("id = 1"),
    ]:
        print(plan(df), rows(df))
    print(rows(reader(query="SELECT count(*) AS n FROM people;").load()))
    print(write(people.limit(1).toDF("select", 'a"b`c d'), "quoted"), read("quoted").columns)

    for bounds in [(0, 12, 3), (3, 10, 4), (5, 7, 9), (-7, 100, 6), (4, 4, 2)]:
        print(spark.read.jdbc(url, "people", "ID", *bounds, properties=login).rdd.map(lambda r: r.id or -1).glom().map(sorted).collect())
    print(spark.read.jdbc(url, "people", predicates=["id < 2 OR id = 9", "id > 10"], properties=login).where("id > 0").rdd.glom().map(len).collect())
    days = spark.range(10).selectExpr("date_add(DATE'2024-01-01', int(id)) d", "timestamp_seconds(1704067200 + id * 86400) t")
    write(days, "days")
    for column in "dt":
        ranged = read("days", partitionColumn=column, lowerBound="2024-01-02", upperBound="2024-01-09", numPartitions=3)
        print(ranged.rdd.glom().map(len).collect())

    one = spark.createDataFrame([("a", 1)], "word string, n int")
    print(write(one, "words", createTableColumnTypes="word VARCHAR(5)"), declared("words"))
    for mode in ["append", "ignore", "error"]:
        say(mode, lambda: write(one.select(F.col("n").alias("N"), "word"), "words", mode))
    print(write(one, "words", truncate=True), declared("words"))
    say("stray column", lambda: write(one.toDF("word", "m"), "words", "append"))
    too_long = spark.createDataFrame([("b", 2), ("much too long", 3)], "word string, n int").coalesce(1)
    say("too long", lambda: write(too_long, "words", "append", batchsize=1))
    print("rolled back", rows(read("words")))
    print(write(one.limit(0), "words"), declared("words"))

    spark.range(30000).write.jdbc(url, "many", "overwrite", login | {"numPartitions": "1"})
    print(read("many").agg(F.sum("id"), F.count("*")).first(), read("many").count(), len(read("many").take(3)))
    spark.sql(f"CREATE OR REPLACE TEMP VIEW v USING jdbc OPTIONS (url '{url}', dbtable 'many', user '{user}', password '{password}')")
    print(spark.sql("SELECT max(id) FROM v").first()[0])

    say("no table", lambda: read("missing"))
    say("no bounds", lambda: read("people", partitionColumn="id"))
    say("text partitions", lambda: read("people", partitionColumn="name", lowerBound=1, upperBound=2, numPartitions=2))
    say("own schema", lambda: reader(dbtable="people").schema("x int").load())


for each in urls:
    check(each)
