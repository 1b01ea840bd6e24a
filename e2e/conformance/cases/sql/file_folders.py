# Folders named column=value, globs, and the options that choose files or sample them.
import os
import re
import tempfile

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
root = tempfile.mkdtemp()


def show(label, read):
    try:
        frame = read()
        print(label, frame.schema.simpleString(), sorted(row[0] for row in frame.selectExpr("to_json(struct(*))").collect()))
    except Exception as error:
        print(label, re.findall(r"\[([A-Z_.]{9,})\]", str(error))[:1])


def put(name, text):
    os.makedirs(os.path.dirname(f"{root}/{name}"), exist_ok=True)
    with open(f"{root}/{name}", "w") as file:
        file.write(text)
    return f"{root}/{name}"


for at, values in enumerate(
    ["true", "007 1", "1d", "1e2 1", "1.5 2", "3000000000 1.5", "2024-01-02", "2024-1-2", "%31", "__HIVE_DEFAULT_PARTITION__"]
):
    for value in values.split():
        put(f"typed{at}/g={value}/a", '{"v":1}')
    show(values, lambda: spark.read.json(f"{root}/typed{at}"))
for at, paths in enumerate(["a y=1/a", "x=1/a y=1/a", "y=1/a z/a", "z/y=1/a", "_y=1/a", "V=2/a", "a z/a", "z/a", "y=1/y=2/a"]):
    for path in paths.split():
        put(f"tree{at}/{path}", '{"v":1,"w":2}')
    show(paths, lambda: spark.read.json(f"{root}/tree{at}"))
for path in ["y=1/m=1/a", "y=1/m=2/a", "y=2/m=1/a", "_SUCCESS"]:
    put(f"table/{path}", '{"v":1}')
table = f"{root}/table"
for glob in ["*", "y=1", "y=*/m=1", "{y=1/m=2,y=2/*}"]:
    show(glob, lambda: spark.read.json(f"{table}/{glob}"))
    show("basePath", lambda: spark.read.option("basePath", table).json(f"{table}/{glob}"))
show("schema", lambda: spark.read.schema("M string, v int").json(table))
show("misfit", lambda: spark.read.schema("g int, v int").json(f"{root}/typed0"))
show("before", lambda: spark.read.schema("v int").option("modifiedBefore", "2020-01-01T00:00:00").json(table))

diagonal = put("diagonal", "\n".join(",".join("1" * (i == j) for j in range(20)) for i in range(20)))
for ratio in (0.2, 0.5):
    for whole in (False, True):
        frame = spark.read.options(inferSchema=True, samplingRatio=ratio, multiLine=whole).csv(diagonal)
        print(ratio, whole, [name for name, kind in frame.dtypes if kind == "int"])
values = put("values", '{"a":1.50,"b":"2024-01-02 03:04:05"}\n{"a":100.1}')
show("inferred", lambda: spark.read.options(prefersDecimal=True, inferTimestamp=True).json(values))
titled = put("titled", "A,b\n1,2")
for schema in ("a int, b int", "b int, a int"):
    show(schema, lambda: spark.read.schema(schema).options(header=True, enforceSchema=False).csv(titled))
damaged = [put("damaged.gz", "plain"), titled]
show("damaged", lambda: spark.read.text(damaged))
show("ignored", lambda: spark.read.option("ignoreCorruptFiles", True).text(damaged))
