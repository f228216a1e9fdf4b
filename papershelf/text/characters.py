"""Repairs the damage that text takes on its way through PDFs, databases and wrong encodings."""

import html
import re
import unicodedata
from html.entities import html5

ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
# UTF-8 punctuation that was read as Latin-1, such as â\x80\x99 for an apostrophe.
# It holds a control code, so no valid text can match.
MISREAD_UTF8 = re.compile("[\xe1\xe2][\x80-\x9f][\x80-\xbf]|[\xc2-\xdf][\x80-\x9f]")
# Control codes, the marks that reorder text on screen, and what XML or UTF-8 cannot hold.
INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# A soft hyphen at the end of a PDF's line, also as some extractors spell it.
BROKEN_WORD = re.compile(r"\b(\w+)(?:\xad\s+|\(cid:173\)\s*)(?=(\w))")
# TeX that went through a string literal: the \t of \times became a tab.
EATEN_BACKSLASH = re.compile(
    r"\t(?=imes\b|heta\b|ilde\b|au\b|ext[a-z]{0,12}\{)|\f(?=rac\{)|\r(?=ightarrow\b|ho\b)"
    r"|\x08(?=eta\b|ar\{|oldsymbol\b|f\b)|\n(?=abla\b)"
)
LOST_TAB = re.compile(r"(?<![\w\\])(?=ext(?:bf|it|sc|tt|rm)\{)")
"""The same, after the tab was trimmed or made a space."""
ESCAPES = {"\t": r"\t", "\f": r"\f", "\r": r"\r", "\b": r"\b", "\n": r"\n"}
SPACES = re.compile("  +")
CP1252 = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


def tidy(text: str) -> str:
    """One line of composed Unicode, without control codes."""
    if "\xad" in text or (":" in text and "(cid:173)" in text):
        text = BROKEN_WORD.sub(_rejoined, text)
    if has_codes := not text.isprintable():
        text = EATEN_BACKSLASH.sub(lambda code: ESCAPES[code[0]], text).replace("\n", " ")
    if has_codes and not text.isprintable():
        text = " ".join(_without_control_codes(text).split())
    elif "  " in text:
        text = SPACES.sub(" ", text)
    if "{" in text and "ext" in text:
        text = LOST_TAB.sub(r"\\t", text)
    return unicodedata.normalize("NFC", text.strip())


def _rejoined(broken: re.Match[str]) -> str:
    """The hyphen is the word's own in `k-nearest` and `non-Gaussian`."""
    start, next_letter = broken.groups()
    return start if len(start) > 1 and next_letter.islower() else f"{start}-"


def _without_control_codes(text: str) -> str:
    if not text.isascii():
        text = MISREAD_UTF8.sub(lambda misread: misread[0].encode("latin-1").decode(), text)
        if re.search("[\x80-\x9f]", text):
            text = text.translate(CP1252)
    return INVISIBLE.sub("", text)


def decode_entities(text: str) -> str:
    """Only whole, known entities: `html.unescape` would also rewrite `?a=1&copy=2`."""

    def decode(entity: re.Match[str]) -> str:
        name = entity[1]
        known = name.startswith("#") or f"{name};" in html5
        return html.unescape(f"&{name};") if known else entity[0].replace("&amp;", "&")

    return ENTITY.sub(decode, text)
