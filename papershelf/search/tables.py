"""Cuts a table into shards of neighbouring keys."""

import codecs
import itertools
from collections.abc import Mapping
from os.path import commonprefix

import msgspec
import numpy as np

SMALLEST_SHARD = 6000


def cut_table(table: Mapping[str, str | int], most_shards: int) -> tuple[list[str], list[bytes]]:
    """The least key that each shard but the first may hold, and the shards as JSON objects.

    An entry goes to the shard in which its middle falls, so a big one has a shard to itself. Keys
    that are the same up to a space stay together.
    """
    # JavaScript compares UTF-16 units, which puts characters beyond U+FFFF in another order.
    keys = sorted(table, key=codecs.utf_16_be_encode)
    values = [table[key] for key in keys]
    sizes = np.fromiter(map(len, keys), np.int64) + np.fromiter(map(len, map(str, values)), np.int64)
    shard_size = max(SMALLEST_SHARD, sizes.sum() // most_shards + 1)
    shards = (np.cumsum(sizes) - sizes // 2) // shard_size
    cuts = sorted({_first_of_kin(keys, cut + 1) for cut in np.flatnonzero(np.diff(shards))} - {0})
    starts = [keys[cut][: len(commonprefix(keys[cut - 1 : cut + 1])) + 1] for cut in cuts]
    return starts, [
        msgspec.json.encode(dict(zip(keys[start:end], values[start:end], strict=True)))
        for start, end in itertools.pairwise([0, *cuts, len(keys)])
    ]


def _first_of_kin(keys: list[str], index: int) -> int:
    stem = keys[index].partition(" ")[0]
    while index and keys[index - 1].partition(" ")[0] == stem:
        index -= 1
    return index
