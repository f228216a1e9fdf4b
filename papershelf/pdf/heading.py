"""A paper's title, which is in the largest type, and its byline, which comes next."""

import functools
import html
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from papershelf.english.lexicon import FUNCTION_WORDS, is_known
from papershelf.pdf.blocks import Block, blocks_of, body_size, is_prose, is_same_size, text_of
from papershelf.pdf.pages import GAP, MARK, Line, Page
from papershelf.sources.recognise.bylines import parse_byline
from papershelf.sources.recognise.venues import VENUE_WORD
from papershelf.text import Name
from papershelf.text.folding import squeezed
from papershelf.text.names import EMAIL, ORGANISATION, PARTICLES, SUFFIX

LONGEST_TITLE = 300
LINES_TO_BYLINE = 8
_SECTIONS = ("abstract", "ntroduction", "summary", "authornote", "acknowledg")

_BANNER = re.compile(
    r"(?:(?:original|research|review|regular|full|short|brief|special|invited|technical|open|case"
    r"|rapid|length|nber|working|discussion|issue|feature)\W*)*"
    r"(?:articles?|papers?|reports?|letters?|reviews?|research|communications?|access|series)+\W*"
    r"|abstract|summary|contents|(?:\d\W*)?introduction|.*\b(?:working|discussion) paper.{0,20}"
    r"|(?:the |international |american |european )*(?:journal|proceedings|annals) of\b.*"
    r"|(?:ieee|acm) transactions.*|.*\bvol(?:ume|\.) ?\d.*|.*(?:https?:|www\.|doi:|arxiv:|©).*"
    r"|.*(?:author|accepted) manuscript.*|.*public access|science ?direct|contents lists.*"
    r"|(?:extended abstract|position paper|a (?:thesis|dissertation) .*)|volume \w+"
    r"|article in press|(?:preliminary )?draft|preprint|chapter \w+|physical review.*"
    r"|(?:[a-z]{1,2} )?[a-z]{0,2}\d+(?:[ .-]\d+)?",
    re.I,
)
_PLACE = re.compile(
    r"\b(?:univ|institut|depart[ae]?ment|dept\b|laborator|labs?\b|college|school|cent(?:er|re)\b"
    r"|facult|academy|hospital|research|sciences?\b|engineering|technolog|corporation|inc\b|ltd\b"
    r"|division|program|bank\b|bureau|council|foundation|federal|street|avenue|road\b|editors?\b"
    r"|google|microsoft|facebook|amazon|ibm\b|mit\b|nber\b|usa\b|uc\b|united|professor|fellow\b"
    r"|member\b|student|abstract|introduction|keywords|received|version|draft|journal|paper|report"
    r"|summary|investigator|revised|january|february|september|october|november|december|magazine)",
    re.I,
)
_BETWEEN_NAMES = re.compile(rf"[{MARK}{GAP},;·•|Æ&*†‡§¶#⋆?∗✉](?<!Æ(?=\w))|\b(?:and|AND|und)\b|\d+")
_BEFORE_NAMES = re.compile(r"^(?:(?:written |prepared )?by|authors?(?:\(s\))?)\b[: ]*", re.I)
_DEGREE = re.compile(
    r"(?:Ph\.? ?D|M\.?D|M\.?P\.?H|[MB]\.?Sc?|[MB]\.?A|RN|MBA|DPhil|IEEE|ACM)\.?|\W*"
)
_ADDRESS = re.compile(
    r"\b\d+\w? (?:[A-Z][\w.'’]* ){1,3}(?:Place|Plaza|Lane|Drive|Way|Square|Court|Terrace"
    r"|Park(?:way)?|Highway|Circle|Boulevard|Blvd|St|Ave|Rd)\b(?! ?\d\b)|\bP\.? ?O\.? Box\b"
    # A town before its postcode, as in America, Britain and Canada; or a street before one.
    rf"|(?:^|(?<=[,{GAP}{MARK}]))[^,{GAP}{MARK}]+"
    r"(?:,? [A-Z]{2},? \d{5}\b|,? [A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\b| \d+\w?, [A-Z-]*\d{4,5} )"
)
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[.'’-])*")


class Heading(NamedTuple):
    title: str = ""
    authors: tuple[Name, ...] = ()
    end: float = 0
    """The baseline of the title's last line."""
    is_sure: bool = False


def find_heading(page: Page, metadata: Mapping[str, str], context: str) -> Heading:
    """The metadata is often a template's, so it counts only where the page shows the same."""
    stated_title = html.unescape(metadata.get("Title", ""))
    lines = [line for line in page.lines if 0 < line.baseline < 0.8 * page.height]
    body = body_size(page.lines)
    blocks = [block for block in _title_blocks(lines) if _may_be_title(block)]
    if not blocks:
        return Heading()
    stated = _lines_that_spell(stated_title, lines)
    largest = sorted(blocks, key=lambda block: (-round(block[0].size), block[0].baseline))
    candidates = [block for block in largest[:3] if block[0].size >= 0.7 * largest[0][0].size]
    if mastheads := [block for block in largest if _is_masthead(block, page)]:
        # A journal's name may be larger than the title, and have the byline under it too.
        rest = [block for block in largest if block not in mastheads][:2]
        rest = [block for block in rest if not block[-1].text.endswith(".")]
        candidates = [b for b in rest if b[0].size > 1.1 * body and _byline(b, page)] or candidates
    if (
        stated
        and stated[0].size >= max(body, 0.7 * candidates[0][0].size)
        and _may_be_title(stated)
    ):
        whole = next((block for block in largest if stated[0] in block), [])
        candidates.insert(0, max(stated, whole, key=len))
    title = next((one for one in candidates if _byline(one, page)), candidates[0])
    byline = _byline(title, page)
    title = title + _subtitle(title, byline, lines)
    text = text_of(title, context).replace(" : ", ": ").replace(" , ", ", ").rstrip(" *†‡§⋆✩☆")
    is_stated = squeezed(text) == squeezed(stated_title)
    text = " ".join(stated_title.split()) if is_stated and text.isupper() else text
    stands_out = title[0].size > 1.1 * body
    written = dict.fromkeys(name for line in byline for name in _names(line.text))
    names = parse_byline(list(written)).names or _shown(metadata.get("Author", ""), lines)
    is_intact = not re.search(
        rf"[a-z][#$%@!;\d][a-z]|{MARK}[^\n]*[a-z]", "\n".join(one.text for one in title)
    )
    is_sure = is_stated or bool(stands_out and names and is_intact)
    return Heading(text, names, title[-1].baseline, is_sure)


def _is_masthead(block: Block, page: Page) -> bool:
    text = " ".join(line.text for line in block)
    is_high = block[0].baseline < 0.1 * page.height or len(text.split()) == 1
    return len(text.split()) <= 5 and bool(is_high or VENUE_WORD.search(text))


def _shown(byline: str, lines: Sequence[Line]) -> tuple[Name, ...]:
    names, text = parse_byline(byline).names, squeezed("".join(line.text for line in lines))
    return names if all(_is_name(str(n)) and squeezed(str(n)) in text for n in names) else ()


def _title_blocks(lines: Sequence[Line]) -> Iterator[Block]:
    """Blocks, cut where a byline in the title's size starts, or after a banner."""
    for block in blocks_of(lines):
        start = 0
        for at, line in enumerate(block[1:], 1):
            before = block[at - 1]
            is_new_font = line.font != before.font
            is_byline = _names(line.text) and (is_new_font or _is_list_of_names(line.text))
            is_byline = is_byline and not (_is_open([before]) and not is_new_font)
            if is_byline or _BANNER.fullmatch(before.text) or line.text.lower() == "by":
                yield block[start:at]
                start = at
        yield block[start:]


def _is_list_of_names(text: str) -> bool:
    """Two rare words may as well end a title: "Corneal Dystrophy"."""
    return _is_surely_names(text) and bool(re.search(f"[.,*{MARK}{GAP}]| and ", text))


def _may_be_title(block: Block) -> bool:
    text = text_of(block[:8])
    letters = sum(map(str.isalpha, text))
    is_words = letters >= 4 and 2 * letters > len(text) and len(text) <= LONGEST_TITLE
    is_banner = _BANNER.fullmatch(text) or _BANNER.fullmatch(text.replace(" ", ""))
    return is_words and len(block) <= 6 and not is_banner and "@" not in text


def _lines_that_spell(title: str, lines: Sequence[Line]) -> Block:
    """Of several places, such as a running head and the title itself, the one in larger type."""
    wanted, found = squeezed(title), list[Block]()
    if len(title.split()) < 2:
        return []
    spelled = [squeezed(line.text) for line in lines]
    for start, opening in enumerate(spelled):
        if opening and wanted.startswith(opening):
            ends = range(start + 1, start + 7)
            found += [list(lines[start:e]) for e in ends if "".join(spelled[start:e]) == wanted][:1]
    return max(found, key=lambda block: block[0].size, default=[])


def _below(title: Block, lines: Sequence[Line]) -> list[Line]:
    """In rows, each from left to right."""
    below = (line for line in lines if line.baseline > title[-1].baseline + 1)
    rows: list[Line] = []
    for line in sorted(below, key=lambda line: line.baseline):
        is_level = rows and line.baseline - rows[-1].baseline < 0.4 * line.size
        rows.append(replace(line, baseline=rows[-1].baseline) if is_level else line)
    return sorted(rows, key=lambda line: (line.baseline, line.left))


def _byline(title: Block, page: Page) -> list[Line]:
    """The first line of names under the title, and those in its type up to the first prose."""
    left, right = min(line.left for line in title), max(line.right for line in title)
    # A side column holds editors and dates.
    below = [line for line in _below(title, page.lines) if line.right > left - 0.15 * page.width]
    near = [line for line in below if line.left < right and line.right > left]
    if _is_open(title) and near and near[0].size > 0.85 * title[-1].size:
        near = near[1:]
    opening: list[Line] = []
    for line in near[:LINES_TO_BYLINE]:
        if line.size > 1.1 * title[0].size or _is_past_heading(line, opening):
            break
        opening.append(line)
    named = [line for line in opening if _names(line.text)]
    first = next((line for line in named[:2] if _is_surely_names(line.text, 1)), None)
    if not (first := first or next(iter(named), None)):
        return []
    first = next(line for line in below if line.baseline == first.baseline and _names(line.text))
    if not _is_surely_names(first.text, 1) and first.size > 0.9 * title[0].size > 14:
        return []
    byline: list[Line] = []
    seen: list[Line] = []
    for line in (one for one in below if one.baseline >= first.baseline):
        if line in near and _is_past_heading(line, seen):
            break
        seen.append(line)
        # In "Ada Olm, Fen University", most of the line may be in the affiliation's font.
        is_listed = line.left == first.left and all(
            _PLACE.search(one.text) for one in (first, line)
        )
        if not (is_same_size(first, line) and (line.font == first.font or is_listed)):
            continue
        if byline and _runs_on(byline[-1], line):
            byline[-1] = replace(line, text=f"{byline[-1].text} {line.text}".replace("- ", "-"))
        elif _names(line.text) and (line == first or _is_another_author(line, first, seen)):
            byline.append(line)
    return byline


def _is_past_heading(line: Line, seen: Sequence[Line]) -> bool:
    is_label = squeezed(line.text).lstrip("1i").startswith(_SECTIONS)
    return is_label or (is_prose(line.text) and any(is_prose(one.text) for one in seen[-1:]))


def _runs_on(line: Line, following: Line) -> bool:
    """A long byline may break in the middle of a name."""
    pieces = [piece.strip() for piece in _BETWEEN_NAMES.split(line.text)]
    last, first = pieces[-1], _BETWEEN_NAMES.split(following.text)[0].strip()
    is_cut = pieces[2:] and last and first and not (_is_name(last) and _is_name(first))
    return (
        bool(is_cut and _is_name(f"{last} {first}".replace("- ", "-")))
        and 0 < following.baseline - line.baseline < 1.7 * line.size
    )


def _is_another_author(line: Line, first: Line, seen: Sequence[Line]) -> bool:
    """An address may be in the byline's type, and spelled like a name: "Palo Alto, California"."""
    above = [one for one in seen if one.baseline < line.baseline]
    above = [one for one in above if one.left < line.right and line.left < one.right]
    if not above or line.baseline == first.baseline:
        return True
    last = above[-1]
    is_close = line.baseline - last.baseline < 1.6 * line.size
    if last.text.lower() == "and" or (
        re.search(r"(?:,| and)$", last.text.rstrip(MARK)) and _names(last.text)
    ):
        return True
    if is_close and last.font == line.font and is_same_size(last, line):
        return bool(_names(last.text)) and _is_surely_names(line.text, 1) and "@" not in last.text
    return _is_surely_names(line.text, 1) and line.baseline - last.baseline < 5 * line.size


def _subtitle(title: Block, byline: Sequence[Line], lines: Sequence[Line]) -> Block:
    """What stands close under the title, in type between its size and the byline's."""
    floor = byline[0].baseline - 1 if byline else 0
    between = [line for line in _below(title, lines) if line.baseline < floor]
    block = next(iter(blocks_of(between)), [])
    if block and (
        (_PLACE.search(block[0].text) and not _is_open(title)) or _is_surely_names(block[0].text, 1)
    ):
        return []
    if not block or not _may_be_title(block) or block[2:] or block[0].text.startswith(("(", "[")):
        return []
    is_close = block[0].baseline - title[-1].baseline < 2.2 * title[-1].size
    is_open = _is_open(title)
    is_large = block[0].size >= byline[0].size and block[0].size > 0.65 * title[0].size
    if not is_close or not (is_open or is_large) or re.search(r"\d{4}|^by\b", block[0].text, re.I):
        return []
    if not is_open and not is_same_size(title[-1], block[0]) and title[-1].text[-1] not in "?!.":
        block[0] = replace(block[0], text=f": {block[0].text}")
    return block


def _is_open(title: Block) -> bool:
    """It cannot end here."""
    return bool(re.search(r"(?::|,| (?:of|the|and|for|in|on|to|an?|with))$", title[-1].text, re.I))


@functools.lru_cache(256)
def _names(line: str) -> list[str]:
    """The people in a line that starts with one, up to whatever is not a name."""
    if line.startswith(MARK) and not line[1:].lstrip().startswith(","):
        return []
    if sum(word.islower() and word.isalpha() and word not in _JOINING for word in line.split()) > 3:
        return []
    line = _ADDRESS.split(line)[0]
    # An accent that is drawn apart leaves a gap in its word.
    line = re.sub(rf"(?<=[a-z]){GAP}(?=[a-z]+\b(?<!\band))", "", line)
    # ORCID's logo reads as ID.
    line = re.sub(
        r"\([^()]*\)|<[^<>]*>|(?<=[a-z])ID\b", ",", EMAIL.sub(",", _BEFORE_NAMES.sub("", line))
    )
    names: list[str] = []
    for piece in (piece.strip(" :") for piece in _BETWEEN_NAMES.split(line)):
        if names and SUFFIX.fullmatch(piece):
            names[-1] += f" {piece}"
        elif _is_name(piece):
            names.append(_without_capitals(re.sub(r"(?<=\w\w)\.$", "", piece)))
        elif not (_DEGREE.fullmatch(piece) or (names and re.search("Member|Fellow|^.$", piece))):
            break
    return names


def _without_capitals(name: str) -> str:
    """Initials without stops, as in "JJ Furman", keep theirs."""
    first, *rest = name.split()
    words = [first.title() if first.isupper() and (first[2:] or name.isupper()) else first]
    words += (
        word.title() if word.isupper() and (word[2:] or word == rest[-1]) else word for word in rest
    )
    return re.sub(r"\bMc([a-z])", lambda found: f"Mc{found[1].upper()}", " ".join(words))


def _is_name(text: str) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and all(_NAME_WORD.fullmatch(word) for word in words)
        and all(word[0].isupper() or word in PARTICLES for word in words)
        and words[0][0].isupper()
        and len(words[-1].rstrip(".")) > 1
        and not any(len(word) > 2 and word.lower() in _NO_NAMES for word in words)
        and not (_PLACE.search(text) or ORGANISATION.search(text))
    )


_JOINING = {"and", "of", *PARTICLES}
_NO_NAMES = FUNCTION_WORDS - {"will", "may", "can", "per", "near", "till", "else"} - PARTICLES


def _is_surely_names(line: str, fewest_signs: int = 2) -> bool:
    """Its words are no ordinary ones, unlike those of a subtitle in capitals."""
    words = [word for name in _names(line) for word in re.split("[ -]", name)]
    signs = sum(word.endswith(".") or not is_known(word.lower()) for word in words)
    return signs + (MARK in line and fewest_signs == 1) >= max(fewest_signs, len(words) / 3)
