"""A Markdown page: YAML or TOML front matter, then a body."""

import re
import tomllib
from typing import Any

from papershelf.sources.entry import UnreadableError, too_deep
from papershelf.sources.syntax.json import check_depth
from papershelf.sources.syntax.yaml import load_yaml

_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_FIRST_KEY = re.compile(r"""(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\{\s*)?["']?[\w.$-]+["']?\s*[:=]""")


def has_front_matter(head: str) -> bool:
    opening = _OPENING.match(head)
    return bool(opening and _FIRST_KEY.match(head, opening.end()))


def split_front_matter(text: str) -> tuple[Any, str]:
    opening = _OPENING.match(text)
    assert opening
    fence = opening[1]
    closing = re.compile(rf"^({re.escape(fence)}|\.\.\.)[ \t]*$", re.M).search(text, opening.end())
    if not closing:
        raise UnreadableError("the front matter never ends", f"close it with a line `{fence}`")
    # Blank lines in place of the fence keep the line numbers right.
    matter = "\n" * opening[0].count("\n") + text[opening.end() : closing.start()]
    record = _load_toml(matter) if fence == "+++" else next(iter(load_yaml(matter).values), {})
    return record, text[closing.end() :].strip("\n").rstrip()


def _load_toml(matter: str) -> dict[str, Any]:
    try:
        record = tomllib.loads(matter, parse_float=str)
    except RecursionError:
        raise too_deep() from None
    except ValueError as invalid:
        line = re.search(r"at line (\d+)", str(invalid))
        cause = f"not TOML: {str(invalid).partition(' (at ')[0]}"
        raise UnreadableError(cause, "correct this line", int(line[1]) if line else 1) from None
    check_depth(record)
    return record
