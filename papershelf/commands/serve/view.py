"""What the preview shows right now: written by the session, read by the server's threads."""

import threading
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from papershelf.core.problems import Problem
from papershelf.render import Page, Pages, Renderer


class State(Struct, frozen=True, eq=False):
    renderer: Renderer | None = None
    pages: Pages | None = None
    files: Mapping[str, bytes | Path] = {}
    prefix: str = "/"
    """The base URL's path."""
    errors: tuple[Problem, ...] = ()
    """Why the site that is shown is not the newest."""
    warnings: tuple[Problem, ...] = ()
    edits: int = 0
    skipped: int = 0
    before_skipping: "State | None" = None
    """While more records are skipped than were, the site that still had their pages."""

    def __contains__(self, path: str) -> bool:
        return path in self.files or self._page(path) is not None

    def content(self, path: str) -> bytes:
        page = None if path in self.files else self._page(path)
        content = self.renderer.render(page) if self.renderer and page else self.files[path]
        return content.read_bytes() if isinstance(content, Path) else content

    def _page(self, path: str) -> Page | None:
        page = self.pages.find(path) if self.pages else None
        return page or (self.before_skipping._page(path) if self.before_skipping else None)


class View:
    def __init__(self) -> None:
        self.state = State()
        self._changed = threading.Condition()

    def show(self, state: State) -> None:
        with self._changed:
            self.state = state
            self._changed.notify_all()

    def wait_for_other_than(self, state: State, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.state is not state, seconds)
