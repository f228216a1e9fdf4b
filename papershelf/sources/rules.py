"""What papershelf.toml says about reading one file."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.config import BUILT_IN_FIELDS, Config, Programme, Scalar, SourceRule
from papershelf.core.problems import error
from papershelf.sources.entry import KEYS
from papershelf.sources.values import Columns, Values, string

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
"""A key in a template of `[links]`."""
OF_THE_FILE = ("folder", "file")
"""In `redirect_from`, these are no keys."""
SLOT_KEYS = ("start", "end", "room", "session")
_EDITION = re.compile(r"([a-z]{2,20})[ _]?((?:19|20)\d\d)\.json(?:\.[gx]z)?$", re.I)
_SPELLINGS = {"nips": "NeurIPS", "neurips": "NeurIPS", "acmmm": "ACM MM", "corl": "CoRL"}


class Rules(Struct, frozen=True):
    """Files with equal rules are cleaned together, and the rules are part of the cache's key."""

    columns: Columns = {}
    fields: dict[str, Values] = {}
    """By the name of each declared field, the keys that hold it."""
    links: dict[str, str] = {}
    defaults: dict[str, Values] = {}
    exclude: dict[str, Values] = {}
    waived: Values = ()
    """The keys under which `exclude` lists nothing, which publishes unaccepted papers."""
    topics_from: str = ""
    redirect_from: str = ""
    programme: Programme = Programme()
    join: str = ""
    join_keys: Values = ()
    """Those of all the sources."""
    publish: Values = ()
    profiles: dict[str, str] = {}
    """The names of a Hugo site's authors, by slug."""
    edition: Values = ()
    """The venue and the year in a file's name such as iclr2018.json."""

    @property
    def parsing_columns(self) -> Columns:
        columns = {field: column for field, column in self.columns.items() if field in KEYS}
        return columns | {"key": self.join} if self.join else columns

    def keys(self) -> list[str]:
        """Every key of a record that the configuration names."""
        return [
            *self.columns.values(),
            *(key for keys in self.fields.values() for key in keys),
            *(key for template in self.links.values() for key in PLACEHOLDER.findall(template)),
            *(key for key in PLACEHOLDER.findall(self.redirect_from) if key not in OF_THE_FILE),
            *self.exclude,
            *self.join_keys,
            *filter(None, [self.topics_from]),
        ]


def catalog_rules(config: Config, profiles: dict[str, str]) -> Rules:
    """The rules for every file."""
    for key in config.columns:
        if key not in (*KEYS, *SLOT_KEYS):
            where = config.locate("columns", key)
            raise error(
                where, f"`{key}` is not a field", f"use one of {', '.join(KEYS + SLOT_KEYS)}"
            )
    fields = {
        name: tuple(config.field(name).keys)
        for name, field in config.fields.items()
        # A table that only changes how a built-in field is shown leaves its reading alone.
        if field.keys or name not in BUILT_IN_FIELDS
    }
    return Rules(
        config.columns,
        fields,
        config.links,
        profiles=profiles,
        programme=config.programme,
        join_keys=tuple(table.join for table in config.sources if table.join),
    )


def file_rules(common: Rules, name: str, tables: Sequence[SourceRule]) -> Rules:
    """Add the `[[sources]]` tables that match a file. A later default replaces an earlier one."""
    named = _EDITION.search(name[-40:])
    if not tables and not named:
        return common
    defaults, exclude = dict[str, Values](), dict[str, Values]()
    for table in tables:
        defaults |= {key: _strings(value) for key, value in table.defaults.items()}
        for key, value in table.exclude.items():
            exclude[key] = exclude.get(key, ()) + _strings(value)
    topics_from = next((table.topics_from for table in reversed(tables) if table.topics_from), "")
    edition = (_SPELLINGS.get(named[1].lower(), named[1].upper()), named[2]) if named else ()
    waived = tuple(key for table in tables for key, value in table.exclude.items() if value == ())
    return replace(
        common,
        defaults=defaults,
        exclude=exclude,
        waived=waived,
        topics_from=topics_from,
        join=next(filter(None, (one.join for one in reversed(tables))), ""),
        redirect_from=next(filter(None, (one.redirect_from for one in reversed(tables))), ""),
        publish=tuple(name for table in tables for name in table.publish),
        edition=edition,
    )


def _strings(value: Scalar | Iterable[Scalar]) -> Values:
    return tuple(map(string, value if isinstance(value, tuple) else [value]))
