"""A Markdown file as the flat run of headings, items, paragraphs and table rows that it shows.

markdown-it parses the Markdown. READMEs mix HTML into it, so its tokens and the file's own tags
go to the same handlers.
"""

import functools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from papershelf.sources.entry import MAX_DEPTH
from papershelf.text import Mark, Text
from papershelf.text.formulas import LONGEST_FORMULA, find_formulas
from papershelf.text.links import find_urls, link_target
from papershelf.text.rich import MarkKind

ESCAPED = "\u2060"
"""Follows a sign that was escaped in bold or in a link, so that it is not taken for a separator."""
SUMMARY_LEVEL = 7
"""The summary of a folded part is a heading below all others, and an empty one ends the part."""

_MARKS: dict[str, MarkKind] = {
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("em", "i", "cite"), "em"),
    **dict.fromkeys(("code", "tt", "kbd"), "code"),
    "a": "link",
    "sub": "sub",
    "sup": "sup",
    "math": "math",
}
_NESTING = ("ul", "ol", "dd")
_PARTING = re.compile("p|div|center|li|dt|hr|h[1-6]|summary|details|table|ul|ol|dd|blockquote")
_SILENT = re.compile(
    "span|font|u|ins|s|del|strike|small|big|mark|abbr|picture|source|video|figure|figcaption|dl"
    "|thead|tbody|tfoot|caption|col|colgroup|nobr|section|iframe|input|svg|path|wbr|g-emoji"
)
_HIDDEN = ("pre", "script", "style")
_MARKDOWN_IN_HTML = re.compile(
    r"(?!\s*<(?:!--|pre|script|style)).*?(?:\]\(|\*\*\w|\n(?:#+|[-*]) )", re.S
)
"""Jekyll shows it as Markdown, and GitHub's authors mean it so."""
_JEKYLL = re.compile(r"\{:[^{}\n]{1,200}\}|\{%[^{}\n]{1,200}%\}")
_EMOJI_CODE = re.compile(r"(?<![A-Za-z0-9]):(?:[a-z][a-z0-9_]{2,30}|\+1|100):")
_MARK_CODES = {
    **dict.fromkeys((":heavy_check_mark:", ":ballot_box_with_check:"), "✔"),
    **dict.fromkeys((":x:", ":heavy_multiplication_x:"), "❌"),
    ":white_check_mark:": "✅",
    ":star:": "⭐",
    ":star2:": "🌟",
    ":fire:": "🔥",
}
_MARK_CODE = re.compile("|".join(_MARK_CODES))
_WIDE_COMMA = re.compile("(?<=[A-Za-z])，(?=[ A-Za-z])")
_FOLDED_DETAIL = re.compile(
    r"\W*(?:abstract|summary|tl;?dr|bibtex|cit(?:e|ation)|details|摘要)\W*", re.I
)
_BADGE = re.compile(r"/badge/([^?#/]{1,200})-[^-?#]*(?:[?#]|$)")
"""As shields.io has it: a message, with a label before it or without, and then a colour."""


class ShownLine(NamedTuple):
    number: int
    text: Text
    is_wrapped: bool = False
    """Only the end of a line in the file comes before it, which Markdown shows as a space."""
    label: str = ""
    """In a table, the name of its column."""
    badges: tuple[str, ...] = ()
    """What the badges on it or beside it say."""


Cell = list[ShownLine]


@dataclass
class ShownBlock:
    kind: Literal["heading", "item", "paragraph", "row"]
    depth: int
    """A heading's level. Otherwise odd for an item, and even for what stands below an item."""
    lines: list[ShownLine]
    cells: list[Cell] = field(default_factory=list)
    starts_table: bool = False
    is_header: bool = False


@functools.cache
def _parser(*without: str) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH})
    # People indent to line things up, not to mark code.
    markdown.enable(["table", "strikethrough"]).disable(["code", "text_join", *without])
    markdown.inline.ruler.before("escape", "formula", _formula)
    markdown.normalizeLink = str  # type: ignore[method-assign,assignment]
    return markdown


def shown_blocks(source: str) -> list[ShownBlock]:
    walker = _Walker()
    source = _JEKYLL.sub("", unicodedata.normalize("NFC", source))
    walker.walk(_parser().parse(re.sub(r"(?m)^##+(?=[^#\s])", r"\g<0> ", source)))
    walker.end_block()
    return walker.blocks


def _formula(state: StateInline, silent: bool) -> bool:
    """Nothing between a formula's dollars is Markdown."""
    if state.src[state.pos] != "$":
        return False
    rest = state.src[state.pos : min(state.posMax, state.pos + LONGEST_FORMULA)]
    start, end = next(find_formulas(rest), (1, 1))
    if start:
        return False
    if not silent:
        state.push("formula", "math", 0).content = rest[:end]
    state.pos += end
    return True


class _Walker(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[ShownBlock] = []
        self.block = ShownBlock("paragraph", 0, [])
        self.row: ShownBlock | None = None
        self.starts_table = self.is_hidden = self.is_wrapped = self.is_folding_papers = False
        self.depth = self.number = self.first_number = 0
        self.plain = ""
        self.marks: list[Mark] = []
        self.open: list[Mark] = []
        self.badges: list[str] = []

    def walk(self, tokens: Sequence[Token], first_line: int = 1) -> None:
        for token in tokens:
            if token.map:
                self.number = token.map[0] + first_line
            if (
                token.type == "inline"
                and self.row
                and not _MARK_CODE.sub("", token.content).strip()
            ):
                self._write(_MARK_CODE.sub(lambda code: _MARK_CODES[code[0]], token.content))
            elif token.type == "inline":
                self.walk(token.children or ())
            elif token.type == "html_block" and _MARKDOWN_IN_HTML.match(token.content):
                self.walk(_parser("html_block").parse(token.content), self.number)
            elif token.type.startswith("html"):
                self._html(token)
            elif token.type == "softbreak" or token.type == "hardbreak":
                self._break(is_soft=token.type == "softbreak")
            elif token.type == "image":
                self._image(token.content, str(token.attrs["src"]))
            elif token.nesting > 0:
                self.handle_starttag(token.tag, [("href", str(token.attrs.get("href", "")))])
            elif token.nesting < 0:
                self.handle_endtag(token.tag)
            elif not token.block:
                self._inline(token)

    def _html(self, token: Token) -> None:
        for index, line in enumerate(token.content.split("\n")):
            self.number += index > 0
            # The parser raises on SGML's marked sections, which no README means.
            self.feed(line.replace("<![", "&lt;![") + " " * token.block)
        # An unclosed tag or comment must not swallow the blocks that follow.
        self.reset()
        if token.block and self.block.kind != "heading":
            self.end_block()

    def _inline(self, token: Token) -> None:
        if token.tag:
            self.handle_starttag(token.tag, [])
            self._write(token.content)
            self.handle_endtag(token.tag)
        elif token.info == "escape" and any(mark.kind in ("strong", "link") for mark in self.open):
            self._write(token.content + ESCAPED)
        else:
            self.handle_data(token.content)

    def _break(self, *, is_soft: bool) -> None:
        if is_soft and self.open:
            self._write(" ")
        elif self.plain:
            self._end_line()
            self.is_wrapped = is_soft
        self.number += 1

    def _image(self, description: str, address: str) -> None:
        """A badge is no text, but one that is all of a link says where the link goes."""
        badge = _BADGE.search(address)
        parts = re.split("(?<!-)-(?!-)", unquote(badge[1])) if badge else []
        words = [re.sub("(?<!_)_(?!_)", " ", part).replace("--", "-").strip() for part in parts]
        words = list(filter(None, words))
        if any(mark.target and not self.plain[mark.start :].strip() for mark in self.open):
            self._write(f"[{(words[0] if words else description)[:30]}]")
            self.badges += [f"[{words[-1]}]"] if words else []
        elif words:
            self.badges.append(" ".join(words) if words[-1].isdigit() else words[-1])

    def handle_data(self, data: str) -> None:
        if not self.is_hidden:
            self._write(_WIDE_COMMA.sub(", ", _EMOJI_CODE.sub(" ", data)))

    def _write(self, text: str) -> None:
        text = re.sub(r"[\s\u200b]+", " ", text)
        if not self.plain:
            self.first_number = self.number
        self.plain += text.lstrip() if self.plain[-1:] in ("", " ") else text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {key: value or "" for key, value in attrs}
        if tag in _MARKS:
            self.open.append(Mark(len(self.plain), 0, _MARKS[tag], values.get("href", "").strip()))
        elif tag == "img":
            self._image(values.get("alt", ""), values.get("src", ""))
        elif tag == "br" or (self.row and _PARTING.fullmatch(tag)):
            self._end_line()
        elif tag == "tr":
            self.handle_endtag("tr")
            self.row = ShownBlock("row", self.depth + 1, [], [], self.starts_table)
            self.starts_table = False
        elif tag in ("td", "th"):
            self._start_cell(tag)
        elif _PARTING.fullmatch(tag):
            self._start_block(tag)
        elif tag in _HIDDEN:
            self.is_hidden = True
        elif not _SILENT.fullmatch(tag):
            self._write(self.get_starttag_text() or "")  # As in "the <unk> token".

    def _start_cell(self, tag: str) -> None:
        self._end_line()
        if self.row:
            self.row.cells.append([])
            self.row.is_header = tag == "th"

    def _start_block(self, tag: str) -> None:
        if self.plain or self.block.lines or tag in _NESTING:
            self.end_block()
        self.depth += 2 * (tag in _NESTING)
        self.starts_table |= tag == "table"
        if tag in _NESTING:
            self.block.depth = self.depth
        elif tag == "li":
            self.block = ShownBlock("item", max(self.depth - 1, 1), [])
        elif tag[1:].isdigit() or (tag == "summary" and not self.depth):
            self.block = ShownBlock("heading", int(tag[1]) if len(tag) == 2 else SUMMARY_LEVEL, [])

    def handle_endtag(self, tag: str) -> None:
        if tag in _MARKS:
            closed = [mark for mark in self.open if mark.kind == _MARKS[tag]][-1:]
            for mark in closed:
                self.open.remove(mark)
                self.marks.append(Mark(mark.start, len(self.plain), mark.kind, mark.target))
        elif self.row and tag in ("tr", "table"):
            self._end_line()
            self.blocks.append(self.row)
            self._place_badges()
            self.row = None
        elif self.row or tag == "br":
            self._end_line() if tag == "br" or _PARTING.fullmatch(tag) else None
        elif _PARTING.fullmatch(tag):
            self._close(tag)
        self.is_hidden &= tag not in _HIDDEN

    def _close(self, tag: str) -> None:
        if tag == "summary":
            self.is_folding_papers = not self.depth and not _FOLDED_DETAIL.fullmatch(self.plain)
            if not self.is_folding_papers:
                self.plain, self.marks = "", []
        self.depth = max(0, self.depth - 2 * (tag in _NESTING))
        self.end_block()
        if tag == "details" and self.is_folding_papers:
            self.blocks.append(ShownBlock("heading", SUMMARY_LEVEL, []))

    def _end_line(self) -> None:
        plain = self.plain.rstrip()
        marks = self.marks + [Mark(m.start, len(plain), m.kind, m.target) for m in self.open]
        if plain:
            line = ShownLine(self.first_number, _text(plain, marks), self.is_wrapped)
            line, self.badges = line._replace(badges=tuple(self.badges)), []
            (self.row.cells[-1] if self.row and self.row.cells else self.block.lines).append(line)
        self.open = [Mark(0, 0, mark.kind, mark.target) for mark in self.open]
        self.plain, self.marks, self.is_wrapped = "", [], False

    def _place_badges(self) -> None:
        """Those on a line of their own belong to the line above."""
        last = self.blocks[-1] if self.badges and self.blocks else None
        if last and (lines := last.lines or next(filter(None, last.cells), [])):
            lines[-1] = lines[-1]._replace(badges=(*lines[-1].badges, *self.badges))
        self.badges = []

    def end_block(self) -> None:
        self._end_line()
        if self.block.lines:
            self.blocks.append(self.block)
        self._place_badges()
        self.block, self.open = ShownBlock("paragraph", self.depth, []), []


def covered(marks: Sequence[Mark], *kinds: MarkKind) -> set[int]:
    """The positions that lie under a mark of these kinds."""
    return {at for mark in marks if mark.kind in kinds for at in range(mark.start, mark.end)}


def _text(plain: str, marks: list[Mark]) -> Text:
    """A line with its bare addresses as links too."""
    marks = [Mark(m.start, min(m.end, len(plain)), m.kind, m.target) for m in reversed(marks)]
    taken = covered(marks, "link", "math")
    for start, end in find_urls(plain):
        if taken.isdisjoint(range(start, end)):
            marks.append(Mark(start, end, "link", link_target(plain[start:end])))
    filled = (
        mark for mark in marks if mark.start < mark.end and (mark.target or mark.kind != "link")
    )
    return Text(plain, tuple(sorted(filled, key=lambda mark: (mark.start, -mark.end))))
