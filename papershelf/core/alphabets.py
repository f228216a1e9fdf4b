"""Alphabetical order by language.

Accents are ignored, but for those that make a letter of their own in the language. English and
Chinese file every script by its Latin spelling, which for Chinese is pinyin. Other languages put
other scripts after Z.
"""

import functools
import re
import unicodedata

from papershelf.text.folding import fold

OWN_LETTERS = {
    # Each run is a letter, and those that follow it.
    "cs": "cč rř sš zž",
    "da": "zæøå",
    "es": "nñ",
    "fi": "zåäö",
    "hr": "cčć dđ sš zž",
    "nb": "zæøå",
    "no": "zæøå",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "ru": "ий",
    "sl": "cč sš zž",
    "sv": "zåäö",
    "tr": "cç gğ hı oö sş uü",
    "uk": "гґ еє иіїй",
}
KANA_ROWS = dict(zip("ぁかさたなはまゃらゎ", "あかさたなはまやらわ", strict=True))
"""From the first kana of each row, which may be a small one, to the row's name."""
_AFTER = 0x10FF00
"""With its place in the run added, this sorts after every letter."""
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def filed(text: str, locale: str) -> str:
    """A key for alphabetical order, in lower case."""
    if not locale or text.isascii() or (language := locale.partition("_")[0]) == "zh":
        return fold(text)
    return "".join([_key(one, language) for one in unicodedata.normalize("NFKC", text).lower()])


def initial(key: str, locale: str) -> str:
    """The letter of an index under which a key stands, or `#`."""
    for run in OWN_LETTERS.get(locale.partition("_")[0], "").split():
        if key[:1] == run[0] and key[1:2] > chr(_AFTER):
            return run[ord(key[1]) - _AFTER].upper()
    if "ぁ" <= key[:1] <= "ゖ":
        return KANA_ROWS[max(first for first in KANA_ROWS if first <= key[0])]
    # How a kanji is read is not known, and there are too many to have a heading each.
    return key[0].upper() if key[:1].isalpha() and key[0] < "\u2e80" else "#"


def natural(text: str, locale: str = "") -> str:
    """A key for natural sorting, in which 2 comes before 10."""
    key = filed(text, locale).lstrip("'\"`([$\\ ")
    return re.sub(r"\d+", lambda number: number[0].zfill(20), key)


@functools.cache
def _key(character: str, language: str) -> str:
    for run in OWN_LETTERS.get(language, "").split():
        if (place := run.find(character)) > 0:
            return run[0] + chr(_AFTER + place)
    if character in "¿¡":
        return ""
    if not character.isalpha() or unicodedata.name(character, "").startswith("LATIN"):
        return fold(character)
    letters = unicodedata.normalize("NFD", character.translate(_HIRAGANA))
    return "".join(filter(str.isalpha, letters))
