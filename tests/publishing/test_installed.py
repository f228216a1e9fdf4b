"""papershelf as users get it: installed from a wheel or a git URL, and run by its workflows."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import REPOSITORY, Project, invented_papers
from workflows import commit_all, git, push_to_new_origin, run_job

BASH = shutil.which("bash")

pytestmark = pytest.mark.xdist_group("installed")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A git repository with the files of this one, as they are now."""
    folder = tmp_path_factory.mktemp("clone")
    names = git(REPOSITORY, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in names.split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    commit_all(folder)
    return folder


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    """Runs a script with a new, empty Python environment first on the PATH."""
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    # Nothing listens on port 1, so `add` fails at once and reaches no service.
    closed = {
        f"PAPERSHELF_{name}_URL": "http://127.0.0.1:1"
        for name in ("ARXIV", "CROSSREF", "HUGGINGFACE")
    }
    base = (
        os.environ
        | closed
        | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}", "PIP_NO_COMPILE": "0"}
    )

    def run(script, folder, env=None, check=True):
        result = subprocess.run(
            [BASH, "-ec", script],
            cwd=folder,
            env=base | (env or {}),
            capture_output=True,
            text=True,
        )
        assert not check or result.returncode == 0, f"{script}\n{result.stdout}{result.stderr}"
        return result

    return run


def test_a_new_catalogs_workflows_install_build_check_and_commit(clone, shell, tmp_path):
    Project(tmp_path).run("init", "catalog", "--schedule", "--from", f"git+{clone.as_uri()}")
    catalog = Project(tmp_path / "catalog")
    catalog.write_papers(invented_papers(5))
    commit_all(catalog.root)
    push_to_new_origin(catalog.root, tmp_path / "origin")

    run_job(shell, catalog.root, "publish.yml", "check")
    assert git(tmp_path / "origin", "log", "--format=%s") == "Start\n"
    run_job(shell, catalog.root, "publish.yml", "build")
    assert "https://example.org/shelf/" in (catalog.site / "sitemap.xml").read_text()
    run_job(shell, catalog.root, "update.yml", "add")
    assert git(tmp_path / "origin", "log", "--format=%s") == "Update papershelf.lock\nStart\n"


def test_this_repository_publishes_even_if_the_abstracts_cannot_be_fetched(clone, shell):
    run_job(shell, clone, "publish.yml", "build")
    assert len(list((clone / "site" / "papers").glob("*/index.html"))) == 137
    assert (clone / "site" / "pages" / "formats" / "index.html").exists()
    assert git(clone, "status", "--porcelain") == ""


def test_the_wheel_holds_the_theme_and_lunr_and_works_in_any_folder(clone, shell, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, clone],
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {"papershelf/templates/base.html", "papershelf_lunr/lunr.LICENSE.txt"} <= names
    project = Project(tmp_path / "anywhere")
    project.write_papers(invented_papers(3))
    install = f'python -m pip uninstall -y papershelf; python -m pip install "{wheel.as_posix()}"'
    shell(f"{install}; papershelf build; papershelf check", project.root)
    assert any(b"lunr.version" in path.read_bytes() for path in project.site.rglob("*.js"))


def test_the_readmes_commands(clone, shell, tmp_path):
    folder = tmp_path / "papershelf"
    git(tmp_path, "clone", clone, folder)
    project = Project(folder)
    abstracts = "\n\n".join(paper["abstract"] for paper in invented_papers(3))
    project.write("path/to/papers/mine.txt", f"My Listing\n\n{abstracts}\n")
    project.write("path/to/library.bib", "@article{a, title = {On Tides}, author = {Lee, Ann}}")
    blocks = re.findall(r"```sh\n(.*?)```", (folder / "README.md").read_text("utf-8"), re.DOTALL)
    # The preview would never end, and these tests would run themselves.
    script = "".join(blocks).replace("make serve", "make serve ARGS=--help")
    script = script.replace("make test", "make --dry-run test")
    said = shell(script, folder, {"PYTHON": "python", "MAKEFLAGS": "", "ARGS": ""}).stdout
    assert re.findall(r"(\d+) papers? in site", said) == ["137", "3", "1"]
    assert "Ready for GitHub Pages" in said
