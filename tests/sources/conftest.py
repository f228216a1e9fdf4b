import json

import pytest

from papershelf.core.config import load_config
from papershelf.core.runner import Runner
from papershelf.sources import find_files, find_sources, read_sources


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


@pytest.fixture
def read_catalog(project):
    """Write papershelf.toml and some files, and read them as a build does."""

    def read_catalog(config, files):
        for name, content in (files | {"papershelf.toml": config}).items():
            project.write(name, content if isinstance(content, str) else json.dumps(content))
        settings = load_config(project.root)
        content = [path for path in [project.root / "content"] if path.exists()]
        return read_sources(find_sources(content, settings, project.root), settings, Runner())

    return read_catalog
