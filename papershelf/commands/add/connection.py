"""One connection to one service: paced, limited in time and size, and retried a few times."""

import contextlib
import importlib.metadata
import ipaddress
import os
import threading
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import httpx
from msgspec import Struct

from papershelf.commands.add.pacing import Pacer, retry_after
from papershelf.core.model import Reading
from papershelf.core.problems import BuildError, Location, error
from papershelf.sources import read_bytes

Result = TypeVar("Result")

BACKOFF_SECONDS = (2, 4, 8)
"""The pause before each retry."""
SILENCE_SECONDS = 60.0
REPLY_SECONDS = 180.0
MAX_REPLY_BYTES = 32_000_000
MOST_REDIRECTS = 3
MOST_FAILURES_IN_A_ROW = 2
# arXiv sheds load with 406.
PASSING_STATUSES = (406, 408, 429, *range(500, 600))


class Service(Struct, frozen=True):
    name: str
    variable: str
    """The environment variable that replaces `origin`."""
    origin: str
    spacing: float
    """The fewest seconds from one reply to the next request."""
    memory: Path | None = None
    longest_pause: int = 120
    """A service that asks for more seconds is left alone."""


class ServiceError(Exception):
    """A request failed. The message says what the service did, and follows its name."""


class PassingError(ServiceError):
    """A failure that may pass if we ask again."""


class RefusalError(ServiceError):
    """The service works, and finds fault with this request."""


class Reply(Struct, frozen=True):
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def is_web_page(self) -> bool:
        return self.body.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html"))

    def check(self) -> None:
        """Raise unless this may be what was asked for."""
        if self.status != 200:
            kind = RefusalError if self.status == 400 else ServiceError
            raise kind(f"answered with status {self.status}")
        if not self.body.strip():
            raise PassingError("sent an empty reply")
        if self.is_web_page:
            raise PassingError("sent a web page instead of papers")

    def reading(self, name: str) -> Reading:
        """The records in the body, read like a file of this name."""
        try:
            return read_bytes(name, self.body)
        except BuildError as failure:
            raise PassingError(f"sent no papers ({failure.problems[0].cause})") from None


class Connection:
    def __init__(self, service: Service) -> None:
        self.service = service
        self._origin = _origin(service)
        self._pacer = Pacer(service.spacing, service.memory)
        self._client: httpx.Client | None = None
        self._failures = 0

    @property
    def is_down(self) -> bool:
        """Whether the service is left alone for the rest of this run."""
        is_busy = self._pacer.pause > self.service.longest_pause
        return is_busy or self._failures >= MOST_FAILURES_IN_A_ROW

    def get(self, path: str, query: Mapping[str, str], read: Callable[[Reply], Result]) -> Result:
        """Return `read(reply)`. It may raise `PassingError` to have the request made again."""
        if self.is_down:
            raise ServiceError("is failing or busy, and is not asked again in this run")
        url = self._origin.copy_with(path=path, params=query or None)
        try:
            result = self._retry(lambda: read(self._follow(url)))
        except ServiceError as failure:
            self._failures += not isinstance(failure, RefusalError)
            raise
        self._failures = 0
        return result

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _retry(self, attempt: Callable[[], Result]) -> Result:
        for seconds in BACKOFF_SECONDS:
            with contextlib.suppress(PassingError):
                return attempt()
            self._pacer.hold(seconds)
        return attempt()

    def _follow(self, url: httpx.URL) -> Reply:
        for _ in range(MOST_REDIRECTS + 1):
            reply, redirect = self._paced(url)
            if reply.status in PASSING_STATUSES:
                self._pacer.hold(retry_after(reply.headers))
                self._refuse_long_pause()
                raise PassingError(f"answered with status {reply.status}")
            if redirect is None:
                return reply
            if (redirect.scheme, redirect.netloc) != (url.scheme, url.netloc):
                raise ServiceError(f"redirects to another host ({redirect.host})")
            url = redirect
        raise ServiceError("redirects too many times")

    def _refuse_long_pause(self) -> None:
        if self._pacer.pause > self.service.longest_pause:
            limit = f"the limit is {self.service.longest_pause} s"
            raise ServiceError(f"asks for a pause of {self._pacer.pause:,.0f} s ({limit})")

    def _paced(self, url: httpx.URL) -> tuple[Reply, httpx.URL | None]:
        self._refuse_long_pause()
        self._pacer.wait(self.service.name)
        if self._client is None or self._client.is_closed:
            self._client = _client(self._origin)
        headers = httpx.Headers()
        try:
            reply, redirect = _exchange(self._client, url)
            headers = reply.headers
            return reply, redirect
        finally:
            self._pacer.note_reply(headers)


def _exchange(client: httpx.Client, url: httpx.URL) -> tuple[Reply, httpx.URL | None]:
    """One request: its reply, and where that redirects to."""
    # httpx limits each read but not their sum, so a reply that drips would never end.
    deadline = threading.Timer(REPLY_SECONDS, client.close)
    deadline.start()
    try:
        with client.stream("GET", url) as response:
            reply = Reply(response.status_code, response.headers, _body(response))
            return reply, response.next_request.url if response.next_request else None
    except (httpx.HTTPError, httpx.InvalidURL) as failure:
        if client.is_closed or isinstance(failure, httpx.TimeoutException):
            raise PassingError("took too long") from None
        if isinstance(failure, httpx.ConnectError | httpx.ProxyError):
            raise PassingError(f"cannot be reached ({failure})") from None
        raise PassingError("cut the connection") from None
    finally:
        deadline.cancel()


def _body(response: httpx.Response) -> bytes:
    """Unpacks gzip itself, because httpx does so without a limit."""
    body = bytearray()
    for chunk in response.iter_raw():
        body += chunk
        _refuse_large(body)
    if not body or response.headers.get("content-encoding", "").lower() != "gzip":
        return bytes(body)
    unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        unpacked = unpacker.decompress(body, MAX_REPLY_BYTES + 1)
    except zlib.error:
        raise PassingError("sent a damaged reply") from None
    _refuse_large(unpacked)
    if not unpacker.eof:
        raise PassingError("cut the connection")
    return unpacked


def _refuse_large(body: bytes | bytearray) -> None:
    if len(body) > MAX_REPLY_BYTES:
        raise ServiceError(f"sent more than the limit of {MAX_REPLY_BYTES // 1_000_000} MB")


def _client(origin: httpx.URL) -> httpx.Client:
    agent = f"papershelf/{importlib.metadata.version('papershelf')}"
    try:
        return httpx.Client(
            headers={"User-Agent": agent, "Accept-Encoding": "gzip"},
            timeout=SILENCE_SECONDS,
            limits=httpx.Limits(max_connections=1, keepalive_expiry=30),
            # To a proxy, this machine's address would mean its own.
            trust_env=not _is_loopback(origin.host),
        )
    except (ImportError, ValueError, OSError, httpx.InvalidURL):
        cause = "cannot be reached with the environment's proxy or certificate settings"
        raise ServiceError(cause) from None


def _origin(service: Service) -> httpx.URL:
    try:
        url = httpx.URL(os.environ.get(service.variable) or service.origin)
        is_origin = url.host and url.raw_path == b"/" and (url.port or 0) < 65536
        if url.scheme in ("http", "https") and is_origin:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    remedy = f"give only a scheme and a host, such as {service.origin}"
    raise error(Location(service.variable), "not a service's address", remedy)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
