"""The labels of links, by the keys that usually hold them."""

import functools
import re

# What al-folio, Hugo Blox, academicpages, OpenReview and people's tables call each kind of link.
_KEYS = {
    "PDF": "pdf paperpdf fulltext",
    "Paper": "paper",
    "HTML": "html",
    "Preprint": "preprint",
    "arXiv": "arxiv",
    "Code": "code github gitlab repo repository software sourcecode codes githubrepo",
    "Slides": "slides slide presentation",
    "Poster": "poster",
    "Video": "video youtube recording spotlightvideo fullpresentationvideo",
    "Talk": "talk oral",
    "Supplement": "supp supplement supplementary supplemental supplementarymaterial appendix "
    "supplementarymaterials supplementalmaterial supplementalinformation supplementaryinformation",
    "Data": "data dataset datasets",
    "Website": "website web webpage page project projectpage projectwebsite projectsite",
    "Blog": "blog blogpost",
    "Demo": "demo",
}
_LABELS = {key: label for label, keys in _KEYS.items() for key in keys.split()}


@functools.lru_cache(1024)
def label_of(key: str) -> str:
    """The label of the link that a key such as `url_slides` holds, if it is known to hold one."""
    name = re.sub("[^a-z]", "", key.lower())
    return _LABELS.get(name.removeprefix("url").removesuffix("url").removesuffix("link"), "")
