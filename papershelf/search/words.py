"""From text to words, and from a word to the term under which it is indexed.

static/js/search/words.js takes the same steps. It gets `RULES` from the manifest, so each pattern
here must mean the same in JavaScript: no `\\b`, `\\w` or `\\d`, and no group in a replacement.
"""

import functools
import re
import unicodedata

from lunr.stop_word_filter import WORDS as STOP_WORDS

from papershelf.english.stemmer import SPELLINGS, STEMMABLE, WHOLE_STEMS, stem
from papershelf.text.folding import GREEK

# Accents, Hebrew and Arabic vowel points, and characters that do not show.
DROPPED = "[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c2\u064b-\u065f\u0640\xad\u200b-\u200f\u2060\ufe00-\ufe0f]"  # noqa: E501
LETTERS = dict(zip("łøđðħıς’ʼ‐", "loddhiσ''-", strict=True))
LETTERS |= {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "∞": " infty ", "∗": "*"}
GREEK_NAMES = {chr(code): name for code, name in GREEK.items() if chr(code).islower()}
UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"}
LONE_GREEK = "[α-ω](?<![α-ω].)(?![α-ω])"
# Scripts without spaces: each character is a word, and a query looks for them side by side.
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff]"  # noqa: E501

# Each has a sign that a text must hold to need it, a pattern and a replacement.
REWRITES = [
    ("'", r"'s(?![a-z0-9])", ""),
    ("\\", r"\\(?:(?:math|text|wide)[a-z]*|operatorname|boldsymbol|left|right|rm)(?![a-z])", " "),
    ("\\", r"\\var(?=epsilon|phi|theta|rho|sigma|pi)", " "),
    ("\\", r"\\ell(?![a-z])_?\{?", " l"),
    # A digit below or above the line is tied on as by a hyphen, so that `L1` finds `$L_1$`.
    ("_", r"_(?<![0-9]_)\{?(?=[0-9])", "-"),
    ("^", r"\^(?<![0-9]\^)\{?(?=[0-9])", "-"),
    ("*", r"(?<=[ad])(?<![a-z0-9].)\$?\^?\{?\*(?![a-z0-9])", "star"),
    ("+", r"\+\+", " plusplus "),
    ("#", r"#(?<=[cf]#)", " sharp "),
]

STEMMED_LANGUAGES = ("de", "es", "fr", "pt")
LANGUAGES = (*STEMMED_LANGUAGES, "ja", "zh")
"""static/js/search/grammar.js knows their endings and stop words, which the index need not."""

RULES = {
    "dropped": DROPPED,
    "letters": LETTERS,
    "greekNames": GREEK_NAMES,
    "umlauts": UMLAUTS,
    "loneGreek": LONE_GREEK,
    "unspaced": UNSPACED,
    "rewrites": [rewrite[1:] for rewrite in REWRITES],
    "spellings": SPELLINGS,
    "wholeStems": WHOLE_STEMS,
    "stemmable": STEMMABLE,
}

_rewrites = [(sign, re.compile(pattern), new) for sign, pattern, new in REWRITES]
_SPELLED_OUT = str.maketrans(UMLAUTS)
_SEPARATORS = bytes(c if c > 127 or chr(c).isalnum() or c == ord("-") else 32 for c in range(256))


def words(text: str) -> list[str]:
    return [word.lstrip("-") for word in marked_words(text)]


def marked_words(text: str) -> list[str]:
    """The words of a text; one that a hyphen ties to the word before starts with that hyphen."""
    text = text.lower() if text.isascii() else _fold(text)
    for sign, pattern, new in _rewrites:
        if sign in text:
            text = pattern.sub(new, text)
    spaced = f"{text} ".encode().translate(_SEPARATORS).decode()
    return spaced.replace("-", " -").replace("- ", " ").split()


def name_spellings(name: str) -> tuple[str, ...]:
    """Müller is Mueller too. Only a written ü is, so that `Xu` does not find Xue."""
    if name.isascii():
        return (name,)
    name = unicodedata.normalize("NFC", name.lower())
    return tuple(dict.fromkeys((name, name.translate(_SPELLED_OUT))))


@functools.cache
def term(word: str) -> str:
    if word in STOP_WORDS:
        return word
    cut = stem(word)
    # Stop words are indexed, for phrases, and `one` must not find every `on`.
    return f"{cut}_" if cut in STOP_WORDS else cut


def _fold(text: str) -> str:
    text = re.sub(DROPPED, "", unicodedata.normalize("NFKD", text.replace("™", " ")))
    text = unicodedata.normalize("NFC", text).lower()
    text = re.sub(r"[^\0-\x7f]", lambda found: _fold_character(found[0]), text)
    return re.sub(LONE_GREEK, lambda found: f" {GREEK_NAMES[found[0]]} ", text)


@functools.cache
def _fold_character(character: str) -> str:
    if character in LETTERS:
        return LETTERS[character]
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    return f" {character} " if re.match(UNSPACED, character) else character
