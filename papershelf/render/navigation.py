"""What every page shows of the site: its name, its navigation and what it may load."""

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.problems import error
from papershelf.render.documents import OwnPages
from papershelf.render.groups import Groups
from papershelf.render.markup import SCHEME, checked_url
from papershelf.render.views import Address, Site

MOST_FIELDS_IN_NAVIGATION = 2


def site_of(
    catalog: Catalog,
    groups: Groups,
    documents: OwnPages,
    config: Config,
    logo: str,
    is_preview: bool,
) -> Site:
    dated = any(paper.first_seen for paper in catalog.papers)
    images = filter(None, [*(p.image for p in catalog.papers), *(p.image for p in config.people)])
    return Site(
        title=config.title,
        description=config.description,
        language=config.language,
        base_url=config.base_url,
        footer=_footer(catalog, config),
        navigation=_navigation(catalog, groups, documents, config, dated),
        feed=paths.FEED if dated and config.base_url else "",
        map=paths.MAP if catalog.positions else "",
        programme=paths.PROGRAMME if _has_slots(catalog) else "",
        has_remote_images=not all(map(paths.is_local, images)),
        is_preview=is_preview,
        columns=groups.columns,
        _logo=logo,
    )


def _has_slots(catalog: Catalog) -> bool:
    return any(work.slots for work in (*catalog.events, *catalog.papers))


def _footer(catalog: Catalog, config: Config) -> str:
    """arXiv asks for this sentence wherever what its API gave is shown."""
    thanks = "Thank you to arXiv for use of its open access interoperability."
    files = (place.file for paper in catalog.papers if paper.arxiv for place in paper.sources)
    if thanks in config.footer or not any("added/arxiv-" in file for file in files):
        return config.footer
    return f"{config.footer}\n\n{thanks}".lstrip()


def check_addresses(config: Config) -> None:
    given = [(("people", person.url), person.url) for person in config.people]
    for words, url in [*given, (("edit_url",), config.edit_url)]:
        if paths.is_local(url):
            remedy = "give a whole address, which starts with https://"
            raise error(config.locate(*words), f"cannot link to {url}", remedy)


def _navigation(
    catalog: Catalog, groups: Groups, documents: OwnPages, config: Config, dated: bool
) -> tuple[Address, ...]:
    own = []
    for link in config.navigation:
        if (url := checked_url(link.url)) is None:
            remedy = "give an http, https or mailto address, or a path in the site"
            raise error(config.locate("navigation", link.url), f"cannot link to {link.url}", remedy)
        own.append(Address(link.label, url.lstrip("/") or "./", not SCHEME.match(url)))
    fields = [
        field.index
        for name, field in groups.filters.items()
        if name in config.fields and len(field.rows) > 1
    ]
    say = config.wording.say
    sections = (
        (say("Programme"), paths.PROGRAMME, _has_slots(catalog)),
        (say("Papers"), paths.PAPERS, True),
        (say("Topics"), paths.TOPICS, groups.has_topics),
        *((index.label, index.path, True) for index in fields[:MOST_FIELDS_IN_NAVIGATION]),
        (say("People"), paths.PEOPLE, groups.has_profiles),
        (say("Authors"), paths.AUTHORS, groups.authors.rows),
        (say("Map"), paths.MAP, catalog.positions),
        (say("New"), paths.NEW, dated),
        (say("Saved"), paths.SAVED, True),
        (documents.label, documents.home, documents.entries),
    )
    taken = {link.url for link in own}
    built_in = (
        Address(label, url, True) for label, url, exists in sections if exists and url not in taken
    )
    return (*built_in, *own)
