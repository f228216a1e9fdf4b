"""Builds that overlap, run out of room or lose a worker."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from support import command, invented_papers, tree

from papershelf.build import output
from papershelf.build.runner import FEWEST_BATCHES_FOR_WORKERS, CachingRunner
from papershelf.core.problems import BuildError

HOLDER = """
import sys
from papershelf.build.exclusion import exclusively
with exclusively(print):
    print("held", flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def built(project):
    project.write_papers(invented_papers(6))
    project.build()
    return project


@pytest.mark.parametrize("args", [["build"], ["add", "--missing"]])
def test_a_command_waits_for_another_even_one_that_is_killed(built, args):
    built.write_papers([{"id": "late", "title": "Late"}], "content/late.jsonl")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": built.root}
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", HOLDER], env=env, **pipes) as holder:
        assert holder.stdout.readline() == "held\n"
        with subprocess.Popen(command(*args), **pipes) as waiter:
            assert waiter.stdout.readline().startswith("Waiting for another")
            assert not (built.site / "papers/late").exists()
            holder.kill()
            assert waiter.wait() == 0
    assert (built.site / "papers/late").exists() == (args == ["build"])


def test_a_file_that_vanishes_during_a_build_is_made_by_the_next(built):
    built.write_papers([{"id": "late", "title": "Late"}], "content/late.jsonl")
    replace_file = output.replace_file

    def write_lock_and_lose(*args):
        replace_file(*args)
        (built.site / "papers/late/index.html").unlink()

    with mock.patch.object(output, "replace_file", write_lock_and_lose):
        built.build()
    assert "1 file written" in built.build().stdout
    assert "Late" in built.page("papers/late")


@pytest.mark.parametrize("last_to_fit", ["papers/late/index.html", ".old-2", output.SPARE_FILE])
def test_a_full_output_disk_changes_nothing(built, last_to_fit):
    before = tree(built.site), (built.root / "papershelf.lock").read_bytes()
    built.write_papers([{"id": "late", "title": "Late"}], "content/late.jsonl")

    def open_on_full_disk(path, mode):
        if mode != "rb" and path.endswith(last_to_fit):
            raise OSError(errno.ENOSPC, "No space left on device")
        return open(path, mode)  # noqa: PTH123

    with mock.patch.object(output, "open", open_on_full_disk, create=True):
        assert "No space left on device" in built.build(status=1).stderr
    assert (tree(built.site), (built.root / "papershelf.lock").read_bytes()) == before


def test_a_folder_that_cannot_be_written_changes_nothing(built):
    before = tree(built.site), (built.root / "papershelf.lock").read_bytes()
    built.write_papers([*invented_papers(5), {"id": "late", "title": "Late"}])
    rename = os.replace

    def rename_unless_read_only(source, target):
        if str(target).endswith("site/papers/late"):
            raise PermissionError(errno.EACCES, "Permission denied", str(target))
        rename(source, target)

    with mock.patch.object(os, "replace", rename_unless_read_only):
        assert "Permission denied" in built.build(status=1).stderr
    assert (tree(built.site), (built.root / "papershelf.lock").read_bytes()) == before


def test_a_file_renamed_by_case_alone_stays_on_a_disk_that_ignores_case(built):
    built.write("static/Notes.txt", "mine")
    built.build()
    (built.root / "static/Notes.txt").rename(built.root / "static/notes.txt")
    rename = os.replace

    def rename_any_case(source, target):
        """Such a disk has one file for both spellings."""
        for other in Path(target).parent.glob("[Nn]otes.txt"):
            assert not str(target).endswith("static/notes.txt"), f"{other} would be the same file"
        rename(source, target)

    with mock.patch.object(os, "replace", rename_any_case):
        built.build()
    assert [file.name for file in (built.site / "static").glob("*.txt")] == ["notes.txt"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGKILL")
def test_a_killed_worker_is_one_line():
    # The workers take batches from the back. Signal 0 does nothing.
    signals = [0] * FEWEST_BATCHES_FOR_WORKERS + [signal.SIGKILL]
    with (
        pytest.raises(BuildError, match="a worker process was killed"),
        CachingRunner(jobs=2) as runner,
        runner.spread(signal.raise_signal, signals) as results,
    ):
        list(results)


def test_folders_nested_too_deep_in_static_are_one_line(built):
    built.write("static/" + "a/" * 150 + "b.txt", "deep")
    assert built.build(status=1).stderr.startswith("static:1: error: has folders nested more than")


def test_a_folder_with_only_a_readme_says_how_to_read_it(project):
    project.write("README.md", "# Papers")
    assert "run `papershelf build README.md`" in project.build(status=1).stderr


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('title\u00a0= "A"', "U+00A0 NO-BREAK SPACE at column 6"),
        ('\u200btitle = "A"', "U+200B ZERO WIDTH SPACE at column 1"),
        ('"title\u2060" = "A"', "U+2060 WORD JOINER at column 7"),
        ('accent = "#8a3324\u200e"', "U+200E LEFT-TO-RIGHT MARK at column 18"),
    ],
)
def test_an_invisible_character_in_the_configuration_is_named(project, line, name):
    project.write("papershelf.toml", f"# Mine\r\n{line}\r\n")
    said = project.build(status=1).stderr
    assert said.startswith("papershelf.toml:2: error")
    assert name in said


@pytest.mark.skipif(os.name == "nt", reason="Windows has no path that long")
def test_a_preview_of_folders_nested_too_deep_is_one_line(built):
    deepest = "content/" + "a/" * 1000
    subprocess.run(["mkdir", "-p", deepest], cwd=built.root, check=True)
    preview = subprocess.run(
        command("serve", "--port", 0), cwd=built.root, capture_output=True, text=True, timeout=60
    )
    subprocess.run(
        ["rm", "-r", "content/a"], cwd=built.root, check=True
    )  # Too deep for pytest's own clean-up.
    assert (preview.returncode, preview.stderr.count("\n")) == (1, 1)
