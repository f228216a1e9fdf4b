"""Strings, lists and people out of JSON and YAML values of any shape."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from papershelf.sources.entry import LIST_KEYS, Entry
from papershelf.text import Dialect, Name

Object: TypeAlias = dict[str, Any]
Columns: TypeAlias = dict[str, str]
"""The `[columns]` of papershelf.toml: from one of our keys to the column that holds it."""

_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)\"""")
_PRINTED_NAME = re.compile(r"""['"](?:full)?name['"]: ?(['"])(.*?)\1""")


def entry_of(fields: Mapping[str, Any], dialect: Dialect = "mixed", own: bool = False) -> Entry:
    """Make an entry from values by our own keys, giving each value the shape its key needs."""
    shaped: Object = {}
    for key, value in fields.items():
        if key == "authors":
            shaped[key] = _people(value)
        elif key in LIST_KEYS:
            shaped[key] = _list(key, value)
        else:
            shaped[key] = string(value)
    return Entry(dialect=dialect, own=own, **shaped)


def string(value: Any) -> str:
    """A scalar as text; of a list, the first item that has any."""
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which no file can hold.
        return (value if value.isascii() else value.encode(errors="replace").decode()).strip()
    if isinstance(value, list):
        return next(filter(None, map(string, value)), "")
    return "" if value is None or isinstance(value, dict) else str(value)


def dig(value: Any, path: str) -> Any:
    """Follow a dotted path, through every item of any list on the way."""
    key, _, rest = path.partition(".")
    if isinstance(value, list):
        return [found for item in value if (found := dig(item, path))]
    if not isinstance(value, dict):
        return None
    return dig(value.get(key), rest) if rest else value.get(key)


def listed(value: Any) -> list[Any]:
    """A list as it is, and anything else as a list of one or of none."""
    return value if isinstance(value, list) else [value] if value else []


def split_list(text: str) -> list[str]:
    """Keywords in one string. Commas part them only where nothing stronger does."""
    if items := _printed_list(text):
        return items
    return re.split(r"[;|\n·]" if re.search(r"[;|·]", text) else r"[,\n]", text)


def _printed_list(text: str) -> list[str]:
    """The items of ['a', 'b'], which is how pandas writes a list into a cell."""
    if not (text.startswith(("['", '["')) and text.endswith("]")):
        return []
    items = (single or double for single, double in _QUOTED_ITEM.findall(text))
    return [re.sub(r"\\([\\'\"])", r"\1", item) for item in items]


def _list(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        if value == "[]":
            return ()
        if key == "keywords":
            value = split_list(value)
        elif key in ("links", "claims", "former_ids"):
            value = re.split(r"[;,|]?\s+|[;,|](?=https?:)", value)
        elif key != "other_abstracts":
            value = _printed_list(value) or re.split("[;|]", value)
    if key == "links":
        value = list(value.values()) if isinstance(value, dict) and "url" not in value else value
        value = [link.get("url") if isinstance(link, dict) else link for link in listed(value)]
    return tuple(filter(None, map(string, listed(value))))


def _people(value: Any) -> tuple[str | Name, ...] | str:
    if isinstance(value, str):
        line = string(value)
        if line.startswith("[{") and (named := _PRINTED_NAME.findall(line)):
            return tuple(name for _, name in named)
        return tuple(_printed_list(line)) or line
    return tuple(filter(None, map(_person, listed(value))))


def _person(value: Any) -> str | Name:
    if not isinstance(value, dict):
        return value if isinstance(value, Name) else string(value)
    parts = {key.lower(): string(part) for key, part in value.items()}

    def part(*keys: str) -> str:
        return next((parts[key] for key in keys if parts.get(key)), "")

    given = part("given", "first", "first_name", "firstname")
    if middle := " ".join(map(string, listed(value.get("middle")))):
        given = f"{given} {middle}"
    if family := part("family", "last", "last_name", "lastname", "literal"):
        for particle in filter(None, (part("non-dropping-particle"), part("dropping-particle"))):
            family = particle + ("" if particle.endswith(("'", "’", "-")) else " ") + family
        return Name(given, family, part("suffix"))
    if "sequence" in parts and (organisation := part("name")):  # Crossref
        return Name("", organisation)
    return part("name", "fullname", "full_name", "display_name") or given
