"""Makes english/lexicon.tsv from papers with titles.

    python scripts/make_tables.py CORPUS.jsonl.xz HELD_OUT.jsonl

Each line of both files is a JSON object with a `title`, and in the corpus an `abstract`. Nothing
is learned from the corpus's first 10,000 papers, which the benchmark uses, nor from any paper
whose title is in HELD_OUT.
"""

import json
import lzma
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from papershelf.analysis.arrays import Sparse, unit_rows
from papershelf.analysis.tokens import TOKEN as TOPIC_TOKEN
from papershelf.english import lexicon
from papershelf.english.stemmer import base_form
from papershelf.text import Text
from papershelf.text.folding import folded_words
from papershelf.text.parse import parse_text

LEXICON = Path(lexicon.__file__).with_name("lexicon.tsv")
HELD_OUT = 10_000
FEWEST_ABSTRACTS = 11
FEWEST_ABSTRACTS_FOR_ACRONYM = 25
FEWEST_ABSTRACTS_FOR_COMPOUND = 40
FEWEST_ABSTRACTS_FOR_PAIR = 20
# A word in this many abstracts is judged half by them, and half as an unknown word.
TRUSTED_ABSTRACTS = 60
FOCUS_DIMENSIONS = 40
# The root of the mean cosine between a word's papers, at a focus of 0 and of 1.
FOCUS_RANGE = (0.1, 0.5)

TOKEN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*|[^\w\s]")
CASED = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*")
MID_SENTENCE = re.compile(r"(?<=\W)(?<!\. )[A-Za-z][A-Za-z0-9]*")
SUBJECTS = {"we", "can", "will", "may", "could", "cannot", "must", "should", "they", "it", "which"}
ARTICLES = {"a", "an", "the"}
OPENERS = ARTICLES | {"of", "these", "our", "their", "its"}
SURE_CLOSERS = {"of", ".", "is", "are"}
CLOSERS = SURE_CLOSERS | {"in", "for", "that", "to", "with", "on", "which", "has", "have", "can"}

Floats = NDArray[np.float64]
Counts = defaultdict[str, Counter[str]]


class Example(NamedTuple):
    title: str
    text: Text


def main(corpus: str, held_out: str) -> None:
    examples = list(read_examples(corpus, held_out))
    write_lexicon(examples, count(examples))


def read_examples(corpus: str, held_out: str) -> Iterator[Example]:
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        papers = [json.loads(line) for line in lines]
    with Path(held_out).open(encoding="utf-8") as lines:
        unseen = [*map(json.loads, lines), *papers[:HELD_OUT]]
    barred = {tuple(folded_words(parse_text(paper["title"]).plain)) for paper in unseen}
    for paper in papers[HELD_OUT:]:
        title = parse_text(paper["title"])
        if tuple(folded_words(title.plain)) not in barred:
            yield Example(title.plain.lower(), parse_text(paper["abstract"]))


def count(examples: Sequence[Example]) -> Counts:
    """For each kind of evidence, how often each word gave it."""
    counts: Counts = defaultdict(Counter)
    for title, text in examples:
        tokens = TOKEN.findall(text.plain.lower())
        count_contexts(tokens, counts)
        present = {*tokens, *lexicon.PIECE.findall(text.plain.lower())}
        counts["abstracts"].update(present)
        counts["acronyms"].update(filter(lexicon.is_name_shaped, set(CASED.findall(text.plain))))
        counts["spellings"].update(MID_SENTENCE.findall(text.plain))
        counts["both"].update(present & {*TOKEN.findall(title), *lexicon.PIECE.findall(title)})
        count_title(TOKEN.findall(title), counts)
    return counts


def count_contexts(tokens: list[str], counts: Counts) -> None:
    counts["uses"].update(tokens)
    padded = [".", ".", *tokens, "."]
    for earlier, before, word, after in zip(padded, padded[1:], tokens, padded[3:], strict=False):
        if before in SUBJECTS:
            counts["after subject"][word] += 1
        if after in ARTICLES:
            counts["before article"][word] += 1
        if (before in OPENERS and after in CLOSERS) or (
            earlier in OPENERS and after in SURE_CLOSERS and before not in ("is", "are")
        ):
            counts["ends group"][word] += 1
        elif before in OPENERS:
            counts["modifies"][word] += 1


def count_title(tokens: list[str], counts: Counts) -> None:
    for word, after in pairwise([*tokens, ":"]):
        counts["titles"][word] += 1
        is_link = lexicon.CLOSED.get(word, "n") in "pot" or word == ":"
        if not is_link and (lexicon.CLOSED.get(after, "n") in "pot" or after in ":?"):
            counts["closes"][word] += 1


def part_of_speech(word: str, counts: Counts) -> str:
    """Judged by the word's neighbours: verbs follow "we", and nouns stand in "the ... of"."""

    def share(evidence: str, word: str = word) -> float:
        return counts[evidence][word] / (counts["uses"][word] + 10)

    def is_verb(word: str) -> bool:
        subject, article = share("after subject", word), share("before article", word)
        return subject > 0.05 or (subject > 0.004 and subject + article > 0.04)

    guess = lexicon.tag_by_ending(word)
    closes_titles = counts["closes"][word] / (counts["titles"][word] + 5)
    noun = share("ends group") > 0.008 or closes_titles > 0.3
    if guess == "r" and counts["abstracts"][word[:-1] + "ies"] >= FEWEST_ABSTRACTS:
        guess = "n"  # "anomaly" and "apply" are no adverbs
    if guess in "re":
        return "n" if share("ends group") > 0.08 and guess == "r" else guess
    if guess == "G":
        return "a" if "-" in word and not noun else "G" if noun else "g"
    if guess == "s":
        stems = (word, word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word))
        return "s" if not any(map(is_verb, stems)) else "S" if noun else "z"
    if is_verb(word):
        return "N" if noun else "v"
    if guess == "a":
        return "n" if share("ends group") > (0.01 if closes_titles > 0.5 else 0.04) else "a"
    if noun or counts["uses"][word] < 40:
        return "n"
    return "a" if share("modifies") > 0.03 or "-" in word else "e"


def title_habits(word: str, counts: Counts) -> list[int]:
    """The fields of `WordUsage` from `in_title` to `closes`."""

    def digit(hits: int, tries: int, usual: float) -> int:
        """A share in ninths, pulled toward the usual one when there are few tries."""
        return round(9 * (hits + 3 * usual) / (tries + 3))

    abstracts = counts["abstracts"][word]
    in_title = (counts["both"][word] + 1) / (abstracts + 8)
    return [
        min(9, max(0, round(7.5 + 1.4 * math.log(in_title / (1 - in_title))))),
        min(9, int(math.log(abstracts / FEWEST_ABSTRACTS, 2.3))),
        digit(counts["closes"][word], counts["titles"][word], 0.4),
    ]


def write_lexicon(examples: Sequence[Example], counts: Counts) -> None:
    tags = {
        word: part_of_speech(word, counts)
        for word, abstracts in sorted(counts["abstracts"].items())
        if abstracts >= (FEWEST_ABSTRACTS_FOR_COMPOUND if "-" in word else FEWEST_ABSTRACTS)
        and word.isascii()
        and word[0].isalnum()
        and not word.isdigit()
    }
    spellings: dict[str, list[str]] = {}
    for spelling, _ in counts["spellings"].most_common():
        spellings.setdefault(spelling.lower(), [spelling])
    for acronym, abstracts in sorted(counts["acronyms"].items()):
        if abstracts >= FEWEST_ABSTRACTS_FOR_ACRONYM:
            spellings.setdefault(acronym.lower(), [acronym.lower()]).append(acronym)

    forms = {word: base_form(word) for word in tags if word not in lexicon.FUNCTION_WORDS}
    titles = [base_forms(title, forms) for title, _ in examples]
    texts = [base_forms(text.plain, forms) for _, text in examples]
    grades = form_grades(titles, texts)
    digit_names = " ".join(lexicon.WordUsage._fields[2:])
    lines = [f"# Made by scripts/make_tables.py: word, tag, digits ({digit_names}), spellings."]
    for word, tag in tags.items():
        digits = *title_habits(word, counts), *grades.get(forms.get(word, ""), lexicon.UNKNOWN[-2:])
        written = spellings[word] if spellings.get(word, [word]) != [word] else []
        lines.append("\t".join([word, tag, "".join(map(str, digits)), *written]))
    lines += pair_rows(titles, texts, {forms[word] for word in forms if tags[word] in "nNsSG"})
    LEXICON.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def base_forms(text: str, forms: dict[str, str]) -> list[str]:
    """One for each token as topics split them; empty for a function word or a rare one."""
    return [forms.get(token.removesuffix("-"), "") for token in TOPIC_TOKEN.findall(text.lower())]


def form_grades(titles: list[list[str]], texts: list[list[str]]) -> dict[str, list[int]]:
    """The focus and the title rate of each base form."""
    columns = {form: at for at, form in enumerate(sorted(set(chain.from_iterable(texts)) - {""}))}
    in_texts = presence(texts, columns)
    used, both = in_texts.sum(axis=0), in_texts.multiply(presence(titles, columns)).sum(axis=0)
    rates = list(map(lexicon.title_rate, both.tolist(), used.tolist()))
    measured = 9 * np.c_[focus(in_texts), rates]
    # A word that is rare here, such as "reef", may be the very subject of another field.
    trust = (used / (used + TRUSTED_ABSTRACTS))[:, None]
    grades = trust * measured + (1 - trust) * np.array(lexicon.UNKNOWN[-2:])
    return dict(zip(columns, grades.round().astype(int).tolist(), strict=True))


def presence(texts: list[list[str]], columns: dict[str, int]) -> Sparse:
    """A matrix with a one where a text has a base form."""
    rows = [sorted({columns[form] for form in text if form in columns}) for text in texts]
    indices = np.fromiter(chain.from_iterable(rows), np.int32)
    indptr = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(indices)), indices, indptr), shape=(len(rows), len(columns)))


def focus(abstracts: Sparse) -> Floats:
    """How alike the papers that use each word are, by latent semantic analysis of TF-IDF."""
    users = abstracts.sum(axis=0)
    weighted = csr_array(abstracts.multiply(np.log(abstracts.shape[0] / (users + 1))))
    weighted = csr_array(weighted.multiply(1 / np.sqrt(weighted.power(2).sum(axis=1) + 1)[:, None]))
    left, strengths, _ = svds(weighted, k=FOCUS_DIMENSIONS, rng=0)
    vectors = left * strengths
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    sums = abstracts.T @ vectors
    mean_cosine = ((sums**2).sum(axis=1) - users) / np.maximum(users * (users - 1), 1)
    return np.asarray(np.interp(np.sqrt(np.maximum(mean_cosine, 0)), FOCUS_RANGE, (0, 1)))


def pair_rows(titles: list[list[str]], texts: list[list[str]], nouns: set[str]) -> Iterator[str]:
    """The title rate of each common pair of base forms that could end a phrase."""
    used: Counter[tuple[str, str]] = Counter()
    both: Counter[tuple[str, str]] = Counter()
    for title, text in zip(titles, texts, strict=True):
        pairs = {pair for pair in pairwise(text) if pair[0] and pair[1] in nouns}
        used.update(pairs)
        both.update(pairs.intersection(pairwise(title)))
    for pair in sorted(pair for pair, n in used.items() if n >= FEWEST_ABSTRACTS_FOR_PAIR):
        yield f"{' '.join(pair)}\t{round(9 * lexicon.title_rate(both[pair], used[pair]))}"


if __name__ == "__main__":
    main(*sys.argv[1:])
