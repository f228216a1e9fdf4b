"""Cuts a text wherever a title, a byline or a venue could end, and describes each piece.

The descriptions are all that `labeller` knows of a text. After any change here, its weights must
be made again with scripts/train_labeller.py.
"""

import bisect
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from papershelf.english.lexicon import FUNCTION_WORDS, usage_of
from papershelf.sources.prose.blocks import ESCAPED
from papershelf.sources.prose.links import GAP, masked
from papershelf.sources.recognise.dates import DATE, YEAR
from papershelf.sources.recognise.identifiers import leads_to_paper
from papershelf.sources.recognise.venues import KNOWN_VENUE, VENUE_WORD
from papershelf.text import Text
from papershelf.text.names import ORGANISATION, PARTICLES

BREAK, WRAP = "\n", "\v"
"""Between two lines: a break that Markdown shows, and one that it shows as a space."""
EMOJI = (
    "\ufe0f\u200d\u20e3\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
)
COMMON = 3
"""From this `log_df` in the lexicon, a word is more likely English than a name."""

_SIGN = re.compile(
    rf"(?:[{GAP}{BREAK}{WRAP}|｜·•\[\](){{}}（）【】<>\"“”„«»《》，；：。、—{EMOJI}]"
    r"|[,;:](?!\d)|(?<!\d)[,;:]|(?<! vs)[.?!…](?![\w-])|(?<=[a-z]{2})\.(?=[A-Z][a-z])"
    rf"|(?<![\w∀-⋿])(?:[-–/@]|['‘](?!\d))|[-–'’](?!\w)|(?<=\d\d)-(?=[A-Z]))(?!{ESCAPED})"
)
_OPENER = re.compile(rf" (?=by |[Ii]n (?:{VENUE_WORD.pattern}|[A-Z]{{3}}))|(?<=et al) ")
_VENUE_OR_DATE = re.compile(
    rf"(?=[A-Z\d]|[a-z]+[Xx]iv)(?:{KNOWN_VENUE.pattern}(?:[ '’-]{{0,2}}\d+\b)?|{DATE.pattern})"
)
_STYLES = {"strong": "b", "em": "i", "code": "c", "link": "a"}
_PLAIN_SIGNS = str.maketrans(
    "“”„«»《》‘’（）【】｜·•，、；：。–—!\n\v", '"""""""\'\'()[]|··,,;:.--?¶¬', " "
)
_GAPS = re.compile(rf"[\[(]*{GAP}(?:[\[\](),|]*{GAP})*[\])]*")
_WORD = re.compile(r"[^\W\d_]+(?:['’.‐-]+[^\W\d_]+)*|\d+|[&*†#=%]")
_SIZES = (1, 2, 3, 4, 6, 9, 14, 22, 40)


class Piece(NamedTuple):
    start: int
    end: int
    signs: str
    """The punctuation before it."""
    style: str
    """Whether it is bold, in italics, code or a link, and in quotes or brackets."""
    turn: str
    """Whether bold, italics or a link ends before it, starts at it, or goes on."""


def pieces_of(text: Text) -> tuple[list[Piece], list[list[str]], list[list[str]]]:
    """The pieces, the features of each, and those of the boundary before each."""
    plain = masked(text)
    marks = [mark for mark in text.marks if mark.kind in _STYLES]
    edges = [at for mark in marks for at in (mark.start, mark.end)]
    # The "in" before a venue in italics is a piece by itself.
    edges += (at - 3 for at in edges[::2] if plain.endswith(" in ", 0, at))
    links = [mark.start for mark in marks if mark.target]
    ranges = list(_ranges(plain, edges, links))
    over: list[set[tuple[str, int]]] = [set() for _ in ranges]
    middles = [(start + end) // 2 for start, end in ranges]
    for mark in marks:
        letter = "p" if mark.target and leads_to_paper(mark.target) else _STYLES[mark.kind]
        for at in range(*(bisect.bisect_left(middles, one) for one in (mark.start, mark.end))):
            over[at].add((letter, mark.start))
    pieces: list[Piece] = []
    inside, last, was = "", 0, set[tuple[str, int]]()
    for (start, end), now in zip(ranges, over, strict=True):
        signs = _signs(plain[last:start])
        inside = _enclosure(inside, signs)
        style = "".join(sorted({letter for letter, _ in now})) + inside[-1:]
        now = {mark for mark in now if mark[0] != "c"}
        turn = "stays" if now & was else "ends" * bool(was) + "starts" * bool(now)
        pieces.append(Piece(start, end, signs, style, turn))
        last, was = end, now
    features = list(_features(plain, pieces, _signs(plain[last:]) + "$"))
    return pieces, [own for own, _ in features], [boundary for _, boundary in features]


def _ranges(plain: str, edges: Sequence[int], links: Sequence[int]) -> Iterator[tuple[int, int]]:
    blanked = _SIGN.sub(GAP, plain)
    cuts = {*edges, *(found.end() for found in _OPENER.finditer(plain))}
    for found in _VENUE_OR_DATE.finditer(plain):
        start, end = found.span()
        # Between two words, as in "The ICASSP 2022 Challenge", it is part of their phrase.
        has_words = re.fullmatch(
            r"[^\W\d] \0 [^\W\d]", f"{plain[start - 2 : start]}\0{plain[end : end + 2]}"
        )
        cuts.update(() if has_words else (start, end))
    ends = sorted({at for at in cuts if not plain[max(at - 1, 0) : at + 1].isalnum()}.union(links))
    for start, end in itertools.pairwise([0, *ends, len(plain)]):
        for run in re.finditer(rf"[^{GAP} ](?:[^{GAP}]*[^{GAP} ])?", blanked[start:end]):
            if re.search(r"[^\W_]", run[0]):
                yield start + run.start(), start + run.end()


@functools.lru_cache(1024)
def _signs(between: str) -> str:
    signs = _GAPS.sub("§", between.translate(_PLAIN_SIGNS))
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[^-·§¶¬\"'()\[\]|,;:.?<>@/&]", "*", signs))


def _enclosure(inside: str, signs: str) -> str:
    """The quotes and brackets that are open after these signs."""
    for sign in signs:
        if sign == "¶":
            inside = ""
        elif inside[-1:] + sign in ('""', "()", "[]"):
            inside = inside[:-1]
        elif sign in '"([':
            inside += sign
    return inside


def _features(
    plain: str, pieces: Sequence[Piece], ending: str
) -> Iterator[tuple[list[str], list[str]]]:
    said = [_wording(plain[piece.start : piece.end]) for piece in pieces]
    edge = _Wording("", "", "", ())
    around = [edge, *said, edge, edge]
    signs = [*(piece.signs for piece in pieces), ending]
    styles = ["^", *(piece.style.replace("p", "a") for piece in pieces), "$"]
    runs = _pooled(said, [(one.style, "¶" in one.signs or "§" in one.signs) for one in pieces])
    clauses = _pooled(said, [("", one.signs not in (",", ":", "", "¬")) for one in pieces])
    for at, piece in enumerate(pieces):
        left, this, right, far_right = around[at : at + 4]
        before, after = "^" * (not at) + signs[at][-3:], signs[at + 1][:3]
        was, style, will_be = styles[at : at + 3]
        own = [
            *this.features,
            *(f"style {letter}" for letter in ("", *piece.style)),
            f"style {style} {this.sort}",
            f"styles {was} {style} {will_be}",
            f"run {style} {runs[at]}",
            f"clause {clauses[at]}",
            f"clause {clauses[at]} {this.sort}",
            f"between {before} {after}",
            f"before {before} {this.shape}",
            f"after {this.shape} {after}",
            f"next {this.sort} {after} {right.sort}",
            f"next {after} {right.shape}",
            f"next {after} {will_be} {style}",
            f"sorts {left.sort} {this.sort} {right.sort}",
            f"ahead {right.sort} {far_right.sort}",
        ]
        boundary = [
            *(f"| sign {sign}" for sign in dict.fromkeys(piece.signs)),
            f"| signs {before}",
            f"| styles {was} {style}",
            f"| mark {piece.turn} {':' if ':' in piece.signs else bool(piece.signs)}",
            f"| within {style if was == style else 'changed'} {before[-1:]}",
            f"| from {left.sort} {before[:1]}",
            f"| to {before[-1:]} {this.sort}",
        ]
        yield own, boundary


class _Wording(NamedTuple):
    classes: str
    """A letter for each word: see `_word_class`."""
    shape: str
    """Those letters, or for a long piece a summary of them."""
    sort: str
    """Coarser still."""
    features: tuple[str, ...]


def _pooled(said: Sequence[_Wording], keys: Sequence[tuple[str, bool]]) -> list[str]:
    """For each piece, a summary of its run. A key is a style, and whether a run must start."""
    pairs = itertools.pairwise([("", True), *keys])
    numbers = itertools.accumulate(new or style != was for (was, _), (style, new) in pairs)
    runs = itertools.groupby(zip(numbers, said, strict=True), lambda pair: pair[0])
    classes = ([one.classes for _, one in run] for _, run in runs)
    return [summary for run in classes for summary in [_summary("".join(run))] * len(run)]


@functools.lru_cache(4096)
def _summary(classes: str) -> str:
    """Its length, its commonest class of word, and whether it has a venue or linking words."""
    most = max(sorted(set(classes) - {"f"}), key=classes.count, default="f")
    has = "".join(letter for letter in "Vf" if letter in classes)
    return f"{bisect.bisect_left(_SIZES, len(classes))}{most}{has}"


@functools.lru_cache(4096)
def _wording(piece: str) -> _Wording:
    words = _WORD.findall(piece[:400])
    classes = "".join(map(_word_class, words))
    sort = re.sub("^[2-3]", "1", re.sub("^[5-9]", "4", _summary(classes)))
    shape = classes if len(classes) <= 3 else _summary(classes)
    names = ["0" * len(word) if word.isdigit() else word.lower() for word in words] or [""]
    features = (
        *(f"word {name}" for name in dict.fromkeys(names[:12])),
        *(f"has {letter}" for letter in dict.fromkeys(classes)),
        *(f"ending {name[-3:]}" for name in names[:3] if len(name) > 5),
        *(f"first {names[0]}", f"last {names[-1]}", f"opens {classes[:2]}"),
        *(f"closes {classes[-2:]}", f"shape {shape}"),
        *["date"] * bool(DATE.fullmatch(piece)),
        *["body"] * bool(ORGANISATION.search(piece[:400])),
    )
    return _Wording(classes, shape, sort, features)


@functools.lru_cache(1 << 14)
def _word_class(word: str) -> str:
    lower = word.lower()
    is_common = any(usage_of(part).log_df >= COMMON for part in lower.split("-"))
    tests = {
        "Y": re.fullmatch(YEAR, word),
        "0": word.isdigit(),
        "&": word in ("and", "&"),
        "*": not word[0].isalpha(),
        "V": VENUE_WORD.match(word),
        "I": re.fullmatch(r"\w(?:[.-]+\w)*", word) and word[0].isupper(),  # Initials.
        "J": len(word) < 4 and word.isupper(),  # Perhaps initials too.
        "U": word.isupper(),
        "e": word in ("et", "al", "et.al"),
        "p": word in PARTICLES,
        "f": lower in FUNCTION_WORDS,
        "l": word.islower(),
        "z": word == lower and len(word) < 4,  # A script that has no capitals.
        "Z": word == lower,
        "M": re.search("[a-z][A-Z]|[A-Z]{2}", word.removeprefix("Mc")),
        "C": is_common,
    }
    return next((letter for letter, holds in tests.items() if holds), "N")  # Perhaps a name.
