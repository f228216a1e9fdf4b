"""Finds where the authors say what they offer or study, and words it as a title would.

"In this paper, we propose a novel filter for maps" states "a filter for maps", and "we estimate the
depth of lakes" states "estimating the depth of lakes".
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from papershelf.english.lexicon import Word, gerund, look_up, wordset
from papershelf.titles.reading import CALLS, Abstract, tagged, tags_of

PAPER = (
    r"(?:this|the|our) (?:present |current |short )?(?:paper|work|study|article|note|report|review"
    r"|survey|book|volume|chapter|research|letter|thesis|tutorial|trial|project)"
)
REPORTS = (
    r"(?:propos|present|introduc|develop|stud[yi]|investigat|describ|consider|provid|giv|address"
    r"|examin|explor|discuss|offer|design|devis|tackl|outlin|revisit|show|demonstrat|prov|argu"
    r"|report|focus|deal|contribut|conduct|concern|establish|deriv|summari[sz]|employ|perform"
    r"|assess|determin|review|find|cover|obtain|suggest|releas|adopt|look|interest|highlight"
    r"|explain|overview|survey|detail|claim|reveal|observ|conjectur)"
    r"(?:e|es|s|ed|n|ing)?"
)
"""Verbs that report on the research instead of naming it."""
SPEAKER = re.compile(
    rf"(?:\b(?:we|i|us to(?= propose)|(?<!\bin )(?<!\bof ){PAPER}(?! (?:, )?we )|the authors?)"
    rf"|\b(?:the|our) (?:\w+ )?(?:aim|purpose|goal|objective|focus|scope)s? (?:of {PAPER} )?"
    r"(?:is|was|are) to|^(?:objective|purpose|aim)s? :? ?to"
    r"|(?P<goes_on>(?:\band|\bby|,)(?= (?:propos|present|introduc)(?:e|es|s|ing)? ))) (?:, )*"
    r"(?:(?:have|has|is|are|will|first|also|instead|here|thus|therefore|then|now|\w+(?<!pp)ly"
    r"|(?:aim|attempt|seek|sought|sets? out|propos|tr[yi]|want|suggest)\w* to|aims? at"
    r"|the first to|\w+ (?:, \w+ )?(?:, )?and) )*"
    rf"(?:(?P<reports>{REPORTS}(?: and \w+)?(?: on| with| at)?) (?:, )?"
    rf"(?:here |herein |in {PAPER} |\w+ly (?=that ))?(?:, )*(?:both |results (?:from|of) |our )?"
    r"(?P<means>that it is possible to |th(?:is|ese) (?:\w+ )?by (?!propos|introduc|present))?)?"
)
PASSIVE = re.compile(
    rf"(?:(?P<ours>in {PAPER}|here) (?:, )?|(?:to [^,]+|\w+) , )?"
    r"(?P<subject>an? .+?|(?!(?:its?|in|many|we|this|existing) )(?:(?! is | are )[^,])+?) "
    r"(?:is|are|was|were|ha\w+ been) "
    rf"(?:\w+ly )?(?P<verb>\w+ed|shown|given)(?: and \w+ed)?(?P<here> here| in {PAPER})? "
    r"(?!by \S+(?<!ing) |and |in |that (?:an?|the) )"
)
OFFERS = re.compile("propos|present|introduc|develop|describ|stud|investig|consider|address|tackl")
PROCEDURE = re.compile("us(?:e|ed|es) |employ|appl|adopt|leverag|utili|evaluat|conduct|obtain|find")
RESULTS = re.compile(
    "experiment|evaluat|simulations|dataset|benchmark|results|state-of-the-art|effectiveness"
    "|(?:the|such an?) (?:proposed|method|approach|technique|algorithm|framework) (?!of |for )"
)
"""After the main sentence, these tell how the work was tried, or point back to it."""
SEQUEL = re.compile(r"(?:it|(?:our|the|this)(?: proposed)? (?:method|approach|algorithm|model)) ")
SECOND_VERB = re.compile("((?:[^tkmwx]|t(?!r?v))*?)(,?c)t?(?=r?[vz])")
LONG_NAME = re.compile("d?[hnaG]*[nsG](?:,?X|[,:])d?([naGe]+[nsG]),?")
MEANS = re.compile(
    r"an? (?:(?:general|efficient|effective|simple|principled|alternative|\w+ly) )*"
    r"(?:method|approach|technique|algorithm|way|framework|strategy|methodology|scheme|procedure)"
    r" (?:(?:for|to|of) (?=\w+ing )|to |(?:that|which) (?:can )?)"
)
"""A title need not say that it offers a method: "a method to map ice" is "mapping ice"."""
BOAST = re.compile(
    r"(?:novel|new|brand-new|innovative|unique|so-called|proposed|powerful|pioneering|problem of"
    r"|(?:simple|practical) (?:, )?(?:yet|but|and) \w+)"
    r" (?:, )?(?:and |yet )?"
)
VAGUE_NOUNS = wordset("""
    method methods approach approaches framework technique techniques algorithm algorithms scheme
    strategy paradigm procedure methodology pipeline problem problems task tasks setting settings
    solution scenario module mechanism model system version variant extension architecture
""")
QUESTIONS = ("how", "whether", "why", "when")
EMPTY_VERBS = re.compile(
    "(?:tak|mak|hav|do|believ|hop|call|nam|refer|start|begin|go|fill|bridg|overcom|answer|tr[yi]"
    "|not|observ|conclud|assum|need|illustrat|validat|verify|test|achiev|clos|see|ask|includ"
    "|succeed|summariz|point|plan|expect|consist|innovat|seek|propos"
    "|present|introduc|show|demonstrat|discuss|provid|refer+|focus+|be|offer|contain|outperform"
    "|requir|allow|enabl)e?ing"
)


class Statement(NamedTuple):
    words: list[Word]
    """To the end of the sentence, each with the part of speech that it has there."""
    place: int
    """Where its sentence starts in the abstract."""
    kind: str
    """An "offer" or another "report", an "action", a "step", or a "claim", which needs its verb."""


def statements(abstract: Abstract, name: str) -> Iterator[Statement]:
    spans = [slice(*sentence.span()) for sentence in re.finditer("[^.]+", abstract.tags)]
    for span, after in pairwise([*spans, slice(0, 0)]):
        for stated, kind in _stated(abstract.words[span], name, span.start > abstract.main.start):
            if kind == "offer" and re.fullmatch("d[^k,gve]*", tags_of(stated)):
                stated = stated + _sequel(abstract.words[after])
            for own in _shorter(_plain(_without_name(stated, name))):
                if own and (own[0].tag not in "opt,x" or own[0].key in QUESTIONS):
                    yield Statement(own, span.start, kind)


def _sequel(words: list[Word]) -> list[Word]:
    """After "we propose a filter", "it removes noise" goes on as "that removes noise"."""
    rest = words[found[0].count(" ") :] if (found := SEQUEL.match(_keys(words))) else []
    if _keys(rest[:2]) == "is based ":
        return rest[1:]
    return [look_up("that"), *rest] if rest[2:] and rest[0].tag in "zs" and _as_action(rest) else []


def _stated(words: list[Word], name: str, is_late: bool) -> Iterator[tuple[list[Word], str]]:
    keys = _keys(words)

    def at(offset: int) -> int:
        return keys.count(" ", 0, offset)

    if "b" in tags_of(words) and (found := PASSIVE.match(keys)):
        subject = words[at(found.start("subject")) : at(found.end("subject")) + 1]
        rest, is_ours = words[at(found.end()) :], found["ours"] or found["here"]
        if re.fullmatch(REPORTS, found["verb"]):
            if (is_ours or " been " not in found[0]) and not (is_late and RESULTS.search(keys)):
                yield subject + rest, "offer" if OFFERS.match(found["verb"]) else "report"
        elif is_ours:
            yield _as_action([look_up(found["verb"]), *subject, *rest]), "action"
    if name and _keys(words[:3]) in (f"{name.lower()} is {article} " for article in ("a", "an")):
        yield words[2:], "offer"
    for earlier, found in enumerate(SPEAKER.finditer(keys)):
        rest, verb = words[at(found.end()) :], found["reports"]
        if len(rest) < 2 or (found["goes_on"] and not earlier):
            continue
        is_step = PROCEDURE.match(verb or rest[0].key + " ") or (is_late and RESULTS.search(keys))
        if not verb and found[0].endswith(" is ") and rest[0].tag == "d":
            yield rest, "offer"
        elif not verb or found["means"]:
            yield _as_action(rest), "step" if is_step else "action"
        elif rest[0].key == "that":
            yield rest[1:] if rest[1].tag in "dhnsaGge" else [], "claim"
        elif rest[0].key in QUESTIONS:
            yield rest, "report" if rest[1].tag == "t" else "claim"
        elif re.match("r?[dhnsaGgeq]", tags_of(rest)) and rest[0].key not in ("its", "their"):
            yield rest, "offer" if OFFERS.match(verb) else "step" if is_step else "report"


def _keys(words: list[Word]) -> str:
    return "".join([f"{word.key} " for word in words])


def _as_action(words: list[Word]) -> list[Word]:
    """With the verb in -ing. Empty if there is none, or it says nothing."""
    if words[1:] and words[0].tag == "r" and words[0].key.endswith("ly"):
        return (rest := _as_action(words[1:])) and words[:1] + rest
    if len(words) < 2 or words[1].tag in "kco," or words[1].key == "by":
        return []
    verb = words[0].key
    form = verb if words[0].tag in "gG" else gerund(re.sub("(?<!e)ed$", "", verb))
    form = form or (verb[:-1] + "ing" if verb.endswith(("ize", "ise", "ate")) else "")
    if not form or EMPTY_VERBS.fullmatch(form):
        return []
    # In "we map the ice and weigh it", the second verb changes too.
    if found := SECOND_VERB.match(tags_of(words), 1):
        second = _as_action(words[found.end() :])
        words = words[: found.end(2)] + second if second else words[: found.end(1)]
    return [tagged(form, "g"), *words[1:]]


def _without_name(words: list[Word], name: str) -> list[Word]:
    """The name leads the title, so "X, a filter" and "a filter, called X," are "a filter"."""
    texts = [word.text for word in words]
    if name not in texts:
        return words
    before, after = words[: texts.index(name)], words[texts.index(name) + 1 :]
    if all(word.tag in "dh" for word in before):
        link = re.match(",?kb(?=d)|[,:x]?k|[,:x]|p(?=d)", tags_of(after))
        rest = after[link.end() :] if link else after
        if link and link[0].endswith("k"):
            rest = rest[2:] if _keys(rest[:2]) in ("focuses on ", "aims to ") else rest
            return _as_action(rest)
        return rest if rest and (link or rest[0].tag == "d") else words
    while before and (before[-1].key in (*CALLS, "as") or before[-1].tag in ",:wk"):
        before = before[:-1]
    if not before or before[-1].tag not in "nsG":
        return words
    return before + after[bool(after) and after[0].tag == "," :]


def _shorter(words: list[Word]) -> Iterator[list[Word]]:
    """The words, and what stands for them, as "Lazy Recycling" for "a method called" so."""
    tags = "".join(["X" if word.key in CALLS else word.tag for word in words])
    if found := re.match("d?([naG]{0,6}[nsG])[,:](?=d)", tags):
        term, rest = words[slice(*found.span(1))], _plain(words[found.end() :])
        if term[-1].key in VAGUE_NOUNS and re.match("d[naG]{3}", tags_of(rest)):
            words = rest
        elif term[-1].key not in VAGUE_NOUNS and (len(term) > 1 or term[0].text[0].isupper()):
            words = [*term, look_up(":"), *rest]
            if (aim := re.match("d[hnaG]+(?=p)", tags_of(rest))) and rest[aim.end()].key == "for":
                yield term + rest[aim.end() :]
    elif found := LONG_NAME.match(tags):
        start, end = found.span(1)
        is_name = all(word.text[0].isupper() for word in (words[start], words[end - 1]))
        if is_name or ("X" in found[0] and end > start + 1):
            yield words[start:end] + words[found.end() :]
    means = MEANS.match(_keys(words))
    rest = words[means[0].count(" ") :] if means else []
    yield (rest and rest[0].tag in "vzgGr" and _as_action(rest)) or words


def _plain(words: list[Word]) -> list[Word]:
    """With "the" for "this", and no opening boast. Further on, "new" may be meant."""
    for found in re.finditer("(?<=[vzgGopt])q(?=[aGn]+[nsG])", tags_of(words)):
        if words[found.start()].key in ("this", "these", "our"):
            words = [*words[: found.start()], look_up("the"), *words[found.end() :]]
    start = next((at + 1 for at, word in enumerate(words[:2]) if word.tag == "d"), 0)
    if boast := BOAST.match(_keys(words[start : start + 6])):
        return _plain(words[:start] + words[start + boast[0].count(" ") :])
    return words
