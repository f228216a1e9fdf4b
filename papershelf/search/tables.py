"""Cuts a table into shards of neighbouring keys."""

import itertools
import re
from collections.abc import Mapping

import msgspec
import numpy as np

SMALLEST_SHARD = 6000
# JavaScript compares UTF-16 units, which puts these characters in another order.
_BEYOND_UTF_16 = re.compile("[\U00010000-\U0010ffff]")


def cut_table(table: Mapping[str, str | int], most_shards: int) -> tuple[list[str], list[bytes]]:
    """The least key that each shard but the first may hold, and the shards as JSON objects.

    An entry goes to the shard in which its middle falls, so a big one has a shard to itself. Keys
    that are the same up to a space stay together.
    """
    keys = sorted(table)
    if _BEYOND_UTF_16.search("".join(keys)):
        keys.sort(key=lambda key: key.encode("utf-16-be"))
    values = [table[key] for key in keys]
    sizes = np.fromiter(map(len, keys), int) + np.fromiter(map(len, map(str, values)), int)
    shard_size = max(SMALLEST_SHARD, sizes.sum() // most_shards + 1)
    shards = (np.cumsum(sizes) - sizes // 2) // shard_size
    ends = np.flatnonzero(np.diff(shards)).tolist()
    cuts = sorted({_first_of_term(keys, end + 1) for end in ends} - {0})
    starts = [_shortest_between(keys[cut - 1], keys[cut]) for cut in cuts]
    return starts, [
        msgspec.json.encode(dict(zip(keys[start:end], values[start:end], strict=True)))
        for start, end in itertools.pairwise([0, *cuts, len(keys)])
    ]


def _shortest_between(lower: str, upper: str) -> str:
    return next(start for start in itertools.accumulate(upper) if not lower.startswith(start))


def _first_of_term(keys: list[str], index: int) -> int:
    stem = keys[index].partition(" ")[0]
    while index and keys[index - 1].partition(" ")[0] == stem:
        index -= 1
    return index
