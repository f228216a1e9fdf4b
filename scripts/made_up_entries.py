"""Writes real papers as the entries of lists, in random styles, with the role of each word.

These are the labeller's training data. To teach it a style that it misreads, add the style here.
"""

import itertools
import random
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from papershelf.sources.prose.labeller import AUTHORS, NOTHING, REMARK, TAG, TITLE, VENUE
from papershelf.sources.prose.pieces import BREAK, WRAP
from papershelf.sources.recognise.venues import KNOWN_VENUE
from papershelf.text import Mark, Text

KNOWN = re.findall(r"[\w&-]{3,}", KNOWN_VENUE.pattern.partition("(?i")[0])
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
PLACES = (
    "New York, NY, USA|Vancouver, Canada|Berlin, Heidelberg|Cambridge, MA|Beijing, China|London"
    "|Long Beach, California|Florence, Italy|Sydney, Australia|Kyoto, Japan|San Francisco|Online"
)
PUBLISHERS = (
    "Springer|IEEE|ACM|PMLR|MIT Press|Elsevier|Wiley|Association for Computational Linguistics"
)
JOURNALS = (
    "Journal of {W} {W}|Journal of {W} and {W}|{W} {W}|{W} and {W}|{W} Letters"
    "|{N} Letters|{N} Reviews|{W} Reviews|{W}"
    "|IEEE Transactions on {W} {W} and {W}|ACM Trans. {B}. {B}.|J. {B}. {B}. {B}.|{B} {B} {B}"
    "|{B}. {B}.|IEEE Trans. on {W} {W}|{U} {W}|Nature|Science|Nature {W}|PLoS {W} {W}"
    "|{W} {W} Review|Annual Review of {W}|International Journal of {W} {W}|Frontiers in {W}"
    "|{W}, {W}, and {W}|{W} & {W}|{W}: {W} and {W}|ACM {W} {W} ({U})|{W} {W} and {W} ({U})"
    "|{N} University Press|Communications of the ACM|Foundations and Trends in {W} {W}"
)
MEETINGS = (
    "Proceedings of the {n}th International Conference on {W} {W}|Proc. of {U}|Proceedings of {U}"
    "|International Conference on {W} and {W} ({U})"
    "|Advances in Neural Information Processing Systems"
    "|Proceedings of the {y} {U} Conference on {W}, {W} and {W} {W}|{U} Workshop on {W} {W} for {W}"
    "|{n}th {U} Symposium on {W} {W}|Findings of {U}|{U} Workshop|{U} Findings|{U} {W}|{U}/{U}"
    "|Proceedings of the {n}th Annual Meeting of the Association for {W} {W} (Volume 1: Papers)"
    "|PhD thesis, University of {N}|Technical Report|Masters Thesis|MSc thesis|{U}_W"
    "|Ph.D. Dissertation, {N} University|Book|Tech report"
    "|{I}. {N} & {I}. {N} (Eds.), {W} {w} and {w}|Submitted to {U}|Accepted by {U}|To appear in {U}"
)
PREPRINTS = (
    "arXiv|Arxiv|arxiv|arXiv preprint|ArXiv|CoRR|bioRxiv|Preprint|preprint|Under review|in press"
)
DATES = "{y}|{y}|{y}|{y}|{y}|{y}|{M} {y}|{m}. {y}|{m}, {y}|{y}.{d}|{y}/{d}|{y}-{d}-{d}|{n} {m} {y}"
SHORT = (
    "{V} {y}|{V} {y}|{V} {y}|{V}, {D}|{V}{y}|{V}'{yy}|{V} '{yy}|{V}' {yy}|{V} {yy}|{V}-{yy}"
    "|{V} ({y})|{D}, {V}|{V} {yy}{d}|'{yy}|{W} '{yy}|{y} {V}|{y}-{V}|{V}|{V}|{D}"
)
LONG = (
    "{V}, {D}|{V} {y}|{V} ({y})|{V}|{V}. {D}|{V}, {n}({n}), {p}|{V} {n}({n}):{p}, {y}"
    "|{V} {n}, {p} ({y})|{V}, vol. {n}, no. {n}, pp. {p}, {D}|{V} {n}.{n} ({y}): {p}"
    "|{V}. {y};{n}({n}):{p}|{V} {n}:{p}|{V}, pp. {p}. {P}, {y}|{V} (pp. {p}). {P}"
    "|{V}, pages {p}, {L}, {D}. {P}|{V}, {L}, {D}|{V} {n}, no. {n} ({y}): {p}"
    "|{V}, {y}, {n}({n}): {p}|{V}, {n}, e{y}{n}"
)
HONOURS = (
    "Oral|Spotlight|oral|Best Paper Award|Highlight|Poster|Outstanding Paper|Best paper|Retracted"
)
BODIES = (
    "{N} University|University of {N}|{U}|Google|Microsoft Research|{N} Lab|{N} AI"
    "|{W} {W} Institute|{N}, {U}|{N} Inc|{U} & {N}|* equal contribution"
)
TEAMS = (
    "{W} Research Council|{N} Team|The {W} {W} Consortium|World {W} Organization|OpenAI|Anonymous"
    "|{U} and {N}|{N} University"
)
LABELS = "paper|pdf|code|Paper|PDF|Code|arXiv|project page|slides|link|bib|GitHub"
TALK = (
    "A curated list of {w} {w} papers and resources"
    "|Please feel free to open a {<pull request>} or an issue"
    "|If you find this repository useful, please cite our {<survey>}"
    "|See also {<{W} {W}>} for more {w}|Contributions are welcome"
    "|This list is maintained by {<{N} {N}>} and {N} {N}|Thanks to {<{N} {N}>}|We added {<{T}>}"
    "|Our paper {<{T}>} has been accepted by {U} {y}|Featured in {<the {w} {w}>}"
    "|Papers are sorted by date|For more details, see {<{T}>}|Check out {<{W} {W} {W}>}|Coming soon"
    "|Here are some papers on {w} {w}|Inspired by {<awesome-{w}>}"
    "|You can find the {w} {<over here>}|{<{W} {W}>} is a {w} for {w} {w}"
    "|A good introduction to {w} and {w}|The following papers are about {w}"
    "|I think this is the best paper on {w} {w}|Note that {<{T}>} also uses {w}"
    "|* denotes equal contribution|Last updated on {M} {n}, {y}|More to come|Must read|A classic"
    "|Also known as {W} {W}|Back to top|{N}'s {w} on {w} {w}|thanks to {<{N} {N}>}|from {N} {N}"
    "|Cited in {<{T}>} and {<{T}>}"
)
TITLES = (
    "{W}|{W} {W}|{W} {W}|{W} {W} {W}|{W} {N}|{W} in {W} {W}|{W} and {W}|{Z}|{T}, {W} and {W}"
    "|{T} ({U})|{T} ({w})|{T}: {W}, {W}, and {W}|{T} - A {W}|Is {w} {w}, or is it {w}?"
    "|{W}, {w}, and {w} of {w}|{W}: {W}, {W} {W} and {W} {W}|{T}, with {w} to {w}|{W} {W} {n}"
    "|{W} is not {w}, it is {w}|{W} in {W} {n}|{W}: Why {W} Are {W}|The {W}, {W} and {W}"
)
MARKED_TITLES = (
    "{T}. {W} {w} {w}|{T} {y}|{W}, {W}, {W}|{U} {y} {W} on {W}: {T}|{W} Is [{U}]: {W} vs. {W}"
    "|({W}) {T}"
)
TAGS = "{w}|{W}|{w} {w}|{W} {W}|{w}, {w}|{Z}|{B}|{W} {w} in {w} {w}|{W}: {W}"
CHINESE = (
    "的一是了我不人在有这中大来上个到说们为子和你地出道也"
    "时年图像模型学习方法数据网络生成提出研究分析"
)


class Paper(NamedTuple):
    title: str
    authors: list[tuple[str, str]]
    """Given and family names."""
    venue: str
    sentences: list[str]


class Run(NamedTuple):
    words: str
    role: str = NOTHING
    styles: tuple[str, ...] = ()
    """The kinds of mark over it, or for a link its address."""


Runs = list[Run]


def pick(options: str | Sequence[str]) -> str:
    return random.choice(options.split("|") if isinstance(options, str) else options)


def chance(share: float) -> bool:
    return random.random() < share


def unfamiliar(words: str) -> str:
    """As if from a field or a language that the corpus lacks."""
    return re.sub(r"(?<=\b\w)[a-z]{4,}", lambda end: end[0][:: random.choice((1, -1))], words)


def styled(runs: Runs, how: str) -> Runs:
    """Each letter is a mark, and each sign a pair of quotes or brackets, from the inside out."""
    pairs = {"(": "()", "[": "[]", '"': '""', "“": "“”", "'": "‘’", "<": "<>"}
    for letter in how:
        if letter in pairs:
            runs = [Run(pairs[letter][0]), *runs, Run(pairs[letter][1])]
        elif letter in ".,:":
            runs = [*runs, Run(letter)]
        else:
            address = pick("https://arxiv.org/abs/1|https://example.org/")
            mark = {"b": "strong", "i": "em", "c": "code", "a": address}[letter]
            runs = [run._replace(styles=(*run.styles, mark)) for run in runs]
    return runs


class Writer:
    def __init__(self, fields: Sequence[Sequence[Paper]]) -> None:
        """Each field of research is drawn from as often as it is given."""
        self.fields = fields
        self.journals = sorted({paper.venue for field in fields for paper in field} - {""})

    def entry(self) -> tuple[Text, str]:
        """A text, and the role of each of its characters."""
        kinds = (self.title_first, self.authors_first, self.details, self.talk)
        runs = random.choices(kinds, (46, 22, 20, 12))[0]()
        plain = "".join(run.words for run in runs)
        if chance(0.06):
            plain = re.sub(r"(.{60,90}) ", rf"\1{WRAP}", plain)
        ends = [0, *itertools.accumulate(len(run.words) for run in runs)]
        marks = []
        for style in sorted({style for run in runs for style in run.styles}):
            has_it = [style in run.styles for run in runs]
            for has, group in itertools.groupby(range(len(runs)), has_it.__getitem__):
                at, kind = list(group), ("link", style) if "/" in style else (style,)
                marks += [Mark(ends[at[0]], ends[at[-1] + 1], *kind)] * has
        marks.sort(key=lambda mark: (mark.start, -mark.end))
        return Text(plain, tuple(marks)), "".join(run.role * len(run.words) for run in runs)

    def paper(self) -> Paper:
        return random.choice(random.choice(self.fields))

    def word(self) -> str:
        words = re.findall(r"\b[A-Za-z][a-z]{4,}\b", self.paper().title)
        return pick(words).lower() if words else self.word()

    def filled(self, templates: str, **given: str) -> str:
        year = random.randint(1965, 2026) if chance(0.3) else random.randint(2015, 2026)
        page = random.randint(1, 3000)
        letters = "".join(random.choices("ACCDEIILMPRSSTVW", k=random.randint(2, 6)))
        makers: dict[str, Callable[[], str]] = {
            "w": self.word,
            "W": lambda: self.word().title(),
            "B": lambda: self.word().title()[: random.randint(3, 6)],
            "N": lambda: self.paper().authors[0][1],
            "I": lambda: letters[0],
            "T": lambda: self.paper().title,
            "U": lambda: pick(KNOWN) if chance(0.6) else letters + pick("|||Sys|Vis|o"),
            "y": lambda: str(year),
            "yy": lambda: str(year)[2:],
            "n": lambda: str(random.randint(1, 30)),
            "d": lambda: f"{random.randint(1, 12):02}",
            "p": lambda: f"{page}{pick('-|–')}{page + 12}",
            "M": lambda: pick(MONTHS),
            "m": lambda: pick(MONTHS)[:3],
            "D": lambda: self.filled(DATES),
            "L": lambda: pick(PLACES),
            "P": lambda: pick(PUBLISHERS),
            "Z": lambda: "".join(random.choices(CHINESE, k=random.randint(4, 14))),
        }
        return re.sub(
            r"{(\w+)}", lambda key: given.get(key[1]) or makers[key[1]](), pick(templates)
        )

    def nickname(self) -> str:
        start, colon, _ = self.paper().title.partition(": ")
        return start if colon and len(start) < 20 else self.nickname()

    def title(self, how: str) -> Runs:
        words = self.paper().title.rstrip(".")
        if chance(0.25):
            words = re.sub(r"(?<=[^:] )[A-Z][a-z-]+\b", lambda word: word[0].lower(), words)
        elif chance(0.14):
            words = self.filled(TITLES)
        elif chance(0.03):
            words = self.nickname()
        elif how.strip(".,") and chance(0.04):
            words = self.filled(MARKED_TITLES)
        words = unfamiliar(words) if chance(0.15) else words
        name, colon, rest = words.partition(": ")
        if colon and len(name) < 20 and chance(0.15):
            return [*styled([Run(name, TITLE)], pick("a|b|ab")), Run(colon + rest, TITLE)]
        parts = words.split(" ")
        if len(parts) > 4 and "i" not in how and chance(0.07):  # A species, or a stressed word.
            at = random.randint(1, len(parts) - 1)
            left, right = " ".join(parts[:at]) + " ", " ".join(["", *parts[at + 2 :]])
            species = unfamiliar(self.filled("{W}|{W} {w}|{w} {w}"))
            middle = styled([Run(species, TITLE)], pick('i|i|i|"'))
            return styled([Run(left, TITLE), *middle, Run(right, TITLE)], how)
        return styled([Run(words, TITLE)], how)

    def authors(self, *, may_be_brief: bool = True) -> Runs:
        if chance(0.02):
            return [Run(self.filled(TEAMS), AUTHORS)]
        full = "{g} {f}"
        first = pick(
            [full] * 9
            + ["{i} {f}", "{i} {f}", "{f}, {i}", "{f}, {i}", "{f} {j}", "{f} {j}", "{f} {i}"]
            + ["{f}, {g}", "{j} {f}", "{f}, {j}", "{f} {s}"]
            + ["{f}"] * may_be_brief
        )
        others = full if first == "{f}, {g}" and chance(0.7) else first
        people = self.paper().authors[: random.choice((1, 1, 2, 3, 3, 6, 12, 12))]
        between = pick([", "] * 12 + ["; ", " and ", " · ", ","] + [" "] * (first == full))
        last, dot = pick([between] * 4 + [" and ", ", and ", " & ", ", & "]), pick(". |.")
        own, runs = random.randrange(25), []
        for at, (given, family) in enumerate(people):
            letters = [word[0] for word in given.split()] + ["K"] * chance(0.2)
            name = (others if at else first).format(
                g=given,
                f=family,
                i=dot.join(letters) + ".",
                j="".join(letters),
                s=" ".join(letters),
            )
            name = f"{given} van {family}" if first == full and chance(0.02) else name
            name = self.filled("{N} ") + name if first == full and chance(0.02) else name
            name = name.lower() if chance(0.005) else name + pick("*|*|†|1") * chance(0.04)
            name = "*" * chance(0.005) + name
            name += self.filled(f" ({pick(BODIES)})") if chance(0.015) else ""
            runs += [Run(last if at == len(people) - 1 else between, AUTHORS)] * bool(at)
            runs += styled([Run(name, AUTHORS)], pick("b|b|b|b|a|a|i") * (at == own))
        if len(people) < 4 and chance(0.8 if first == "{f}" and len(people) == 1 else 0.2):
            runs.append(Run(pick(" et al.| et al.|, et al.| et al| et. al.| and others"), AUTHORS))
        return runs

    def venue(self, *, long: float = 0.3) -> Runs:
        if is_long := chance(long):
            name = pick(self.journals) if chance(0.3) else self.filled(pick([JOURNALS, MEETINGS]))
        else:
            name = self.filled(PREPRINTS if chance(0.2) else "{U}")
        name = unfamiliar(name) if chance(0.1) else name
        left, is_named, right = pick(LONG if is_long else SHORT).partition("{V}")
        runs = [
            Run(pick("In |In |in |In: ") * chance(0.2 * bool(is_named)) + self.filled(left), VENUE)
        ]
        runs += styled([Run(name, VENUE)], pick("|||||i|i|i|b|a")) * bool(is_named)
        runs.append(Run(self.filled(right), VENUE))
        return runs + [Run(pick(" ({})|, {}| {}").format(pick(HONOURS)), VENUE)] * chance(0.06)

    def links(self) -> Runs:
        how, runs = pick("a[|[a|a|a("), []
        for _ in range(random.randint(1, 2)):
            runs += [Run(" "), *styled([Run(pick(LABELS))], how)]
        return runs[1:]

    def tag(self) -> Runs:
        words = self.nickname() if chance(0.5) else self.filled(TAGS)
        return [Run(words, TAG)]

    def remark(self) -> Runs:
        sentences = self.paper().sentences
        if not sentences or chance(0.08):
            return [Run(self.filled("{Z}，{Z}。|{Z}{U}{Z}|{w} {w}|{w} {w} for {w}"), REMARK)]
        at = random.randrange(len(sentences))
        words = " ".join(sentences[at : at + random.choice((1, 1, 1, 2, 3))])
        if found := chance(0.5) and re.search(r"\b[Ww]e (\w+) (.+)", words):
            verb = found[1].title()
            words = pick([f"{verb}s ", f"{verb} ", f"This paper {found[1]}s ", f"{found[1]}s ", ""])
            words += found[2] if words else found[2][0].upper() + found[2][1:]
        parts = words.rstrip(pick(".|")).split(" ")
        if len(parts) < 8 or chance(0.7):
            return [Run(" ".join(parts), REMARK)]
        at = random.randint(1, len(parts) - 4)
        stressed = self.filled("{W} {W}|{w} {w}|{U}|{T}|{N} et al. ({y})|{N} {N}")
        middle = styled([Run(stressed, REMARK)], pick('a|a|b|i|"|('))
        left, right = " ".join(parts[:at]), " ".join(parts[at:])
        return [Run(left + " ", REMARK), *middle, Run(" " + right, REMARK)]

    def talk(self) -> Runs:
        if chance(0.5):
            return self.remark()
        parts = re.split("{<|>}", self.filled(TALK) + pick(".|.|!|:|"))
        runs = [
            styled([Run(one, REMARK)], pick("a|a|b") * (at % 2)) for at, one in enumerate(parts)
        ]
        return styled(list(itertools.chain(*runs)), pick("||||||i|b"))

    def lead(self, *, is_marked: bool) -> Runs:
        """What may come before the title or the authors."""
        runs = [Run(self.filled("{n}. |({n}) |{n}) |🔥 |[{I}{n}] |{n}.{n} "))] * chance(0.08)
        if chance(0.18):
            how, after = random.choice(
                [(how, " ") for how in ("[", "[", "[b", "b[", "(", "c", "b")]
                + [
                    ("", after)
                    for after in (" - ", " | ", ": ", ", ", ". ", " " if is_marked else " - ")
                ]
            )
            runs += [*styled(self.venue(long=0.03), how), Run(after)]
        elif chance(0.02):
            runs += [Run(self.filled("{y}|{y}|{y}.{d}|{U} {y}"), VENUE), Run(" ")]
        if chance(0.1):
            ways = [("[", " "), ("[b", " "), ("b[", " "), ("c", " "), ("(", " ")]
            ways += [("b", ": "), ("", ": "), ("", " - "), ("b", " ")] * is_marked
            how, after = random.choice(ways)
            runs += [*styled(self.tag(), how), Run(after)]
        return runs

    def joined(self, runs: Runs, roles: str, *, is_marked: bool) -> Runs:
        """Adds a part for each of the roles, where L is links."""
        usual = pick([", ", ", ", ". ", ". ", ". ", " - ", " | ", " ", BREAK, BREAK, WRAP])
        for role in roles:
            between = usual if chance(0.6) else pick([", ", ". ", " ", " - ", BREAK, "; "])
            how = ""
            if role == AUTHORS:
                part, how = self.authors(), pick("||||||i|i|.i|(")
                if runs and not how and chance(0.15):
                    part = [Run(pick("by |by |by |By |with "), AUTHORS), *part]
                    between = (
                        pick([" ", between]) if is_marked or "by" in part[0].words else between
                    )
                elif chance(0.15):  # Both in one pair of brackets, or in italics together.
                    part += [Run(pick(", |. |, | ")), *self.venue(long=0.1)]
                    how = pick("(|(|i|i|a|[")
                elif chance(0.1):
                    part += [Run(pick(", |. ")), Run(self.filled("{y}"), VENUE)]
            elif role == VENUE:
                part, how = self.venue(long=0.45), pick("|||||||(|(|(|[|i|b|c|[b|b(|a")
            elif role == TAG:
                part, how = self.tag(), pick("[|[|c|c|b[|cb[|.cb")
            elif role == REMARK:
                part, how = self.remark(), pick("||||||i|(")
                between = pick(
                    [
                        " - ",
                        ": " if is_marked else " - ",
                        ". ",
                        BREAK,
                        WRAP,
                        " " if is_marked else ". ",
                    ]
                )
                between = ", " if is_marked and chance(0.15) else between
            elif role == NOTHING:
                part, how = [Run(self.filled(pick("@|") + pick(BODIES)))], pick("(|(|[|")
            else:
                part = self.links()
            is_set_off = how or role == "L" or is_marked
            if is_set_off and role != REMARK and chance(0.5):
                between = " "
            elif between == " " and not (is_set_off or part[0].words == "by "):
                between = " " if role == VENUE and len(part[1].words) < 8 and chance(0.5) else ", "
            runs = [*runs, Run(between * bool(runs)), *styled(part, how)]
            is_marked = bool(how) or role == "L"
        return runs + [Run(".")] * chance(0.3)

    def title_first(self) -> Runs:
        how = pick('|||||a|a|a|a|a|.a|b|b|b|.b|.b|ba|.ba|"|“|i|a<|b"|a"|[')
        runs = self.title(how)
        roles = pick("AV|AV|AV|AV|VA|VA|V|V|V|V|A|A|||AVV|VV|VAV")
        if not how and chance(0.06):  # The venue is bold or linked along with the title.
            runs = styled(
                [*runs, Run(" "), *styled(self.venue(long=0), pick("(|["))], pick("b|b|a")
            )
            roles = roles.replace(VENUE, "")
        elif not how and chance(0.05):  # So is a short reference, as "Olm (2021)".
            name = self.filled("{N}|{N}|{N} et al|{N} et al.|{N}, {N}|{N} and {N}")
            cited = [Run(name, AUTHORS), Run(self.filled(" ({y})|, {y}| {y}"), VENUE)]
            runs, roles = [*runs, Run(pick(". |, ")), *styled(cited, pick("a|a|("))], ""
            runs = styled(runs, pick("||b"))
        elif chance(0.04):  # A short name, and what it is.
            how = pick("a|b|ba")
            runs, roles = styled([Run(self.nickname(), TITLE)], how), pick("|V|L|VL") + REMARK
        for extra, share in (("L", 0.45), (TAG, 0.07), (NOTHING, 0.05)):
            at = random.choice((len(roles), random.randint(0, len(roles))))
            roles = roles[:at] + extra * chance(share) + roles[at:]
        roles += REMARK * chance(0.14) + "L" * chance(0.05)
        lead = self.lead(is_marked=bool(how)) + [*self.links(), Run(" ")] * chance(0.04)
        return self.joined(lead + runs, roles, is_marked=bool(how))

    def authors_first(self) -> Runs:
        how = pick('|||||||a|a|b|i|."|,“|.“|"|"|\'|b"|a"')
        runs = styled(self.authors(), pick("|||||||||i|b"))
        if chance(0.4):
            date = self.filled(" ({y})| ({y})|. {y}|, {y}| {y}| ({y}, {M})| ({y}a)| (in press)")
            runs.append(Run(date, VENUE))
        between = pick([". ", ". ", ". ", ", ", ", ", ": ", " - ", BREAK, WRAP])
        between = " " if runs[-1].words[-1:] in ".)" and chance(0.6) else between
        runs += [Run(between), *self.title(how)]
        if chance(0.9):
            after = (
                " "
                if how[:1] in (".", ",")
                else pick([". ", ". ", ". ", ", ", ", ", BREAK, f".{WRAP}"])
            )
            venue = self.venue(long=0.65)
            runs += [Run(" "), *styled(venue, "(")] if chance(0.08) else [Run(after), *venue]
        runs = styled(runs, "a" * (not how and chance(0.08)))
        roles = "L" * chance(0.4) + REMARK * chance(0.08)
        return self.joined(self.lead(is_marked=False) * chance(0.4) + runs, roles, is_marked=False)

    def details(self) -> Runs:
        """A line or a block below a title."""
        roles = pick("A|A|A|A|AV|AV|AV|AL|ALV|AVL|V|V|VV|VL|VA|LV|K|LK|RL|A-|AVR")
        return self.joined([], roles, is_marked=False)
