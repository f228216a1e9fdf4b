"""Letters and signs beyond ASCII, spelled so that bibtex and pdflatex accept them.

bibtex takes the first byte of a name for its initial, and pdflatex knows few of Unicode's signs.
"""

import functools
import re
import unicodedata

from papershelf.text import parse_text
from papershelf.text.tex import ACCENTS

LETTERS = dict(
    zip("ßæÆœŒøØłŁıðÐđĐþÞ", "ss ae AE oe OE o O l L i dh DH dj DJ th TH".split(), strict=True)  # noqa: SIM905
)
_COMMANDS = {mark: name for name, mark in ACCENTS.items()} | {"\u0326": "textcommabelow"}
# An address and a word in Greek stay as they are.
_SIGN = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\[ -~]|(\$[^$]+\$)|[Ͱ-Ͽ]{3,}|([^\0-\x7f])")
_IN_MATH = re.compile(r"\{\\ensuremath(\{.+\})\}")


def tex_letters(tex: str) -> str:
    if tex.isascii():
        return tex
    return _SIGN.sub(_replaced, tex)


def _replaced(found: re.Match[str]) -> str:
    if found[1]:
        return "".join(sign if sign.isascii() else _in_formula(sign) for sign in found[1])
    return _spelled(found[2]) if found[2] else found[0]


def _in_formula(sign: str) -> str:
    command = _IN_MATH.fullmatch(_spelled(sign))
    return command[1] if command else sign


@functools.cache
def _spelled(sign: str) -> str:
    """It stays as it is where TeX has no spelling, or none that reads back the same."""
    tex = f"{{{_letter(sign) or _symbol(sign)}}}"
    return tex if parse_text(tex, "tex").plain == sign else sign


def _letter(sign: str) -> str:
    if sign in LETTERS:
        return f"\\{LETTERS[sign]}"
    tex, *marks = list(unicodedata.normalize("NFD", sign))
    if not marks or not tex.isascii() or not all(mark in _COMMANDS for mark in marks):
        return ""
    for command in map(_COMMANDS.__getitem__, marks):
        tex = f"\\{command}{{{tex}}}" if command.isalpha() or tex[1:] else f"\\{command}{tex}"
    return tex


def _symbol(sign: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    tex: str = unicode_to_latex(
        sign, replacement_latex_protection="none", unknown_char_warning=False
    )
    # pdflatex reads the others, such as dashes and quotes, by itself.
    return tex if tex.startswith("\\ensuremath") else ""
