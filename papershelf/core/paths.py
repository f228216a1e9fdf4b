"""Every path of the site, from its root. A page's path ends with a slash."""

import re
from urllib.parse import unquote

HOME = ""
AUTHORS = "authors/"
COLLECTIONS = "collections/"
VENUES = "venues/"
YEARS = "years/"
FIELDS = "by/"
PEOPLE = "people/"
"""The page of members, and beside it their pictures."""
PROGRAMME = "programme/"
"""The programme, and in it the page of each session."""
CALENDAR = "programme.ics"
SESSION_CALENDAR = "session.ics"
NEW = "new/"
MAP = "map/"
SAVED = "saved/"
SEARCH = "search/"
"""The search page, and beside it the files of the index."""
PAGES = "pages/"
"""The owner's Markdown pages."""
MEDIA = "media/"
"""The files that those link to."""
STATIC = "static/"
DATA = "data/"
"""The JSON that the site's own scripts fetch."""
NOT_FOUND = "404.html"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"
ROBOTS = "robots.txt"
INDEX_FILE = "index.html"
LATER_PAGES = "page"
"""The folder, in a list's own, of its pages after the first."""
PAPERS = "papers/"
TOPICS = "topics/"


def is_local(link: str) -> bool:
    """Whether a record's link names a file of the catalog rather than an address on the web."""
    return bool(link) and not link.lower().startswith(("http://", "https://"))


def paper(id_: str) -> str:
    return f"{PAPERS}{id_}/"


def topic(slug: str) -> str:
    return f"{TOPICS}{slug}/"


def paper_id(path: str) -> str:
    """The id in the path of a paper's page; empty for any other section's path."""
    return path.split("/")[1] if path.startswith(PAPERS) else ""


def paper_file(id_: str, name: str) -> str:
    """Where a paper's local file is published."""
    return paper(id_) + portable(name)


def field(name: str) -> str:
    """The index of the values of one of the owner's fields."""
    return f"{FIELDS}{portable(name)}/"


def within(index: str, slug: str) -> str:
    """The page of one of the things that an index lists, such as an author in `AUTHORS`."""
    return f"{index}{slug}/"


def numbered(first: str, number: int) -> str:
    """A page of the list that starts at `first`."""
    return first if number == 1 else f"{first}{LATER_PAGES}/{number}/"


def feed(page: str) -> str:
    return page + FEED


def sitemap_part(number: int) -> str:
    return f"sitemap-{number}.xml"


def data(name: str) -> str:
    return f"{DATA}{name}.json"


def file_of(path: str) -> str:
    """The file that a host serves for a path."""
    return path + INDEX_FILE if path[-1:] in ("", "/") else path


def root_from(path: str) -> str:
    """The relative URL of the site's root."""
    return "../" * path.count("/")


_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?= *(\.|\Z))", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]|[. ]\Z')


def of_page(typed: str) -> str:
    """A folder, or a file that ends with .html. Nothing, if the address leaves the site."""
    steps = unquote(typed).removeprefix("/").removesuffix(INDEX_FILE).rstrip("/").split("/")
    if any(not step or step[0] == "." or step != portable(step) for step in steps):
        return ""
    return "/".join(steps) + ("" if steps[-1].endswith((".html", ".htm")) else "/")


def portable(segment: str) -> str:
    """The name of a file or folder, changed only if Windows could not have it.

    `aux` becomes `aux_`, `nul.x` becomes `nul_.x`, and `smith.` becomes `smith_`.
    """
    if device := _DEVICE.match(segment):
        segment = f"{device[0]}_{segment[device.end() :]}"
    return _FORBIDDEN.sub("_", segment)
