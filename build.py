"""`python build.py ARGS` is `papershelf ARGS`."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"


def run_in_venv() -> int:
    """Hand over to the environment that `make` set up, so that it need not be activated."""
    python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists() or Path(sys.prefix).resolve() == VENV:
        sys.exit("papershelf is not set up; run `make site` once, or use `uv run build.py`")
    command = [str(python), __file__, *sys.argv[1:]]
    if os.name != "nt":
        os.execv(python, command)
    return subprocess.call(command)


if __name__ == "__main__":
    if find_spec("papershelf_lunr") is None:
        sys.exit(run_in_venv())
    from papershelf.cli import main

    main(prog_name="papershelf")
