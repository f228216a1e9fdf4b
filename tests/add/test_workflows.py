"""The workflows that `init` writes, step by step, in a git repository and with the stand-ins."""

import os
import shlex
import shutil
import subprocess

import pytest
import yaml
from support import REPOSITORY, Project, command, invented_papers, tree
from workflows import commit_all, git, push_to_new_origin, run_job

FEEDS = '[[feeds]]\narxiv = "abs:bandit"\n[[feeds]]\ndaily = true\nsince = 2026-06-12\n'
# This copy stands in for the one that a job installs, and `gh` notes what it would start.
COMMANDS = f"""
papershelf() {{ {shlex.join(command())} "$@"; }}
python() {{ :; }}
gh() {{ echo "$@" "$(git rev-parse origin/main)" >> ../started; }}
"""


def shell(script, folder, env, check):
    github = {
        "GITHUB_BASE_REF": "main",
        "GITHUB_REF_NAME": "main",
        "GITHUB_REPOSITORY": "lab/shelf",
        "GITHUB_STEP_SUMMARY": "../summary.md",
    }
    arguments = [shutil.which("bash"), "-ec", COMMANDS + script]
    return subprocess.run(arguments, cwd=folder, env=os.environ | github | env, check=check)


@pytest.fixture
def catalog(project):
    catalog = Project(project.root / "shelf")
    catalog.write("papershelf.toml", FEEDS)
    catalog.write_papers(invented_papers(3))
    catalog.run("init", "--schedule", "--from", "https://example.org/p")
    commit_all(catalog.root)
    push_to_new_origin(catalog.root, project.root / "origin")
    return catalog


def test_a_pull_request_fails_on_its_skipped_record_and_lists_its_paper(project, catalog):
    git(catalog.root, "switch", "--create", "change")
    catalog.write_papers([{"title": "On Tides"}, {"year": 2020}], "content/new.jsonl")
    commit_all(catalog.root)
    git(catalog.root, "switch", "--detach", "main")
    git(catalog.root, "merge", "--no-ff", "change", "-m", "As GitHub checks it out")
    with pytest.raises(subprocess.CalledProcessError):
        run_job(shell, catalog.root, "publish.yml", "check")
    summary = (project.root / "summary.md").read_text()
    assert "content/new.jsonl:2: warning: record skipped" in summary
    assert "### Added (1)\n\n- On Tides\n" in summary


def test_in_a_subfolder_the_workflows_lie_at_the_top_and_spare_another(project):
    top = project.write("top/.github/workflows/publish.yml", "name: Theirs").parents[2]
    commit_all(top)
    Project(top).run("init", "docs/our papers", "--from", "https://example.org/p")
    assert tree(top / ".github/workflows").keys() == {"publish.yml", "papershelf-publish.yml"}
    assert (top / ".github/workflows/publish.yml").read_text() == "name: Theirs"
    commit_all(top)
    push_to_new_origin(top, project.root / "origin")
    run_job(shell, top, "papershelf-publish.yml", "build")
    workflow = yaml.safe_load((top / ".github/workflows/papershelf-publish.yml").read_bytes())
    assert (top / workflow["jobs"]["build"]["steps"][-1]["with"]["path"] / "index.html").exists()


def test_a_blocked_feed_fails_the_run_after_the_new_commit_is_published(
    project, catalog, arxiv, huggingface, set_today
):
    arxiv.outage = (403, "")
    catalog.run("add", status=1)
    set_today("2026-06-15")
    huggingface.publish(1, "2026-06-15")
    outputs = run_job(shell, catalog.root, "update.yml", "add")
    assert git(catalog.root, "status", "--porcelain") == ""
    with pytest.raises(subprocess.CalledProcessError):
        run_job(shell, catalog.root, "update.yml", "publish", outputs)
    new = git(catalog.root, "log", "-1", "--format=%H", "--", "content/added")
    started = f"workflow run publish.yml --repo lab/shelf --ref main {new}"
    assert (project.root / "started").read_text() == started
    run_job(shell, catalog.root, "update.yml", "publish", {"feeds": "success"})


def test_an_outage_counts_from_its_first_day_and_ends_with_a_success(project, arxiv, set_today):
    project.write("papershelf.toml", FEEDS)
    arxiv.outage = (503, "")
    for day, status in ((12, 0), (14, 0), (15, 1)):
        set_today(f"2026-06-{day}")
        project.run("add", status=1)
        said = project.run("check", "--feeds", status=status).stderr
    [problem] = said.splitlines()
    assert problem.startswith(
        "papershelf.toml:1: error: this feed has been failing since 2026-06-12"
    )
    arxiv.outage = None
    project.run("add")
    project.run("check", "--feeds")
    assert tree(project.root / "content") == {}


def test_a_feed_that_cannot_run_at_all_fails_the_check(project):
    project.write("papershelf.toml", '[[feeds]]\narxiv = "(a"\n')
    assert "bad query" in project.run("check", "--feeds", status=1).stderr


def test_the_manuals_gitlab_job_leaves_the_site_in_public(catalog):
    manual = (REPOSITORY / "docs" / "publishing.md").read_text("utf-8")
    job = yaml.safe_load(manual.split("```yaml")[1].split("```")[0])["pages"]
    variables = job["variables"] | {"CI_PAGES_URL": "https://example.org/shelf"}
    shell("\n".join(job["script"]), catalog.root, variables, check=True)
    [public] = job["artifacts"]["paths"]
    assert "https://example.org/shelf/" in (catalog.root / public / "sitemap.xml").read_text()
