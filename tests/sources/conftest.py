import pytest

from papershelf.core.config import load_config
from papershelf.core.runner import Runner
from papershelf.sources import find_files, read_sources


@pytest.fixture
def read(project):
    """Write a file and read its folder, for tests of records before they are merged."""

    def read(name, content, *, warnings=0):
        project.write(f"content/{name}", content)
        files = find_files([project.root / "content"], project.root / "content")
        reading = read_sources(files, load_config(project.root), Runner())
        warned = [str(problem) for problem in reading.problems if problem.severity == "warning"]
        assert len(warned) == warnings, warned
        return reading

    return read
