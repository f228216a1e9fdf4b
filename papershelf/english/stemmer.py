"""Brings the forms of a word together, by one of two depths of cut.

`base_form` undoes only the plural and British spelling, so that a topic's "robots" stay apart from
"robotics". `stem` goes on with Porter's algorithm, for search and titles. The browser gets the
patterns here too, so each must mean the same in JavaScript.
"""

import functools
import re

from lunr.stemmer import PorterStemmer

from papershelf.text.folding import fold

# British spellings become American. A rule that also hits another word does no harm, as long as
# it hits all of that word's forms.
SPELLINGS = [
    (r"is(?<=..[^aeiouvwc]is)(?=(?:e[sdr]?|ers|ing|ation(?:s|al)?|able|ability)$)", "iz"),
    (r"cis(?<=[ti]icis)(?=e|ing)", "ciz"),
    (r"lys(?=(?:e[sdr]?|ers|ing)$)", "lyz"),
    (r"our(?<=.[ilmnpbgvd]our)(?![ncgt])", "or"),
    (r"re(?<=entre|metre|litre|eatre|fibre|libre)(?=s?$)", "er"),
    (r"centr(?=ed$|ing$)", "center"),
    (r"ogu(?:e(?=s?$)|(?=e[dr]|ing))", "og"),
    (r"ence(?<=defence|offence|licence)", "ense"),
    (r"ae(?=m[aio]|di[ac]|sth|ol)", "e"),
    (r"oe(?=stro|sophag|dema|tal$|tus)", "e"),
    (r"oeuvre?", "euver"),
    (r"amme(?=s?$)", "am"),
    (r"^grey", "gray"),
    (r"^artefact", "artifact"),
    (r"^aero(?=foil|plane)", "air"),
    (r"^aluminium", "aluminum"),
    (r"^ageing", "aging"),
    (r"^judgement", "judgment"),
    (r"^learnt$", "learned"),
    (r"^skilful", "skillful"),
    (r"^practis", "practic"),
    (r"^infty$", "infinity"),
    (r"^mould", "mold"),
    (r"^sceptic", "skeptic"),
    (r"^tyre", "tire"),
    (r"sulph", "sulf"),
]

# Stems that Porter's rules would cut further, making `generalization` find `generative`.
WHOLE_STEMS = (
    "^(?:generaliz|general|generat|communicat|communit|universit|organiz|transformer(?=s?$))"
)

# No suffix ends in another letter. Left out is what the two stemmers still read differently: a run
# of y's, and a word that is all suffix.
STEMMABLE = r"^(?!.*yy|(?:ies|sses|eeds?)$)[a-z0-9]{2,40}(?:[cdeilmrstuy]|ng|on)$"

NO_PLURALS = {"news", "theses", "diabetes", "economics", "genetics", "graphics", "linguistics"}

_is_stemmable = re.compile(STEMMABLE).match
_whole_stem = re.compile(WHOLE_STEMS).match
_spellings = [(re.compile(pattern), new) for pattern, new in SPELLINGS]
# One `^` among the choices would keep `re` from skipping ahead to their first letters.
_opens_british = re.compile("|".join(p for p, _ in SPELLINGS if p[0] == "^")).match
_holds_british = re.compile("|".join(p for p, _ in SPELLINGS if p[0] != "^")).search


class _Stemmer(PorterStemmer):  # type: ignore[misc]
    """lunr.py's stemmer as lunr.js has it. As they come, they differ on one word in a hundred."""

    b: str

    def step1c(self) -> None:
        """A final y becomes i after a consonant: `try` and `tries` meet, and `key` stays."""
        if self.k > 1 and self.b[self.k] == "y" and self.b[self.k - 1] not in "aeiou":
            self.b = self.b[: self.k] + "i"


@functools.lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Of a word in lower case."""
    word = _american(word)
    if whole := _whole_stem(word):
        return whole[0]
    return _Stemmer().stem(word) if _is_stemmable(word) else word


def base_form(spelling: str) -> str:
    """The same for singular and plural, either case, and with or without a hyphen."""
    word = spelling.lower() if not spelling[0].isascii() else fold(spelling)
    word = word.replace("-", "")
    if spelling[-1] == "s" and spelling[:-1].isupper():
        return word[:-1]
    return _american(_singular(word))


def _american(word: str) -> str:
    if _holds_british(word) or _opens_british(word):
        for pattern, new in _spellings:
            word = pattern.sub(new, word)
    return word


def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is", "bias", "series")):
        return word
    if word in NO_PLURALS:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "biases")) else word[:-1]
