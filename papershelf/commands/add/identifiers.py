"""The arXiv ids and DOIs that a user types. Unlike a file's, a near miss is refused, not fixed."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

from papershelf.catalog.keys import Key, key_of
from papershelf.lock.entries import KeyKind
from papershelf.sources.recognise.identifiers import arxiv_named_in, doi_in_link, find_doi

_TYPED_ARXIV = re.compile(r"(?:arxiv[:.] ?)?([\d.]+|[a-z.-]+/\d+)(?:v\d+)?(?:\.pdf)?", re.I)
_TYPED_DOI = re.compile(r"(?:doi: ?)?(10\.[\d.]+(?:/|%2f)[^\s\"]+)", re.I)
_LINK = re.compile(r"(?:https?://)?[\w.-]+\.[a-z]+/\S+", re.I)
_ARXIV_DOI = "10.48550/"


Scheme = Literal["arxiv", "doi"]
"""Also the name of the field that holds such an identifier."""


class Identifier(NamedTuple):
    kind: Scheme
    value: str

    @property
    def key(self) -> Key:
        return key_of(KeyKind(self.kind), self.value)


def parse_identifier(typed: str) -> Identifier:
    text = typed.strip()
    if doi := _doi(text):
        if not doi.startswith(_ARXIV_DOI):
            return Identifier("doi", doi)
        text = doi.removeprefix(_ARXIV_DOI)
    if is_possible(arxiv := _arxiv(text)):
        return Identifier("arxiv", arxiv)
    raise ValueError(
        f"{typed!r} is neither an arXiv id (2509.23135) nor a DOI (10.1000/xyz), nor a link to one"
    )


def is_possible(arxiv: str) -> bool:
    """Whether arXiv's numbering allows the id. One that it does not fails a whole request."""
    if re.fullmatch(r"[a-z-]+/\d\d(0[1-9]|1[0-2])\d{3}", arxiv):
        return True
    new = re.fullmatch(r"(\d\d(?:0[1-9]|1[0-2]))\.(\d+)", arxiv, re.ASCII)
    return bool(new and new[1] >= "0704" and len(new[2]) == (5 if new[1] >= "1501" else 4))


def _doi(text: str) -> str:
    if found := _TYPED_DOI.fullmatch(text):
        return find_doi(found[1])
    if not _LINK.fullmatch(text):
        return ""
    link = text if "://" in text else f"https://{text}"
    # Some links escape the DOI's slash.
    return doi_in_link(re.sub("%2f", "/", link, flags=re.I))


def _arxiv(text: str) -> str:
    if found := _TYPED_ARXIV.fullmatch(text):
        whole = re.fullmatch(r"\d+\.\d+|.+/\d+", found[1])
        return arxiv_named_in(f"arXiv:{found[1]}") if whole else ""
    link = re.sub(r"\bhf\.co/", "huggingface.co/", unquote(text))
    return arxiv_named_in(link) if _LINK.fullmatch(text) else ""
