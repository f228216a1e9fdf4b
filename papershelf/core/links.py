"""The buttons that lead from a paper to its text, code, slides and so on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, unquote

from papershelf.core.model import LabelledLink, Work
from papershelf.core.wording import Wording, phrase

MOST_MAIN_LINKS = 5
LONGEST_PLACE = 30
CODE_HOSTS = (
    "github.com",
    "gitlab.com",
    "bitbucket.org",
    "codeberg.org",
    "anonymous.4open.science",
)
HOST_NAMES = {"openreview.net": "OpenReview", "arxiv.org": "arXiv", "doi.org": "DOI"}
USUAL_LABELS = (
    phrase("Paper"),
    phrase("Link"),
    phrase("Preprint"),
    phrase("Code"),
    phrase("Slides"),
    phrase("Poster"),
    phrase("Video"),
    phrase("Talk"),
    phrase("Supplement"),
    phrase("Data"),
    phrase("Website"),
    phrase("Blog"),
    phrase("Demo"),
)
"""Those that we give to links, here or when reading a source."""

_ADDRESS = re.compile(
    r"https?://(?:[^/?#\\]*@)?(?:www\.|dx\.|export\.)?([^/?#:\\\[]*)(.*)", re.IGNORECASE | re.DOTALL
)
_PLACEHOLDER = re.compile(r"\W*(?:coming soon|soon|tb[ad]|to be (?:released|added)|n/?a)\W*", re.I)
_ARXIV_VERSION = re.compile(r"(v\d+)?(\.pdf)?\Z")


def is_code(url: str) -> bool:
    host, rest = _place(url)
    return host in CODE_HOSTS and bool(rest)


def is_placeholder(label: str) -> bool:
    """Whether a label, such as "Coming soon", says nothing of where its link leads."""
    return bool(_PLACEHOLDER.fullmatch(label))


def link_labels(wording: Wording) -> dict[str, str]:
    """From each usual label to the site's word for it, where that is another."""
    return {label: wording.say(label) for label in USUAL_LABELS if label in wording.phrases}


def relabelled(links: Iterable[LabelledLink], labels: Mapping[str, str]) -> list[LabelledLink]:
    return [LabelledLink(labels.get(link.label, link.label), link.url) for link in links]


def all_links(paper: Work, labels: Mapping[str, str]) -> list[LabelledLink]:
    """One for each place, the paper's own text first. The owner's label wins over ours."""
    links = [LabelledLink(label or host, url) for label, url, host, _ in _links(paper)]
    return _told_apart(relabelled(links, labels) if labels else links)


def main_links(paper: Work) -> tuple[LabelledLink, ...]:
    """Those for a list row: the first, and one for each label and for code."""
    main = [
        LabelledLink(label or ("Paper" if url == paper.url else host), url)
        for at, (label, url, host, is_main) in enumerate(_links(paper))
        if is_main or at == 0
    ]
    firsts = {link.label: link for link in reversed(main)}
    return tuple(link for link in main if firsts[link.label] is link)[:MOST_MAIN_LINKS]


def _links(paper: Work) -> Iterator[tuple[str, str, str, bool]]:
    """A label if one is known, the address, its host, and whether it is among the main links."""
    own = {_place(link.url): link for link in reversed(paper.labelled_links)}
    seen = set()
    for label, url in _candidates(paper):
        host, rest = place = _place(url)
        leads_to_code = host in CODE_HOSTS and bool(rest)
        if place in seen or (label == "Code" and not leads_to_code and place not in own):
            continue
        seen.add(place)
        if (link := own.get(place)) and not is_placeholder(link.label):
            yield link.label, link.url, host, True
        else:
            usual = "Code" if leads_to_code else HOST_NAMES.get(host, "")
            yield usual if link else label or usual, url, host or "Link", leads_to_code


def _candidates(paper: Work) -> list[tuple[str, str]]:
    labelled = [(link.label, link.url) for link in paper.labelled_links]
    pdf = paper.pdf or next((url for label, url in labelled if label.upper() == "PDF"), "")
    texts = (paper.abstract, *paper.other_abstracts)
    candidates = [
        ("PDF", pdf or (paper.arxiv and f"https://arxiv.org/pdf/{paper.arxiv}")),
        ("arXiv", paper.arxiv and f"https://arxiv.org/abs/{paper.arxiv}"),
        ("DOI", paper.doi and f"https://doi.org/{quote(paper.doi)}"),
        ("", paper.url),
        *labelled,
        *[("", url) for url in paper.links],
        # Of the links in an abstract, only those to a host of code count.
        *[("Code", mark.target) for text in texts for mark in text.marks if mark.kind == "link"],
    ]
    return [(label, url) for label, url in candidates if url]


def _place(url: str) -> tuple[str, str]:
    """A host and the rest, equal for two spellings of one address. A local file has no host."""
    address = _ADDRESS.match(url)
    if not address:
        return "", url
    host, rest = address[1].lower(), address[2].rstrip("/")
    if host == "arxiv.org":
        rest = _ARXIV_VERSION.sub("", rest[:100])
    elif host == "doi.org" or host in CODE_HOSTS:
        rest = unquote(rest).lower().removesuffix(".git")
    return host, rest


def _told_apart(links: list[LabelledLink]) -> list[LabelledLink]:
    """Buttons of one name say where each leads, as "Code" and "Code (olm/tides)" do."""
    taken: set[str] = set()
    for at, link in enumerate(links):
        if link.label in taken:
            host, rest = _place(link.url)
            path = unquote(rest).strip("/").split("/")
            place = "/".join(path[:2]) if host in CODE_HOSTS else host
            is_shared = sum(_place(other.url)[0] == host for other in links) > 1
            if (
                not place
                or (is_shared and host not in CODE_HOSTS)
                or f"{link.label} ({place})" in taken
            ):
                place = path[-1][-LONGEST_PLACE:] or host
            links[at] = LabelledLink(f"{link.label} ({place})", link.url)
        taken.add(links[at].label)
    return links
