"""A bibliography: a list of papers in Markdown or HTML, for a README, a CV or another site.

Its templates get text that is already escaped for their format, so an override cannot forget to.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from markupsafe import Markup, escape
from msgspec import Struct

from papershelf.core.config import BUILT_IN_FIELDS, Config
from papershelf.core.links import all_links
from papershelf.core.model import Catalog, Paper
from papershelf.core.paths import is_local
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
    bold: Markup


SYNTAXES = {
    "markdown": Syntax(
        "export.md",
        lambda text: Markup(escape_markdown(text)),
        lambda title: Markup(as_markdown(title)),
        lambda url: Markup(markdown_address(url)),
        Markup("**{}**"),
    ),
    "html": Syntax(
        "export.html", escape, lambda title: title.inert_html, escape, Markup("<strong>{}</strong>")
    ),
}


class Reference(Struct, frozen=True, kw_only=True):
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
    fields: dict[str, list[Markup]]


class ReferenceGroup(Struct, frozen=True):
    heading: Markup
    level: int
    anchor: str
    papers: list[Reference]


def bibliography_page(
    catalog: Catalog, config: Config, syntax: Syntax, *, by_topic: bool, bold: Collection[str]
) -> Page:
    """`bold` has the `name_key` of each person to stress."""
    in_use = {name for paper in catalog.papers for name in paper.fields}
    check_lists(config, sorted({*config.fields, *BUILT_IN_FIELDS, *in_use}))
    papers = in_list_order(latest_first(catalog.papers), config)
    references = {
        paper.id: _reference(paper, _byline(paper, syntax, bold, by_topic), syntax, config.base_url)
        for paper in papers
    }
    keys = group_keys(config) or ("year",)
    context = {
        "papers": list(references.values()),
        "by_topic": by_topic,
        "topics": _groups(topic_parts(papers, catalog.topics), references, syntax),
        "groups": _groups(grouped_parts(papers, keys, catalog.topics, config), references, syntax),
    }
    return Page(syntax.template, syntax.template, context)


def _groups(
    parts: Iterable[Part], references: dict[str, Reference], syntax: Syntax
) -> list[ReferenceGroup]:
    groups, uses = [], Counter(["contents"])
    for heading, level, papers in parts:
        # GitHub's rule for a heading's anchor.
        slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchor = f"{slug}-{uses[slug]}" if uses[slug] else slug
        uses[slug] += 1
        listed = [references[paper.id] for paper in papers]
        groups.append(ReferenceGroup(syntax.text(heading), level, anchor, listed))
    return groups


def _reference(paper: Paper, authors: Markup, syntax: Syntax, base_url: str) -> Reference:
    links = _links(paper, base_url)
    url = paper.url or next((url for url, label in links.items() if label in ("DOI", "arXiv")), "")
    number = paper.volume + (paper.issue and f"({paper.issue})")
    publisher = "" if paper.kind in ("article", "conference") else paper.publisher
    details = (paper.genre, number, paper.pages.replace("-", "–"), publisher)
    return Reference(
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
        links=[
            (syntax.text(label), syntax.address(to)) for to, label in links.items() if to != url
        ],
        fields={name: list(map(syntax.text, values)) for name, values in paper.fields.items()},
    )


def _links(paper: Paper, base_url: str) -> dict[str, str]:
    """From each address to its label. A local file has an address only under a base URL."""
    links = (link for link in all_links(paper) if base_url or not is_local(link.url))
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
