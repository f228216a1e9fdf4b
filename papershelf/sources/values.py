"""Strings, lists and people out of JSON and YAML values of any shape."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from papershelf.sources.entry import KEYS, STATED, Entry, Object
from papershelf.sources.recognise.labels import label_of
from papershelf.text import Dialect, Name
from papershelf.text.tex import split_outside_braces

Values: TypeAlias = tuple[str, ...]
Columns: TypeAlias = dict[str, str]
"""The `[columns]` of papershelf.toml: from one of our keys to the column that holds it."""

KEY_NAMES = ("uid", "paperid", "id", "key")
"""The usual names of the key by which a source knows a paper."""
YES, NO = ("true", "yes", "on", "1"), ("", "false", "no", "n", "off", "0")

_NO_VALUE = re.compile(
    r"#|#?n/?a(-+n/a)?|nan|null|none|-+|\?+|tb[ad]|n\.? ?d\.?|unknown"
    r"|\[?no abstract( available)?\.?\]?",
    re.I,
)
_STEP = re.compile(r"\[([^=!\]]+)(!?)=([^\]]*)\]|([^.\[]+)")
_ADDRESS_KEYS = ("url", "link", "href")
_LABEL_KEYS = ("label", "name", "text", "title")
_LABELLED = re.compile(r"[;\s]{0,3}+([^<]{1,200}) <(\S+)>(?=;|$)")
_QUOTED_ITEM = re.compile(r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)\"""")
_PRINTED_NAME = re.compile(r"""['"](?:full)?name['"]: ?(['"])(.*?)\1""")


class Several:
    """What more than one key holds for a field, each in a shape of its own."""

    def __init__(self, *held: Any) -> None:
        self.held = [one for one in held if one]


@functools.lru_cache(4096)
def bare(name: str) -> str:
    """A name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


OWN_KEYS = {bare(key): key for key in KEYS}


def known(value: str) -> str:
    """Nothing, in place of what spreadsheets and databases write for nothing."""
    return "" if not value or _NO_VALUE.fullmatch(value) else value


def entry_of(
    values: Mapping[str, Any], dialect: Dialect = "mixed", own: bool = False, **about: Any
) -> Entry:
    """Make an entry from values by our own keys, giving each value the shape its field needs."""
    links: list[tuple[str, str]] = []
    for key, value in values.items():
        if type(value) is str and key in _SINGLE and value.isascii():
            about[key] = value.strip()
        elif key in ("links", "labelled_links"):
            links += _links(value)
        elif key == "url" and type(value) is str and ";" not in value:
            about[key] = string(value)
        elif key == "url":
            urls = [url for one in strings(value) for url in re.split(r";\s*(?=https?:)", one)]
            about[key], links = string(urls), links + [("", url) for url in urls[1:]]
        else:
            about[key] = _SHAPES[key](value)
    if links:
        about["links"] = tuple(url for label, url in links if not label)
        about["labelled_links"] = tuple(link for link in links if link[0])
    return Entry(dialect=dialect, own=own, **about)


def raw_of(record: Mapping[str, Any]) -> dict[str, Values]:
    """A record's values as text. Those one level down get names such as `topic.name`."""
    raw: dict[str, Values] = {}
    for name, value in record.items():
        if type(value) is str:
            raw[string(name)] = (text,) if (text := string(value)) else ()
        elif isinstance(value, dict) and "#tag" not in value:
            inner = {key: item for key, item in value.items() if not isinstance(item, dict | list)}
            raw |= raw_of({f"{name}.{key}": item for key, item in inner.items()})
        else:
            items = value if isinstance(value, list | tuple) else [value]
            raw[string(name)] = tuple(filter(None, map(_item_text, items)))
    return raw


def inside(entry: Entry, key: str) -> list[str]:
    """The filled keys that stand one level below a key."""
    return [name for name, values in entry.raw.items() if values and name.startswith(f"{key}.")]


def _item_text(item: Any) -> str:
    if isinstance(item, dict):
        keys = ("#text", "name", "display_name", "label", "title", "tag", "value")
        return string([item.get(key) for key in keys])
    return string(item)


def string(value: Any) -> str:
    """A scalar or an XML element as text; of a list, the first item that has any."""
    if isinstance(value, str):
        # JSON can spell half of a surrogate pair, which no file can hold.
        return (value if value.isascii() else value.encode(errors="replace").decode()).strip()
    if isinstance(value, list | tuple):
        return next(filter(None, map(string, value)), "")
    if isinstance(value, dict):
        return string(value.get("#text"))
    return "" if value is None else str(value)


def strings(value: Any) -> list[str]:
    """All the texts in lists of any depth."""
    if isinstance(value, Several):
        return strings(value.held)
    if isinstance(value, list | tuple):
        return [text for item in value for text in strings(item)]
    return [text] if (text := string(value)) else []


def dig(value: Any, path: str) -> Any:
    """Follow a path, as `dialects.Place` describes it, through every item of any list."""
    for tested, is_not, wanted, key in _steps(path):
        if tested:
            value = [one for one in listed(value) if (_at(one, tested) in wanted) != is_not]
        elif isinstance(value, list) or key == "*":
            holders = (one for one in listed(value) if isinstance(one, dict))
            keys = ((one, k) for one in holders for k in (one if key == "*" else [key]))
            value = [
                item
                for one, name in keys
                if key != "*" or name[:1] not in "#@"
                for item in listed(one.get(name))
                if item
            ]
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


@functools.lru_cache(1024)
def _steps(path: str) -> list[tuple[str, bool, list[str], str]]:
    return [(at, bool(no), some.split("|"), key) for at, no, some, key in _STEP.findall(path)]


def _at(item: Any, key: str) -> str:
    return string(item.get(key)) if isinstance(item, dict) else ""


def elements(value: Any, depth: int = -1) -> list[Object]:
    """The XML elements inside an object, down to some depth, in the order of the file."""
    found: list[Object] = []
    level = [value] if isinstance(value, dict) else []
    while level and depth:
        inner = (item for one in level for held in one.values() for item in listed(held))
        level, depth = [item for item in inner if isinstance(item, dict)], depth - 1
        found += level
    return sorted(found, key=lambda element: element["#order"])


def listed(value: Any) -> list[Any]:
    """A list as it is, and anything else as a list of one or of none."""
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


_WHOLE = r"\$[^$\s][^$]{0,200}\$(?!\d)|\([^();|\n]{0,200}\)"
"""A formula, or words in brackets."""


def split_list(text: str, dialect: Dialect = "mixed", *, at_commas: bool = True) -> list[str]:
    """The values in one string. Commas separate them only where nothing stronger does."""
    stronger = r"(?<!&amp);|\|" + "|·" * at_commas
    if dialect == "tex":
        items = split_outside_braces(text, stronger)
        if at_commas and len(items) < 2 and not text.endswith(";"):
            items = split_outside_braces(text, ",")
    else:
        separator = "," if at_commas and not re.search(stronger, text) else stronger
        separator += r"|\n" * at_commas
        item = rf"(?s)(?:{_WHOLE}|(?!{separator}).)+"
        items = _printed_list(text) or re.findall(item, text)
    return [item.strip() for item in items if item.strip() not in ("", "[]")]


def split_values(cells: Values, key: str, dialect: Dialect) -> Values:
    """The values of one key, which a lone cell may hold several of."""
    if len(cells) != 1 or cells[0].startswith(("http:", "https:")):
        return cells
    is_keywords = bare(key).endswith(("keywords", "tags", "categories", "groups", "topics"))
    return tuple(split_list(cells[0], dialect, at_commas=is_keywords))


def labelled(text: str) -> tuple[tuple[str, str], ...]:
    """Links as our exports spell them: `Code <https://a>; Slides <https://b>`."""
    return tuple(_LABELLED.findall(text))


def _links(value: Any) -> Iterator[tuple[str, str]]:
    """Each label, which may be empty, and address."""
    if isinstance(value, Several):
        yield from (link for held in value.held for link in _links(held))
        return
    if isinstance(value, str):
        shown = re.findall(r"\[([^\[\]]{1,60})\]\((http[^\s()]+)\)", value)
        value = labelled(value) or _printed_list(value) or shown or _words(value)
    elif isinstance(value, dict) and value.keys().isdisjoint(_ADDRESS_KEYS[:1]):
        value = [{"type": name, "url": url} for name, url in value.items()]
    for link in listed(value):
        if isinstance(link, dict):
            if len(link) == 1 and link.keys().isdisjoint(_ADDRESS_KEYS):
                link = {"type": next(iter(link)), "url": next(iter(link.values()))}
            kind, name = string(link.get("type")), string([link.get(key) for key in _LABEL_KEYS])
            label = name or label_of(kind) or kind.replace("_", " ").capitalize()
            address = string([link.get(key) for key in _ADDRESS_KEYS])
            link = "" if address == (name or kind) else label, address
        label, url = link if isinstance(link, tuple) else ("", string(link))
        if url:
            yield label, url


def _words(text: str) -> list[str]:
    """Of a list whose items have no spaces."""
    return [] if text == "[]" else re.split(r"[;,|]?\s+|[;,|](?=https?:)", text)


def _printed_list(text: str) -> list[str]:
    """The items of ['a', 'b'], which is how pandas writes a list into a cell."""
    if not (text.startswith(("['", '["')) and text.endswith("]")):
        return []
    items = (single or double for single, double in _QUOTED_ITEM.findall(text))
    return [re.sub(r"\\([\\'\"])", r"\1", item) for item in items]


def _list(key: str, value: Any) -> tuple[str, ...]:
    if isinstance(value, Several):
        return tuple(item for held in value.held for item in _list(key, held))
    if isinstance(value, dict) and not _item_text(value):  # tags in groups
        value = strings(list(value.values()))
    if isinstance(value, str) and STATED[key].form == "label":
        value = split_list(value, at_commas=key == "keywords")
    elif isinstance(value, str) and key in ("claims", "former_ids"):
        value = _words(value)
    return tuple(filter(None, map(_item_text, listed(value))))


def _people(value: Any) -> tuple[str | Name, ...] | str:
    if isinstance(value, str):
        line = string(value)
        if line.startswith("[{") and (named := _PRINTED_NAME.findall(line)):
            return tuple(name for _, name in named)
        return tuple(_printed_list(line)) or line
    people = [
        one.strip() if type(one) is str and one.isascii() else _person(one) for one in listed(value)
    ]
    return tuple(filter(None, people))


def _person(value: Any) -> str | Name:
    if not isinstance(value, dict):
        return value if isinstance(value, Name) else string(value)
    parts = {bare(key): string(part) for key, part in value.items()}

    def part(*keys: str) -> str:
        return next((parts[key] for key in keys if parts.get(key)), "")

    given = part("given", "first", "firstname", "forename", "givenname")
    if middle := " ".join(map(string, listed(value.get("middle")))):
        given = f"{given} {middle}"
    if family := part("family", "last", "lastname", "surname", "familyname", "literal"):
        for particle in filter(None, (part("nondroppingparticle"), part("droppingparticle"))):
            family = particle + ("" if particle.endswith(("'", "’", "-")) else " ") + family
        return Name(given, family, part("suffix"), part("marks"))
    if "sequence" in parts and (organisation := part("name")):  # Crossref
        return Name("", organisation)
    return part("name", "fullname", "displayname", "collectivename") or given or part("text")


def _slot(value: Any) -> dict[str, str]:
    keys = value if isinstance(value, dict) else {"start": value}
    return {"on" if key in ("date", "day") else key: string(one) for key, one in keys.items()}


def _shape(key: str) -> Callable[[Any], Any]:
    shapes: dict[str, Callable[[Any], Any]] = {
        "person": _people,
        "slot": lambda value: tuple(map(_slot, listed(value))),
        "table": lambda value: raw_of(value) if isinstance(value, dict) else {},
        "path": lambda value: tuple(tuple(map(string, listed(path))) for path in listed(value)),
    }
    if key == "abstract":  # It may come in parts.
        return lambda value: string(value) if type(value) is str else "\n\n".join(strings(value))
    field = STATED[key]
    return shapes.get(field.form, functools.partial(_list, key) if field.many else string)


_SHAPES = {key: _shape(key) for key in STATED}
_SINGLE = {key for key in STATED if getattr(Entry(), key) == "" and key != "url"}
