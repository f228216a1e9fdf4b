"""BibTeX's `author` and `editor` fields, in which braces hold words together."""

import re

from papershelf.sources.recognise.bylines import are_whole_cjk_names, split_names
from papershelf.text.name import Name
from papershelf.text.namemarkup import without_markup
from papershelf.text.names import ORGANISATION, name_from_words, plain_name, tidy_name, with_marks
from papershelf.text.parse import parse_text
from papershelf.text.tex import split_outside_braces, with_letters

_NAME_PART = re.compile(r"(family|given|prefix|suffix)\s*=(.*)", re.S)
_GLUED_LETTER = re.compile(r"(?<=[A-Za-z])\\(?:l(?!abel|ine|ower)|ss)(?=[a-z])")
"""ACM's exports lose the braces of Przemys{\\l}aw."""
_NEXT_NAME = r"(?<!\S)(?:(?i:and)(?!\S)|and(?=[A-Z][a-z]))|;"
_NEXT_PART = r",|\s(?=(?:family|given|prefix|suffix|useprefix|given-i|prefix-i)\s?=)"


def split_bibtex_names(value: str) -> tuple[str | Name, ...]:
    """One item a person, for `parse_byline`: a `Name` wherever braces or labels give its parts."""
    value = _GLUED_LETTER.sub(r"{\g<0>}", " ".join(without_markup(value).split()))
    if re.fullmatch(r"\{[^{}]+ and [^{}]+ and [^{}]+\}", value):
        value = value[1:-1]  # a second pair of braces round the whole list
    names = list(map(with_letters, split_outside_braces(value, _NEXT_NAME)))
    if any(_is_list(name, is_alone=len(names) == 1) for name in names) or _is_sentence(names):
        return tuple(split_names(parse_text(value, "tex").plain))
    return tuple(person for name in names for person in _people(name))


def _is_list(written: str, *, is_alone: bool) -> bool:
    """Not BibTeX, but people type it: "A One, B Two, C Three and D Four"."""
    if written.count(",") < 2 or "=" in written:
        return False
    parts = split_outside_braces(written, ",")
    count = len(parts) + written.endswith(",")
    return (is_alone and count > 3) or (count > 2 and all(" " in part for part in parts))


def _is_sentence(names: list[str]) -> bool:
    """ "Ada Olm, Ben Birch and Cy Cedar", where the last name shows that none is inverted."""
    is_plain = len(names) == 2 and "," in names[0]
    return is_plain and all(plain_name(part.strip()) for part in (*names[0].split(","), names[1]))


def _people(written: str) -> list[str | Name]:
    if not written.isascii():
        parts = split_outside_braces(written, r"[\s,，、；]+")
        if are_whole_cjk_names(parts):
            return [*parts]
    return [_name(part) for part in split_outside_braces(written, "[，、；]")]


def _name(written: str) -> str | Name:
    if "family" in written and _NAME_PART.match(written):
        return with_marks(_labelled_name(written), written)
    if "{" not in written and not ORGANISATION.search(written):
        return re.sub(r"(?<!\\)~", " ", written)
    parts = [split_outside_braces(part, r"[\s~]+") for part in split_outside_braces(written, ",")]
    words = [list(filter(None, map(tidy_name, part))) for part in parts]
    if len(words) == 1 and ORGANISATION.search(written):
        return with_marks(Name("", " ".join(words[0])), written)
    return with_marks(name_from_words(words), written)


def _labelled_name(written: str) -> Name:
    """biblatex's `family=Dam, given=Piet, prefix=van`, which Better BibTeX writes."""
    found = map(_NAME_PART.match, split_outside_braces(written, _NEXT_PART))
    parts = {part[1]: tidy_name(part[2]) for part in found if part}
    prefix = parts.get("prefix", "")
    family = prefix + ("" if prefix.endswith(("'", "’")) else " ") + parts.get("family", "")
    return Name(parts.get("given", ""), family.strip(), parts.get("suffix", ""))
