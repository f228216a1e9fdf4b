"""The manual's reference tables name what the code has."""

import re

from msgspec.inspect import DictType, StructType, VarTupleType, type_info
from support import REPOSITORY

from papershelf.cli import main
from papershelf.core.config import NOT_KEYS, Config
from papershelf.render import papers, rows, views
from papershelf.sources.entry import KEYS
from papershelf.sources.formats import FORMATS


def page(name):
    return (REPOSITORY / "docs" / name).read_text("utf-8")


MANUAL = "\n".join(path.read_text("utf-8") for path in (REPOSITORY / "docs").rglob("*.md"))


def missing(names, text=MANUAL):
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`\n]+`", text))
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code)]


def settings(shape):
    if isinstance(shape, StructType):
        for field in (one for one in shape.fields if one.name not in NOT_KEYS):
            yield field.encode_name
            yield from settings(field.type)
    elif isinstance(shape, VarTupleType | DictType):
        yield from settings(getattr(shape, "item_type", None) or shape.value_type)


def test_every_setting():
    # `aliases` is only read from stored catalogs.
    top = set(Config.__struct_fields__) - {"aliases", *NOT_KEYS}
    assert missing(top, page("configuration.md")) == []
    assert missing(set(settings(type_info(Config)))) == []


def test_every_command_and_option_and_no_other():
    options = {
        one for c in main.commands.values() for p in c.params for one in p.opts if one[0] == "-"
    }
    assert missing([*main.commands, *options]) == []
    shown = re.findall(r"(?m)^papershelf .*|`papershelf [^`]*`", MANUAL)
    assert set(re.findall(r" (--[a-z-]+)", " ".join(shown))) <= options


def test_every_key_of_our_own_format_and_every_format():
    assert missing(KEYS) == []
    usual = [one.suffixes.split()[0] for one in FORMATS if one.suffixes[1:2].isalpha()]
    assert missing(usual, page("formats.md")) == []


def test_every_value_of_a_template_is_there():
    tables = page("theming.md").partition("### Values")[2]
    values = [v for m in (papers, rows, views) for v in vars(m).values() if isinstance(v, type)]
    known = {name for value in values for name in dir(value)}
    of_others = {"html", "inert_html", "plain", "rows", "heading", "papers", "years", "venues", "model", "retracted", "withdrawn", "script"}  # fmt: skip
    assert set(re.findall(r"`([a-z_]+)`", tables)) - known - of_others == set()
