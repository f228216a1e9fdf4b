"""Which terms name a concept, and which of them are spellings of the same one."""

import functools
import itertools
import re
import tomllib
from collections import defaultdict
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from papershelf.analysis.arrays import users_of
from papershelf.analysis.space import Space
from papershelf.analysis.terms import SHELL_NOUNS, Terms
from papershelf.analysis.tokens import forms_of
from papershelf.core.model import LockedTopic
from papershelf.english.lexicon import pair_title_rate, usage_of
from papershelf.english.stemmer import stem

TITLE_WORTHY = 0.6
"""The least title rate of a name: authors put a subject in their titles."""
SURE = 0.9
"""A prominence or title rate that leaves no doubt."""
WHOLE_PHRASE, WHOLE_WORD = 0.7, 0.35
"""The least wholeness. A word needs less, since any neighbour at all counts against it."""
FOCUSED = 0.6
"""The least focus. A phrase may make up for it by its title rate, as "time series" does and
"feature space" does not."""
RARE, AVERAGE, HIGH = 3, 5, 7
"""Grades of the lexicon. A word is technical if its `log_df` is rare: "thesauri", not "kernels"."""
ACTIVITY = re.compile(
    r"(...ing|.{4}[ts]ion|-\w+ions|ness|ity|acy|ship|ics|ism|sis|logy|graphy|metry|scopy|omy"
    r"|trol|ieval|[A-Z]{2}s?)$"
)
CATCH_ALL = re.compile(
    r"(deep|machine|supervised) learning( \w+s)?|(deep )?(neural|deep) net(work)?s?|AI"
    r"|artificial intelligence|inf|sup|.* (past|near)\b.*"
    r"|(part|vol|volume|chapter|general|high|low) \w+"
    r"|(american|european|international) .*(college|society|association)"
    r"|.* (council|institute|task force)"
    r"|(.* )?(stud(y|ies)|approach(es)?|characteristics|(review|survey|project|report|paper|note"
    r"|result|investigation|effect|task|advance|application|comparison|workshop|conference"
    r"|environment|setting|issue|rationale|pilot|committee)s?)",
    re.IGNORECASE,
)
"""A kind of paper, a setting, an institution, or a method that every field has taken up."""
SAME = {
    "net": "network",
    "randomized trial": "randomized controlled trial",
    "noisy label": "label noise",
    "lifelong learning": "continual learning",
    "self driving": "autonomous driving",
    "scientific communication": "scholarly communication",
    "obstacle avoidance": "collision avoidance",
    "feature learning": "representation learning",
    "older people": "older adult",
    "llm": "large language model",
    "vlm": "vision language model",
    "gnn": "graph neural network",
    "cnn": "convolutional neural network",
    "gan": "generative adversarial network",
}
"""Spellings that no rule of grammar brings together, and acronyms that titles never define."""
SEE = re.compile(rf"\b(?:{'|'.join(SAME)})$")


class Concept(NamedTuple):
    spellings: tuple[str, ...]
    """The first is its name."""

    @classmethod
    def of(cls, topic: LockedTopic) -> "Concept":
        """Locks 1 and 2 have no spellings: there, the parts of the name lead the phrases."""
        name = set(forms_of(topic.name))
        parts = itertools.takewhile(lambda part: name.issuperset(forms_of(part)), topic.phrases)
        return cls(topic.spellings or tuple(parts) or (topic.name,))

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def signs(self) -> tuple[str, ...]:
        """For a discipline, the words that its papers use in place of its name."""
        return _disciplines().get(self.name.lower(), ())

    @property
    def is_field(self) -> bool:
        """Whether it may hold topics that do not share its name, as a drug or a tool may not."""
        return bool(self.signs or (" " in self.name and self.name.endswith("ing")))

    @property
    def is_established(self) -> bool:
        """Whether it is a known term: it has an acronym, or titles elsewhere often have it."""
        has_acronym = any(spelling.isupper() for spelling in self.spellings)
        *_, first, last = ("", "", *forms_of(self.name))
        return has_acronym or pair_title_rate(first, last, 0) >= TITLE_WORTHY

    @property
    def is_concrete(self) -> bool:
        """Whether a word is the same in unlike papers, as "nicotine" is and "inhibition" is not."""
        is_titled = usage_of(self.name.lower()).title_rate > AVERAGE
        return is_titled and not self.name.endswith(("ion", "ing"))

    @property
    def is_general(self) -> bool:
        """Whether it is a common word that papers of many kinds use."""
        usage = usage_of(self.name.lower().rpartition(" ")[2])
        return not self.signs and usage.log_df > RARE and usage.focus <= HIGH

    @property
    def is_everyday(self) -> bool:
        """Whether it is a common word that titles do not favour either, as "cooperation" is."""
        return self.is_general and usage_of(self.name.lower()).title_rate <= HIGH

    @property
    def is_vague(self) -> bool:
        """Whether a mention may well mean something else, as that of a lone word may."""
        return not {" ", "-"}.intersection(self.name) or bool(self.signs)


def find_concepts(space: Space, fewest: int) -> list[Concept]:
    """Those that at least so many papers in English mention, and the disciplines."""
    terms, users = space.terms, users_of(space.counts.matrix[space.english])
    able = np.flatnonzero((terms.title_rate >= TITLE_WORTHY) & (users > max(1, fewest / 3)))
    groups = defaultdict(list)
    for term in able[np.argsort(-users[able], kind="stable")].tolist():
        if terms.sizes[term] > 1 or _is_name(terms, term):
            groups[key_of(terms.labels[term])].append(term)
    spellings = {key_of(name): [name] for name in _disciplines()}
    for key, group in groups.items():
        if users[group].sum() >= fewest and (names := [t for t in group if _is_name(terms, t)]):
            spellings.setdefault(key, []).extend(terms.labels[term] for term in names + group)
    for acronym, long_form in space.acronyms.items():
        spellings.get(key_of(long_form), []).append(acronym)
    return [Concept(tuple(dict.fromkeys(own))) for own in spellings.values()]


def usual_words(phrase: str) -> str:
    words = " ".join(forms_of(phrase)).replace("pedal robot", "ped robot")
    return SEE.sub(lambda found: SAME[found[0]], words)


def key_of(phrase: str) -> str:
    """The same for "convolutional nets" and "convolutional neural network models"."""
    words = usual_words(phrase).split()
    if words[2:] and words[-1] in (*SHELL_NOUNS, "model", "system"):
        words.pop()
    if words[1:][-2:] == ["neural", "network"]:
        del words[-2]
    if words[2:] and (words[0], words[-1]) == ("deep", "network"):
        del words[0]
    return "".join(stem(re.sub("[eo]r$", "ing", word) if words[1:] else word) for word in words)


def _is_name(terms: Terms, term: int) -> bool:
    label, is_word = terms.labels[term], terms.sizes[term] == 1
    is_whole = terms.wholeness[term] >= (WHOLE_WORD if is_word else WHOLE_PHRASE)
    if not is_whole or terms.prominence[term] < SURE or CATCH_ALL.fullmatch(label):
        return False
    if " " in label:
        # "Evolutionary algorithms" is a subject, and "efficient algorithms" is not.
        first, *rest = forms_of(label)
        if (
            SHELL_NOUNS.union(("image", "data")).issuperset(rest)
            and usage_of(first).focus < AVERAGE
        ):
            return False
        return bool(terms.focus[term] + terms.title_rate[term] >= FOCUSED + TITLE_WORTHY)
    usage = usage_of(label.lower())
    is_activity = bool(ACTIVITY.search(label))
    if not is_word:
        return bool(is_activity and terms.focus[term] >= FOCUSED)
    commonness = max(usage.log_df, usage_of(forms_of(label)[0]).log_df)
    if commonness <= RARE:
        is_titled = is_activity or terms.title_rate[term] > SURE
        return bool(is_titled and usage.title_rate >= AVERAGE)
    # A common word must name a field anywhere: "planning" and "bandits" do, "adaptation" does not.
    if not is_activity:
        return min(usage.focus, usage.title_rate) > HIGH + 1 and commonness == RARE + 1
    is_plain = label.endswith("ing") or terms.wholeness[term] >= WHOLE_PHRASE
    return usage.title_rate >= HIGH and usage.focus >= (AVERAGE + 1 if is_plain else HIGH)


@functools.cache
def _disciplines() -> dict[str, tuple[str, ...]]:
    table = tomllib.loads(
        files("papershelf.english").joinpath("disciplines.toml").read_text("utf-8")
    )
    return {name.lower(): tuple(signs.split(", ")) for name, signs in table.items()}
