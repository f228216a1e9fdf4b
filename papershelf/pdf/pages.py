"""A PDF's first pages as lines of text, in the order in which the file draws them."""

import contextlib
import ctypes
import functools
import itertools
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from msgspec import Struct
from msgspec.structs import replace

MOST_PAGES = 4
ENOUGH_LETTERS = 2500
"""Two pages are read, and more only while they are as empty as a thesis's first ones."""
MOST_LINES = 400
LINES_AFTER_ENOUGH = 30
"""For the running head, and the end of an abstract."""
MARK = "\x00"
"""Stands for a raised number, letter or sign, such as an affiliation's."""
GAP = "\t"
"""Stands for a space wider than any between words."""

# PDFium ends a line with CR LF, or with U+FFFE in place of a hyphen.
_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")
_WORD = re.compile(r"[^ \t\xa0]+")
"""To Python, some of TeX's ligatures are white space."""
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_CHARACTERS = str.maketrans(
    dict.fromkeys([*range(1, 9), *range(16, 27), 0xFFFD])
    # Unicode's ligatures, and their places in TeX's two encodings.
    | {first + at: one for first in (0xFB00, 11, 27) for at, one in enumerate(_LIGATURES)}
    | {0xFFFE: "-", 0xAD: "-", 0x2010: "-", 0xA0: " ", 0x2217: "*"}
)
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚˝", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u030b", strict=True)
)
_LOOSE_ACCENT = re.compile(
    f"([{''.join(_ACCENTS)}])([aeiouyıcnszrgAEIOUCSZ])| [{''.join(_ACCENTS)}]"
)
_REFUSALS = {
    pdfium.FPDF_ERR_PASSWORD: "encrypted",
    pdfium.FPDF_ERR_SECURITY: "encrypted",
}


class Line(Struct, frozen=True, array_like=True):
    """Lengths are in points, from the page's upper left corner."""

    text: str
    size: float
    font: str
    """Empty where the type is a picture, as in a scan or a bitmap font. `size` is then rough."""
    left: float
    right: float
    baseline: float


class Page(Struct, frozen=True):
    width: float
    height: float
    lines: list[Line]
    margin: str
    """What is written sideways, such as arXiv's stamp."""

    @property
    def letters(self) -> int:
        return sum(len(line.text) for line in self.lines)


class Document(Struct, frozen=True):
    pages: list[Page] = []
    metadata: dict[str, str] = {}
    failure: str = ""


class _Glyph(NamedTuple):
    size: float
    left: float
    baseline: float
    is_level: bool


def read_document(path: str) -> Document:
    try:
        with contextlib.closing(pypdfium2.PdfDocument(path)) as pdf:
            pages: list[Page] = []
            for number in range(min(MOST_PAGES, len(pdf))):
                letters = sum(page.letters for page in pages)
                if number < 2 or 0 < letters < ENOUGH_LETTERS:
                    most = MOST_LINES if letters < ENOUGH_LETTERS else LINES_AFTER_ENOUGH
                    pages.append(_page(pdf[number], most))
            return Document(pages, dict(_metadata(pdf)))
    except pypdfium2.PdfiumError as failure:
        return Document(failure=_REFUSALS.get(failure.err_code, "damaged"))


def _metadata(pdf: pypdfium2.PdfDocument) -> Iterator[tuple[str, str]]:
    for key in ("Title", "Author", "Subject", "Keywords", "Creator", "doi"):
        with contextlib.suppress(UnicodeError):
            yield key, pdf.get_metadata_value(key)[:2000]


def _page(page: pypdfium2.PdfPage, most_lines: int) -> Page:
    text_page = page.get_textpage()
    text, (width, height) = text_page.get_text_range(), page.get_size()
    glyphs = _Glyphs(text_page, text, top=page.get_bbox()[3])
    lines, margin = list[Line](), []
    for found in itertools.islice(_LINE.finditer(text), 4 * most_lines):
        if len(lines) > most_lines:
            break
        words = [word.span() for word in _WORD.finditer(found.string, *found.span())][:200]
        if not words:
            continue
        if not glyphs.at(words[0][0]).is_level:
            margin.append(found[0])
            continue
        line = _line(text, words, glyphs, 0.6 * height)
        if lines and (joined := _joined(lines[-1], line)):
            lines[-1] = joined
        else:
            lines.append(line)
    lines = [replace(line, text=_spelled(line.text)) for line in lines[:most_lines]]
    return Page(width, height, [line for line in lines if line.text], " ".join(margin))


class _Glyphs:
    """Asks PDFium about single characters, which costs too much to do for all of them."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, text: str, top: float) -> None:
        self._has_every_character = len(text) == text_page.count_chars()
        self.at = functools.cache(self._at)
        self._page, self._top = text_page.raw, top
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(128)

    def _at(self, offset: int) -> _Glyph:
        index, matrix = self._index(offset), self._matrix
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        pdfium.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        size = pdfium.FPDFText_GetFontSize(self._page, index) * math.hypot(matrix.c, matrix.d)
        return _Glyph(size, self._x.value, self._top - self._y.value, abs(matrix.b) < matrix.a)

    def right(self, offset: int) -> float:
        pdfium.FPDFText_GetLooseCharBox(self._page, self._index(offset), self._box)
        return float(self._box.right)

    def font(self, offset: int) -> str:
        text = pdfium.FPDFText_GetTextObject(self._page, self._index(offset))
        if pdfium.FPDFTextObj_GetTextRenderMode(text) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            return ""
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, self._index(offset), self._name, 128, None)
        return self._name.value.decode(errors="replace").rpartition("+")[2]

    def _index(self, offset: int) -> int:
        if self._has_every_character:
            return offset
        return int(pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, offset))


def _line(text: str, words: list[tuple[int, int]], glyphs: _Glyphs, lowest_byline: float) -> Line:
    samples = [start for start, _ in words[len(words) // 6 :: max(1, len(words) // 3)][:3]]
    # The median, so that neither a drop cap nor a mark gives the line its size.
    main = sorted(map(glyphs.at, samples))[len(samples) // 2]
    first, last = words[0][0], words[-1][1]
    written = text[first:last]
    left, right = glyphs.at(first).left, glyphs.right(last - 1)
    font = sorted(map(glyphs.font, samples))[len(samples) // 2]
    if not 3 < main.size < 72 and not font:
        # A bitmap font states no true size. A letter is about half as wide as its type is high.
        main = main._replace(
            size=(1.5 if written.isupper() else 2.1) * (right - left) / len(written)
        )
    capitals = sum(not text[start].islower() for start, _ in words)
    if main.baseline < lowest_byline and 2 * capitals > len(words):
        written = "".join(_with_marks(text, words, main, glyphs))
    return Line(written, round(main.size, 1), font, left, right, main.baseline)


def _with_marks(
    text: str, words: list[tuple[int, int]], main: _Glyph, glyphs: _Glyphs
) -> Iterator[str]:
    """The closer look that a line gets if it could be a title or a byline."""
    right = None
    for start, end in words:
        first = glyphs.at(start)
        if right is not None:
            yield GAP if first.left - right > 0.9 * main.size else " "
        right = glyphs.right(end - 1)
        ends = (first, glyphs.at(end - 1), glyphs.at(max(start, end - 2)))
        if any(_is_raised(glyph, main) for glyph in ends):
            for offset in range(start, end):
                yield MARK if _is_raised(glyphs.at(offset), main) else text[offset]
        else:
            yield text[start:end]


def _is_raised(glyph: _Glyph, main: _Glyph) -> bool:
    return glyph.size < 0.9 * main.size and main.baseline - glyph.baseline > 0.15 * main.size


def _joined(line: Line, rest: Line) -> Line | None:
    """PDFium breaks a line where the type rises or falls."""
    size, gap = max(line.size, rest.size), rest.left - line.right
    if abs(line.baseline - rest.baseline) > 0.6 * size or not -size < gap < 1.5 * size:
        return None
    main = line if line.size >= rest.size else rest
    if abs(line.size - rest.size) > 1.5 * min(line.size, rest.size):
        main = max(line, rest, key=lambda one: len(one.text))

    def text(part: Line) -> str:
        is_raised = part.size < 0.9 * main.size and main.baseline - part.baseline > 0.15 * size
        return MARK if is_raised and len(part.text) < 16 else part.text

    space = GAP if gap > 0.9 * size else " " * (gap > 0.15 * size)
    return replace(main, text=text(line) + space + text(rest), left=line.left, right=rest.right)


def _spelled(text: str) -> str:
    def accented(found: re.Match[str]) -> str:
        """TeX draws an accent before its letter, or else so far from it that it is dropped."""
        return found[2].replace("ı", "i") + _ACCENTS[found[1]] if found[1] else ""

    # Justified text and scans have wide spaces too, but around single words.
    text = re.sub(rf"(?:^|(?<={GAP}))([\w.-]+){GAP}", r"\1 ", text) if GAP in text else text
    text = _LOOSE_ACCENT.sub(accented, text.translate(_CHARACTERS))
    return unicodedata.normalize("NFC", re.sub(f"{MARK}+", MARK, text)).strip()
