"""Makes an entry of an object, by the table of its dialect. Every structured format comes here.

Most objects of a file have the same keys, so what each key means is worked out once, as a `Plan`.
"""

import functools
import itertools
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from papershelf.core.paths import is_local
from papershelf.sources.dialects import Dialect, Made, Place
from papershelf.sources.dialects.usual import BOOKKEEPING, TABLE
from papershelf.sources.entry import (
    KEYS,
    STATED,
    Complaint,
    Entry,
    Explanation,
    Found,
    Item,
    Items,
    Object,
    Objects,
    not_public,
)
from papershelf.sources.kinds import kind_named
from papershelf.sources.links import target
from papershelf.sources.values import Columns, Several, bare, dig, entry_of, listed, raw_of, string

_GATHERED = ("keywords", "links", "url")
"""Of these, a record has what all of the usual keys hold."""
_ONE_KEY_ONLY = ("title", "abstract", "summary")
"""A row's `name` or `description` is its title or abstract only where no better column exists."""
_QUALIFIED = ("title", "authors", "abstract", "year", "month", "day", "date", "venue", "doi", "url")
_BULKY = ("reference", "references", "referenced_works")
_QUALIFIERS = (
    r"(?:full|names?|list|str(?:ing)?|text|raw|display|paper|publication|pub|article|all|html|long"
    r"|published|of|the|en(?:glish)?|[^\0-\x7f])*"
)
_MAY_BE_SEVERAL = {"fields", "abstract", "url", *(key for key in STATED if STATED[key].many)}
_COMMONEST = frozenset(
    ("title", "authors", "abstract", "year", "venue", "doi", "arxiv", "url", "pdf")
)
_PLAIN_KEYS = frozenset(KEYS) - {"fields", "image"}
_TAG = re.compile(r"</(i|b|u|em|strong|su[bp])>")
_SCIENTIFIC_TAG = re.compile(r"</(i|em|su[bp])>")
"""In our own format, only the tags that set a species or a formula are taken to be meant."""

Path = tuple[str, str]
"""One of an object's keys, and the rest of the way from there."""


class Source(NamedTuple):
    """One way to a field's value."""

    function: Callable[..., Any] | None
    places: list[list[Path]]

    def value(self, found: Object) -> Any:
        if self.function:
            values = [_first(found, paths) for paths in self.places]
            return self.function(*values) if any(values) or not values else None
        return _first(found, self.places[0])


class Plan(NamedTuple):
    direct: dict[str, str]
    """By field, the one key that holds it as it is. Most do."""
    sources: dict[str, list[Source]]
    """For each other field, best first."""
    roles: dict[str, list[str]]
    """By key, the fields that it is read for."""
    unread: tuple[str, ...]
    raw: dict[str, bool]
    """The keys that the configuration may name, and whether it may use their values."""
    unless: list[tuple[list[Path], str]]
    issuer: list[Path]


def entries(
    objects: Objects, choose: Callable[[Object], Dialect], columns: Columns, explains: bool = True
) -> Items:
    """Complaints pass through. The first use of each key comes with its explanation."""
    found, items = list[Found](), list[tuple[int, Item]]()
    for line, one in objects:
        if isinstance(one, dict):
            found.append((line, one))
        elif one:
            items.append((line, one))
    said: set[Explanation | tuple[str, ...]] = set()
    has_complaints = bool(items)
    for dialect, alike in itertools.groupby(found, lambda at: choose(at[1])):
        for line, one in dialect.prepare(list(alike)):
            if not isinstance(one, dict):
                items += [(line, one)] if one else []
                continue
            if explains and (keys := (dialect.name, *one)) not in said:
                new = [note for note in _explained(one, dialect, columns) if note not in said]
                said.update(new, [keys])
                items += ((line, note) for note in new)
            items += [(line, item) for item in read_object(one, dialect, columns)]
    return iter(sorted(items, key=lambda at: at[0]) if has_complaints else items)


def read_object(found: Object, dialect: Dialect, columns: Columns) -> list[Item]:
    """The entry of an object that its dialect has prepared, after any complaints."""
    plan = _plan(dialect, tuple(found), tuple(columns.items()))
    for paths, pattern in plan.unless:
        for key, rest in paths:
            if re.fullmatch(pattern, value := string(dig(found[key], rest)), re.I):
                return [not_public(f"{key}{rest}", f"`{value.lower()}`")]
    values = {field: value for field, key in plan.direct.items() if (value := found[key])}
    for field, sources in plan.sources.items():
        for source in sources:
            if value := source.value(found):
                values[field] = value
                break
    if not dialect.signs and dialect.usual and "pdf" not in values and _is_local_pdf(values):
        values["pdf"] = values.pop("url")
    complaints = _single_values(values) if dialect.own else []
    if dialect.usual and not dialect.own and (pdf := string(values.pop("pdf", ""))):
        # Only under a label may an import name a local file.
        values["links"] = Several([("PDF", pdf)], values.get("links"))
    if plan.issuer and (issuer := _first(found, plan.issuer)):
        is_school = _is_issued(values) and string(issuer) != string(values.get("publisher"))
        values.setdefault("venue" if is_school and "venue" not in values else "publisher", issuer)
    is_tagged = dialect.usual and _has_tags(values, _SCIENTIFIC_TAG if dialect.own else _TAG)
    bookkeeping = found.get("#bookkeeping")
    entry = entry_of(
        values,
        "html" if is_tagged and not (dialect.own and "id" in values) else dialect.markup,
        dialect.own,
        raw=plan.raw
        and raw_of({key: found[key] if kept else "" for key, kept in plan.raw.items()}),
        unread=tuple(k for k in plan.unread if k not in bookkeeping)
        if bookkeeping
        else plan.unread,
        is_dated_by_name=dialect.is_dated_by_name,
    )
    return [*complaints, entry]


def _is_local_pdf(values: Object) -> bool:
    link = values.get("url")
    return isinstance(link, str) and link.endswith(".pdf") and is_local(target(link))


def plain_entry(found: Object) -> Entry | None:
    """Most JSON lines have only our commonest keys, and nothing in them to take apart."""
    if not _COMMONEST.issuperset(found) or "title" not in found:
        return None
    values: Object = {}
    for key, value in found.items():
        if key == "authors" and type(value) is list:
            values["authors"] = tuple(filter(None, map(str.strip, value)))
        elif key != "authors" and type(value) is str and "<" not in value:
            values[sys.intern(key)] = value.strip()  # or `Entry` compares it with every field
        else:
            return None
    is_plain = ";" not in values.get("url", "") and not _is_local_pdf(values)
    return Entry(own=True, **values) if is_plain else None


def _has_tags(values: Object, tags: re.Pattern[str]) -> bool:
    for key in ("title", "abstract", "venue"):
        if "<" in (text := str(values.get(key))) and tags.search(text):
            return True
    return False


def match_columns(
    header: Sequence[str], columns: Columns, dialect: Dialect = TABLE
) -> dict[str, list[int]]:
    """For each field, the positions of the columns that may hold it, best first."""
    plan = _plan(dialect, tuple(header), tuple(columns.items()))
    found = {
        field: [header.index(key) for key, fields in plan.roles.items() if field in fields]
        for field in (*plan.direct, *plan.sources)
    }
    return {field: positions for field, positions in found.items() if positions}


def _first(found: Object, paths: list[Path]) -> Any:
    for key, rest in paths:
        if value := dig(found[key], rest) if rest else found[key]:
            return value
    return None


class _Planner:
    def __init__(self, keys: tuple[str, ...]) -> None:
        self.keys = keys
        self.by_bare = {bare(key): key for key in reversed(keys) if not _is_ours(key)}
        self.by_bare.pop("", None)
        self.sources: dict[str, list[Source]] = {}
        self.roles: dict[str, list[str]] = {}
        self.mapped: set[str] = set()

    def paths(self, place: str, field: str = "") -> list[Path]:
        """Those of a place's paths that this object has."""
        paths = []
        for path in place.lstrip("?").split():
            head = re.split(r"[.\[]", path, maxsplit=1)[0]
            rest = path[len(head) :]
            if head in self.keys or _is_ours(head):
                key = head if head in self.keys else ""
            elif key := self.by_bare.get(bare(path), ""):
                rest = ""  # A table spells the whole path as one column's name.
            else:
                key = self.by_bare.get(bare(head), "")
            if key and key not in self.mapped:
                paths.append((key, rest))
                if field and not place.startswith("?"):
                    self.roles.setdefault(key, []).append(field)
        return paths

    def add(self, field: str, place: Place) -> None:
        made = place if isinstance(place, Made) else None
        places = [self.paths(one, field) for one in (made.places if made else [str(place)])]
        if any(places) or not places:
            source = Source(made.function if made else None, places)
            self.sources.setdefault(field, []).append(source)

    def add_keys(self, field: str, keys: list[str]) -> None:
        for key in keys:
            self.roles.setdefault(key, []).append(field)
        if field in _GATHERED and len(keys) > 1:
            source = Source(Several, [[(key, "")] for key in keys])
        else:
            source = Source(None, [[(key, "") for key in keys]])
        if keys:
            self.sources.setdefault(field, []).append(source)

    def usual(self, field: str) -> list[str]:
        """The keys that are still free, of those that usually hold a field."""
        # Without a volume, a "number" counts papers or reports.
        names = (
            n
            for n in _usual_names(field)
            if field != "issue" or n == field or "volume" in self.sources
        )
        found = dict.fromkeys(self.by_bare[name] for name in names if name in self.by_bare)
        free = [key for key in found if key not in self.roles]
        return free[: field not in self.sources] if field in _ONE_KEY_ONLY else free

    def qualified(self, field: str) -> list[str]:
        """The first free key that is a usual one with words added, such as `authors_full`."""
        free = (key for key in self.by_bare.values() if key not in self.roles)
        names = ((bare(re.sub(r"[(\[].*", "", key[:100])), key) for key in free)
        return [key for name, key in names if _qualified(field).fullmatch(name)][-1:]


@functools.cache
def _usual_names(field: str) -> list[str]:
    return list(map(bare, STATED[field].keys.split(",")))


@functools.cache
def _qualified(field: str) -> re.Pattern[str]:
    vague = ("name", "paper", "publication", "published", "description", "link", "href")
    names = "|".join(name for name in _usual_names(field) if name not in vague)
    date = "(?:date)?" * (field in ("year", "month", "day"))
    return re.compile(f"{_QUALIFIERS}{date}(?:{names}){_QUALIFIERS}")


def _is_ours(key: str) -> bool:
    return key[:1] == "#" and key[1:].isalpha() and key.islower()


@functools.lru_cache(512)
def _plan(dialect: Dialect, keys: tuple[str, ...], columns: tuple[tuple[str, str], ...]) -> Plan:
    planner = _Planner(keys)
    for field, column in columns if dialect.usual else ():
        if key := planner.by_bare.get(bare(column)):
            planner.add_keys(field, [key])
    settled, planner.mapped = set(planner.sources), set(planner.roles)
    for field, place in dialect.fields.items():
        if field not in settled:
            planner.add(field, place)
    for field in STATED if dialect.usual else ():
        if field not in settled and dialect.fields.get(field) != "":
            planner.add_keys(field, planner.usual(field))
    for field in _QUALIFIED if dialect.usual and not dialect.signs else ():
        if field not in planner.sources:
            planner.add_keys(field, planner.qualified(field))
    for field, place in dialect.otherwise.items():
        planner.add(field, place)
    roles, issuer = planner.roles, planner.paths(dialect.issuer, "publisher")
    named = [key for key in keys if not _is_ours(key)]
    if dialect.own and not columns and _PLAIN_KEYS.issuperset(named):
        named = []  # The rules find these under our own keys, which saves a copy of each record.
    spare = (key for key in named if key not in roles)
    direct = {field: key for field, some in planner.sources.items() if (key := _lone_key(some))}
    unless = ((planner.paths(place), pattern) for place, pattern in dialect.unless)
    return Plan(
        direct,
        {field: some for field, some in planner.sources.items() if field not in direct},
        roles,
        tuple(string(key) for key in spare if not _is_bookkeeping(key, dialect)),
        {key: key not in _BULKY and roles.get(key) != ["abstract"] for key in named},
        [(paths, pattern) for paths, pattern in unless if paths],
        issuer,
    )


def _lone_key(sources: list[Source]) -> str:
    paths = [path for source in sources for place in source.places for path in place]
    is_lone = len(sources) == len(paths) == 1 and not (sources[0].function or paths[0][1])
    return paths[0][0] if is_lone else ""


def _is_bookkeeping(key: str, dialect: Dialect) -> bool:
    pattern = f"{dialect.bookkeeping}|{BOOKKEEPING}" if dialect.usual else dialect.bookkeeping
    return any(re.fullmatch(pattern, name[:100], re.S) for name in (key, bare(key)))


def _explained(found: Object, dialect: Dialect, columns: Columns) -> Iterator[Explanation]:
    plan = _plan(dialect, tuple(found), tuple(columns.items()))
    yield Explanation(dialect.name, "", "format")
    for key in (key for key in found if not _is_ours(key)):
        fields = ", ".join(dict.fromkeys(plan.roles.get(key, ()))).replace("_", " ")
        yield Explanation(string(key), fields or ("" if key in plan.unread else "bookkeeping"))


def _is_issued(values: Object) -> bool:
    return kind_named(string(values.get("kind"))) in ("thesis", "report")


def _single_values(values: Object) -> list[Complaint]:
    complaints = []
    for key, value in values.items():
        if type(value) is str or key in _MAY_BE_SEVERAL:
            continue
        if isinstance(value, list) and key in ("summary", "notes"):
            values[key] = "\n\n".join(map(string, value))
        elif len(listed(value)) > 1 or (isinstance(value, dict) and not string(value)):
            cause = f"`{key}` holds more than one value"
            complaints.append(Complaint(cause, "give it one, in quotes"))
    return complaints
