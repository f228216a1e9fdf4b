"""A record's links: which are kept, what they are called, and which go to the same place."""

import re

from msgspec import Struct

from papershelf.core.model import LabelledLink
from papershelf.core.paths import is_local
from papershelf.sources.entry import Complaint, Entry, quoted
from papershelf.sources.recognise.identifiers import find_doi, web_address
from papershelf.sources.values import NO, YES, known
from papershelf.text.names import EMAIL

_FILE_NAME = re.compile(
    r"[^:;<>|*?\"\n]{1,300}\.(pdf|e?ps|djvu|epub|docx?|pptx?|ppsx|key|od[pt]|xlsx?|csv|txt|html?|zip"
    r"|t?gz|mp[34]|mov|webm|png|jpe?g|gif|svg|webp|avif)",
    re.I,
)
"""Any other ending is as likely that of a name, such as node.js or example.com."""
_ON_A_DISK = re.compile(r"~|\\\\|//|/(home|Users|Volumes|mnt|tmp|var|root|private|cygdrive)/")
_SAME_PLACE = re.compile(r"^https?://(www\.|dx\.)?|/$", re.I)


class Links(Struct, frozen=True, gc=False):
    url: str
    pdf: str
    others: tuple[str, ...] = ()
    labelled: tuple[LabelledLink, ...] = ()


def target(written: str) -> str:
    """A web address, a DOI's address or the path of one of the catalog's files; else nothing."""
    if "href=" in written and (anchor := re.search(r"""<a [^<>]*?href=["']([^"']+)""", written)):
        written = anchor[1]
    if written.startswith("10.") and (doi := find_doi(written)):
        return f"https://doi.org/{doi}"
    return web_address(written) or _local_path(written)


def clean_links(entry: Entry, complaints: list[Complaint]) -> Links:
    url = entry.url and _link(entry.url, entry, complaints)
    pdf = entry.pdf and _link(entry.pdf, entry, complaints, entry.own)
    # A `doi` that is none may be a repository's handle.
    handle = web_address(entry.doi) if entry.doi and not find_doi(entry.doi) else ""
    if entry.pmid.isdecimal():
        on_pubmed = f"https://pubmed.ncbi.nlm.nih.gov/{entry.pmid}/"
        url, handle = (url, handle or on_pubmed) if url else (on_pubmed, handle)
    if not (entry.links or entry.labelled_links or handle):
        return Links(url, pdf)
    labelled = []
    for label, written in entry.labelled_links:
        link, is_paper = _link(written, entry, complaints, True), label in ("Paper", "HTML")
        if not pdf and (label == "PDF" or (is_paper and link.lower().endswith(".pdf"))):
            pdf = link
        elif not url and is_paper and not is_local(link):
            url = link
        elif link:
            labelled.append(LabelledLink(label, link))
    others = (written for written in entry.links if written != entry.doi)
    plain = [*(_link(written, entry, complaints) for written in others), handle]
    by_place: dict[str, LabelledLink] = {}
    for one in labelled:
        by_place.setdefault(_place(one.url), one)
    addresses = {_place(url): "", _place(pdf): ""}
    for address in filter(None, (*plain, *(link.url for link in labelled))):
        place = _place(address)
        addresses.setdefault(place, by_place[place].url if place in by_place else address)
    kept = [address for address in addresses.values() if address]
    return Links(
        url,
        pdf,
        tuple(address for address in kept if not is_local(address)),
        tuple(link for link in by_place.values() if link.url in kept),
    )


def clean_image(entry: Entry, complaints: list[Complaint]) -> str:
    return _link(entry.image, entry, complaints, True)


def _link(
    written: str, entry: Entry, complaints: list[Complaint], may_be_file: bool = False
) -> str:
    if not written:
        return ""
    link = target(written)
    if is_local(link) and not may_be_file:
        link = ""
    if link or not known(written) or written.lower() in YES + NO:
        is_private = not entry.own and EMAIL.search(link.partition("?")[2].replace("%40", "@"))
        return "" if is_private else link
    # In another site's file, a word may mean something to that site's templates.
    if entry.own and (not entry.unread or re.search("[.:/]", written)):
        cause = f"the link {quoted(written)} is left out"
        complaints.append(Complaint(cause, "give an address that starts with https://"))
    # Exports are full of paths on their owner's disk; those go without a word.
    elif entry.dialect != "html" and not (":" in written or _ON_A_DISK.match(written)):
        cause = "a link that is no web address is left out"
        complaints.append(Complaint(cause, "give its address", severity="notice", counted=True))
    return ""


def _local_path(written: str) -> str:
    return written if _FILE_NAME.fullmatch(written) and not _ON_A_DISK.match(written) else ""


def _place(link: str) -> str:
    return _SAME_PLACE.sub("", link)
