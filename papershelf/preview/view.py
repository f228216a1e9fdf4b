"""What the preview shows right now: written by the session, read by the server's threads."""

import threading
from collections.abc import Mapping

from msgspec import Struct

from papershelf.problems import Problem
from papershelf.render import Page, Theme


class State(Struct, frozen=True, eq=False):
    theme: Theme | None = None
    pages: Mapping[str, Page] = {}
    files: Mapping[str, bytes] = {}
    prefix: str = "/"
    """The base URL's path."""
    errors: tuple[Problem, ...] = ()
    """Why the site that is shown is not the newest."""
    edits: int = 0

    def __contains__(self, path: str) -> bool:
        return path in self.pages or path in self.files

    def content(self, path: str) -> bytes:
        if self.theme and path in self.pages:
            return self.theme.render(self.pages[path])
        return self.files[path]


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
