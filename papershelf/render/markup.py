"""HTML that no template writes: the owner's links, and the fit of formulas."""

import re

SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*):")
ALLOWED_SCHEMES = ("http", "https", "mailto")
PUNCTUATED_FORMULA = re.compile(r"<math>.*?</math>([-)\].,;:!?”%]{0,3})")


def checked_url(url: str) -> str | None:
    """The URL as a browser would read it, or None if its scheme could run code."""
    url = re.sub(r"[\x00-\x1f]", "", url).strip().replace("\\", "/")
    url = f"https:{url}" if url.startswith("//") else url
    scheme = SCHEME.match(url)
    return url if scheme is None or scheme[1].lower() in ALLOWED_SCHEMES else None


def from_root(url: str, root: str) -> str:
    """Where a page at `root` finds an address, a fragment or a path from the site's root."""
    return url if url.startswith("#") or SCHEME.match(url) else root + url.lstrip("/") or "./"


def with_unbroken_formulas(html: str) -> str:
    """Tie formulas to the punctuation after them, or a browser may start a line with a comma."""

    def tie(found: re.Match[str]) -> str:
        return f'<span class="unbroken">{found[0]}</span>' if found[1] else found[0]

    return PUNCTUATED_FORMULA.sub(tie, html) if "<math>" in html else html
