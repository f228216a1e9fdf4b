"""papershelf.toml: its keys, and errors that name the line."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct
from msgspec.inspect import DictType, StructType, Type, VarTupleType, type_info

from papershelf.core.problems import BuildError, Location, Problem, error
from papershelf.core.wording import Wording, phrase

CONFIG_FILE = "papershelf.toml"

Filled = Annotated[str, Meta(pattern=r"\S")]


CitationStyle = Literal["apa", "ieee", "vancouver", "chicago"]


class NavigationLink(Struct, frozen=True):
    label: Filled
    url: Filled
    """An address, or a path in the site such as `pages/about/`."""


class TopicRule(Struct, frozen=True):
    """A `[[topics]]` table: defines a topic, or renames, merges or hides found ones."""

    name: Filled
    phrases: tuple[Filled, ...] = ()
    description: str = ""
    parent: str = ""
    """The name of the topic that this is a subtopic of."""
    replaces: tuple[Filled, ...] = ()
    """Names or slugs of found topics: one to rename it, several to merge them."""
    hidden: bool = False


class Feed(Struct, frozen=True):
    """A `[[feeds]]` table: what a bare `papershelf add` fetches."""

    arxiv: str = ""
    daily: bool = False
    since: str = ""
    collection: str = ""


Scalar = str | int | float | bool


class SourceRule(Struct, frozen=True):
    """A `[[sources]]` table: names files to read, and says how."""

    path: Filled
    """A file, folder or glob, from the catalog's folder."""
    defaults: dict[str, Scalar | tuple[Scalar, ...]] = {}
    exclude: dict[str, Scalar | tuple[Scalar, ...]] = {}
    topics_from: str = ""
    publish: tuple[Literal["attachments", "notes"], ...] = ()
    """What of a personal library goes on the site besides its facts."""
    join: str = ""
    """Its rows are no papers: they add to those that have the same value under this key."""
    redirect_from: str = ""
    """Each record's address in the site that this one replaces, with `{key}` for its values."""


class Field(Struct, frozen=True, kw_only=True):
    """A `[fields.NAME]` table: one of the owner's own fields."""

    keys: Filled | tuple[Filled, ...] = msgspec.field(default=(), name="from")
    label: str = ""
    filter: bool = False
    badge: bool = False
    order: tuple[str | int, ...] = ()
    values: tuple[Scalar, ...] = ()
    """If any are given, another value in a record is a warning."""


BUILT_IN_FIELDS = {
    "abbr": Field(label=phrase("Short venue"), badge=True),
    "award": Field(label=phrase("Award"), badge=True),
    "decision": Field(
        label=phrase("Decision"),
        keys=("decision", "status"),
        filter=True,
        badge=True,
        order=("Oral", "Spotlight", "Poster"),
    ),
}
"""These need no `[fields]` table."""
RESERVED_NAMES = ("author", "collection", "kind", "title", "topic", "venue", "year")
"""Search, `[lists]` and `export --where` have a meaning for these."""


class Person(Struct, frozen=True):
    """A `[[people]]` table."""

    name: Filled
    aliases: tuple[Filled, ...] = ()
    url: str = ""
    highlight: bool = False
    role: str = ""
    """The heading that they stand under on the page of members, such as "Former members"."""
    image: str = ""
    bio: str = ""
    """Markdown."""
    redirect_from: str = ""

    @property
    def has_profile(self) -> bool:
        return bool(self.role or self.image or self.bio)

    @property
    def is_member(self) -> bool:
        """Any other table only joins spellings, or gives a home page."""
        return self.has_profile or self.highlight


class Lists(Struct, frozen=True):
    group_by: Filled | tuple[Filled, ...] | None = None
    sort: Filled = "date"
    authors: Literal["all"] | Annotated[int, Meta(ge=1)] | None = None
    layout: Literal["rows", "table"] = "rows"
    columns: tuple[Filled, ...] = ()


class Home(Struct, frozen=True):
    intro: str = ""
    """A Markdown file."""
    sections: tuple[Literal["selected", "topics", "newest", "all"], ...] | None = None


class Programme(Struct, frozen=True):
    time_zone: str = ""
    """The event's, and that of times that have no offset."""
    minutes: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    """The length of a slot that has no end."""


class Config(Struct, frozen=True, kw_only=True):
    title: Filled = "Papers"
    description: str = ""
    language: Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*\Z")] = "en"
    phrases: dict[Filled, Filled | tuple[Filled, ...]] = {}
    """From the site's own words to the owner's."""
    base_url: str = ""
    """Empty, or ends with a slash."""
    logo: str = ""
    """A path under `static/`."""
    accent: Annotated[str, Meta(pattern=r"^(#([0-9a-fA-F]{3}){1,2})?\Z")] = ""
    footer: str = ""
    """Markdown."""
    navigation: tuple[NavigationLink, ...] = ()
    pages: tuple[Filled, ...] = ()
    author_pages: Annotated[int, Meta(ge=0)] = 2000
    columns: dict[str, str] = {}
    """From a field of our own format to the column that holds it."""
    aliases: dict[str, str] = {}
    """From a spelling of an author's name to the one to show."""
    topics: tuple[TopicRule, ...] = ()
    find_topics: bool = True
    map: bool = True
    files: tuple[Filled, ...] = ()
    """Folders in which a record's relative paths are looked for."""
    sources: tuple[SourceRule, ...] = ()
    fields: dict[str, Field] = {}
    links: dict[Filled, Filled] = {}
    """From a label to an address in which `{key}` stands for a record's value."""
    people: tuple[Person, ...] = ()
    lists: Lists = Lists()
    home: Home = Home()
    programme: Programme = Programme()
    citation_style: CitationStyle = "apa"
    edit_url: Annotated[str, Meta(pattern=r"^(https?://\S+)?\Z")] = ""
    """Where the catalog's files are edited; `{path}` and `{line}` stand for a record's place."""
    mailto: str = ""
    feeds: tuple[Feed, ...] = ()
    source: str = ""
    """The file's own text; not a key."""
    wording: Wording = Wording()
    """What `language` and `phrases` come to; not a key."""

    def field(self, name: str) -> Field:
        """How a field is read and shown, whether or not it is declared. `keys` is a tuple."""
        field = self.fields.get(name) or BUILT_IN_FIELDS.get(name) or Field()
        label = field.label or name.replace("_", " ").capitalize()
        return msgspec.structs.replace(
            field,
            keys=(field.keys,) if isinstance(field.keys, str) else field.keys or (name,),
            label=label if name in self.fields and field.label else self.wording.say(label),
        )

    def locate(self, *words: str) -> Location:
        """Find the line that holds the last of the words, looking for each after the one before."""
        start = 0
        for word in words:
            pattern = re.compile(rf"^[^#\n]*?(?<![\w-])({re.escape(word)})(?![\w-])", re.M)
            line_start = self.source.rfind("\n", 0, start) + 1
            if found := pattern.search(self.source, line_start):
                start = found.start(1)
        return Location(CONFIG_FILE, self.source.count("\n", 0, start) + 1)


NOT_KEYS = ("source", "wording")
EXAMPLES = {
    "language": 'a tag such as "en" or "pt-BR"',
    "accent": 'a colour such as "#8a3324"',
    "edit_url": "an address that starts with https://",
}


def load_config(folder: Path) -> Config:
    """Read a catalog's configuration; a catalog without the file has the defaults."""
    try:
        content = (folder / CONFIG_FILE).read_bytes()
    except FileNotFoundError:
        return Config()
    try:
        return _checked(*_parse(content))
    except BuildError as failure:
        lines = content.decode("utf-8-sig", "replace").split("\n")
        raise BuildError(*(_naming_invisible(one, lines) for one in failure.problems)) from None


def _naming_invisible(problem: Problem, lines: list[str]) -> Problem:
    """Text pasted from the web brings characters that no editor shows, and the line looks right."""
    for column, char in enumerate("".join(lines[problem.where.line - 1 :][:1]), 1):
        if not char.isprintable() and char not in "\t\r":
            name = f"U+{ord(char):04X} {unicodedata.name(char, 'control character')}"
            remedy = f"delete the invisible {name} at column {column}, or {problem.remedy}"
            return msgspec.structs.replace(problem, remedy=remedy)
    return problem


def _checked(source: str, table: dict[str, Any]) -> Config:
    lines = Config(source=source)
    if unknown := list(_unknown_keys(table, type_info(Config), lines)):
        raise BuildError(*unknown)
    try:
        config = msgspec.convert(table | {"source": source}, Config)
    except msgspec.ValidationError as invalid:
        raise _explain(invalid, lines) from None
    for name in config.fields:
        if name.lower() in RESERVED_NAMES or not re.fullmatch(r"[^\W\d][\w-]*", name):
            remedy = f'give it another name of one word, and from = "{name}"'
            raise error(config.locate("fields", name), f"a field cannot be called `{name}`", remedy)
    if config.programme.time_zone:
        _check_zone(config)
    try:
        return msgspec.structs.replace(config, base_url=checked_base_url(config.base_url))
    except ValueError as invalid:
        raise error(config.locate("base_url"), "bad base_url", str(invalid)) from None


def _check_zone(config: Config) -> None:
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(name := config.programme.time_zone)
    except (KeyError, ValueError, OSError):
        close = difflib.get_close_matches(name, sorted(zoneinfo.available_timezones()), n=1)
        remedy = f"did you mean `{close[0]}`?" if close else 'give one such as "Europe/Vienna"'
        raise error(config.locate("time_zone"), f"`{name}` is no time zone", remedy) from None


def checked_base_url(url: str) -> str:
    if not url:
        return ""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or re.search(r'[\s"<>?#]', url):
        raise ValueError("give the site's whole address, such as https://example.org/papers/")
    return url.rstrip("/") + "/"


def _parse(content: bytes) -> tuple[str, dict[str, Any]]:
    try:
        source = content.decode("utf-8-sig")
        table = tomllib.loads(source)
    except UnicodeDecodeError as invalid:
        line = content.count(b"\n", 0, invalid.start) + 1
        raise error(Location(CONFIG_FILE, line), "not UTF-8", "save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as invalid:
        cause, _, place = str(invalid).partition(" (at ")
        number = re.search(r"line (\d+)", place)
        line = int(number[1]) if number else source.rstrip().count("\n") + 1
        raise error(
            Location(CONFIG_FILE, line), f"not TOML: {cause}", "correct this line"
        ) from None
    # TOML has dates, and people write them with or without quotes.
    return source, msgspec.to_builtins(table)


def _unknown_keys(value: object, shape: Type, lines: Config, *path: str) -> Iterator[Problem]:
    if isinstance(shape, VarTupleType) and isinstance(value, list):
        for item in value:
            yield from _unknown_keys(item, shape.item_type, lines, *path)
    elif isinstance(shape, DictType) and isinstance(value, dict):
        for key, item in value.items():
            yield from _unknown_keys(item, shape.value_type, lines, *path, key)
    elif isinstance(shape, StructType) and isinstance(value, dict):
        fields = {one.encode_name: one.type for one in shape.fields if one.name not in NOT_KEYS}
        for key, item in value.items():
            if key in fields:
                yield from _unknown_keys(item, fields[key], lines, *path, key)
                continue
            if path and key in Config.__struct_fields__:
                remedy = "move it above the first table"
            elif close := difflib.get_close_matches(key.lower(), fields, n=1):
                remedy = f"did you mean `{close[0]}`?"
            else:
                remedy = f"use one of {', '.join(fields)}"
            yield Problem(lines.locate(*path, key), f"unknown key `{key}`", remedy, "error")


def _explain(invalid: msgspec.ValidationError, lines: Config) -> BuildError:
    cause, _, path = str(invalid).partition(" - at ")
    keys = re.findall(r"\.(\w+)", path)
    if "matching regex" in cause:
        cause = f"expected {EXAMPLES.get(keys[-1], 'some text')}"
    cause = cause.replace("`object`", "a table").replace("Object", "this table is")
    where = lines.locate(*keys)
    return error(where, f"{'.'.join(keys)}: {cause[0].lower()}{cause[1:]}", "correct the value")
