"""`python -m benchmarks.pdfs FOLDER`: `add` on a folder of PDFs, against their bare extraction."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXTRACT = """
import contextlib, pathlib, sys, pypdfium2
for path in pathlib.Path(sys.argv[1]).rglob("*.pdf"):
    with contextlib.suppress(pypdfium2.PdfiumError):
        with contextlib.closing(pypdfium2.PdfDocument(path)) as pdf:
            for number in range(min(2, len(pdf))):
                pdf[number].get_textpage().get_text_range()
"""


def measure(*arguments: str | Path) -> tuple[float, float, float]:
    """Seconds, seconds of CPU, and the MB of the largest process."""
    with tempfile.TemporaryDirectory() as catalog:
        started, quiet = time.monotonic(), subprocess.DEVNULL
        child = subprocess.Popen(arguments, cwd=catalog, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{arguments[0]} failed")
        return time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(folder: Path) -> None:
    papershelf = Path(sys.executable).with_name("papershelf")
    bare = min(measure(sys.executable, "-c", EXTRACT, folder) for _ in range(3))
    ours = min(measure(papershelf, "add", folder) for _ in range(3))
    for name, (seconds, cpu, megabytes) in {"pypdfium2": bare, "add": ours}.items():
        print(f"{name}: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB")
    print(f"Ratio: {ours[0] / bare[0]:.1f} in time, {ours[1] / bare[1]:.1f} in CPU")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
