"""Finding web addresses in prose. Only http and https ever become links."""

import re
from collections.abc import Iterator

URL = re.compile(
    r"(?:(?<![A-Za-z])https?://|(?<![\w./@-])(?:www\.|github\.com/))"
    r"[\w\[](?:(?!\]\()[^\s<>\"“”‘’`{}\\$*—，。；（）]|\\[_%#&~])*"
)
STARTS = ("http", "www.", "github.com/")
HOST_FIRST = re.compile(r"[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/|$)")


def find_urls(source: str) -> Iterator[tuple[int, int]]:
    # Trying the pattern at every letter is slow, so skip to where an address could start.
    position = min((at for start in STARTS if (at := source.find(start)) >= 0), default=len(source))
    while found := URL.search(source, position):
        url = found[0]
        unopened = {
            closer: url.count(closer) - url.count(opener) for opener, closer in ("()", "[]")
        }
        end = len(url)
        # Punctuation at the end belongs to the sentence, but for a bracket opened in the address.
        while url[end - 1] in ".,;:!?'" or unopened.get(url[end - 1], 0) > 0:
            end -= 1
            if url[end] in unopened:
                unopened[url[end]] -= 1
        position = found.start() + end
        yield found.start(), position


def unescape_url(typed: str) -> str:
    return re.sub(r"\\([_%#&~])(?:\{\})?", r"\1", typed.strip())


def link_target(address: str) -> str:
    """Where a link to this address should go; empty unless it is a web page."""
    if re.match(r"https?://\S", address, re.I):
        return address
    return f"https://{address}" if HOST_FIRST.match(address) else ""
