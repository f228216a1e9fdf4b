"""Finds and reads the .po files for a language tag."""

import functools
import gettext
import io
import itertools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po

from papershelf.core.config import Config
from papershelf.core.problems import Location, Problem, error
from papershelf.core.wording import ENGLISH_PLURAL, PLACEHOLDER, Wording

TEMPLATE = Path(__file__).with_name("template.pot")
Phrases = dict[str, tuple[str, ...]]


@functools.cache
def english_phrases() -> Phrases:
    catalog = read_po(io.BytesIO(TEMPLATE.read_bytes()))
    return {_forms(one.id)[0]: _forms(one.id) for one in catalog if one.id}


def translated(config: Config, own: Mapping[str, Path]) -> Wording:
    """`own` has the owner's files, by name. `pt-BR` reads pt.po, and then pt-BR.po over it."""
    tags = list(itertools.accumulate(config.language.lower().split("-"), "{}-{}".format))
    is_english = tags[0] == "en"
    locale = None if is_english else _locale(tags)
    # Our Chinese is in simplified characters.
    built_in = () if locale and locale.script == "Hant" else TEMPLATE.parent.glob(f"{tags[0]}.po")
    files = [(str(file), file) for file in built_in]
    for tag in tags:
        files += [pair for pair in own.items() if pair[1].stem.lower().replace("_", "-") == tag]
    phrases: Phrases = {}
    plural = ENGLISH_PLURAL
    for name, file in files:
        found, plural = _read(file.read_bytes(), name, str(locale or "en"))
        phrases |= found
    problems = () if is_english else _untranslated(config, phrases, [name for name, _ in files])
    return Wording(str(locale or ""), phrases, plural, tuple(problems))


def check_placeholders(english: Iterable[str], forms: Iterable[str], where: Location) -> None:
    known = sorted(set(PLACEHOLDER.findall(" ".join(english))))
    for name in PLACEHOLDER.findall(" ".join(forms)):
        if name not in known:
            remedy = "use " + " or ".join(f"{{{one}}}" for one in known) if known else "remove it"
            raise error(where, f"this phrase has no `{{{name}}}`", remedy)


def _locale(tags: list[str]) -> Locale | None:
    for tag in reversed(tags):
        try:
            return Locale.parse(tag, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def _untranslated(config: Config, phrases: Phrases, files: list[str]) -> Iterable[Problem]:
    if not files:
        cause = f"there is no translation into `{config.language}`, so the site's words are English"
        remedy = f"copy {TEMPLATE} to languages/{config.language}.po, and fill it in"
        yield Problem(config.locate("language"), cause, remedy, "notice")
    elif missing := [english for english in english_phrases() if english not in phrases]:
        cause = f"phrases that stay English: {len(missing)}, such as `{missing[0]}`"
        remedy = f"translate each in all its plural forms; {TEMPLATE} lists them"
        yield Problem(Location(files[-1]), cause, remedy, "notice")


@functools.lru_cache(maxsize=8)
def _read(content: bytes, name: str, locale: str) -> tuple[Phrases, str]:
    """The phrases that are filled in and not marked as fuzzy, and the rule for plurals."""
    catalog = _parsed(content, name, locale)
    try:
        rule = gettext.c2py(catalog.plural_expr)
        # Spanish has a third form for whole millions, which may be left out.
        most = max(map(rule, range(200)))
    except (ValueError, ArithmeticError):
        line = content.count(b"\n", 0, max(content.find(b"Plural-Forms"), 0)) + 1
        remedy = "correct it, or delete the line to have the language's usual rule"
        raise error(Location(name, line), "`Plural-Forms` cannot be read", remedy) from None
    phrases = {}
    for message in catalog:
        english = _forms(message.id)
        forms = tuple(itertools.takewhile(bool, _forms(message.string or "")))
        is_whole = len(forms) > (most if message.pluralizable else 0)
        if message.id and is_whole and not message.fuzzy:
            check_placeholders(english, forms, Location(name, message.lineno or 1))
            phrases[english[0]] = forms
    return phrases, catalog.plural_expr


def _parsed(content: bytes, name: str, locale: str) -> Catalog:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as invalid:
        line = content.count(b"\n", 0, invalid.start) + 1
        raise error(Location(name, line), "not UTF-8", "save it as UTF-8") from None
    # Babel takes off a string's first and last character, whether or not they are quotes.
    for line, written in enumerate(text.split("\n"), 1):
        if not re.fullmatch(r'(#.*|(msg\S+\s+)?"(\\.|[^"\\])*")?', written.strip()):
            remedy = 'write it as msgstr "…", with \\" for a quote inside'
            raise error(Location(name, line), "not a line of a .po file", remedy)
    try:
        return read_po(io.StringIO(text), locale=locale, abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as invalid:
        where = Location(name, getattr(invalid, "lineno", 0) + 1)
        raise error(where, "not a valid .po file", "compare it with the template") from None


def _forms(text: str | Iterable[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)
