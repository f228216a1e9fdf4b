"""A byline is a paper's list of authors, or of editors, as one line or as one item a person."""

import re
from collections.abc import Container, Sequence

from msgspec import Struct

from papershelf.text.name import Name
from papershelf.text.namemarkup import MARK, without_markup
from papershelf.text.names import (
    DEGREES,
    EMAIL,
    INDEXED,
    ORGANISATION,
    PARTICLES,
    SUFFIX,
    are_initials,
    parse_indexed_name,
    parse_name,
    plain_name,
    tidy_parts,
)

_OTHERS = (
    r"(?:and |& )?(?:\d+ |many )?others|(?:and |& )?et\.? ?al(?:\.|ii)?|и др\.?|(?-i:u\. ?a\.)"
    r"|(?:and |\+ ?)\d+ (?:more|additional|other)(?: authors)?|…|\. ?\. ?\."
)
_ENDS_IN_OTHERS = re.compile(rf"(?:(?<![^\s,;])(?:{_OTHERS})|等人?)[\s.,;]{{0,3}}$", re.I)
_ELLIPSIS = re.compile(r"(?<=[,;]) ?(?:…|\. ?\. ?\.),? ?(?:& )?")
_PLACEHOLDER = re.compile(r"n/a|\[?no author name available\]?|eds?\.|editors?|[\W\d]*", re.I)
_NOTE = re.compile(
    rf"[(\[] ?({MARK}[^()\[\]]{{5,200}})[)\]]\.?$"
    rf"|(?<=\s)({MARK}{{1,3}}[ :=]{{0,3}}"
    r"(?i:denotes|indicates|equal|correspond|co-|joint|these)[^()]{0,200})$"
)
_AND = re.compile(r"(?:^|,?\s)(?:(?:and|AND|und|&)\s|and(?=[A-Z][a-z]))| / ")
_AFFILIATION_NUMBERS = re.compile(
    rf"(?<=[a-z]{{2}}) ?\d(?:,\d){{0,9}}(?:,?(?={MARK})|(?=[,;]| and |$))"
)
_LETTER_MARKS = re.compile(rf"(?<=[a-z]{{2}}) [a-h](?:,[a-h])*(?=,?{MARK}*$)")
"""Affiliations again, as in "Ada Olm a,b"."""
_MARK_AFTER_COMMA = re.compile(rf",({MARK}{{1,3}})(?=[\s,]|$)")
_AFFILIATION = re.compile(
    r"\s?\([^(),;]*[,;][^()]*\)|(?<=\w\w) ?\[[^\[\]]{2,200}\](?= ?(?:[,;]|and |$))"
)
_GLUED_AFTER_INITIAL = re.compile(r"(?<=[a-z])( (?:[A-Z]\.-?){1,4})(?=[A-Z][\w-]+ [A-Z]\.)")
"""Scopus's editors: "Olm A.Birch B.C."."""
_LAST_STOP = re.compile(
    r"( [A-Z]{2,4}|(?<!,) [A-Z][a-z]+| [A-Z][a-z]{3,})(?<!Jr|Sr|Co)(?<!Inc|Ltd|Jnr|Snr)(?<!Corp)\.$"
)
_AROUND = re.compile(
    r"^\d{1,3}[.)] |^\((?i:with) (?=.*\)$)|^(?i:(?:joint (?:work )?)?with|by):? "
    r"|,? \((?:19|20)\d\d[^()]{0,20}\)[.,]?$"
)
"""What is copied from a reference along with its names: its number, "with", and its date."""
_MEMBERS = re.compile(r"\((?:incl\.|including) ([^()]*)\)")

# The commonest family names in China, which tell "张三, 李四" from the one Japanese "山田, 太郎".
_CHINESE_FAMILIES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严"
    "莫孔向常汤張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭葉蘇呂"
)
_LONG_CJK_NAME = "[一-鿿][一-鿿々ぁ-んァ-ヶ]{3,6}"
"""Both parts of a Japanese name. Few parts are as long alone."""
_WHOLE_CJK_NAME = rf"[{_CHINESE_FAMILIES}][一-鿿]{{1,2}}|[一-鿿]{{3}}|[가-힣]{{3}}|{_LONG_CJK_NAME}"
_NAME_PREFIX = re.compile(r"(?:Ma?c|D[aeiu]|L[aeo]|Van|Von|Fitz|Mc|Del|El|Al|Ben)$")


class NameList(Struct, frozen=True, gc=False):
    names: tuple[Name, ...] = ()
    more: bool = False
    """The list was cut short, with "et al." or the like."""
    note: str = ""
    """What the line says that its marks mean."""


def parse_byline(written: str | Sequence[str | Name]) -> NameList:
    """Read a whole line of names, or a sequence with one item a person."""
    if isinstance(written, str):
        return _parse_line(written)
    return _parse_items(written, may_hold_lists=True)


def _names_in(item: str | Name) -> Sequence[str | Name]:
    """Some programs put a whole list where one name belongs."""
    if isinstance(item, Name) or ("," not in item and ";" not in item and " and " not in item):
        return [item]
    if ";" in item:
        is_list = all(name.strip(" ,").count(",") == 1 for name in item.strip("; ").split(";"))
        is_list |= all(plain_name(name.strip()) for name in item.split(";"))
    else:
        parts = re.split(",? and |,", item)
        is_list = (len(parts) > 2 or " and " in item) and all(" " in one.strip() for one in parts)
    return split_names(item) if is_list and not ORGANISATION.search(item) else [item]


def _parse_items(written: Sequence[str | Name], *, may_hold_lists: bool = False) -> NameList:
    plain = {item: name for item in written if isinstance(item, str) and (name := plain_name(item))}
    if len(plain) == len(written):
        return NameList(tuple(plain.values()))
    if may_hold_lists:
        written = [n for item in written for n in ([item] if item in plain else _names_in(item))]
    items, more = list[str | Name](), False
    for item in written:
        if item in plain:
            items.append(item)
            continue
        if isinstance(item, Name) and not (item.given and item.family):
            more |= bool(_ENDS_IN_OTHERS.fullmatch(str(item)))
            item = item.given or ("" if _ENDS_IN_OTHERS.fullmatch(str(item)) else item)
        if isinstance(item, str):
            item, is_cut = _without_others(_LETTER_MARKS.sub("", without_markup(item).strip()))
            item = item.removeprefix("and ")
            more |= is_cut
        if isinstance(item, Name) or not _PLACEHOLDER.fullmatch(item):
            items.append(item)
    is_indexed = _are_indexed([item for item in items if isinstance(item, str)], plain)
    parse = parse_indexed_name if is_indexed else parse_name
    known = {} if is_indexed else plain
    names = (
        known.get(one) or parse(one) if isinstance(one, str) else tidy_parts(one) for one in items
    )
    return NameList(tuple(name for name in names if name.family), more)


def split_names(line: str) -> list[str]:
    """Cut a list that is joined by `;`, `|`, `/`, line breaks, `and` or commas into its names."""
    line = EMAIL.sub("", DEGREES.sub("", without_markup(line)))
    line = _AFFILIATION.sub("", _MEMBERS.sub(r"; \1", line))
    line = _MARK_AFTER_COMMA.sub(r"\1,", _AFFILIATION_NUMBERS.sub("", line))
    if line.endswith(".") and "," not in line:
        line = _GLUED_AFTER_INITIAL.sub(r"\1; ", line)
    if "/" in line and 2 * sum(map(_is_one_name, line.split("/"))) > line.count("/") + 1:
        line = line.replace("/", "; ")
    if not line.isascii():
        line = re.sub(" [·•] |[，、；]", "; ", line)
        if are_whole_cjk_names(
            names := re.split(r"\s?,\s*" if "," in line else r"\s+", line.strip())
        ):
            return names
    # The full stop that ends "Dam P, Li XL." or "Ada Olm and Ben Birch." is the list's.
    line = _LAST_STOP.sub(r"\1", line)
    if "," in line or _AND.search(line) or ";" in line:
        line = " ".join(line.split())
    if re.search(r"[;|\n]", line):
        pieces = [re.sub("^(and|&) ", "", piece.strip()) for piece in re.split(r"[;|\n]", line)]
        return [name for piece in pieces for name in _split_piece(piece)]
    pieces = [piece for piece in _split_at_and(line) if not _PLACEHOLDER.fullmatch(piece)]
    inverted = (re.fullmatch(r"[^,]+, ?([^,]+)", piece) for piece in pieces)
    if len(pieces) > 1 and all(found and not SUFFIX.fullmatch(found[1]) for found in inverted):
        return pieces
    return [
        name
        for index, piece in enumerate(pieces)
        for name in _split_at_commas(piece, before_and=index == 0 and len(pieces) > 1)
    ]


def split_glued_names(line: str) -> list[str]:
    """Springer's tables put nothing between names: "Ada R. OlmBen McBirch"."""
    names, start = [], 0
    for at in range(1, len(line)):
        if not (line[at].isupper() and line[at - 1].islower()):
            continue
        words = [word for word in line[max(start, at - 200) : at].split() if word != "Prof."]
        is_whole = len([word for word in words if word != "Dr."]) > 1
        if is_whole and not _NAME_PREFIX.fullmatch(words[-1]) and line.find(" ", at, at + 60) > 0:
            names.append(line[start:at])
            start = at
    return [*names, line[start:]]


def are_whole_cjk_names(parts: Sequence[str]) -> bool:
    """Whether Chinese or Korean words are a person each, and not the parts of one name."""
    names = [part.removesuffix("等") for part in parts if part not in ("", "等")]
    if len(names) > 2:
        return all(re.fullmatch(f"[一-鿿가-힣]{{2,4}}|{_LONG_CJK_NAME}", name) for name in names)
    return len(names) == 2 and all(re.fullmatch(_WHOLE_CJK_NAME, name) for name in names)


def _parse_line(line: str) -> NameList:
    if "," not in line and all(plain := list(map(plain_name, line.split("; ")))):
        return NameList(tuple(filter(None, dict.fromkeys(plain))))
    line, note = _AROUND.sub("", without_markup(line).strip()), ""
    line = line.removesuffix(")") if "(" not in line else line
    if found := _NOTE.search(line):
        line, note = line[: found.start()].rstrip(" ,;"), (found[1] or found[2]).strip()
    line, is_cut = _without_others(line)
    line, gaps = _ELLIPSIS.subn(" ", line)
    listed = _parse_items(split_names(line))
    return NameList(listed.names, listed.more or is_cut or gaps > 0, note)


def _without_others(text: str) -> tuple[str, bool]:
    found = _ENDS_IN_OTHERS.search(text, max(0, len(text) - 40))
    return (text[: found.start()].rstrip(" ,"), True) if found else (text, False)


def _are_indexed(names: Sequence[str], plain: Container[str]) -> bool:
    """Tell "Smith JK, Li W" from names whose family is in capitals, such as "Wei LI"."""
    unusual = (name for name in names if name not in plain)
    if not (endings := [found[2] for name in unusual if (found := INDEXED.fullmatch(name))]):
        return False
    others = [n for n in names if " " in n and "," not in n and not ORGANISATION.search(n)]
    sure = sum(
        len(ends) == 1 or bool(set(ends) & set(". ")) or not set(ends) & set("AEIOU")
        for ends in endings
    )
    return sure > len(others) - len(endings)


def _is_one_name(text: str) -> bool:
    """Surely so, unlike either half of "LIGO/Virgo Collaboration"."""
    is_inverted = re.fullmatch(r"[^,;|()]+,[^,;|()]+(, ?[JS]r\.?)?", text) and not _AND.search(text)
    return bool(is_inverted or plain_name(text.strip()))


def _split_piece(text: str) -> list[str]:
    """What stands between semicolons is one name, or a list that a consortium follows."""
    if text.count(",") > 1 and all(" " in part.strip() for part in text.split(",")):
        return [text] if ORGANISATION.search(text) else split_names(text)
    return [text] if text.count(",") == 1 else _split_at_and(text)


def _split_at_and(text: str) -> list[str]:
    pieces = [piece.strip() for piece in _AND.split(text) if piece.strip()]
    # "Food and Drug Group" is one author, and "Ann One and The Drug Group" two.
    is_whole = (
        text.startswith("{")
        or (text.endswith(",") and text.count(",") == 1)
        or (
            len(pieces) == 2
            and "," not in text
            and bool(ORGANISATION.search(text))
            and min(len(piece.split()) for piece in pieces) == 1
        )
    )
    return [text] if is_whole else pieces


def _split_at_commas(text: str, *, before_and: bool) -> list[str]:
    groups: list[list[str]] = []
    has_initials = False
    for part in filter(None, map(str.strip, text.split(","))):
        is_lone = bool(groups) and len(groups[-1]) == 1 and _is_one_family_name(groups[-1][0])
        is_initials = are_initials(part) or (is_lone and len(part) < 4 and part.isupper())
        if groups and (is_initials or re.fullmatch(rf"{SUFFIX.pattern}|(Inc|Ltd|LLC)\.?", part)):
            groups[-1].append(part)
            has_initials |= is_initials
        elif not _PLACEHOLDER.fullmatch(part):
            groups.append([part])
    parts = [", ".join(group) for group in groups]
    if has_initials:
        return _with_given_names(parts)
    pairs = list(zip(parts[::2], parts[1::2], strict=False))
    if len(parts) % 2 == 0 and all(_is_family_and_given(*pair) for pair in pairs):
        return [", ".join(pair) for pair in pairs]
    if _is_chicago(parts, before_and=before_and):
        return [", ".join(parts[:2]), *parts[2:]]
    return parts


def _with_given_names(parts: Sequence[str]) -> list[str]:
    """Among "Olm, A." and the like, the two lone words of "Li, Cheng" are one name."""
    names: list[str] = []
    for part in parts:
        is_given = names and "," not in names[-1] + part and " " not in names[-1] + part
        names.append(f"{names.pop()}, {part.removesuffix('.')}" if is_given else part)
    return names


def _is_chicago(parts: Sequence[str], *, before_and: bool) -> bool:
    """Only the first name is inverted: "Olm, Ada, Ben Birch, and Cy Cedar"."""
    if len(parts) < 3 or not all(" " in part for part in parts[2:]):
        return False
    if before_and:
        return _is_family_and_given(*parts[:2])
    # With no "and", a lone word is more likely someone's only name, unless two are side by side.
    return _is_one_family_name(parts[0]) and all(map(are_initials, parts[1].split()[1:]))


def _is_one_family_name(text: str) -> bool:
    return all(word.lower() in PARTICLES for word in text.partition(",")[0].split()[:-1])


def _is_family_and_given(first: str, second: str) -> bool:
    if ORGANISATION.search(f"{first} {second}") or first[1:2] == ".":
        return False
    words = first.partition(",")[0].split()
    # "Van der Olm" is a family, and "Van Olm" may be a person.
    is_family = _is_one_family_name(first) and (len(words) != 2 or words[0].islower())
    if is_family or " " not in second:
        return True
    return are_initials(second.split()[-1]) and not (words[-1].isupper() or are_initials(words[-1]))
