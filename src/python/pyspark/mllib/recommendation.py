"""Collaborative filtering on an RDD of ratings."""

from array import array
from typing import Any, NamedTuple

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.mllib.common import FittedView, apply, fit


class _Fields(NamedTuple):
    user: int
    product: int
    rating: float


class Rating(_Fields):
    """What a user thinks of a product."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return Rating, (int(self.user), int(self.product), float(self.rating))


def _rating(user: Any, product: Any, rating: Any) -> Rating:
    return Rating(int(user), int(product), float(rating))


class MatrixFactorizationModel(FittedView):
    @property
    def rank(self) -> int:
        return self._model.rank

    def predict(self, user: int, product: int) -> float:
        return engine.call(self._model, "predict", int(user), int(product))

    def predictAll(self, user_product: RDD[Any]) -> RDD[Rating]:
        """Leaves out pairs whose user or product it was not trained on."""
        pairs = user_product.map(lambda pair: (int(pair[0]), int(pair[1])))
        return self._each("rate", pairs).flatMap(lambda found: [_rating(*each) for each in found])

    def recommendProducts(self, user: int, num: int) -> list[Rating]:
        return [_rating(user, product, rating) for product, rating in self._model.recommendProducts(user, num)]

    def recommendUsers(self, product: int, num: int) -> list[Rating]:
        return [_rating(user, product, rating) for user, rating in self._model.recommendUsers(product, num)]

    def recommendProductsForUsers(self, num: int) -> RDD[tuple[int, tuple[Rating, ...]]]:
        ids = self.userFeatures().keys()
        best = ids.zip(self._each("recommendProducts", ids.map(lambda id: (id, num))))
        return best.map(lambda own: (own[0], tuple(_rating(own[0], *each) for each in own[1])))

    def recommendUsersForProducts(self, num: int) -> RDD[tuple[int, tuple[Rating, ...]]]:
        ids = self.productFeatures().keys()
        best = ids.zip(self._each("recommendUsers", ids.map(lambda id: (id, num))))
        return best.map(lambda own: (own[0], tuple(_rating(user, own[0], rating) for user, rating in own[1])))

    def userFeatures(self) -> RDD[tuple[int, Any]]:
        return self._features("users")

    def productFeatures(self) -> RDD[tuple[int, Any]]:
        return self._features("items")

    def _features(self, side: str) -> RDD[tuple[int, Any]]:
        return SparkContext.getOrCreate().parallelize(
            [(int(id), array("d", row)) for id, row in self._model.factorsOf(side)]
        )

    def _each(self, method: str, arguments: RDD[Any]) -> RDD[Any]:
        return apply(self._model, method, arguments, "arguments")


def _train(ratings: Any, blocks: int, **values: Any) -> MatrixFactorizationModel:
    rdd = ratings if isinstance(ratings, RDD) else ratings.rdd
    if blocks == -1:
        blocks = max(rdd.context.defaultParallelism, rdd.getNumPartitions() // 2)
    rows = Records(rdd, "rating")
    return MatrixFactorizationModel(fit("ALS", rows, numUserBlocks=blocks, numItemBlocks=blocks, **values))


class ALS:
    @classmethod
    def train(
        cls,
        ratings: RDD[Any],
        rank: int,
        iterations: int = 5,
        lambda_: float = 0.01,
        blocks: int = -1,
        nonnegative: bool = False,
        seed: int | None = None,
    ) -> MatrixFactorizationModel:
        """Takes Ratings, or tuples of a user, a product and a rating."""
        return _train(
            ratings, blocks, rank=rank, maxIter=iterations, regParam=lambda_, nonnegative=nonnegative, seed=seed
        )

    @classmethod
    def trainImplicit(
        cls,
        ratings: RDD[Any],
        rank: int,
        iterations: int = 5,
        lambda_: float = 0.01,
        blocks: int = -1,
        alpha: float = 0.01,
        nonnegative: bool = False,
        seed: int | None = None,
    ) -> MatrixFactorizationModel:
        """For ratings that are evidence of interest, such as plays."""
        values = {"rank": rank, "maxIter": iterations, "regParam": lambda_, "nonnegative": nonnegative, "seed": seed}
        return _train(ratings, blocks, implicitPrefs=True, alpha=alpha, **values)
