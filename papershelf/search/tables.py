"""Cuts a table into shards of neighbouring keys."""

import itertools
from collections.abc import Mapping

import numpy as np

SMALLEST_SHARD = 6000


def cut_table(table: Mapping[str, str | int], most_shards: int) -> tuple[list[str], list[bytes]]:
    """The least key that each shard but the first may hold, and the shards as JSON objects.

    An entry goes to the shard in which its middle falls, so a big one has a shard to itself. Keys
    that are the same up to a space stay together. No key or value has a character that JSON
    escapes, and a quote sorts before every letter, so the entries are sorted as they are written.
    """
    entries = sorted(
        [
            f'"{key}":"{value}"' if isinstance(value, str) else f'"{key}":{value}'
            for key, value in table.items()
        ]
    )
    sizes = np.fromiter(map(len, entries), int, len(entries))
    shard_size = max(SMALLEST_SHARD, sizes.sum() // most_shards + 1)
    shards = (np.cumsum(sizes) - sizes // 2) // shard_size
    ends = np.flatnonzero(np.diff(shards)).tolist()
    cuts = sorted({_first_of_term(entries, end + 1) for end in ends} - {0})
    starts = [_shortest_between(_term(entries[cut - 1]), _term(entries[cut])) for cut in cuts]
    bounds = itertools.pairwise([0, *cuts, len(entries)])
    return starts, [b"{%b}" % ",".join(entries[start:end]).encode() for start, end in bounds]


def _term(entry: str) -> str:
    return entry[1 : entry.index('"', 1)].partition(" ")[0]


def _shortest_between(lower: str, upper: str) -> str:
    return next(start for start in itertools.accumulate(upper) if not lower.startswith(start))


def _first_of_term(entries: list[str], index: int) -> int:
    term = _term(entries[index])
    while index and _term(entries[index - 1]) == term:
        index -= 1
    return index
