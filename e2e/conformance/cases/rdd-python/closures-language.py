# Less common parts of the language in closures, records and keys.
# compare: output, jobs
import abc
import enum
import typing
from collections import OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from fractions import Fraction
from time import sleep
from pyspark import SparkContext, TaskContext

sc = SparkContext(appName="closures-language")
numbers = sc.parallelize(range(1, 7), 2)
T = typing.TypeVar("T")


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2

    def doubled(self):
        return self.value * 2


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    def label(self):
        return f"{type(self).__name__} {self.area()}"

    @classmethod
    def unit(cls):
        return cls(1)


class Square(Shape):
    __slots__ = ("side",)

    def __init__(self, side):
        self.side = side

    def area(self):
        return self.side**2

    def __eq__(self, other):
        return self.side == other.side

    def __hash__(self):
        return hash(("square", self.side))

    def __repr__(self):
        return f"Square({self.side})"


class Box(typing.Generic[T]):
    def __init__(self, item: T):
        self.item = item


class Point(typing.NamedTuple):
    x: int
    y: float = 0.5


@dataclass(frozen=True)
class Tag:
    name: str
    notes: list = field(default_factory=list, compare=False)


class TooBig(Exception):
    pass


def guarded(n):
    try:
        if n > 4:
            raise TooBig(n)
        return n
    except TooBig as error:
        return repr(error)


def counter():
    seen = 0

    def bump(_):
        nonlocal seen
        seen += 1

    return bump, lambda _: seen


def placed(keys):
    return sc.parallelize(keys, 1).map(lambda key: (key, 1)).partitionBy(5).keys().glom().collect()


sizes = numbers.map(lambda n: Size(1 + n % 2))
print("enum", sizes.map(Size.doubled).collect(), sizes.first() is Size.LARGE, placed(list(Size)))
print("abstract", numbers.map(Square).map(lambda s: (s.label, s.unit())).take(2))
print("own hash", placed([Square(n) for n in range(8)]))
print("generic", numbers.map(Box).map(lambda box: box.item).collect())
print("NamedTuple", numbers.map(Point).map(lambda p: p._replace(y=1)).take(2))
print("dataclass", placed([Tag(name) for name in "abcdef"]))
print("other keys", placed([frozenset([1, 2]), frozenset("a"), Fraction(1, 3), True, None, -1, float("inf"), ((1, None), 2.5)]))
print("sleep", numbers.map(lambda n: sleep(0.001)).first())
print("exception", numbers.map(guarded).collect())
bump, read = counter()
print("shared cell", numbers.map(bump).map(read).collect())
table = defaultdict(lambda: "?", {1: "one"})
print("containers", numbers.map(lambda n: (table[n], deque([n]), OrderedDict(n=n))).take(2))
print("task", numbers.map(lambda _: TaskContext.get().partitionId()).collect(), TaskContext.get())
print("lists as pairs", sc.parallelize([["a", 1], ["a", 2]]).partitionBy(2).collect())
long = numbers
for _ in range(15):
    long = long.map(lambda n: n + 1).filter(bool)
print("long chain", long.collect())
print("huge range", sc.range(10**12, numSlices=4).take(2), sc.range(10, 0, -3, 2).glom().collect())
sc.stop()
