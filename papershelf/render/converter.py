"""Python-Markdown, taught to leave formulas alone, show HTML as text and check every link."""

import html
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

import markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AMP_SUBSTITUTE, HTML_PLACEHOLDER_RE
from markupsafe import Markup
from msgspec import Struct

from papershelf.render.markup import SCHEME, checked_url
from papershelf.render.nesting import Nesting
from papershelf.text.formulas import find_formulas, formula_html

Relink = Callable[[str], str | None]
"""From a link as written to the one to publish, or to None to keep only its text."""

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Python-Markdown's own priorities: code spans are at 190 and backslash escapes at 180.
AFTER_CODE_SPANS = 185
AFTER_FENCES = 20
LAST = -10


class Converted(Struct, frozen=True):
    title: str
    """A page's opening heading, which `html` leaves out."""
    html: Markup


def convert(source: str, relink: Relink, *, is_page: bool) -> Converted:
    converter = markdown.Markdown(
        extensions=["tables", "fenced_code", "sane_lists", *(["toc"] if is_page else [])],
        extension_configs={
            "tables": {"use_align_attribute": True},  # The pages' policy forbids style attributes.
            "toc": {"marker": "", "slugify": _anchor},
        },
        output_format="html",
    )
    converter.preprocessors.deregister("html_block")
    converter.preprocessors.register(Nesting(converter), "nesting", AFTER_FENCES)
    converter.inlinePatterns.deregister("html")
    formulas = _Formulas(r"[$\\]", converter)
    converter.inlinePatterns.register(formulas, "formula", AFTER_CODE_SPANS)
    finish = _Finish(converter, formulas.sources, relink, is_page)
    converter.treeprocessors.register(finish, "finish", LAST)
    try:
        body = converter.convert(source)
    except RecursionError:
        return Converted("", Markup("<pre>{}</pre>").format(source))
    return Converted(finish.title, Markup(body))


def _anchor(heading: str, separator: str) -> str:
    """As GitHub spells it, so that a link to a heading works there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", separator)


class _Formulas(InlineProcessor):
    def __init__(self, pattern: str, converter: markdown.Markdown) -> None:
        super().__init__(pattern, converter)
        self.sources: dict[str, str] = {}

    def handleMatch(  # type: ignore[override]  # noqa: N802
        self, match: re.Match[str], data: str
    ) -> tuple[str | None, int | None, int | None]:
        start, end = next(
            (span for span in find_formulas(data) if span[1] > match.start()), (-1, 0)
        )
        # \x02 starts the placeholder of a code span, which no formula holds.
        if start != match.start() or "\x02" in data[start:end]:
            return None, None, None
        placeholder = self.md.htmlStash.store(formula_html(data[start:end]))
        self.sources[placeholder] = data[start:end]
        return placeholder, start, end


class _Finish(Treeprocessor):
    def __init__(
        self, converter: markdown.Markdown, formulas: dict[str, str], relink: Relink, is_page: bool
    ) -> None:
        super().__init__(converter)
        self.formulas, self.relink, self.is_page = formulas, relink, is_page
        self.title = ""

    def run(self, root: Element) -> None:
        if self.is_page and len(root) and root[0].tag == "h1":
            self.title = self._plain("".join(root[0].itertext()))
            root.remove(root[0])
        _demote_headings(root, 2 if self.is_page else 3)
        for element in root.iter():
            for name, value in element.items():
                element.set(name, self._plain(value).replace("&", "&amp;"))
            if element.tag in ("a", "img"):
                self._check_link(element)
            elif element.tag == "table":
                element.set("tabindex", "0")  # A wide one scrolls, by keyboard too.
                for code in element.iter("code"):
                    code.text = (code.text or "").replace("\\|", "|")

    def _plain(self, text: str) -> str:
        """Text as a browser would see it, with formulas as their source."""

        def restore(placeholder: re.Match[str]) -> str:
            stashed = self.md.htmlStash.rawHtmlBlocks[int(placeholder[1])]
            return self.formulas.get(placeholder[0], str(stashed))

        text = HTML_PLACEHOLDER_RE.sub(restore, text).replace(AMP_SUBSTITUTE, "&")
        return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)

    def _check_link(self, element: Element) -> None:
        attribute = "href" if element.tag == "a" else "src"
        written = checked_url(element.attrib.pop(attribute, "").replace("&amp;", "&"))
        url = self.relink(written) if written else None
        if element.tag == "img" and (url is None or SCHEME.match(url)):
            # The site loads nothing from other hosts, so their images become links.
            element.text = element.attrib.pop("alt", "") or "image"
            element.tag, attribute = "a", "href"
        if url is None:
            element.tag = "span"
        else:
            element.set(attribute, url.replace("&", "&amp;"))
        if element.tag == "a":
            for inner in element.iterfind(".//img"):
                if SCHEME.match(inner.get("src", "")):
                    inner.set("src", "")  # A badge: links do not nest.


def _demote_headings(root: Element, top: int) -> None:
    headings = [element for element in root.iter() if element.tag in HEADINGS]
    shift = top - min((int(heading.tag[1]) for heading in headings), default=top)
    for heading in headings:
        heading.tag = f"h{min(int(heading.tag[1]) + shift, 6)}"
