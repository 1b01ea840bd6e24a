# CSV as spreadsheets, Windows and people save it.
import os
import tempfile

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
spark.sparkContext.setLogLevel("OFF")
folder = tempfile.mkdtemp()


def read(name, content, schema=None, **options):
    path = os.path.join(folder, name.replace(" ", "-"))
    with open(path, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
    try:
        frame = spark.read.options(**{"header": True, "inferSchema": True, **options}).csv(path, schema)
        texts = frame.toDF(*map(str, range(len(frame.columns))))
        rows = texts.select([texts[column].cast("string") for column in texts.columns]).collect()
        print(name, ascii(frame.dtypes), ascii([tuple(row) for row in rows]))
    except Exception:
        print(name, "is refused")


shop = 'name,stock,price\nZoë,1,2.5\n"Müller, J",2,3\n'
windows = shop.replace("\n", "\r\n")
read("windows", windows.encode("utf-8-sig"))
read("old mac", shop.replace("\n", "\r"))
read("end mark", shop + "\x1a")
read("blank lines", "\n \n" + shop.replace("\n", "\n\n"))
read("blank lines multiline", "a,b\n\n \n1,2\n", multiLine=True)
read("empty rows", 'a,b\n1,2\n,\n"",""\n')
read("latin", shop.encode("latin1"))
read("latin named", shop.encode("latin1") + b"\x80,1,1", encoding="iso-8859-1")
read("latin as ascii", shop.encode("latin1"), encoding="US-ASCII")
read("unknown to spark", shop.encode("latin1"), encoding="cp1252")
read("wide", windows.encode("utf-16"))
read("wide by line", windows.encode("utf-16"), encoding="UTF-16")
read("wide multiline", b"\xfe\xff" + shop.encode("utf-16-be"), encoding="UTF-16", multiLine=True)
read("scripts", "名前,число\n太郎,١٢\nمحمد,１２\n")

read("semicolons", "a;b\n1,5;2\n3;4\n")
read("semicolons named", "a;b\n1,5;2\n3;4\n", sep=";")
read("title", "Stock\na,b\n1,2\n")
read("padded title", "Stock,,\n,,\na,b,c\n1,2,3\n")
read("joined files", "a,b\n1,2\na,b\n3,4\n")
read("spaces", "a, b\n1, 2\n")

quotes = 'a,b\n"Hale, Ann ""Annie""",1\n"x ""y"", z",2\n"5""",3\nab"c,4\n"p" q,5\n'
read("doubled quotes", quotes)
read("doubled quotes named", quotes, escape='"')
read("line in cell", 'a,b\r\n"x\r\ny",1\r\n')
read("line in cell multiline", 'a,b\r\n"x\r\ny",1\r\n', multiLine=True)
read("open quote", 'a,b\n"x,1\nz,2\n', multiLine=True)

read("numbers", 'a,b,c,d,e,f,g\n"1,234",007,1e3,12345678901234567890,Inf,inf,3000000000\n2,+4,.5,1,NaN,1,1\n')
read("dates", "a,b,c,d,e\n01/02/2024,2024-01-02,2024-1-2,2024-01,2024-02-30\n")
read("typed", 'a,b,c\nyes,"1,234.5",02/01/2024\nTRUE,2,2024-01-02\n', "a boolean, b decimal(8,2), c date")
read("named values", 'a,b,c\n"",?,2024-01-02\nx,big,\n', emptyValue="E", nanValue="?", positiveInf="big")
read("no dates", "a\n2024-01-02\n", preferDate=False)
read("own line end", "a,b|1,2|", lineSep="|")
read("bad flag", "a\n1\n", header="yes")
read("pattern", "a|b\n", sep="\\|")
print(spark.read.csv(spark.sparkContext.parallelize(["a,b", '"x\ny",2', "a,b"]), header=True).collect())

people = spark.createDataFrame([(' Zoë "Z" ', 1)], "a string, b int").coalesce(1)
for number, options in enumerate(
    [{"encoding": "ISO-8859-1", "lineSep": "\r\n"}, {"escapeQuotes": False}, {"ignoreTrailingWhiteSpace": False}]
):
    people.write.options(**options).csv(f"{folder}/out{number}")
    print(spark.sparkContext.binaryFiles(f"{folder}/out{number}/part*").values().collect())
