# Wrote the folders beside it, and `predictions.txt`. Given "load", it reads the models instead.
import os
import sys

from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml import classification as C, clustering as K, evaluation as E, feature as F, regression as R
from pyspark.ml.recommendation import ALS
from pyspark.ml.tuning import CrossValidator, CrossValidatorModel
from pyspark.mllib.classification import SVMModel, SVMWithSGD
from pyspark.mllib.regression import LabeledPoint
from pyspark.mllib.tree import DecisionTree, DecisionTreeModel

rows = [(n % 4, n % 3, ["bus stop", "the tram", "bus tram"][n % 3], float(n), float(n % 5 > 1)) for n in range(12)]
trips = spark.createDataFrame(rows, "user int, item int, mode string, km double, label double")
points = sc.parallelize([LabeledPoint(row[4], [row[3]]) for row in rows], 2)


def chain(*stages):
    """Each stage with its input; its output is named after its class."""
    return [stage.setInputCol(source).setOutputCol(type(stage).__name__) for source, stage in stages]


def predicting(stage):
    for name in ("predictionCol", "rawPredictionCol", "probabilityCol"):
        if stage.hasParam(name):
            stage.set(stage.getParam(name), type(stage).__name__ + name)
    return stage


def save(path):
    features = [
        F.VectorAssembler(inputCols=["km", "item"], outputCol="features"),
        *chain(("mode", F.StringIndexer()), ("StringIndexer", F.OneHotEncoder()), ("mode", F.Tokenizer())),
        *chain(("Tokenizer", F.CountVectorizer()), ("CountVectorizer", F.IDF())),
        *chain(("Tokenizer", F.Word2Vec(vectorSize=2, minCount=1)), ("km", F.QuantileDiscretizer()), ("km", F.Imputer())),
        *chain(*(("features", each) for each in (F.StandardScaler(), F.MinMaxScaler(), F.MaxAbsScaler(), F.PCA(k=1)))),
        *chain(("features", F.VectorIndexer(maxCategories=3))),
        F.ChiSqSelector(numTopFeatures=1, outputCol="ChiSqSelector"),
    ]
    models = [
        *(C.LogisticRegression(), C.LinearSVC(maxIter=5), C.NaiveBayes(), C.DecisionTreeClassifier(maxDepth=2)),
        *(C.RandomForestClassifier(numTrees=2, maxDepth=2), C.GBTClassifier(maxIter=2, maxDepth=2)),
        *(R.LinearRegression(), R.DecisionTreeRegressor(maxDepth=2), R.RandomForestRegressor(numTrees=2, maxDepth=2)),
        *(R.GBTRegressor(maxIter=2, maxDepth=2), K.KMeans(), K.LDA(k=2, maxIter=2), ALS(rank=2, ratingCol="km")),
    ]
    Pipeline(stages=[*features, *map(predicting, models)]).fit(trips).save(f"{path}/pipeline")
    linear = R.LinearRegression()
    grid = [{linear.regParam: 0.0}, {linear.regParam: 1.0}]
    search = CrossValidator(estimator=Pipeline(stages=[features[0], linear]), estimatorParamMaps=grid, numFolds=2)
    search.setEvaluator(E.RegressionEvaluator()).fit(trips).save(f"{path}/search")
    SVMWithSGD.train(points, 5).save(sc, f"{path}/svm")
    DecisionTree.trainClassifier(points, 2, {}, maxDepth=2).save(sc, f"{path}/tree")


here = os.path.dirname(__file__)
if sys.argv[1:] != ["load"]:
    save(here)
for name, value in PipelineModel.load(f"{here}/pipeline").transform(trips).collect()[7].asDict().items():
    print(name, str(value))
search = CrossValidatorModel.load(f"{here}/search")
print(search.avgMetrics, search.transform(trips).first().prediction)
print(SVMModel.load(sc, f"{here}/svm"), DecisionTreeModel.load(sc, f"{here}/tree").toDebugString())
