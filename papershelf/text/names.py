"""One person's or organisation's name, however it is written."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from papershelf.text.name import Name
from papershelf.text.namemarkup import MARK, MARK_IN_NAME, without_markup
from papershelf.text.parse import parse_text

PARTICLES = frozenset(
    re.findall(
        r"\w+",
        "af al av bin bint da dal dalla das de degli dei del dela della den der des di do dos du "
        "el ibn la las le lo los op ten ter van vande vanden vander vom von zu zum zur",
    )
)
# With a capital, the other particles are as often given names: Bin, Di, Le, Al.
CAPITAL_PARTICLES = frozenset(
    ("Van", "Von", "De", "Del", "Della", "Der", "Den", "Di", "Da", "Dos", "El", "La", "Le", "Ten")
)
SUFFIX = re.compile(r"[JS]n?r\.?|II|III|IV|2nd|3rd|4th")
_ORGANISATION_WORD = re.compile(
    r"(?:Academy|Administration|Agency|Alliance|Association|Cent(?:er|re)s?|Collaborat\w+"
    r"|Commission|Committee|Consortium|Corporation|Council|Department|Foundation|GmbH|Group|Inc"
    r"|Initiative|Institutes?|Investigators|Laborator(?:y|ies)|Labs?|LLC|Ltd|Ministry|Network"
    r"|Organi[sz]ation|Project|Research|Society|Team|University)\b"
)
ORGANISATION = re.compile(rf"\b{_ORGANISATION_WORD.pattern}")
EMAIL = re.compile(
    r"(?:mailto:)?(?:\{[^{}@]{1,200}\}|(?<![\w.+%-])(?:[\w.+%-]|\\_){1,64})@"
    r"(?:[\w-]{1,63}\.){1,8}(?:[a-z]{2,24}|[A-Z]{2,3})\b"
)

_HONORIFIC = r"(?:Prof|Dr|Mrs?|Ms)(?:\.-Ing\. |\. ?| )|Professor "
_HONORIFICS = re.compile(rf"^(?:{_HONORIFIC})+(?=\S+ \S)")
_WORD = "[A-Z][a-zß-öø-ÿ]++(?:-[A-Z]?[a-z]++)?+"
_CAPITAL_PARTICLE = "|".join(CAPITAL_PARTICLES)
_PLAIN = re.compile(
    rf"(?!{_HONORIFIC})((?:{_WORD}|(?:[A-Z]\.){{1,3}})"
    rf"(?: [A-Z]\.?(?= )| (?=\S+ )(?!(?:{_CAPITAL_PARTICLE}) ){_WORD})?)"
    rf"(?<! Et) (?![JS]n?r$|Others$)({_WORD})"
)
_CAPITAL = "[A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŹŻŽΑ-ΩЀ-Я]"
_DIGRAPH = rf"(?:Y[aeu]|[KSZCT]h)(?=\. ?{_CAPITAL})"
_DOTTED = rf"(?:(?:{_CAPITAL}|{_DIGRAPH})(?:\.[ -]{{0,2}}|-(?={_CAPITAL}))){{1,6}}{_CAPITAL}?"
_INITIALS = re.compile(rf"(?:{_DOTTED}|{_CAPITAL}){MARK}*")
_GLUED_INITIAL = re.compile(rf"(?<![^\s.-])({_CAPITAL}\.)(?={_CAPITAL}[^\W\d_]{{1,40}}(?![\w.]))")
INDEXED = re.compile(
    r"([^,.]{2,60}?) "
    rf"((?:{_DOTTED}|{_CAPITAL}{{1,4}}|{_CAPITAL}(?: {_CAPITAL}){{1,2}}\.?){MARK}*)"
    rf"((?:,? (?:{SUFFIX.pattern}))?)"
)
_NICKNAME = re.compile(r" \([A-Z][a-z]+\)$")
_ASIDE = re.compile(r"\s\((?![A-Z][a-z]+\))[^()]*\)(?=[\s,]{0,3}$)|\( ?\)|< ?>|,? et al\.?$")
_FOOTNOTE = re.compile(r"[¹²³⁰⁴-⁹]|(?<=[a-z]{2})\d(?:,\d){0,9}$| 0\d{3}$")
"""Also the number with which DBLP tells namesakes apart."""
# MD alone could be initials, as in "Smith, MD".
DEGREES = re.compile(r"(?:, M\.?D\.?)?, (?:Ph\. ?D|PhD|[MB]\.?Sc|D\.?Phil)\b\.?")


def parse_name(written: str) -> Name:
    """Read "Given Family" or "Family, Given". "Some Name," and "{Some Name}" stay whole."""
    return plain_name(written) or with_marks(_parse_unmarked(written), written)


def plain_name(written: str) -> Name | None:
    """The name, if it is as plain as "Ada B. Olm", "A.B. Olm" or "Jean-Luc Olm". Most are."""
    plain = _PLAIN.fullmatch(written)
    return Name(*plain.groups()) if plain and not _ORGANISATION_WORD.search(written) else None


def with_marks(name: Name, written: str) -> Name:
    marks = "".join(MARK_IN_NAME.findall(without_markup(written)))
    return replace(name, marks=name.marks + marks) if marks else name


def unmarked(name: Name) -> Name:
    """The person, apart from any one paper."""
    return replace(name, marks="") if name.marks else name


def tidy_parts(name: Name) -> Name:
    """Tidy a name that came already split into its parts."""
    parts = (name.given, name.family, name.suffix)
    given, family, suffix = map(tidy_name, parts)
    return with_marks(Name(given, family, suffix, name.marks), ",".join(parts))


def _parse_unmarked(written: str) -> Name:
    text = _GLUED_INITIAL.sub(r"\1 ", _HONORIFICS.sub("", tidy_name(written)))
    text = text[1:-1] if re.fullmatch(r"\[[^\[\]]*\]", text) else text
    # Brackets after the given name hold a nickname, and after the family name an affiliation.
    text = text if "," in text else _NICKNAME.sub("", text)
    parts = [part.split() for part in text.split(",") if part.strip()]
    is_marked = (text.endswith(",") and len(parts) == 1) or re.fullmatch(r"\{[^{}]*\}", written)
    ends_in_initials = len(parts) > 1 and are_initials(parts[-1][-1])
    if is_marked or (ORGANISATION.search(text) and not ends_in_initials):
        return Name("", text.strip(", "))
    return name_from_words(parts)


def name_from_words(parts: Sequence[Sequence[str]]) -> Name:
    """Make a name from the words of each of its comma-separated parts."""
    groups = [list(part) for part in parts if part]
    if not groups:
        return Name("", "")
    suffix = _take_suffix(groups)
    words, *rest = groups
    if rest:
        return Name(" ".join(word for part in rest for word in part), " ".join(words), suffix)
    start = _family_start(words)
    return Name(" ".join(words[:start]), " ".join(words[start:]), suffix)


def parse_indexed_name(written: str) -> Name:
    """Read a name as indexes abbreviate it: "Hellinger FR Jr" or "Phillips J.C."."""
    found = INDEXED.fullmatch(written.strip())
    is_person = found and not ORGANISATION.search(written)
    return parse_name(f"{found[1]}, {found[2]}{found[3]}" if found and is_person else written)


def tidy_name(text: str) -> str:
    """Remove what is printed beside a name: addresses, degrees, affiliations and marks."""
    if "@" in text:
        text = EMAIL.sub("", text)
    text = MARK_IN_NAME.sub("", without_markup(text))
    text = _ASIDE.sub("", DEGREES.sub("", " ".join(text.split())))
    if "\\" in text or "{" in text:
        text = parse_text(text, "tex").plain
    if " " in text or not text[-1:].isdigit():
        text = _FOOTNOTE.sub("", text)
    if not text.isprintable():
        text = "".join(char for char in text if char.isprintable() or char.isspace())
    return unicodedata.normalize("NFC", " ".join(text.split()))


_UNACCENTED = str.maketrans("øłđıħ’‐‑", "oldih'--")


@functools.cache  # The preview asks for every name again after each save.
def name_key(name: Name) -> str:
    """Equal for spellings that differ only in case or accents."""
    text = f"{name.given} {name.family} {name.suffix}".casefold()
    if not text.isascii():
        # Not `fold`: it would transliterate different Chinese names alike.
        # In pinyin, ü is a letter of its own, also typed as v: Lu and Lü are two names.
        text = re.sub(r"\b([ln])ü(?=e?\b)", r"\1v", text)
        letters = unicodedata.normalize("NFKD", text).translate(_UNACCENTED)
        text = re.sub("[\u0300-\u036f]", "", letters)
    return " ".join(text.replace(".", " ").split())


def are_initials(text: str) -> bool:
    return bool(_INITIALS.fullmatch(text))


def _take_suffix(groups: list[list[str]]) -> str:
    for index, words in enumerate(groups):
        stands_alone = index > 0 and len(words) == 1
        # In "Smith, II", those are initials.
        if stands_alone and len(groups) == 2 and len(groups[0]) == 1:
            break
        if SUFFIX.fullmatch(words[-1]) and (stands_alone or len(words) > 1):
            return groups.pop(index)[0] if stands_alone else words.pop()
    return ""


def _family_start(words: Sequence[str]) -> int:
    all_lower = words[-1].islower()
    for index, word in enumerate(words[:-1]):
        if word in PARTICLES and (index > 0 or not all_lower):
            return index
        if index > 0 and word in CAPITAL_PARTICLES:
            return index
    return len(words) - 1
