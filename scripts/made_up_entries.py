"""Writes real papers as the entries of lists, in random styles, with the role of each word.

These are the labeller's training data. To teach it a style that it misreads, add the style here.
"""

import itertools
import random
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import entry_templates as forms

from papershelf.sources.prose.labeller import AUTHORS, NOTHING, REMARK, TAG, TITLE, VENUE
from papershelf.sources.prose.pieces import BREAK, WRAP
from papershelf.text import Mark, Text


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

    def filled(self, choices: str, **given: str) -> str:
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
            "U": lambda: pick(forms.KNOWN) if chance(0.6) else letters + pick("|||Sys|Vis|o"),
            "y": lambda: str(year),
            "yy": lambda: str(year)[2:],
            "n": lambda: str(random.randint(1, 30)),
            "d": lambda: f"{random.randint(1, 12):02}",
            "p": lambda: f"{page}{pick('-|–')}{page + 12}",
            "M": lambda: pick(forms.MONTHS),
            "m": lambda: pick(forms.MONTHS)[:3],
            "D": lambda: self.filled(forms.DATES),
            "L": lambda: pick(forms.PLACES),
            "P": lambda: pick(forms.PUBLISHERS),
            "Z": lambda: "".join(random.choices(forms.CHINESE, k=random.randint(4, 14))),
        }
        return re.sub(r"{(\w+)}", lambda key: given.get(key[1]) or makers[key[1]](), pick(choices))

    def nickname(self) -> str:
        start, colon, _ = self.paper().title.partition(": ")
        return start if colon and len(start) < 20 else self.nickname()

    def title(self, how: str) -> Runs:
        words = self.paper().title.rstrip(".")
        if chance(0.25):
            words = re.sub(r"(?<=[^:] )[A-Z][a-z-]+\b", lambda word: word[0].lower(), words)
        elif chance(0.14):
            words = self.filled(forms.TITLES)
        elif chance(0.03):
            words = self.nickname()
        elif how.strip(".,") and chance(0.04):
            words = self.filled(forms.MARKED_TITLES)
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
            return [Run(self.filled(forms.TEAMS), AUTHORS)]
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
            name += self.filled(f" ({pick(forms.BODIES)})") if chance(0.015) else ""
            runs += [Run(last if at == len(people) - 1 else between, AUTHORS)] * bool(at)
            runs += styled([Run(name, AUTHORS)], pick("b|b|b|b|a|a|i") * (at == own))
        if len(people) < 4 and chance(0.8 if first == "{f}" and len(people) == 1 else 0.2):
            runs.append(Run(pick(" et al.| et al.|, et al.| et al| et. al.| and others"), AUTHORS))
        return runs

    def venue(self, *, long: float = 0.3) -> Runs:
        if is_long := chance(long):
            name = (
                pick(self.journals)
                if chance(0.3)
                else self.filled(pick([forms.JOURNALS, forms.MEETINGS]))
            )
        else:
            name = self.filled(forms.PREPRINTS if chance(0.2) else "{U}")
        name = unfamiliar(name) if chance(0.1) else name
        left, is_named, right = pick(forms.LONG if is_long else forms.SHORT).partition("{V}")
        runs = [
            Run(pick("In |In |in |In: ") * chance(0.2 * bool(is_named)) + self.filled(left), VENUE)
        ]
        runs += styled([Run(name, VENUE)], pick("|||||i|i|i|b|a")) * bool(is_named)
        runs.append(Run(self.filled(right), VENUE))
        return runs + [Run(pick(" ({})|, {}| {}").format(pick(forms.HONOURS)), VENUE)] * chance(
            0.06
        )

    def links(self) -> Runs:
        how, runs = pick("a[|[a|a|a("), []
        for _ in range(random.randint(1, 2)):
            runs += [Run(" "), *styled([Run(pick(forms.LABELS))], how)]
        return runs[1:]

    def tag(self) -> Runs:
        words = self.nickname() if chance(0.5) else self.filled(forms.TAGS)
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
        parts = re.split("{<|>}", self.filled(forms.TALK) + pick(".|.|!|:|"))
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
                part, how = [Run(self.filled(pick("@|") + pick(forms.BODIES)))], pick("(|(|[|")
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
