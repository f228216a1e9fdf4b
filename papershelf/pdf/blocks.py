"""From lines to blocks, such as a title or a paragraph, and from a block to its text."""

import re
from collections import Counter
from collections.abc import Sequence

from papershelf.english.lexicon import FUNCTION_WORDS, is_known
from papershelf.pdf.pages import MARK, Line

Block = list[Line]

_BROKEN = re.compile(r"\b([^\W\d_]+)-\n([^\W\d_]+)")
_PREFIXES = ("self", "well", "non", "cross", "ill", "half", "quasi")


def blocks_of(lines: Sequence[Line]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        if blocks and follows(blocks[-1], line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def follows(block: Block, line: Line) -> bool:
    """Whether a line is the block's next: in its size, in its column, and at its spacing."""
    last = block[-1]
    step = line.baseline - last.baseline
    usual = last.baseline - block[-2].baseline if block[1:] else 0
    widest = 1.25 * usual if usual > 0 else (2.9 if last.size > 13 else 2.5) * last.size
    is_below = (
        0.5 * last.size < step <= widest and line.left < last.right and last.left < line.right
    )
    return is_below and is_same_size(last, line)


def is_same_size(first: Line, second: Line) -> bool:
    return abs(first.size - second.size) <= (0.05 if first.font else 0.17) * first.size


def body_size(lines: Sequence[Line]) -> float:
    letters = Counter[float]()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


def is_prose(text: str) -> bool:
    words = text.split()
    return len(words) > 5 and 5 * sum(word[0].islower() for word in words) > 3 * len(words)


def text_of(lines: Sequence[Line], context: str = "") -> str:
    """`context` is the rest of the paper, in lower case: it shows how it spells a broken word."""

    def unbroken(found: re.Match[str]) -> str:
        first, second = found.groups()
        return first + "-" * _is_compound(first, second, context) + second

    text = "\n".join(line.text.replace(MARK, "").strip() for line in lines)
    text = _BROKEN.sub(unbroken, text) if "-\n" in text else text
    text = re.sub(r"\n(?<=\S[-–—/]\n)", "", text)
    return " ".join(text.split())


def _is_compound(first: str, second: str, context: str) -> bool:
    if first[-1].islower() != second[0].islower():
        return True
    first, second = first.lower(), second.lower()
    if first + second in context:
        return False
    if f"{first}-{second}" in context:
        return True
    if is_known(first + second):
        return False
    are_words = all(
        part in FUNCTION_WORDS or (is_known(part) and part[3:]) for part in (first, second)
    )
    return first in _PREFIXES or are_words
