"""How long to wait before the next request."""

import contextlib
import datetime
import email.utils
import re
import time
from collections.abc import Mapping
from pathlib import Path

from papershelf.commands.progress import show_pause

LONGEST_SILENT_SECONDS = 20


class Pacer:
    """Keeps a pause after each reply. With a `memory` file, the pause holds from run to run."""

    def __init__(self, spacing: float, memory: Path | None = None) -> None:
        self._spacing, self._memory = spacing, memory
        self._last, self._pause = 0.0, spacing
        with contextlib.suppress(OSError, ValueError):
            self._last = float(memory.read_bytes()) if memory else 0.0

    def wait(self, who: str) -> None:
        left = self._pause - max(0, time.time() - self._last)
        if left > LONGEST_SILENT_SECONDS:
            show_pause(who, left)
        if left > 0:
            time.sleep(left)

    def note_reply(self, headers: Mapping[str, str]) -> None:
        self._last = time.time()
        self._pause = max(self._spacing, _advertised_spacing(headers), _until_reset(headers))
        if self._memory:
            with contextlib.suppress(OSError):
                self._memory.parent.mkdir(exist_ok=True)
                self._memory.write_bytes(b"%f" % self._last)

    def hold(self, seconds: float) -> None:
        """Lengthen the pause after the last reply."""
        self._pause = max(self._pause, seconds)

    @property
    def pause(self) -> float:
        return self._pause


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date; else 0."""
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    then = _http_date(value)
    # The server's own clock, where it shows it, spares us any difference between the two.
    return max(0, then - (_http_date(headers.get("date", "")) or time.time())) if then else 0


def _http_date(value: str) -> float | None:
    try:
        date = email.utils.parsedate_to_datetime(value)
        return date.replace(tzinfo=date.tzinfo or datetime.UTC).timestamp()
    except (ValueError, OverflowError):
        return None


def _until_reset(headers: Mapping[str, str]) -> float:
    """The IETF's header, which Hugging Face sends: `"api";r=0;t=55` has none left for 55 s."""
    stated = (limit.partition(";")[2] for limit in headers.get("ratelimit", "").split(","))
    limits = (dict(re.findall(r"\b([rt])=([0-9]{1,9})", one)) for one in stated)
    # The seconds are rounded.
    return max((int(one.get("t", 0)) + 1 for one in limits if one.get("r") == "0"), default=0)


def _advertised_spacing(headers: Mapping[str, str]) -> float:
    """Crossref's allowance, such as 5 requests in "1s"."""
    limit = re.fullmatch(r"[1-9][0-9]{0,8}", headers.get("x-rate-limit-limit", ""))
    interval = re.fullmatch(r"([0-9]{1,9})([smh]?)", headers.get("x-rate-limit-interval", ""))
    if not limit or not interval:
        return 0
    return int(interval[1]) * {"m": 60, "h": 3600}.get(interval[2], 1) / int(limit[0])
