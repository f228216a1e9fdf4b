"""Strings, lists and people out of JSON and YAML values of any shape."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from papershelf.sources.entry import KEYS, LIST_KEYS, Entry
from papershelf.sources.recognise.labels import label_of
from papershelf.text import Dialect, Name
from papershelf.text.tex import split_outside_braces

Object: TypeAlias = dict[str, Any]
Values: TypeAlias = tuple[str, ...]
Columns: TypeAlias = dict[str, str]
"""The `[columns]` of papershelf.toml: from one of our keys to the column that holds it."""

YES, NO = ("true", "yes", "on", "1"), ("", "false", "no", "n", "off", "0")

STRUCTURED_KEYS = LIST_KEYS | {"authors", "editors", "fields"}

_NO_VALUE = re.compile(
    r"#?n/?a|nan|null|none|-+|\?+|tb[ad]|n\.? ?d\.?|unknown|\[?no abstract( available)?\.?\]?", re.I
)
_LABEL_KEYS = ("label", "name", "text", "title")
_LABELLED = re.compile(r"[;\s]{0,3}+([^<]{1,200}) <(\S+)>(?=;|$)")
_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)\"""")
_PRINTED_NAME = re.compile(r"""['"](?:full)?name['"]: ?(['"])(.*?)\1""")


@functools.lru_cache(4096)
def bare(name: str) -> str:
    """A name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


OWN_KEYS = {bare(key): key for key in KEYS}


def known(value: str) -> str:
    """Nothing, in place of what spreadsheets and databases write for nothing."""
    return "" if not value or _NO_VALUE.fullmatch(value) else value


def entry_of(fields: Mapping[str, Any], dialect: Dialect = "mixed", own: bool = False) -> Entry:
    """Make an entry from values by our own keys, giving each value the shape its key needs."""
    shaped: Object = {}
    for key, value in fields.items():
        if key not in STRUCTURED_KEYS:
            shaped[key] = string(value)
        elif key in ("authors", "editors"):
            shaped[key] = _people(value)
        elif key == "fields":
            shaped[key] = raw_of(value) if isinstance(value, dict) else {}
        elif key == "source_topics":
            shaped[key] = tuple(tuple(map(string, listed(path))) for path in listed(value))
        elif key in ("links", "labelled_links"):
            for label, url in _links(value):
                kept, link = ("labelled_links", (label, url)) if label else ("links", url)
                shaped.setdefault(kept, []).append(link)
        else:
            shaped[key] = _list(key, value)
    for key in ("links", "labelled_links"):
        if key in shaped:
            shaped[key] = tuple(shaped[key])
    return Entry(dialect=dialect, own=own, **shaped)


def raw_of(record: Mapping[str, Any]) -> dict[str, Values]:
    """A record's values as text. Those one level down get names such as `topic.name`."""
    raw: dict[str, Values] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            inner = {key: item for key, item in value.items() if not isinstance(item, dict | list)}
            raw |= raw_of({f"{name}.{key}": item for key, item in inner.items()})
        else:
            items = value if isinstance(value, list | tuple) else [value]
            raw[string(name)] = tuple(filter(None, map(_item_text, items)))
    return raw


def _item_text(item: Any) -> str:
    if isinstance(item, dict):
        keys = ("name", "display_name", "label", "title", "tag", "value")
        return string([item.get(key) for key in keys])
    return string(item)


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
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def split_list(text: str) -> list[str]:
    """Keywords in one string. Commas part them only where nothing stronger does."""
    if items := _printed_list(text):
        return items
    return re.split(r"[;|\n·]" if re.search(r"[;|·]", text) else r"[,\n]", text)


def split_values(cells: Values, key: str, dialect: Dialect) -> Values:
    """The values of one key. In a lone cell `;` and `|` part them, and commas do in keywords."""
    if len(cells) != 1 or cells[0].startswith(("http:", "https:")):
        return cells
    is_keywords = bare(key).endswith(("keywords", "tags", "categories", "groups", "topics"))
    separator = "," if is_keywords and not re.search("[;|]", cells[0]) else r"(?<!&amp);|\|"
    split = split_outside_braces(cells[0], separator) if dialect == "tex" else None
    items = _printed_list(cells[0]) or split or re.split(separator, cells[0])
    return tuple(item.strip() for item in items if item.strip() not in ("", "[]"))


def labelled(text: str) -> tuple[tuple[str, str], ...]:
    """Links as our exports spell them: `Code <https://a>; Slides <https://b>`."""
    return tuple(_LABELLED.findall(text))


def _links(value: Any) -> Iterator[tuple[str, str]]:
    """Each label, which may be empty, and address."""
    if isinstance(value, str):
        addresses = [] if value == "[]" else re.split(r"[;,|]?\s+|[;,|](?=https?:)", value)
        value = labelled(value) or _printed_list(value) or addresses
    elif isinstance(value, dict) and "url" not in value:
        value = [{"type": name, "url": url} for name, url in value.items()]
    for link in listed(value):
        if isinstance(link, dict):
            if len(link) == 1 and not {"url", "link", "href"} & link.keys():
                link = {"type": next(iter(link)), "url": next(iter(link.values()))}
            kind, name = string(link.get("type")), string([link.get(key) for key in _LABEL_KEYS])
            label = name or label_of(kind) or kind.replace("_", " ").capitalize()
            link = label, string([link.get(key) for key in ("url", "link", "href")])
        label, url = link if isinstance(link, tuple) else ("", string(link))
        if url:
            yield label, url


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
        elif key in ("claims", "former_ids"):
            value = re.split(r"[;,|]?\s+|[;,|](?=https?:)", value)
        elif key != "other_abstracts":
            value = _printed_list(value) or re.split("[;|]", value)
    return tuple(filter(None, map(_item_text, listed(value))))


def _people(value: Any) -> tuple[str | Name, ...] | str:
    if isinstance(value, str):
        line = string(value)
        if line.startswith("[{") and (named := _PRINTED_NAME.findall(line)):
            return tuple(name for _, name in named)
        return tuple(_printed_list(line)) or line
    people = [string(one) if isinstance(one, str) else _person(one) for one in listed(value)]
    return tuple(filter(None, people))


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
        return Name(given, family, part("suffix"), part("marks"))
    if "sequence" in parts and (organisation := part("name")):  # Crossref
        return Name("", organisation)
    return part("name", "fullname", "full_name", "display_name", "collectivename") or given
