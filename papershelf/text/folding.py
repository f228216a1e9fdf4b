"""Spellings reduced to what stays the same when people retype them."""

import functools
import re
import unicodedata

from anyascii import anyascii

# Left to anyascii, β would become "v".
GREEK = {
    code: unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in (*range(0x391, 0x3A2), *range(0x3A3, 0x3AA), *range(0x3B1, 0x3CA))
}
LONE_GREEK_LETTER = re.compile(r"(?<![Ͱ-Ͽ])[Α-ω](?![Ͱ-Ͽ])")
NOT_ASCII = re.compile(r"[^\0-\x7f][^\0-\x7f]*")
_NOT_ALPHANUMERIC = bytes(c if chr(c).isalnum() and c < 128 else 32 for c in range(256))
_SIGNS = bytes(c for c in range(256) if _NOT_ALPHANUMERIC[c] == 32)


def fold(text: str) -> str:
    """Lower-case ASCII, without accents."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text)
    return NOT_ASCII.sub(lambda run: _fold_run(run[0]), text).lower()


@functools.lru_cache(maxsize=4096)
def _fold_run(run: str) -> str:
    return anyascii(LONE_GREEK_LETTER.sub(lambda letter: letter[0].translate(GREEK), run))


def folded_words(text: str) -> list[str]:
    return fold(text).encode().translate(_NOT_ALPHANUMERIC).decode().split()


def squeezed(text: str) -> str:
    """The folded words, joined."""
    return fold(text).encode().translate(None, _SIGNS).decode()


def slugify(text: str, limit: int = 60) -> str:
    """Folded words joined by hyphens and cut at a word; empty when the text has no word."""
    slug = "-".join(folded_words(text.replace("'", "").replace("’", "")))
    return slug if len(slug) <= limit else slug[: limit + 1].rsplit("-", 1)[0][:limit]
