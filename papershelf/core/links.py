"""The buttons that lead from a paper to its text, code, slides and so on."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import quote, unquote

from papershelf.core.model import LabelledLink, Work

MOST_MAIN_LINKS = 5
CODE_HOSTS = (
    "github.com",
    "gitlab.com",
    "bitbucket.org",
    "codeberg.org",
    "anonymous.4open.science",
)
HOST_NAMES = {"openreview.net": "OpenReview", "arxiv.org": "arXiv", "doi.org": "DOI"}

_ADDRESS = re.compile(
    r"https?://(?:[^/?#\\]*@)?(?:www\.|dx\.|export\.)?([^/?#:\\\[]*)(.*)", re.IGNORECASE | re.DOTALL
)
_ARXIV_VERSION = re.compile(r"(v\d+)?(\.pdf)?\Z")


def all_links(paper: Work) -> list[LabelledLink]:
    """One for each place, the paper's own text first. The owner's label wins over ours."""
    return _numbered([LabelledLink(label or host, url) for label, url, host, _ in _links(paper)])


def main_links(paper: Work) -> tuple[LabelledLink, ...]:
    """Those for a list row: the first, and any that is labelled or leads to code."""
    main = [
        LabelledLink(label or ("Paper" if url == paper.url else host), url)
        for at, (label, url, host, is_main) in enumerate(_links(paper))
        if is_main or at == 0
    ]
    return tuple(_numbered(main[:MOST_MAIN_LINKS]))


def _links(paper: Work) -> Iterator[tuple[str, str, str, bool]]:
    """A label if one is known, the address, its host, and whether it is among the main links."""
    own = {_place(link.url): link for link in reversed(paper.labelled_links)}
    seen = set()
    for label, url in _candidates(paper):
        host, rest = place = _place(url)
        is_code = host in CODE_HOSTS and bool(rest)
        if place in seen or (label == "Code" and not is_code and place not in own):
            continue
        seen.add(place)
        if link := own.get(place):
            yield link.label, link.url, host, True
        else:
            label = label or ("Code" if is_code else HOST_NAMES.get(host, ""))
            yield label, url, host or "Link", is_code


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


def _numbered(links: list[LabelledLink]) -> list[LabelledLink]:
    """Tell two buttons of one name apart, as "Code" and "Code 2"."""
    if len(links) > 1 and len({link.label for link in links}) < len(links):
        seen: Counter[str] = Counter()
        for at, link in enumerate(links):
            seen[link.label] += 1
            if seen[link.label] > 1:
                links[at] = LabelledLink(f"{link.label} {seen[link.label]}", link.url)
    return links
