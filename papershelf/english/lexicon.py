"""What is known of a word by itself: its part of speech, and how papers use it.

Closed classes of English are listed here. Open ones come from lexicon.tsv, which
scripts/make_tables.py makes, and a word that is not there is judged by its ending.

A part of speech is one character, so that grammar can be written as regular expressions:

    n  noun          N  noun or verb           v  verb             a  adjective
    s  plural        S  plural or verb in -s   z  verb in -s       r  adverb
    g  verb in -ing  G  noun or verb in -ing   e  verb in -ed      x  anything else

and the keys of CLOSED_CLASSES. A comma, a colon and a bracket stand for themselves.
"""

import functools
import math
import re
from importlib.resources import files
from typing import NamedTuple

from papershelf.english.stemmer import stem

CLOSED_CLASSES = {
    "d": "a an the",
    "q": "this these those our their its his her my your such each every some any all both no "
    "another either neither other same several various many much few most one two three four five "
    "six seven eight nine ten certain numerous aforementioned former latter above following",
    "o": "of",
    "t": "to",
    "p": "for in on with from via using by under over at between through across without into "
    "against among within during about around towards toward beyond after near along as past",
    "c": "and",
    "w": "we i they it",
    "k": "that which who",
    "m": "can cannot could may might must shall should will would do does did not",
    "b": "is are was were be been being has have had",
    "e": "used built drawn known made found shown taken seen chosen written held said done led",
    "r": "also often further then thus well even still already always never here there just now "
    "very quite rather too so yet more less hence therefore instead together first second third",
    "x": "or but nor if than because since although though while whereas when where wherein whose "
    "how what why whether however moreover furthermore despite like unlike including due e.g i.e "
    "et al etc them us itself themselves ones out up down off upon per given called named termed "
    "dubbed coined namely regarding concerning before until unless once whilst thereby versus vs "
    "able capable having according consisting",
    # Praise that says nothing of the subject; titles do without it.
    "h": "novel new proposed simple effective innovative powerful popular promising important "
    "challenging fundamental so-called state-of-the-art existing recent current present well-known "
    "different related modern particular useful best "
    "principled crucial comprehensive extensive straightforward celebrated key main",
}
CLOSED = {word: tag for tag, words in CLOSED_CLASSES.items() for word in words.split()}

# No term of a field has these, though the grammar of titles needs no class for them.
MINOR_FUNCTION_WORDS = """
    again am amongst behind below besides done e eg else especially ever g he herein ie indeed
    least me nevertheless none only onto others otherwise ours own s she t throughout whenever
    whom you
"""
# Enough German, French, Spanish, Portuguese, Italian and Dutch to keep articles out of names.
FOREIGN_FUNCTION_WORDS = """
    als auch auf aus bei das dass dem den der des die diese dieser durch ein eine einem einen
    einer eines für im ist mit nach nicht oder sich sie sind über und vom von werden wie wir wird
    zu zum zur à au aux avec ce ces cet cette d dans de du en est l la le les leur nous ou par pas
    pour qui sont sur un une como con del el entre es esta este las los para por que se sobre su
    sus una y ao com da dos em na nas não nos o os um uma che dei della delle di gli il nel nella
    een het op te van voor
"""
# As in "second language", "near infrared" and "named entity".
ALSO_IN_TERMS = {"second", "third", "near", "past", "following", "named"}
FUNCTION_WORDS = frozenset(
    {word for word, tag in CLOSED.items() if tag not in "eh"} - ALSO_IN_TERMS
).union(MINOR_FUNCTION_WORDS.split(), FOREIGN_FUNCTION_WORDS.split())

ENDINGS = (
    (re.compile(r"[^\W\d_]{3}ly$"), "r"),
    (re.compile(r"[a-z]{2}[^e]ed$"), "e"),
    (re.compile(r"[a-z]{3}ing$"), "G"),
    (re.compile(r"[a-z]{3}(?:al|ic|ive|ous|[ai]ble|ful|less|lar|ary|wise)$"), "a"),
    (re.compile(r"[a-z][^siu'’]s$"), "s"),
)
PUNCTUATION = {",": ",", ":": ":", "(": "(", ")": ")", "\n": "."}
PIECE = re.compile(r"[^\W_]+")
SHORT_STEM = 5
FULL_TITLE_SHARE = 0.33
"""A term that is in the title of this share of the papers that use it has a title rate of 1."""


class WordUsage(NamedTuple):
    """A row of lexicon.tsv. The numbers are digits, from 0 for never to 9 for nearly always."""

    spellings: tuple[str, ...]
    """The usual one within a sentence, then any that is a well-known acronym."""
    tag: str
    in_title: int
    """The log-odds that a title has this very word when its abstract does."""
    log_df: int
    """The logarithm of its document frequency."""
    closes: int
    """How often it ends a phrase of a title that has it."""
    focus: int
    """How alike the papers that use its base form are."""
    title_rate: int
    """Of its base form; see `title_rate`."""


class Word(NamedTuple):
    text: str
    key: str
    """In lower case."""
    tag: str
    pieces: tuple[str, ...]
    """The runs of letters and digits in `key`."""
    stems: tuple[str, ...]
    """Of the pieces; none for a word that only links others."""
    idf: int
    """Inverse document frequency, from 1 to 10 for each of those pieces, summed."""
    usage: WordUsage


UNKNOWN = WordUsage((), "n", 6, 0, 5, 7, 6)


@functools.cache
def table() -> dict[str, str]:
    """The rows of lexicon.tsv, by a word in lower case or by the base forms of two words."""
    _, *lines = files(__package__).joinpath("lexicon.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t", 1) for line in lines)


@functools.lru_cache(maxsize=1 << 16)
def usage_of(key: str) -> WordUsage:
    if key not in table():
        return UNKNOWN
    tag, digits, *spellings = table()[key].split("\t")
    return WordUsage(tuple(spellings) or (key,), tag, *map(int, digits))


def pair_title_rate(first: str, second: str, default: float) -> float:
    """From 0 to 1, for two base forms that the corpus often has side by side."""
    digit = table().get(f"{first} {second}")
    return int(digit) / 9 if digit else default


def title_rate(in_both: float, in_abstract: float) -> float:
    """From 0 to 1, how often a term that is in an abstract is in the title too."""
    return min(math.sqrt((in_both + 0.5) / (in_abstract + 5) / FULL_TITLE_SHARE), 1)


@functools.lru_cache(maxsize=1 << 16)
def look_up(text: str) -> Word:
    key = text.lower()
    pieces = tuple(PIECE.findall(key))
    tag = _tag(text, key)
    content = () if tag in "dopctkx" else pieces
    idf = sum(10 - usage_of(piece).log_df for piece in content)
    usage = usage_of(key if key in table() or not pieces else pieces[-1])
    return Word(text, key, tag, pieces, tuple(map(short_stem, content)), idf, usage)


def short_stem(piece: str) -> str:
    """Within one abstract, words that start alike are kin, as "classify" and "classifier" are."""
    return stem(piece)[:SHORT_STEM]


def is_known(text: str) -> bool:
    """Whether the corpus has the word; one shaped like a name must be well known as written."""
    usage = usage_of(text.lower())
    return text in usage.spellings[1:] if is_name_shaped(text) else usage is not UNKNOWN


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


def tag_by_ending(key: str) -> str:
    return next((tag for ending, tag in ENDINGS if ending.search(key)), "n")


def is_name_shaped(text: str) -> bool:
    """Whether a word has a capital where no ordinary word would, as in `ReMax` or `DR-RPO`."""
    return any(part[1:] != part[1:].lower() for part in text.split("-"))


@functools.cache
def gerund(verb: str) -> str:
    """The -ing form of a verb in its plain or -s form; empty unless the table has it."""
    stems = (verb, verb.removesuffix("s"), verb.removesuffix("es"), re.sub("ies$", "y", verb))
    forms = (form for s in stems for form in (s.removesuffix("e"), s, s + s[-1:]))
    return next((f"{form}ing" for form in forms if f"{form}ing" in table()), "")


def _tag(text: str, key: str) -> str:
    if len(text) == 1 and not text.isalnum():
        return "n" if "\ue000" <= text <= "\uf8ff" else PUNCTUATION.get(text, "x")
    if is_name_shaped(text):
        return "s" if text.endswith("s") else "n"
    if key in CLOSED:
        return CLOSED[key]
    if not any(map(str.isalpha, key)) and key.isascii():
        return "x"
    if "_" in key:
        return "x"
    if key.endswith(("'s", "’s")) or (len(key) == 1 and key.isascii()):
        return "a"
    first, _, last = key.rpartition("-")
    if key in table() and not (first and last.endswith("ed")):
        return usage_of(key).tag
    if not first:
        return tag_by_ending(key)
    return {"n": "n", "N": "n", "s": "s", "S": "s", "G": "n"}.get(look_up(last).tag, "a")
