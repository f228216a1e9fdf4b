"""Find a Chromium for the browser tests, installing one if there is none."""

import os
import shutil
import subprocess
import sys

# The headless shell opens a page in far less time than the whole browser.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def ensure():
    """Return the executable's path, or None for the one that Playwright downloaded."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if not on_path() and is_root and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-y", "-qq", NAMES[0]]
        subprocess.run(install, check=False, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
    if not on_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return on_path()


if __name__ == "__main__":
    ensure()
