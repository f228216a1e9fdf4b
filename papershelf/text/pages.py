"""Ranges of pages."""

import re

_DASH = re.compile(r" ?[-‐‑–—−]+ ?")
_RANGE = re.compile(r"(?<![\w.:-])([A-Za-z]?)(\d{2,9})-(\d{1,8})(?![\w.:-])")


def page_ranges(pages: str) -> str:
    """With one hyphen in each range, and each end in full: MEDLINE's `1234-9` is `1234-1239`."""
    return pages and _RANGE.sub(_in_full, _DASH.sub("-", pages).strip("-"))


def first_and_last(pages: str) -> tuple[str, str]:
    """The two ends of a single range. Any other pages are given whole, with no end."""
    first, _, last = pages.partition("-")
    return (pages, "") if re.search("[,;]", pages) or "-" in last else (first, last)


def _in_full(found: re.Match[str]) -> str:
    letter, first, short = found.groups()
    last = first[: -len(short)] + short
    is_short = len(short) < len(first) and int(last) > int(first)
    return f"{letter}{first}-{letter}{last}" if is_short else found[0]
