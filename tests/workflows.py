"""Git repositories, and the steps of GitHub's workflows, for the tests that run them."""

import re
import subprocess

import yaml

AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]


def git(folder, *args):
    command = ["git", *AUTHOR, *map(str, args)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def commit_all(folder):
    git(folder, "init", "--initial-branch", "main")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")


def push_to_new_origin(folder, origin):
    git(folder, "init", "--bare", "--initial-branch", "main", origin)
    git(folder, "remote", "add", "origin", origin)
    git(folder, "push", "--set-upstream", "origin", "main")


def run_job(shell, folder, workflow, job, outputs=None):
    """Run a job's own commands, as GitHub would between the actions that it uses.

    `outputs` are those of the jobs before it. Returns its own.
    """
    content = yaml.safe_load((folder / ".github" / "workflows" / workflow).read_bytes())
    outcomes = {}
    inside = content["jobs"][job].get("defaults", {}).get("run", {}).get("working-directory", "")
    for step in content["jobs"][job]["steps"]:
        env = content.get("env", {}) | step.get("env", {})
        env = {
            k: re.sub(r"\$\{\{.*base_url.*", "https://example.org/shelf", v) for k, v in env.items()
        }
        condition = re.fullmatch(r"needs\.\w+\.outputs\.(\w+) == '(\w+)'", step.get("if", ""))
        if "run" in step and (not condition or outputs[condition[1]] == condition[2]):
            done = shell(step["run"], folder / inside, env, check=not step.get("continue-on-error"))
            outcome = "failure" if done.returncode else "success"
            outcomes["${{ steps.%s.outcome }}" % step.get("id")] = outcome  # noqa: UP031
    return {name: outcomes[of] for name, of in content["jobs"][job].get("outputs", {}).items()}
