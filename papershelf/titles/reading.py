"""Turns an abstract into words, each with its part of speech in its sentence."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from papershelf.english.acronyms import find_acronyms
from papershelf.english.lexicon import Word, is_known, look_up, wordset
from papershelf.english.sentences import SENTENCE_END, main_sentence
from papershelf.text import Text

LONGEST_READ = 2500
LONGEST_FORMULA = 24
MOST_PROPOSALS = 10
FIRST_STAND_IN = 0xE000
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
BROKEN_WORD = re.compile(r"\b([A-Za-z]+)- (?!(?:and|or|to) )([a-z]+)")
LIGATURE = re.compile("[\ufb00-\ufb06]")
STOP = "\n"
TOKEN = re.compile(
    r"[a-z]+(?=[ ,\n])|(?:[\w\ue000-\uf8ff]+"
    r"(?:[-/.@'’–&](?=[\w\ue000-\uf8ff])|(?<=\d),(?=\d))?)+(?:(?<=s)['’](?= [a-z])|[+%]*)"
    r"""|[^ "“”*{}`\\~]"""
)
# "We study the problem of X" says no more than "we study X".
PADDING = re.compile(
    r" (?=[afinrtw])(?:(?:an?|the) (?:[a-z]+ )?(?:problem|task|challenge|issue|class|family|variety"
    r"|range|series|suite|question|idea|possibility|paradigm)s? of|(?:recently|newly) proposed"
    r"|to (?:the best of )?our knowledge,?|for the first time,?|at the same time"
    r"|(?:that|which) (?:allows?|enables?)(?: us| one)?(?= to )|in order|(?:would like|are able) to"
    r")(?= )| (?:i\.e|e\.g)\.,? [^,.()]{3,60},"
)
TYPED_DASH = re.compile(r"[-—–](?:(?<=[A-Z]{2}-)|(?<=[—–])|(?<= -))(?= ?an? )")
NOISE = re.compile(r"[(‘’'](?:(?<=\()[A-Z]+\)(?=-[a-z])|(?<= [‘’'])|(?<=[^s ][’'])(?=[ ,.]))")
"""A quotation mark, or the acronym in "gradient descent (GD)-based"."""
LIST_MARK = re.compile(r".[^A-Z]{0,2}")
PROPOSES = frozenset(
    stem + ending
    for stem in ("propos", "present", "introduc", "develop", "design", "devis", "releas")
    for ending in ("", "e", "es", "s", "ed", "ing")
)
CALLS = wordset("called named termed dubbed coined call name namely")
AFTER_WE = re.compile("(?:wb?r?|[vz]c)$")
# These join a noun before them to one after, with or without a hyphen.
JOINERS = wordset("based guided driven aware assisted informed inspired oriented")

# Each rule settles an ambiguous tag by its neighbours; later rules see the earlier ones' results.
CONTEXT_RULES = [
    (re.compile(pattern), tag)
    for pattern, tag in (
        # we design, can also design, to design X, models that design X, design a
        (r"[Nnsa](?<=[wm].)|N(?:(?<=[wm]r.)|(?:(?<=[tsr].)|(?<=[sS]k.))(?![o.,]))", "v"),
        (r"N(?<![dqahe].)(?=[dq])", "v"),
        # which bounds, bounds the, the method bounds X
        (r"S(?:(?<=[wkrs].)|(?<![dqahe].)(?=[dqhrk])|(?<=[nNG)c].)(?=[nNasSG]))", "z"),
        # learning a, methods learning X
        (r"G(?:(?<![dqah].)(?=[dq])|(?<=[sSr,].)(?=[nNasSGeh]))", "g"),
        # the approximate X, of learned X, a widely studied, the resulting X
        (r"[veg](?<=[dqah].)(?=[nNasSG])", "a"),
        (r"e(?:(?<=[potzvg.:].)(?=[nNasSG])|(?<=[dqah]r.))", "a"),
        # a comprehensive study of, for early vision
        (r"v(?<=[dah].)(?=[op,.])|N", "n"),
        (r"r(?<=[dpo].)(?=[nsG])", "a"),
        (r"S", "s"),
    )
]


class Abstract(NamedTuple):
    words: list[Word]
    """Tagged for their place, without asides in brackets. A formula is one stand-in character."""
    tags: str
    """One for each word."""
    opening: range
    main: range
    """The first sentence, and the one that says what the paper does."""
    proposals: list[range]
    """What follows each verb with which the authors propose something, to the sentence's end."""
    acronyms: dict[str, range]
    """Where each acronym that the abstract defines is spelled out."""
    formulas: dict[str, Text]
    """By stand-in. Subscripts and superscripts count as formulas."""


def tags_of(words: list[Word]) -> str:
    return "".join([word.tag for word in words])


@functools.lru_cache(maxsize=1 << 16)
def tagged(text: str, tag: str) -> Word:
    return look_up(text)._replace(tag=tag)


def read(text: Text) -> Abstract:
    text = text.slice(0, LONGEST_READ)
    formulas: dict[str, Text] = {}
    start, end = main_sentence(text)
    parts = (text.slice(0, start), text.slice(start, end), text.slice(end, len(text.plain)))
    acronyms: dict[str, range] = {}
    words: list[Word] = []
    bounds = []
    for part in parts:
        words += _without_asides(_tidied(_masked(part, formulas)), len(words), acronyms)
        bounds.append(len(words))
    tags = _tags(words, acronyms)
    words = list(map(tagged, [word.text for word in words], tags))
    opening, main_span = range((tags + ".").index(".")), range(*bounds[:2])
    proposals = list(islice(_proposals(words, tags + ".", main_span), MOST_PROPOSALS))
    return Abstract(words, tags, opening, main_span, proposals, acronyms, formulas)


def _proposals(words: list[Word], tags: str, main: range) -> Iterator[range]:
    for place in [place for place, word in enumerate(words) if word.key in PROPOSES]:
        is_verb = tags[place] in "vzg" or AFTER_WE.search(tags, max(0, place - 3), place)
        is_ours = place in main or "w" in tags[tags.rfind(".", 0, place) + 1 : place]
        if is_verb and is_ours and tags[place + 1] != ".":
            yield range(place + 1, tags.index(".", place))


def _masked(text: Text, formulas: dict[str, Text]) -> str:
    """The plain text with a stand-in for each formula, which is added to `formulas`."""
    plain = PRIVATE_USE.sub(" ", text.plain)
    parts, start = [], 0
    for mark in text.marks:
        if mark.kind in ("math", "sub", "sup") and mark.start >= start:
            formula = text.slice(mark.start, mark.end)
            new = chr(FIRST_STAND_IN + len(formulas))
            stand_in = next((key for key, known in formulas.items() if known == formula), new)
            formulas[stand_in] = formula
            fits = len(formula.plain) <= LONGEST_FORMULA and not formula.plain.startswith("$$")
            parts += [plain[start : mark.start], stand_in if fits else " = "]
            start = mark.end
    return "".join((*parts, plain[start:]))


def _tidied(plain: str) -> str:
    plain = plain.lower() if plain.isupper() else plain.replace("‑", "-").replace("‐", "-")
    plain = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), plain)
    plain = BROKEN_WORD.sub(_rejoined, plain)
    plain = PADDING.sub("", NOISE.sub("", TYPED_DASH.sub(" : ", plain))).replace(
        " -based", "-based"
    )
    return SENTENCE_END.sub(STOP, plain.rstrip())


def _rejoined(broken: re.Match[str]) -> str:
    """A line break leaves "defi- nition", and also "low- rank"."""
    return ("" if is_known(broken[1] + broken[2]) else "-").join(broken.groups())


def _without_asides(plain: str, offset: int, acronyms: dict[str, range]) -> list[Word]:
    """The words outside brackets. Adds to `acronyms`, counting places from `offset`."""
    words = list(map(look_up, TOKEN.findall(plain)))
    lengths = {short: len(TOKEN.findall(long)) for short, long in find_acronyms(plain)}
    kept: list[Word] = []
    start = 0
    for aside in re.finditer(r"\([^().]*\)", tags_of(words)):
        kept += words[start : aside.start()]
        start = aside.end()
        inside = words[aside.start() + 1 : aside.end() - 1]
        if not inside or not kept:
            continue
        end = offset + len(kept)
        if 0 < lengths.get(inside[0].text, 0) <= len(kept):
            acronyms.setdefault(inside[0].text, range(end - lengths[inside[0].text], end))
        elif lengths.get(kept[-1].text) == len(inside):
            acronyms.setdefault(kept.pop().text, range(end - 1, end - 1 + len(inside)))
            kept += inside
        elif len(inside) == 1 and PRIVATE_USE.fullmatch(inside[0].text):
            kept[-1] = look_up(f"{kept[-1].text}({inside[0].text})")
        elif len(inside) == 1 and LIST_MARK.fullmatch(inside[0].text):
            kept.append(look_up(";"))
    return kept + words[start:]


def _tags(words: list[Word], acronyms: dict[str, range]) -> str:
    tags = [word.tag for word in words]
    for unsure in re.finditer("(?<=[^.:])[NSvzgGehr]", "".join(tags)):
        place = unsure.start()
        if words[place].text[0].isupper():  # part of a proper name
            tags[place] = "a" if tags[place] in "ehr" else "n"
        elif words[place].key in JOINERS and "".join(tags[place + 1 : place + 2]) in "nNaG":
            tags[place] = "a"
    for listed in re.finditer("n(?=[,c]a)", "".join(tags)):
        if "-" in words[listed.start()].key:  # as in "a low-cost, portable sensor"
            tags[listed.start()] = "a"
    # A term that has an acronym is one unit, whatever its words.
    for span in acronyms.values():
        plural = tags[span[-1]] in "sS"
        tags[span.start : span.stop] = "a" * (len(span) - 1) + ("s" if plural else "n")
    settled = "." + "".join(tags)
    for pattern, tag in CONTEXT_RULES:
        settled = pattern.sub(tag, settled)
    return settled[1:]
