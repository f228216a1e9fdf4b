"""Follows a guide as its reader would."""

import re
import shlex
import subprocess

from support import REPOSITORY, Project

BLOCK = re.compile(
    r"(?:(?P<verb>[Aa]dd\b[^`\n]*)?`(?P<file>[\w./-]+)`:\n\n)?^```(?P<language>\w*)\n(?P<text>.*?)^```$",
    re.M | re.S,
)
NOT_RUN = (
    "papershelf serve",
    "papershelf add -",
    "papershelf add 1",
    "papershelf add 2",
    "git ",
    "gh ",
    "python -m pip",
)
"""These wait for Ctrl-C, or need the network."""


def follow(name, project):
    """Do what docs/guides/NAME says, from the project's folder; return where that ends.

    A block after "`FILE`:" is that file, or after "add ... `FILE`:" goes at its end. The lines of an
    `sh` block are run. `said` gathers what papershelf printed.
    """
    said = []
    for block in BLOCK.finditer((REPOSITORY / "docs/guides" / name).read_text("utf-8")):
        if block["language"] == "sh":
            for line in block["text"].replace("\\\n", "").splitlines():
                words = shlex.split(line, comments=True)
                if not words or line.startswith(NOT_RUN):
                    continue
                if words[0] == "cd":
                    project = Project(project.root / words[1])
                elif words[0] == "papershelf" and ">" in words:
                    (project.root / words[-1]).write_bytes(project.run(*words[1:-2]).stdout_bytes)
                elif words[0] == "papershelf":
                    said.append(project.run(*words[1:]).output)
                else:
                    subprocess.run(line, shell=True, cwd=project.root, check=True)
        elif block["file"]:
            before = (
                (project.root / block["file"]).read_text("utf-8") + "\n" if block["verb"] else ""
            )
            project.write(block["file"], before + block["text"])
    project.said = "".join(said)
    return project
