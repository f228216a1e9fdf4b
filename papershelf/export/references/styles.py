"""The citation styles as values, which the browser is sent as they are."""

import functools
import tomllib
from importlib.resources import files
from typing import Any, Literal

from msgspec import Struct

from papershelf.export.references.patterns import Pattern, parse


class NameList(Struct, frozen=True, eq=False):
    first: Pattern
    name: Pattern
    most: int
    """A longer list shows only `cut` names, and then `more` with the last name, or `et_al`."""
    cut: int
    more: Pattern
    et_al: str = ", et al."
    pair: str = ", "
    last: str = ", "


class Style(Struct, frozen=True):
    reference: Pattern
    authors: NameList
    editors: NameList
    months: list[str]
    page_ranges: Literal["expanded", "minimal", "chicago"]


@functools.cache
def styles() -> dict[str, Style]:
    tables = tomllib.loads(files(__package__).joinpath("styles.toml").read_text("utf-8"))
    shared = tables.pop("shared")
    return {name: _style(table, shared | table["patterns"]) for name, table in tables.items()}


def _style(table: dict[str, Any], patterns: dict[str, str]) -> Style:
    return Style(
        reference=parse(patterns["reference"], patterns),
        authors=_name_list(table["authors"]),
        editors=_name_list(table.get("editors", table["authors"])),
        months=table.get("months", [""] * 12),
        page_ranges=table.get("page_ranges", "expanded"),
    )


def _name_list(table: dict[str, Any]) -> NameList:
    table = {"first": table["name"], "more": ""} | table
    patterns = {key: parse(table[key], {}) for key in ("first", "name", "more")}
    joins: dict[str, str] = {
        key: table[key].replace("&", "&amp;") for key in ("pair", "last") if key in table
    }
    fields: dict[str, Any] = {**table, **patterns, **joins}
    return NameList(**fields)
