"""Work grows with the input and no faster, counted in calls; and a run loads only its formats."""

import cProfile
import json
import subprocess
import sys
from pathlib import Path

import pytest

import papershelf
from papershelf.catalog import merge_records
from papershelf.core.config import Config
from papershelf.core.runner import Runner
from papershelf.lock.entries import Lock
from papershelf.sources import read_bytes


def calls(function, *args):
    profile = cProfile.Profile()
    profile.runcall(function, *args)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("span", ["**Two words** And ", "[code](https://a.org/x) https://b.org "])
def test_a_line_of_a_list_with_many_spans(span):
    def read(count):
        paper = "- [Tides in Small Ponds](https://arxiv.org/abs/2101.00010), Ada Olm, 2020 "
        assert len(read_bytes("a.md", f"{paper}\n{paper}{span * count}".encode()).records) == 2

    read(1)
    assert calls(read, 600) < 4.2 * calls(read, 150)


def test_editorials_that_differ_only_in_their_abstracts():
    def merge(count):
        editorial = {"title": "Editorial", "authors": ["Ada Olm"]}
        abstracts = (" ".join(f"w{n}x{word}" for word in range(30)) for n in range(count))
        lines = "\n".join(json.dumps(editorial | {"abstract": text}) for text in abstracts)
        reading, lock = read_bytes("a.jsonl", lines.encode()), Lock()
        for _ in range(2):
            lock = merge_records(reading, lock, Config(), Runner(), None).lock
        assert len(lock.papers) == count

    merge(1)
    assert calls(merge, 400) < 4.2 * calls(merge, 100)


def test_json_lines_load_no_other_reader():
    script = (
        "import sys, papershelf.sources as s;"
        """s.read_bytes("a.jsonl", b'{"title": "Tides"}'); print(*sys.modules)"""
    )
    root = Path(papershelf.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    names = {name.rpartition(".")[2] for name in loaded}
    assert "mapping" in names
    assert names.isdisjoint({"bibtex", "known", "table", "expat", "markdown_it"})
