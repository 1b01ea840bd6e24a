# RFormula, Interaction, the hashers, the selectors, the LSH models, and what each fitted stage prints.
# tolerance: 1e-9
import json
from pyspark.ml import feature as F
from pyspark.ml.linalg import Vectors
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
rows = [(n, "abc"[n * n % 3 + n // 7], "xy"[n % 3 > 0], n * 1.5, n % 2 == 0, Vectors.dense(n % 3, n * n % 7, 2 + n % 2)) for n in range(9)]
df = spark.createDataFrame(rows, "id s t x b v".split()).cache()


def fitted(stage):
    model = stage.fit(df)
    print(str(model).replace(model.uid, "uid"))
    return model


for formula in ["x ~ s + t", "t ~ . - id - 1", "b ~ s * x", "x ~ (s + t + id)^2 - s:t", "~ v + t + 0"]:
    out = fitted(F.RFormula(formula=formula)).transform(df)
    print(out.drop(*df.columns).tail(1), json.dumps(out.schema["features"].metadata, sort_keys=True))
unseen = df.replace("b", "new")
for rule in ("keep", "skip"):
    print([str(row.features) for row in F.RFormula(formula="x ~ s", handleInvalid=rule).fit(df).transform(unseen).take(3)])

indexed = fitted(F.StringIndexer(inputCol="s", outputCol="i")).transform(df)
print(F.Interaction(inputCols=["i", "x"], outputCol="o").transform(indexed).tail(1)[0].o)
assembled = F.VectorAssembler(inputCols=["v", "i"], outputCol="o").transform(indexed)
print(json.dumps(assembled.schema["o"].metadata, sort_keys=True))
print(F.FeatureHasher(inputCols=["id", "s", "b", "x"], categoricalCols=["x"], outputCol="o").transform(df).tail(1)[0].o)
for terms in ("array(id, -5000000000)", "array(int(id))", "array(x)"):
    print(F.HashingTF(inputCol="a", outputCol="o").transform(df.selectExpr(f"{terms} AS a")).tail(1)[0].o)

for label, kind, mode, threshold in [("x", "continuous", "numTopFeatures", 1), ("id", "continuous", "fdr", 0.9), ("m", "categorical", "fpr", 0.5)]:
    selector = F.UnivariateFeatureSelector(featuresCol="v", labelCol=label, selectionMode=mode)
    selector.setFeatureType("continuous").setLabelType(kind).setSelectionThreshold(threshold)
    print(selector.fit(df.selectExpr("*", "id % 5 AS m")).selectedFeatures)
print(fitted(F.VarianceThresholdSelector(featuresCol="v", varianceThreshold=0.5)).selectedFeatures)
encoder = fitted(F.TargetEncoder(inputCol="id", outputCol="o", labelCol="x", targetType="continuous", smoothing=2))
print(encoder.transform(df).first().o)

for stage in (F.StandardScaler(), F.RobustScaler(withCentering=True), F.MinMaxScaler(), F.MaxAbsScaler(), F.IDF(), F.VectorIndexer()):
    print(fitted(stage.setInputCol("v").setOutputCol("o")).transform(df).tail(1)[0].o)
for stage in (F.OneHotEncoder(inputCols=["id"], outputCols=["o"]), F.Imputer(inputCol="x", outputCol="o"), F.PCA(k=2, inputCol="v")):
    fitted(stage)

for lsh in (F.MinHashLSH(), F.BucketedRandomProjectionLSH(bucketLength=1.5)):
    model = fitted(lsh.setInputCol("v").setOutputCol("h").setNumHashTables(2).setSeed(7))
    print(model.transform(df).first().h, [row.distCol for row in model.approxNearestNeighbors(df, Vectors.dense(1, 2, 2), 3).collect()])
    pairs = model.approxSimilarityJoin(df, df, threshold=1.2, distCol="d")
    print(pairs.columns, sorted(map(tuple, pairs.where("datasetA.id < datasetB.id").select("datasetA.id", "datasetB.id", "d").collect()))[:6])
