"""A bibliography: a list of papers in Markdown or HTML, for a README, a CV or another site.

Its templates get text that is already escaped for their format, so an override cannot forget to.
"""

import base64
import mimetypes
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.config import BUILT_IN_FIELDS, Config
from papershelf.core.links import all_links
from papershelf.core.model import Catalog, Paper, Picture
from papershelf.core.paths import is_local
from papershelf.core.rows import RowRules
from papershelf.core.table import Table
from papershelf.export.references import reference, reference_markdown
from papershelf.export.spelling import inverted
from papershelf.render.ordering import check_lists, group_keys, in_list_order, latest_first
from papershelf.render.outline import Part, grouped_parts, topic_parts
from papershelf.render.theme import Page
from papershelf.sources.recognise.bylines import parse_byline
from papershelf.text import Name, Text
from papershelf.text.markdown import as_markdown, escape_markdown, markdown_address
from papershelf.text.names import name_key, unmarked


class Syntax(Struct, frozen=True):
    template: str
    text: Callable[[str], Markup]
    title: Callable[[Text], Markup]
    address: Callable[[str], Markup]
    reference: Callable[[str], Markup]
    bold: Markup


SYNTAXES = {
    "markdown": Syntax(
        "export.md",
        lambda text: Markup(escape_markdown(text)),
        lambda title: Markup(as_markdown(title)),
        lambda url: Markup(markdown_address(url)),
        lambda html: Markup(reference_markdown(html)),
        Markup("**{}**"),
    ),
    "html": Syntax(
        "export.html",
        escape,
        lambda title: title.inert_html,
        escape,
        Markup,
        Markup("<strong>{}</strong>"),
    ),
}


class Listed(Struct, frozen=True, kw_only=True):
    """One paper, as a template sees it."""

    id: str
    title: Markup
    title_derived: bool
    url: Markup
    page: Markup
    authors: Markup
    author_note: Markup
    venue: Markup
    details: Markup
    year: int | None
    retraction: str
    links: list[tuple[Markup, Markup]]
    """Besides `url`."""
    all_links: list[tuple[Markup, Markup]]
    fields: dict[str, list[Markup]]
    reference: Markup
    badges: list[Markup]
    image: Picture | None
    cells: list[Markup]


class Group(Struct, frozen=True):
    heading: Markup
    level: int
    anchor: str
    papers: list[Listed]


class Bibliography:
    def __init__(
        self,
        catalog: Catalog,
        config: Config,
        syntax: Syntax,
        files: Mapping[str, bytes | Path],
        *,
        by_topic: bool,
        bold: Collection[str],
    ) -> None:
        """`files` are the site's local ones. `bold` has the `name_key` of each person to stress."""
        catalog = catalog.for_readers(config.wording)
        self._catalog, self._config, self._syntax, self._files = catalog, config, syntax, files
        self._by_topic, self._bold = by_topic, bold
        self._rules, self._table = RowRules(catalog.papers, config), Table(catalog, config)

    def page(self, papers: Iterable[Paper]) -> Page:
        config, topics, template = self._config, self._catalog.topics, self._syntax.template
        in_use = {name for paper in self._catalog.papers for name in paper.fields}
        check_lists(config, sorted({*config.fields, *BUILT_IN_FIELDS, *in_use}))
        papers = in_list_order(latest_first(papers), config)
        listed = {paper.id: self._listed(paper) for paper in papers}
        keys = group_keys(config) or ("year",)
        context = {
            "papers": list(listed.values()),
            "by_topic": self._by_topic,
            "columns": [replace(c, label=self._syntax.text(c.label)) for c in self._table.columns],
            "topics": self._groups(topic_parts(papers, topics), listed),
            "groups": self._groups(grouped_parts(papers, keys, topics, config), listed),
        }
        return Page(template, template, context)

    def _groups(self, parts: Iterable[Part], listed: dict[str, Listed]) -> list[Group]:
        groups, uses = [], Counter([self._config.wording.say("Contents").lower()])
        for heading, level, papers in parts:
            # GitHub's rule for a heading's anchor.
            slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            anchor = f"{slug}-{uses[slug]}" if uses[slug] else slug
            uses[slug] += 1
            own = [listed[paper.id] for paper in papers]
            groups.append(Group(self._syntax.text(heading), level, anchor, own))
        return groups

    def _listed(self, paper: Paper) -> Listed:
        syntax, base_url = self._syntax, self._config.base_url
        links = _links(paper, base_url, self._rules.link_labels)
        url = paper.url or next((to for to, name in links.items() if name in ("DOI", "arXiv")), "")
        buttons = {to: (syntax.text(label), syntax.address(to)) for to, label in links.items()}
        number = paper.volume + (paper.issue and f"({paper.issue})")
        publisher = "" if paper.kind in ("article", "conference") else paper.publisher
        details = (paper.genre, number, paper.pages.replace("-", "–"), publisher)
        authors = _byline(paper, syntax, self._bold, self._by_topic)
        cells = zip(self._table.columns, self._table.cells(paper), strict=True)
        return Listed(
            id=paper.id,
            title=syntax.title(paper.title),
            title_derived=paper.title_derived,
            url=syntax.address(url),
            page=syntax.address(base_url and base_url + paper.path),
            authors=authors,
            author_note=syntax.text(paper.author_note),
            venue=syntax.text(paper.venue),
            details=syntax.text(", ".join(filter(None, details))),
            year=paper.year,
            retraction=paper.retraction,
            links=[button for to, button in buttons.items() if to != url],
            all_links=list(buttons.values()),
            fields={name: list(map(syntax.text, own)) for name, own in paper.fields.items()},
            reference=syntax.reference(reference(paper, self._config.citation_style, self._stress)),
            badges=list(map(syntax.text, self._rules.facts(paper).badges)),
            image=self._image(paper.thumbnail) if paper.thumbnail else None,
            cells=[authors if c.part == "authors" else syntax.title(x.text) for c, x in cells],
        )

    def _stress(self, name: Name, html: str) -> str:
        stressed = f"<strong>{html}</strong>" if name_key(name) in self._bold else html
        return stressed + str(escape(name.marks))

    def _image(self, picture: Picture) -> Picture:
        """With no base URL a picture has no address, so the list holds it."""
        content = self._files.get(picture.url)
        if self._config.base_url and content:
            return replace(picture, url=self._config.base_url + picture.url)
        if isinstance(content, bytes):
            media_type = mimetypes.guess_type(picture.url)[0] or "image/webp"
            encoded = base64.b64encode(content).decode()
            return replace(picture, url=f"data:{media_type};base64,{encoded}")
        return picture


def _links(paper: Paper, base_url: str, labels: Mapping[str, str]) -> dict[str, str]:
    """From each address to its label. A local file has an address only under a base URL."""
    links = (link for link in all_links(paper, labels) if base_url or not is_local(link.url))
    return {(base_url if is_local(link.url) else "") + link.url: link.label for link in links}


def _byline(paper: Paper, syntax: Syntax, bold: Collection[str], must_read_back: bool) -> Markup:
    names = paper.authors or paper.editors
    written, separator = [str(name) for name in names], ", "
    if must_read_back and parse_byline(", ".join(written)).names != tuple(map(unmarked, names)):
        # In "Ana Ruiz Luna", nothing says where the family name starts.
        written = [str(n) if _reads_back(n) else inverted(n) for n in names]
        separator = "; "
    shown = [
        (syntax.bold.format(text) if name_key(name) in bold else text) + syntax.text(name.marks)
        for name, text in zip(names, map(syntax.text, written), strict=True)
    ]
    line = Markup(separator).join([*shown, "et al."] if shown and paper.more_authors else shown)
    if separator == "; " and separator not in line:
        line += ";"
    return (
        line if paper.authors or not names else line + (" (eds.)" if len(names) > 1 else " (ed.)")
    )


def _reads_back(name: Name) -> bool:
    return parse_byline(f"{name};").names == (unmarked(name),)
