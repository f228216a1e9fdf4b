"""A paper's abstract and keywords: after their labels, or else where the layout sets them apart."""

import itertools
import re
from collections.abc import Sequence

from msgspec.structs import replace

from papershelf.pdf.blocks import Block, blocks_of, body_size, is_prose, is_same_size, text_of
from papershelf.pdf.pages import MARK, Line, Page

FEWEST_WORDS, MOST_WORDS = 20, 700
FEWEST_WORDS_UNLABELLED = 45

_LABEL = re.compile(
    r"(?:a r t i c l e\s+i n f o\s+|\[)?"
    r"(?i:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y|résumé|resum(?:en|o)|zusammenfassung)"
    rf"(?:\s*[-–—:.|\]{MARK}]+\s*|\s*$|\s+(?=[A-Z“\"]))"
    # A structured abstract may start with its first part.
    r"|(?=(?:IMPORTANCE|CONTEXT|OBJECTIVES?|PURPOSE|BACKGROUND|AIMS?)\b[.:\s]+[A-Z][a-z]"
    r"|(?:Background|Objectives?|Purpose|Motivation|Aims?)[.:] [A-Z])",
    re.ASCII,
)
_KEYWORDS = re.compile(
    r"(?:(?:additional|author)\s)?(?:key[\s-]?words?(?:\sand\sphrases)?|index terms)"
    r"(?:\s*[-–—:.|]+\s*|\s*$|\s+(?=(?-i:[A-Z]))|\t)|(?-i:Keywords|KEYWORDS) ",
    re.I,
)
_AFTER = re.compile(
    r"(?:[1I]\W{0,3})?(?:I ?ntroduction|I ?NTRODUCTION)\b|CCS C|Categories\s+and\s+Subject"
    r"|General Terms|ACM Reference|JEL\b|PACS\b|MSC\b|(?:\d{4} )?Mathematics Subject"
    r"|DOI\b|doi:|©|c?\W{0,2}\d{4} (?:Elsevier|Published|The Author)|Copyright\b|(?i:contents)$"
    r"|Citation:|Received:? \w+ \d"
)
_TRAILER = re.compile(
    r"(?<=[.?!)])\s+(?:(?:©|Ó|\(c\)|c?\W{0,2} ?\d{4} (?:Elsevier|Published|The Author)|Copyright\b"
    r"|\(?JEL\b|Key ?[Ww]ords\b|KEY ?WORDS\b|DOI:|Published by|\[Supplemental material).*)"
)
_SENTENCE_END = re.compile(rf"[.?!][)\]”’\"'*\d{MARK}]*$|(?:https?://|www\.)\S+$|\]$")
_SECTION = re.compile(r"(?:[1I]\.?\s+[A-Z][^.]{3,60}|I\.\s.*|(?:1\.?\s*)?I ?ntroduction.*)", re.I)
_NOTE = re.compile(rf"[{MARK}*†‡]|Permission to|This (?:article|work) is (?:an open|licen|distrib)")


def find_abstract(pages: Sequence[Page], title_end: float, context: str) -> tuple[str, bool]:
    """The abstract, and whether it is sure to be one, and whole."""
    lines = [line for page in pages for line in page.lines]
    found = (_after_label(page, pages[at + 1 :]) for at, page in enumerate(pages))
    block = next((one for one in found if len(text_of(one).split()) >= FEWEST_WORDS), [])
    if not block and title_end:
        block = _set_apart(pages[0], title_end, body_size(lines))
    text = _TRAILER.sub("", text_of(block, context))
    if not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS:
        return "", True
    return text, bool(_SENTENCE_END.search(text)) and not text[0].islower()


def find_keywords(pages: Sequence[Page], context: str) -> list[str]:
    for page in pages:
        for at, line in enumerate(page.lines):
            if label := _KEYWORDS.match(line.text):
                rest = [replace(line, text=line.text[label.end() :]), *page.lines[at + 1 : at + 9]]
                block = next(iter(blocks_of([one for one in rest if one.text])), [])
                return _keywords(list(itertools.takewhile(_is_inside, block)), context)
    return []


def _keywords(block: Block, context: str) -> list[str]:
    text = re.split(r"\.\s|\.$|\bJEL\b", text_of(block, context))[0]
    separator = next((one for one in (";", "[·•|Æ]", ",", " [–—] ") if re.search(one, text)), "")
    # With no separator, there is one a line.
    words = re.split(separator, text) if separator else [text_of([line]) for line in block]
    words = [word.strip().removeprefix("and ") for word in words if word.strip()]
    return words if words[1:] and all(len(word.split()) <= 6 for word in words) else []


def _is_inside(line: Line) -> bool:
    return not (
        _AFTER.match(line.text) or _KEYWORDS.match(line.text) or _LABEL.fullmatch(line.text)
    )


def _after_label(page: Page, later: Sequence[Page]) -> Block:
    for at, line in enumerate(page.lines):
        # In lower case it is a label only as the heading of a column, not as a sentence's end.
        if not (label := _LABEL.match(line.text)) or re.match(r"[a-z]+[.:]", line.text):
            continue
        rest = page.lines[at + 1 :]
        if opening := line.text[label.end() :]:
            first = replace(line, text=opening)
        else:
            # A file need not draw the label just before its text.
            under = [one for one in page.lines if _may_open(one, line)]
            if not under:
                continue
            own_column = [one for one in under if one.left < line.right + line.size]
            first = min(own_column or under, key=lambda one: (one.baseline, one.left))
            rest = page.lines[page.lines.index(first) + 1 :]
        return _paragraphs(first, [*rest, *(one for page in later for one in page.lines)])
    return []


def _may_open(line: Line, label: Line) -> bool:
    is_near = -0.5 * line.size < line.baseline - label.baseline < 6 * max(label.size, 10)
    is_in_column = line.right > label.left
    is_text = len(line.text.split()) > 3 or re.match("Background|Objective|Purpose", line.text)
    return bool(is_near and is_in_column and is_text and line != label and _is_inside(line))


def _paragraphs(first: Line, rest: Sequence[Line]) -> Block:
    """Goes on past footnotes to the next column or page, but only to finish a sentence."""
    block, skipped = [first], False
    for line in rest:
        last = block[-1]
        is_finished = bool(_SENTENCE_END.search(last.text))
        model = block[len(block) // 2]
        is_alike = is_same_size(model, line) or (not block[1:] and is_prose(line.text))
        step = line.baseline - last.baseline
        usual = block[1].baseline - first.baseline if block[1:] else 2 * last.size
        is_next = -2 < step < 1.3 * max(usual, last.size) and line.right > model.left
        if not _is_inside(line) or (is_finished and _SECTION.fullmatch(line.text)):
            if is_finished or is_next:
                break
        elif is_next and (is_alike or (not is_finished and abs(line.size - model.size) < 2)):
            if is_finished and _is_new_style(block, line):
                break
            block.append(line)
            skipped = False
        elif is_finished:
            is_paragraph = 0 < step < usual + 1.6 * line.size and is_prose(line.text)
            is_paragraph |= 0 < step < 3 * usual and bool(
                re.match(r"[A-Z][\w /]{3,25}:|[A-Z]{4,}[ ,.\t]", line.text)
            )
            if not (is_paragraph and is_alike and not skipped) or _is_new_style(block, line):
                break
            block.append(line)
        elif is_alike and line.font == model.font and _may_go_on(last, line):
            block.append(line)
        else:
            skipped = True
    return block


def _may_go_on(last: Line, line: Line) -> bool:
    is_text = is_prose(line.text) or (line.text[0].islower() and line.text.endswith("."))
    return is_text and not _NOTE.match(line.text)


def _is_new_style(block: Block, line: Line) -> bool:
    """Body text may come right after the abstract, in another font or a wider column."""
    if _NOTE.match(line.text):
        return True
    if len(block) < 3:
        return False
    left, right = min(one.left for one in block), max(one.right for one in block)
    is_outside = line.left < left - line.size or line.right > right + 2 * line.size
    return is_outside or line.font not in {one.font for one in block}


def _set_apart(page: Page, title_end: float, body: float) -> Block:
    """The first paragraph under the title, if it is not set like the text that follows."""
    blocks = [block for block in blocks_of(page.lines) if block[0].baseline > title_end]
    prose = [block for block in blocks if _is_paragraph(block)]
    if not prose:
        return []
    first = min(prose, key=lambda block: block[0].baseline)
    if first[0].baseline > 0.7 * page.height:
        return []
    at = page.lines.index(first[0])
    start = next(n for n, line in enumerate(first) if is_prose(line.text))
    if any(_SECTION.fullmatch(one.text) for one in page.lines[max(0, at - 1) : at + start + 1]):
        return []
    block = _paragraphs(first[start], page.lines[at + start + 1 :])
    after = page.lines[page.lines.index(block[-1]) + 1 :]
    others = [one for one in prose if one[-1] not in block]
    text = max(others, key=len, default=[])
    is_labelled = any(not _is_inside(line) for line in after[:2])
    is_different = (
        not _is_alike(text, block) or abs(_width(text) - _width(block)) > 2 * body
        if text
        else abs(block[0].size - body) > 0.4
    )
    written = _TRAILER.sub("", text_of(block))
    is_whole = written[0].isupper() and bool(_SENTENCE_END.search(written))
    is_whole = is_whole and len(written.split()) >= FEWEST_WORDS_UNLABELLED
    return block if is_whole and (is_labelled or is_different) else []


def _is_paragraph(block: Block) -> bool:
    text = text_of(block)
    is_sentences = is_prose(text) and len(text.split()) >= 35 and ". " in text
    has_prose = any(is_prose(line.text) for line in block)
    return is_sentences and has_prose and not _NOTE.match(block[0].text) and "@" not in text


def _is_alike(*blocks: Block) -> bool:
    first, second = (
        sorted(b, key=lambda line: (line.size, line.font))[len(b) // 2] for b in blocks
    )
    return is_same_size(first, second) and first.font == second.font


def _width(block: Block) -> float:
    return sorted(line.right - line.left for line in block)[len(block) // 2]
