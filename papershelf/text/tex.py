"""TeX outside formulas: what its commands mean, and how to write text that it leaves alone."""

import functools
import re
import unicodedata
from typing import Any

ACCENTS = {
    **dict(zip("`'^~=.\"", "\u0300\u0301\u0302\u0303\u0304\u0307\u0308", strict=True)),
    **dict(zip("urHvdckb", "\u0306\u030a\u030b\u030c\u0323\u0327\u0328\u0331", strict=True)),
}

# What pylatexenc lacks, or spells in a way that would lose or change a word.
SYMBOLS = {
    **{sign: sign for sign in "%&$#_{}*"},
    **dict.fromkeys((" ", ",", ";", ":", "\\", "newline", "par", "quad", "qquad"), " "),
    **dict.fromkeys(("-", "!", "@", "left", "right", "noindent", "protect", "relax", "xspace"), ""),
    **{name: name for name in ("LaTeX", "TeX", "BibTeX", "today", "title", "author", "date")},
    "item": " • ",
    "eg": "e.g.",
    "ie": "i.e.",
    "etal": "et al.",
    "|": "‖",
    "hyphen": "-",
    "slash": "/",
    "textasciicircum": "^",
    "textasciigrave": "`",
    "textasciitilde": "~",
    "textasteriskcentered": "*",
    "textbackslash": "\\",
    "textbar": "|",
    "textbraceleft": "{",
    "textbraceright": "}",
    "textdollar": "$",
    "textgreater": ">",
    "textless": "<",
    "textquotesingle": "'",
    "textunderscore": "_",
    **dict.fromkeys(("/", "selectfont", "unskip", "ignorespaces", "allowbreak", "nobreak"), ""),
    **dict(
        zip(("glqq", "grqq", "glq", "grq", "flqq", "frqq", "flq", "frq"), "„“‚‘«»‹›", strict=True)
    ),
    "dq": '"',
    "og": "«",
    "fg": "»",
}
# babel's German shorthands, in the places where a quotation mark cannot be meant.
SHORTHAND = re.compile(r'(?<=[A-Za-z])"([aous=~-])(?=[A-Za-z])')
SHORTHAND_QUOTES = re.compile(r"""(?<!\\)"(?:`((?:[^"]|\\"){0,300})"'|<([^"]{0,300})">)""")
SHORTHANDS = {"a": "ä", "o": "ö", "u": "ü", "s": "ß", "=": "-", "~": "-", "-": ""}

ESCAPES = {
    **{sign: f"\\{sign}" for sign in "%&$#_"},
    # BibTeX counts even an escaped brace, so braces go by name.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "*": r"\textasteriskcentered{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "~": r"\textasciitilde{}",
}
SPECIAL = re.compile(f"[{re.escape(''.join(ESCAPES))}]")
# Where characters would be read together as a dash, a quote, a closing tag or an entity.
LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')|(?<=<)(?=/)|(?<=&)(?=\\?#?\w+;)")
ESCAPED_OR_BRACE = re.compile(r"\\.|[{}]")
ACCENT = (
    r"\\(?P<accent>[`'^~=.\"]|[urHvdckb](?=[ {])) ?"
    r"(?P<brace>\{)?(?P<letter>\\[ij](?![a-zA-Z])|[^\W\d_])(?(brace)\})"
)
INNER_ACCENT = re.compile(rf"(?<=\\[`'^~=.\"urHvdckb]\{{){ACCENT}(?=\}})")
COMMA_BELOW = re.compile(r"\\textcommabelow ?\{?([A-Za-z])(?:(?<=\{.)\})?")
# A space only ends a letter's command, unless a capital shows that a new word starts.
LETTER = re.compile(
    rf"(?P<group>\{{)?(?:{ACCENT}|\\(?P<name>ss|aa|AA|ae|AE|oe|OE|d[hj]|D[HJ]|th|TH|[oOlLij])"
    r"(?![a-zA-Z])(?:\{\})?)(?(group) ?\}|(?:(?<![}])(?(name)|(?<=\\[ij])) (?=[a-z\\]))?)"
)


def escape_tex(text: str) -> str:
    text = SPECIAL.sub(lambda sign: ESCAPES[sign[0]], text)
    if "$" in text:
        # Between two of \$ Zotero means a formula, so only a price is written that way.
        text = re.sub(r"\\\$(?!\d)", r"\\textdollar{}", text)
    may_join = "--" in text or "''" in text or "&" in text or "</" in text
    return LIGATURE.sub(r"\\mbox{}", text) if may_join else text


def escape_url(url: str) -> str:
    return re.sub(r"[\\{} ]", lambda sign: f"%{ord(sign[0]):02X}", url)


def balanced(source: str) -> bool:
    braces = sum(token in "{}" for token in ESCAPED_OR_BRACE.findall(source))
    return braces == 2 * len(brace_pairs(source))


def brace_pairs(source: str) -> dict[int, int]:
    """From each opening brace's position to its partner's."""
    pairs, opened = {}, []
    for token in ESCAPED_OR_BRACE.finditer(source):
        if token[0] == "{":
            opened.append(token.start())
        elif token[0] == "}" and opened:
            pairs[opened.pop()] = token.start()
    return pairs


def split_outside_braces(source: str, separator: str) -> list[str]:
    """The pieces between the matches of a pattern that no braces or backslash protect."""
    masked = source
    if "{" in source or "\\" in source:
        depth, parts = 0, []
        for token in re.findall(r"(?s)\\[cvuHkrdb] \w|\\.|.", source):
            depth += token == "{"
            parts.append("_" * len(token) if depth > 0 or len(token) > 1 else token)
            depth -= token == "}"
        masked = "".join(parts)
    cuts = [0, *(at for cut in re.finditer(separator, masked) for at in cut.span()), len(source)]
    pieces = (source[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [piece for piece in pieces if piece]


def with_letters(source: str) -> str:
    r"""The source with each letter such as `{\"u}` or `\ss` written as itself."""

    def letter(found: re.Match[str]) -> str:
        if found["name"]:
            return symbol(found["name"]) or found[0]
        return accented(found["accent"], found["letter"])

    return LETTER.sub(letter, source) if "\\" in source else source


def with_stacked_accents(source: str) -> str:
    r"""The source with one accent less in `\~{\^e}`, and with `\textcommabelow{s}` as a letter."""
    if "{" not in source:
        return source
    source = COMMA_BELOW.sub(
        lambda found: unicodedata.normalize("NFC", f"{found[1]}\u0326"), source
    )
    return INNER_ACCENT.sub(lambda found: accented(found["accent"], found["letter"]), source)


def without_shorthands(source: str) -> str:
    if not re.search(r'(?<![^\s(])"\w', source):
        source = SHORTHAND.sub(lambda found: SHORTHANDS[found[1]], source)
    return SHORTHAND_QUOTES.sub(lambda q: f"„{q[1]}“" if q[2] is None else f"«{q[2]}»", source)


def accented(accent: str, letter: str) -> str:
    return unicodedata.normalize("NFC", letter.lstrip("\\") + ACCENTS[accent])


@functools.lru_cache(maxsize=4096)
def symbol(name: str) -> str | None:
    """The text of a command that takes no argument, or None if it is not one."""
    if name in SYMBOLS:
        return SYMBOLS[name]
    known = _pylatexenc_macros().get_macro_spec(name)
    text = known.simplify_repl if known else None
    # It has templates for commands with arguments, and placeholders such as <cit.>.
    return text if isinstance(text, str) and text.strip() and not re.search("%|<.", text) else None


@functools.cache
def _pylatexenc_macros() -> Any:
    from pylatexenc.latex2text import get_default_latex_context_db

    return get_default_latex_context_db()
