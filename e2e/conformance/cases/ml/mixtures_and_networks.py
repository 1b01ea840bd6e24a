# Models whose seed gives Spark's own draws, and those built on other models.
# tolerance: 1e-4
from pyspark.ml.classification import FMClassifier, GBTClassifier, LogisticRegression, MultilayerPerceptronClassifier, OneVsRest
from pyspark.ml.clustering import BisectingKMeans, GaussianMixture
from pyspark.ml.evaluation import MulticlassClassificationEvaluator
from pyspark.ml.linalg import Vectors
from pyspark.ml.recommendation import ALS
from pyspark.ml.regression import DecisionTreeRegressor, FMRegressor
from pyspark.ml.tuning import CrossValidator
from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
rows = [(n, float(n % 3), float(n % 3 == n % 2), Vectors.dense(n % 3 * 2 + n * 37 % 101 / 40, n % 3 % 2 + (n * n + 1) % 89 / 50)) for n in range(200)]
df = spark.createDataFrame(rows, "id label two features".split()).cache()


def fitted(stage, data=df):
    model = stage.fit(data)
    print(repr(model).replace(model.uid, "uid"))
    return model


for data in (df, df.limit(40).cache()):
    model = fitted(GaussianMixture(k=3, seed=5, maxIter=4), data)
    print(model.weights, model.gaussians[0].mean, model.summary.logLikelihood, model.summary.clusterSizes)
for measure in ("euclidean", "cosine"):
    model = fitted(BisectingKMeans(k=3, seed=5, maxIter=4, distanceMeasure=measure))
    print([centre.tolist() for centre in model.clusterCenters()], model.summary.clusterSizes, model.summary.trainingCost)

for solver in ("l-bfgs", "gd"):
    model = fitted(MultilayerPerceptronClassifier(layers=[2, 3, 3], seed=5, maxIter=4, blockSize=64, solver=solver))
    print(model.predictRaw(Vectors.dense(1, 1)), model.summary().objectiveHistory)
print(fitted(FMClassifier(labelCol="two", seed=5, maxIter=4, factorSize=2, stepSize=0.1)).factors.values.tolist())
print(fitted(FMRegressor(seed=5, maxIter=4, solver="gd", stepSize=0.01, regParam=0.1, fitLinear=False)).predict(Vectors.dense(1, 1)))
print(fitted(ALS(userCol="id", itemCol="label", ratingCol="two", rank=2, seed=5, maxIter=2, numUserBlocks=3, numItemBlocks=2)).itemFactors.orderBy("id").first())

print(OneVsRest(classifier=LogisticRegression(regParam=0.1, maxIter=3)).fit(df).transform(df).drop(*df.columns).first())
few = df.limit(20).cache()
tree = DecisionTreeRegressor(maxDepth=2, leafCol="leaf", varianceCol="spread", minWeightFractionPerNode=0.3)
print(tree.fit(few).transform(few).drop(*df.columns).tail(1))
boosted = GBTClassifier(labelCol="two", maxIter=3, maxDepth=2, validationIndicatorCol="late").fit(few.selectExpr("*", "id > 14 AS late"))
print(boosted.evaluateEachIteration(few))

lr = LogisticRegression(maxIter=2)
judge = MulticlassClassificationEvaluator(metricName="logLoss")
search = CrossValidator(estimator=lr, estimatorParamMaps=[{lr.regParam: 0.5}], evaluator=judge, numFolds=2, foldCol="fold", collectSubModels=True)
searched = search.fit(df.selectExpr("*", "int(id % 2) AS fold"))
print(list(map(float, searched.avgMetrics)), [len(fold) for fold in searched.subModels])
