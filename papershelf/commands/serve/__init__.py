"""`papershelf serve`: the build's stages in memory, run again whenever an input changes."""

import contextlib
import signal
import threading
import webbrowser
from collections.abc import Callable

from msgspec.structs import replace

from papershelf.build.project import Project
from papershelf.commands.serve.server import listen
from papershelf.commands.serve.session import Session, Update
from papershelf.commands.serve.watcher import Watcher


def serve(
    project: Project,
    address: tuple[str, int | None],
    tell: Callable[[Update | str], None],
    *,
    poll: bool,
    open_browser: bool,
) -> None:
    """Run until interrupted. `tell` gets the outcome of each rebuild, and notices."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        contextlib.suppress(KeyboardInterrupt),
        listen(*address) as server,
        Watcher(project.site, tell, poll=poll) as watcher,
        Session(
            replace(project, is_private=server.is_private), server.origin, watcher.wake
        ) as session,
    ):
        server.view = session.view

        def rebuild() -> None:
            # Watching starts first, so that no save is missed. The build may find more to watch.
            watcher.watch(session.inputs())
            update = session.rebuild()
            watcher.watch(session.inputs())
            tell(update)

        def announce(told: str = "") -> str:
            if (url := server.origin + session.view.state.prefix) != told:
                tell(f"Previewing at {url} (Ctrl-C stops it)")
            return url

        rebuild()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = announce()
        if open_browser:
            webbrowser.open(url)
        while True:
            if watcher.wait():
                rebuild()
                url = announce(url)
            elif update := session.catch_up():
                tell(update)
