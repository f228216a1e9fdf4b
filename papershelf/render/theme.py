"""A theme's files, and the pages that its templates are asked to write."""

from typing import Any

from msgspec import Struct

from papershelf.core.problems import Problem
from papershelf.core.wording import Wording


class ThemeFiles(Struct, frozen=True):
    """By path under `templates/` and under `static/`."""

    templates: dict[str, bytes] = {}
    static: dict[str, bytes] = {}


class Theme(Struct, frozen=True):
    """A catalog's own file replaces the built-in one of the same name."""

    built_in: ThemeFiles
    own: ThemeFiles = ThemeFiles()
    problems: tuple[Problem, ...] = ()


class Templates(Struct, frozen=True):
    """All of a theme that a page can depend on, which is little enough to send to a worker."""

    built_in: dict[str, bytes]
    own: dict[str, bytes]
    assets: dict[str, str]
    """From the name of each static file to its path in the site."""
    wording: Wording = Wording()


class Page(Struct, frozen=True):
    """A file of the site. Its bytes depend only on this value and on the `Templates`."""

    path: str
    template: str
    """Empty for a file of data, which holds `context["data"].content()`."""
    context: dict[str, Any]
