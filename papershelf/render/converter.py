"""Markdown as GitHub reads it, with formulas left whole, HTML shown as text and links checked."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup
from msgspec import Struct

from papershelf.render.markup import SCHEME, checked_url
from papershelf.text.formulas import find_formulas, formula_html

Relink = Callable[[str], str | None]
"""From a link as written to the one to publish, or to None to keep only its text."""

MOST_LEVELS = 20
"""The parser drops what is nested deeper, and its time for a bracket grows with this."""
JOINER = "\x1f"
"""Starts a line that goes on with a formula, so that its `+` or `-` starts no list."""
BLOCK_MARKER = re.compile(r"(\n[ \t]*)(?=[-+*>=#]|\d+[.)] )")


class Converted(Struct, frozen=True):
    title: str
    """A page's opening heading, which `html` leaves out."""
    anchor: str
    """That heading's id."""
    html: Markup


def convert(source: str, relink: Relink, *, is_page: bool) -> Converted:
    parser = _parser()
    tokens = parser.parse("\n\n".join(map(_join_formulas, source.split("\n\n"))))
    if any(token.nesting == 1 and token.level >= MOST_LEVELS - 1 for token in tokens):
        return Converted("", "", Markup("<pre>{}</pre>").format(source))
    title = anchor = ""
    if is_page:
        _give_anchors(tokens)
        if tokens and tokens[0].tag == "h1":
            title, anchor, tokens = _plain(tokens[1]), str(tokens[0].attrs["id"]), tokens[3:]
    _demote_headings(tokens, 2 if is_page else 3)
    for token in tokens:
        if token.children:
            token.children = list(_with_checked_links(token.children, relink))
        elif token.type == "table_open":
            token.attrSet("tabindex", "0")  # A wide one scrolls, by keyboard too.
        elif style := token.attrs.pop("style", None):  # The pages' policy forbids inline styles.
            token.attrSet("align", str(style).removeprefix("text-align:"))
    html = parser.renderer.render(tokens, parser.options, {})
    return Converted(title, anchor, Markup(html.replace(JOINER, "").strip()))


class _Parser(MarkdownIt):
    """Leaves every link as it was written, for `_with_checked_links` to judge."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


@functools.cache
def _parser() -> MarkdownIt:
    parser = _Parser("js-default", {"maxNesting": MOST_LEVELS})
    parser.inline.ruler.before("escape", "formula", _formula)
    return parser


def _join_formulas(block: str) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in find_formulas(block):
        pieces += block[position:start], BLOCK_MARKER.sub(rf"\1{JOINER}", block[start:end])
        position = end
    return "".join(pieces) + block[position:]


def _formula(state: StateInline, silent: bool) -> bool:
    """The parser's rule for a formula. Each run of text is searched for them once."""
    if state.src[state.pos] not in "$\\":
        return False
    ends = state.env.setdefault("formulas", {})
    if state.src not in ends:
        ends[state.src] = dict(find_formulas(state.src))
    end = ends[state.src].get(state.pos)
    if end is None or end > state.posMax or "`" in state.src[state.pos : end]:
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        token.markup = state.src[state.pos : end].replace(JOINER, "")
        token.content = formula_html(token.markup)
    state.pos = end
    return True


def _plain(inline: Token) -> str:
    """Text as a reader would see it, with formulas as their source."""
    children = inline.children or ()
    return "".join(one.markup if one.type == "html_inline" else one.content for one in children)


def _give_anchors(tokens: Sequence[Token]) -> None:
    """As GitHub spells them, so that a link to a heading works there and here."""
    seen: Counter[str] = Counter()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            name = re.sub(r"[^\w -]", "", _plain(tokens[at + 1]).lower()).replace(" ", "-")
            token.attrSet("id", f"{name}-{seen[name]}" if seen[name] or not name else name)
            seen[name] += 1


def _demote_headings(tokens: Sequence[Token], top: int) -> None:
    headings = [token for token in tokens if token.type.startswith("heading_")]
    shift = top - min((int(heading.tag[1]) for heading in headings), default=top)
    for heading in headings:
        heading.tag = f"h{min(int(heading.tag[1]) + shift, 6)}"


def _with_checked_links(tokens: Sequence[Token], relink: Relink) -> Iterator[Token]:
    open_tags: list[str] = []
    for token in tokens:
        if token.type == "link_open":
            yield (link := _link(_target(token, "href", relink), token))
            open_tags.append(link.tag)
        elif token.type == "link_close":
            yield Token("link_close", open_tags.pop(), -1)
        elif token.type != "image":
            yield token
        elif (url := _target(token, "src", relink)) and not SCHEME.match(url):
            yield token.copy(attrs=token.attrs | {"src": url})
        else:
            # The site loads nothing from other hosts, so their images become links, which a
            # badge cannot be: links do not nest.
            yield (link := _link(None if open_tags else url, token))
            yield Token("text", "", 0, content=_plain(token) or "image")
            yield Token("link_close", link.tag, -1)


def _target(token: Token, attribute: str, relink: Relink) -> str | None:
    written = checked_url(str(token.attrs[attribute]))
    return relink(written) if written else None


def _link(url: str | None, source: Token) -> Token:
    if url is None:
        return Token("link_open", "span", 1)
    title = {"title": source.attrs["title"]} if "title" in source.attrs else {}
    return Token("link_open", "a", 1, attrs={"href": url, **title})
