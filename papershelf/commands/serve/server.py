"""Serves the previewed site from memory, as a static host would. No request names a file."""

import contextlib
import errno
import ipaddress
import json
import mimetypes
import os
import socket
import socketserver
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from urllib.parse import parse_qs, quote, unquote, urlencode

from markupsafe import Markup

from papershelf.build.cache import digest
from papershelf.commands.serve.view import State, View
from papershelf.core import paths
from papershelf.core.problems import BuildError, Location, error, problems_of

DEFAULT_PORTS = range(8000, 8100)
LONG_POLL_SECONDS = 25
MOST_SHOWN = 50
OWN = "/.papershelf/"
OWN_FILES = {f"{OWN}{name}": files(__package__) / name for name in ("reload.js", "problems.css")}
EMPTY_PAGE = (
    b'<!doctype html><html lang="en"><title>papershelf</title><link rel="icon" href="data:,">'
)
PROBLEM_BOX = Markup(
    '<link rel="stylesheet" href="{}problems.css">'
    '<details id="papershelf-problems" class="{}"{}><summary>{}</summary>'
    '<pre tabindex="0">{}</pre></details>'
)
DRAWN_FROM_DATA = (paths.SEARCH, paths.MAP, paths.SAVED)
DATA_MANIFESTS = (f"{paths.SEARCH}index.json", paths.data("catalog"))
# The table built into Python, since the Windows registry may call a script plain text.
TYPES = mimetypes.MimeTypes()


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # There, it would let two servers share a port.
    view: View

    def __init__(self, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), Handler)
        bound, port = self.socket.getsockname()[:2]
        self.is_private = ipaddress.ip_address(bound).is_loopback
        self.host = "localhost" if ipaddress.ip_address(bound).is_unspecified else host
        self.origin = (
            f"http://[{self.host}]:{port}" if ":" in self.host else f"http://{self.host}:{port}"
        )


def listen(host: str, port: int | None) -> Server:
    """Bind the chosen port, or else the first default one that is free."""
    for candidate in DEFAULT_PORTS if port is None else [port]:
        try:
            return Server(host, candidate)
        except OSError as failure:
            if failure.errno != errno.EADDRINUSE:
                cause = f"cannot listen on {host}, port {candidate} ({failure.strerror})"
                raise error(Location("papershelf"), cause, "check --host and --port") from None
    raise error(Location("papershelf"), f"port {candidate} is in use", "choose another with --port")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def do_GET(self) -> None:
        target, _, query = self.path.partition("?")
        path, state = unquote(target), self.server.view.state
        prefix = unquote(state.prefix)
        if not self._is_addressed_to_us():
            self._send(HTTPStatus.FORBIDDEN, "host.txt", b"Open the preview at its own address.")
        elif path in OWN_FILES:
            self._send(HTTPStatus.OK, path, OWN_FILES[path].read_bytes())
        elif path == f"{OWN}changed":
            asked = {name: values[0] for name, values in parse_qs(query).items()}
            self._answer_when_changed(asked.get("path", ""), asked.get("stamp", ""))
        elif path == "/" != prefix or path + "/" == prefix:
            self._redirect(state.prefix)
        elif path.startswith(prefix) and _lacks_its_slash(state, path.removeprefix(prefix)):
            self._redirect(f"{quote(path)}/{query and '?'}{query}")
        else:
            status, name, body = _look_up(state, path)
            if name.endswith(".html"):
                body = _with_reloading(state, path, body)
            self._send(status, name, body)

    do_HEAD = do_GET  # noqa: N815

    def _is_addressed_to_us(self) -> bool:
        """Another site can point its own name at loopback, and must not read the preview so."""
        name = (self.headers["Host"] or "localhost").rsplit(":", 1)[0].lower()
        local = name in ("localhost", "127.0.0.1", "[::1]", self.server.host.lower())
        return local or name.endswith(".localhost") or not self.server.is_private

    def _answer_when_changed(self, path: str, stamp: str) -> None:
        """With the site's prefix, which may have changed too, or else with `false`."""
        view, deadline = self.server.view, time.monotonic() + LONG_POLL_SECONDS
        while (seconds := deadline - time.monotonic()) > 0:
            state = view.state
            if _stamp(state, path, _look_up(state, path)[2]) != stamp:
                self._send(HTTPStatus.OK, "changed.json", json.dumps(state.prefix).encode())
                return
            view.wait_for_other_than(state, seconds)
        self._send(HTTPStatus.OK, "changed.json", b"false")

    def _redirect(self, location: str) -> None:
        self._send(HTTPStatus.FOUND, "moved.txt", b"", Location=location)

    def _send(self, status: HTTPStatus, name: str, body: bytes, **headers: str) -> None:
        kind = TYPES.guess_type(name)[0] or "application/octet-stream"
        self.send_response(status)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def handle(self) -> None:
        # A tab that closes in the middle of a request is no error.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line."""


def _lacks_its_slash(state: State, name: str) -> bool:
    # Asking for a page that is not a paper's has the whole site planned, so that comes last.
    return not name.endswith("/") and name not in state.files and paths.file_of(f"{name}/") in state


def _look_up(state: State, path: str) -> tuple[HTTPStatus, str, bytes]:
    prefix = unquote(state.prefix)
    name = paths.file_of(path.removeprefix(prefix))
    status = HTTPStatus.OK
    if not path.startswith(prefix) or name not in state:
        status, name = HTTPStatus.NOT_FOUND, paths.NOT_FOUND
    errors = state.errors
    try:
        body = state.content(name) if name in state else EMPTY_PAGE
    except (BuildError, OSError) as failure:
        errors, body = problems_of(failure), EMPTY_PAGE
    if body is EMPTY_PAGE:
        status, name = HTTPStatus.INTERNAL_SERVER_ERROR, "error.html"
    if (problems := errors or state.warnings) and name.endswith(".html"):
        heading = f"{'Errors' if errors else 'Warnings'}: {len(problems):,}"
        lines = "\n".join(map(str, problems[:MOST_SHOWN]))
        kind, is_open = ("errors", " open") if errors else ("warnings", "")
        body += PROBLEM_BOX.format(OWN, kind, is_open, heading, lines).encode()
    return status, name, body


def _stamp(state: State, path: str, body: bytes) -> str:
    """A page reloads after every edit, and after a new analysis only if that changed it."""
    if path.removeprefix(unquote(state.prefix)).startswith(DRAWN_FROM_DATA):
        body += b"".join(state.content(name) for name in DATA_MANIFESTS if name in state)
    return f"{state.edits}-{digest(body)}"


def _with_reloading(state: State, path: str, body: bytes) -> bytes:
    asked = urlencode({"path": path, "stamp": _stamp(state, path, body), "prefix": state.prefix})
    tag = Markup('<script type="module" src="{}reload.js?{}"></script>')
    return body + tag.format(OWN, asked).encode()
