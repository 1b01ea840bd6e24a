"""Steps that gather the values of each key. A dict keeps keys in the order that they came, as PySpark's does."""

import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from pyspark._runtime.failures import add_note
from pyspark._runtime.formulas import is_addition
from pyspark._runtime.phrases import phrase
from pyspark._runtime.pickling import unship
from pyspark._runtime.wire import Shipped
from pyspark._tasks.inputs import Inputs, Shuffled
from pyspark._tasks.records import Records
from pyspark._tasks.tap import Parentage, RecordId, RecordPart, Tap
from pyspark.resultiterable import ResultIterable

Pairs = Iterable[tuple[Any, Any]]
# Adds pairs to a dict of what each key has so far.
Gather = Callable[..., None]


def combine(totals: dict[Any, Any], pairs: Pairs, create: Callable[..., Any] | None, merge: Callable[..., Any]) -> None:
    """Without `create`, a key's first value is its total."""
    for pair in pairs:
        key, value = pair
        if key in totals:
            totals[key] = merge(totals[key], value)
        else:
            totals[key] = value if create is None else create(value)


def keep_keys(keys: dict[Any, None], pairs: Pairs) -> None:
    keys.update(pairs)


def group(groups: dict[Any, list[Any]], pairs: Pairs) -> None:
    for pair in pairs:
        key, value = pair
        if key in groups:
            groups[key].append(value)
        else:
            groups[key] = [value]


def join_groups(groups: dict[Any, list[Any]], pairs: Pairs) -> None:
    for key, values in pairs:
        if (known := groups.setdefault(key, values)) is not values:
            known += values


def group_side(groups: dict[Any, list[list[Any]]], pairs: Pairs, side: int, sides: tuple[int, ...]) -> None:
    """A key has a list for each RDD of a cogroup. As in PySpark, whatever follows a key and a value is dropped."""
    for pair in pairs:
        if (key := pair[0]) not in groups:
            groups[key] = [[] for _ in sides]
        groups[key][side].append(pair[1])


def join_sides(groups: dict[Any, list[list[Any]]], pairs: Pairs, sides: tuple[int, ...]) -> None:
    for key, lists in pairs:
        if (known := groups.setdefault(key, lists)) is not lists:
            for side in sides:
                if lists[side]:
                    known[side] += lists[side]


def failed_pair(error: Exception, tap: Tap) -> None:
    """Blames the record that a loop was at, which every loop over the user's pairs calls `pair`."""
    trace = error.__traceback__
    while trace and "pair" not in trace.tb_frame.f_locals:
        trace = trace.tb_next
    if not trace or "_notes" in vars(error):
        return
    pair = trace.tb_frame.f_locals["pair"]
    if not (isinstance(pair, (tuple, list)) and len(pair) == 2):
        add_note(error, phrase("needsPairs", tap.operation))
    elif "unhashable" in str(error):
        add_note(error, phrase("unhashableKey"))
    tap.blame(error, pair)


def _outlet_for(gather: Gather, args: tuple[Any, ...]) -> str:
    if gather is combine and args[0] is None and is_addition(args[1]):
        return "addByKey"
    return "group" if gather is group else "yield"


class Gathering:
    """What each key has so far, and which of the first records had it."""

    def __init__(self, tap: Tap) -> None:
        self.totals: dict[Any, Any] = {}
        self._origins: defaultdict[Any, list[RecordId]] = defaultdict(list)
        self._tap = tap
        self._is_noting = True

    def add(self, source: Records | Shuffled, gather: Gather, *args: Any) -> None:
        pairs = iter(source.whole(_outlet_for(gather, args), self.totals))
        try:
            gather(self.totals, self._noted(source, islice(pairs, source.sample_size if self._is_noting else 0)), *args)
            for unnoted in islice(pairs, 1):
                # A key's origins must be those of its first values, with no gap.
                self._is_noting = False
                gather(self.totals, [unnoted], *args)
            gather(self.totals, pairs, *args)
        except Exception as error:
            failed_pair(error, self._tap)
            raise

    def _noted(self, source: Records | Shuffled, pairs: Pairs) -> Iterator[Any]:
        for index, pair in enumerate(pairs):
            yield pair
            if isinstance(pair, (tuple, list)) and (origin := source.id_at(index)):
                self._note(pair, origin)

    def _note(self, pair: Any, origin: RecordId) -> None:
        self._origins[pair[0]].append(origin)

    def records(self, finish: Callable[..., Iterable[Any]] | None) -> Records:
        self._tap.expect(len(self.totals))
        key_of = (lambda record: record) if finish in _KEYS_ONLY else (lambda record: record[0])
        parentage: Parentage = lambda record: self._origins.get(key_of(record), ())  # noqa: E731
        return Records(finish(self.totals) if finish else self.totals.items(), self._tap, parentage)


def gather_keys(
    inputs: Inputs,
    gather: Gather,
    args: tuple[Any, ...] = (),
    finish: Callable[..., Any] | None = None,
) -> Records:
    gathering = Gathering(inputs.tap)
    gathering.add(inputs.brought_together(), gather, *args)
    return gathering.records(finish)


def gather_sides(inputs: Inputs, sides: list[Shipped], starts: list[int] | None) -> Records:
    """The map side of a cogroup. `starts` are where each RDD's partitions begin, unless a partition reads them all."""
    gathering = Gathering(inputs.tap)
    first = bisect.bisect_right(starts, inputs.partition) - 1 if starts else 0
    for side, parent in enumerate(inputs.parents(unship(side.pickled) for side in sides[first:]), first):
        gathering.add(parent, group_side, side, tuple(range(len(sides))))
    return gathering.records(None)


class Matching(Gathering):
    """The reduce side of a cogroup, for a result whose records each take single values out of the packed lists."""

    def __init__(self, tap: Tap) -> None:
        super().__init__(tap)
        # By key and side, for each packed record: its values' positions, its id, and the first one's place in it.
        self._runs: defaultdict[tuple[Any, int], list[tuple[range, RecordId, int]]] = defaultdict(list)

    def _note(self, pair: Any, origin: RecordId) -> None:
        key, lists = pair
        first = 0
        for side, values in enumerate(lists):
            end = len(self.totals[key][side])
            self._runs[key, side].append((range(end - len(values), end), origin, first))
            first += len(values)

    def matches(self, match: Callable[..., Pairs], args: tuple[Any, ...], drops_values: bool) -> Records:
        """`match` is run again over the values' positions, to learn which of them each sampled record took."""
        taken = iter(
            match(((key, [range(len(values)) for values in lists]) for key, lists in self.totals.items()), *args)
        )

        def parts(_record: object) -> Iterator[RecordPart]:
            key, positions = next(taken)
            for side, position in enumerate(positions if isinstance(positions, tuple) else [positions]):
                for run, origin, first in self._runs.get((key, side), ()):
                    if position is not None and position in run:
                        yield *origin, first + position - run.start

        self._tap.expect(len(self.totals))
        pairs = match(self.totals.items(), *args)
        return Records((key for key, _ in pairs) if drops_values else pairs, self._tap, parts)


def match_sides(
    inputs: Inputs, match: Callable[..., Pairs], args: tuple[Any, ...] = (), drops_values: bool = False
) -> Records:
    matching = Matching(inputs.tap)
    matching.add(inputs.brought_together(), join_sides, (0, 1))
    return matching.matches(match, args, drops_values)


def as_groups(groups: dict[Any, list[Any]]) -> Pairs:
    return zip(groups, map(ResultIterable, groups.values()), strict=True)


def as_cogroups(groups: dict[Any, list[list[Any]]]) -> Pairs:
    return ((key, tuple(map(ResultIterable, lists))) for key, lists in groups.items())


def as_joined(groups: Pairs, keeps_left: bool, keeps_right: bool) -> Pairs:
    no_left, no_right = [None] * keeps_right, [None] * keeps_left
    for key, (lefts, rights) in groups:
        rights = rights or no_right
        for left in lefts or no_left:
            for right in rights:
                yield key, (left, right)


def as_left_only(groups: Pairs) -> Pairs:
    return ((key, value) for key, (lefts, rights) in groups if not rights for value in lefts)


def as_keys(groups: dict[Any, Any]) -> Iterable[Any]:
    return groups.keys()


def as_common_keys(groups: dict[Any, list[list[Any]]]) -> Iterable[Any]:
    return (key for key, lists in groups.items() if all(lists))


_KEYS_ONLY = (as_keys, as_common_keys)
