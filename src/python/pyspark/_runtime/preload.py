"""Imports all that goes into the snapshot. The standard library is source text, which is slow to compile."""

import gc
import importlib
import itertools

from pyspark._tasks.fuse import fuse

_STANDARD = """argparse array atexit
bisect calendar collections copy csv dataclasses datetime decimal difflib encodings.ascii
encodings.latin_1 encodings.utf_8_sig encodings.utf_16_le encodings.utf_32_le enum fractions functools glob gzip hashlib
heapq itertools json logging math numbers operator pathlib pprint random re shlex shutil statistics string struct
tempfile textwrap time traceback typing uuid warnings zipfile _ast_unparse _strptime"""
_OWN = "pyspark pyspark.rdd pyspark._runtime.built_in pyspark._runtime.program pyspark._tasks.entry"

for _name in f"{_STANDARD} {_OWN}".split():
    importlib.import_module(_name)

# The commonest loops, so that a small job compiles nothing.
for _length, _is_sized in itertools.product(range(3), (True, False)):
    for _operators in itertools.product(("map", "filter", "flatMap", "mapValues", "keyBy"), repeat=_length):
        fuse(_operators, [None] * _length, _is_sized, None)

# An interpreter has the whole archive, and must read that one's table of contents.
importlib.invalidate_caches()
# All this lives for ever, so no collection need look at it again.
gc.collect()
gc.freeze()
