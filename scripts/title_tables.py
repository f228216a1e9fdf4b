"""Makes words.tsv and weights.toml in papershelf/analysis/titles/ from papers with titles.

    python scripts/title_tables.py CORPUS.jsonl.xz HELD_OUT.jsonl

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
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from papershelf.analysis.titles import features, ranking
from papershelf.analysis.titles.naming import method_name
from papershelf.analysis.titles.phrases import phrases
from papershelf.analysis.titles.reading import read
from papershelf.english import lexicon
from papershelf.text import Text
from papershelf.text.folding import folded_words
from papershelf.text.parse import parse_text

LEXICON = Path(lexicon.__file__).with_name("lexicon.tsv")
WEIGHTS = Path(ranking.__file__).with_name("weights.toml")
HELD_OUT = 10_000
FEWEST_ABSTRACTS = 11
FEWEST_ABSTRACTS_FOR_ACRONYM = 25
FEWEST_ABSTRACTS_FOR_COMPOUND = 40
PAPERS_FOR_WEIGHTS = 12_000
# How strongly the fit prefers a paper's best draft to its next best.
SHARPNESS = 25
# Added to the fitted weights. Shared words reward a safe name of a field; a reader wants the
# authors' own statement, whole and specific.
FOR_READERS = {
    "vagueness": -1.5,
    "words_lacking": -0.4,
    "is_own": 0.3,
    "proposed": 0.4,
    "opens_with_verb": 0.15,
    "groups": 0.15,
    "spells_name": 0.5,
    "studied": 0.2,
    "before_main": -0.2,
    "has_and": -0.2,
    "after_be": -0.4,
    "opens_weakly": -0.6,
    "is_rival": -1.0,
    "in_list": -0.5,
    "after_others": -1.0,
    "repeats": -0.4,
    "joined_by_for": -0.2,
    "joined_by_in": -0.3,
    "joined_by_via": -0.5,
}
BARE_TERM = -1.1

TOKEN = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*|[^\w\s]")
CASED = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*")
SUBJECTS = {"we", "can", "will", "may", "could", "cannot", "must", "should", "they", "it", "which"}
ARTICLES = {"a", "an", "the"}
OPENERS = ARTICLES | {"of", "these", "our", "their", "its"}
SURE_CLOSERS = {"of", ".", "is", "are"}
CLOSERS = SURE_CLOSERS | {"in", "for", "that", "to", "with", "on", "which", "has", "have", "can"}

Floats = NDArray[np.float64]
Counts = defaultdict[str, Counter[str]]


class Example(NamedTuple):
    title: str
    abstract: Text


def main(corpus: str, held_out: str) -> None:
    examples = list(read_examples(corpus, held_out))
    write_words(count(examples))
    examples = examples[:PAPERS_FOR_WEIGHTS]
    # The drafts' features rest on the word model, so that is fitted and written first.
    models = {"word": dict(zip(features.WordFeatures._fields, fit_words(examples), strict=True))}
    write_weights(models)
    fitted = iter(fit_drafts(examples))
    for model in ("draft", "alone", "head", "tail"):
        fields = (ranking.DraftFeatures if model == "draft" else features.PhraseFeatures)._fields
        models[model] = {name: next(fitted) + FOR_READERS.get(name, 0) for name in fields}
    models["alone"]["is_known_term"] += BARE_TERM
    write_weights(models)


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
    for title, abstract in examples:
        tokens = TOKEN.findall(abstract.plain.lower())
        count_contexts(tokens, counts)
        present = {*tokens, *lexicon.PIECE.findall(abstract.plain.lower())}
        counts["abstracts"].update(present)
        counts["acronyms"].update(
            filter(lexicon.is_name_shaped, set(CASED.findall(abstract.plain)))
        )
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
    link = ":"
    for word, after in pairwise([*tokens, ":"]):
        counts["titles"][word] += 1
        if lexicon.CLOSED.get(word, "n") in "pot" or word == ":":
            link = {"via": "with", "using": "with"}.get(word, word)
        elif lexicon.CLOSED.get(after, "n") in "pot" or after in ":?":
            counts["closes"][word] += 1
            counts[f"after {link}"][word] += 1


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
        return "n" if share("ends group") > 0.04 else "a"
    if noun or counts["uses"][word] < 40:
        return "n"
    return "a" if share("modifies") > 0.03 or "-" in word else "e"


def entry(word: str, counts: Counts) -> lexicon.Entry:
    def digit(hits: int, tries: int, usual: float) -> int:
        """A share in ninths, pulled toward the usual one when there are few tries."""
        return round(9 * (hits + 3 * usual) / (tries + 3))

    abstracts = counts["abstracts"][word]
    in_title = (counts["both"][word] + 1) / (abstracts + 8)
    after_in, after_for, after_with = (counts[f"after {x}"][word] for x in ("in", "for", "with"))
    return lexicon.Entry(
        part_of_speech(word, counts),
        in_title=min(9, max(0, round(7.5 + 1.4 * math.log(in_title / (1 - in_title))))),
        common=min(9, int(math.log(abstracts / FEWEST_ABSTRACTS, 2.3))),
        closes=digit(counts["closes"][word], counts["titles"][word], 0.4),
        leads=digit(counts["after :"][word], counts["closes"][word], 0.45),
        setting=digit(after_in, after_in + after_for, 0.33),
        means=digit(after_with, after_with + after_in + after_for, 0.33),
    )


def write_words(counts: Counts) -> None:
    lines = [f"# Made by scripts/title_tables.py: word, {', '.join(lexicon.Entry._fields)}"]
    for word, abstracts in sorted(counts["abstracts"].items()):
        fewest = FEWEST_ABSTRACTS_FOR_COMPOUND if "-" in word else FEWEST_ABSTRACTS
        if abstracts >= fewest and word.isascii() and word[0].isalnum() and not word.isdigit():
            tag, *digits = entry(word, counts)
            lines.append(f"{word}\t{tag}\t{''.join(map(str, digits))}")
    for acronym, abstracts in sorted(counts["acronyms"].items()):
        if abstracts >= FEWEST_ABSTRACTS_FOR_ACRONYM:
            lines.append(f"{acronym}\tn\t{''.join(map(str, lexicon.UNKNOWN[1:]))}")
    LEXICON.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def fit_words(examples: Sequence[Example]) -> list[float]:
    """Logistic regression on whether the title has the word."""
    rows, labels = [], []
    for title, abstract in examples:
        passage, wanted = read(abstract), set(lexicon.PIECE.findall(title))
        name = method_name(passage)
        words = (word for phrase in phrases(passage, name) for word in phrase.words)
        pieces = sorted({piece for word in words for piece in word.pieces})
        for piece, row in features.word_features(passage, name, pieces).items():
            rows.append(row)
            labels.append(piece in wanted)
    inputs, truth = np.array(rows, float), np.array(labels, float)
    fitted = np.zeros(inputs.shape[1])
    for _ in range(10):
        chance = expit(inputs @ fitted)
        curvature = inputs.T @ (inputs * (chance * (1 - chance))[:, None])
        fitted += np.linalg.solve(curvature + np.eye(len(fitted)), inputs.T @ (truth - chance))
    return list(fitted)


def fit_drafts(examples: Sequence[Example]) -> list[float]:
    """A softmax over each paper's drafts, fitted to favour those most like the real title."""
    tables = [table for example in examples if len((table := draft_table(example))[0])]
    inputs = np.concatenate([rows for rows, _ in tables])
    sizes = [len(rows) for rows, _ in tables]
    starts = np.cumsum([0, *sizes[:-1]])

    def log_softmax(scores: Floats) -> Floats:
        peaks: Floats = np.maximum.reduceat(scores, starts)
        scores = scores - peaks.repeat(sizes)
        totals: Floats = np.log(np.add.reduceat(np.exp(scores), starts))
        return scores - totals.repeat(sizes)

    wanted = np.exp(log_softmax(SHARPNESS * np.concatenate([marks for _, marks in tables])))

    def loss(fitted: Floats) -> tuple[float, Floats]:
        logs = log_softmax(inputs @ fitted)
        slope = fitted / 2 + inputs.T @ (np.exp(logs) - wanted)
        return float(fitted @ fitted / 4 - wanted @ logs), slope

    start = np.zeros(inputs.shape[1])
    return list(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x)


def draft_table(example: Example) -> tuple[Floats, Floats]:
    """A row of features for each draft, and how like the real title each is."""
    passage = read(example.abstract)
    name = method_name(passage)
    absent = (0.0,) * len(features.PhraseFeatures._fields)
    rows, marks = [], []
    for draft in ranking.drafts(passage, name):
        head = draft.head.features
        roles = absent + head + draft.tail.features if draft.tail else head + absent + absent
        rows.append(draft.features + roles)
        marks.append(likeness(" ".join(word.key for word in draft.words()), name, example.title))
    return np.array(rows, float), np.array(marks)


def likeness(draft: str, name: str, title: str) -> float:
    """The mean F1 of words and of word pairs; the pairs reward a title's order and its ends."""
    ours, theirs = (
        ["^", *re.findall(r"[^\W_]+|:", text), "$"]
        for text in (f"{name.lower()}: {draft}" if name else draft, title)
    )
    words = f1(set(ours) - set("^:$"), set(theirs) - set("^:$"))
    return (words + f1(set(pairwise(ours)), set(pairwise(theirs)))) / 2


def f1(ours: set[object], theirs: set[object]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def write_weights(models: dict[str, dict[str, float]]) -> None:
    lines = ["# Made by scripts/title_tables.py."]
    for model, values in models.items():
        lines += ["", f"[{model}]", *(f"{name} = {value:.3f}" for name, value in values.items())]
    WEIGHTS.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    ranking.weights.cache_clear()


if __name__ == "__main__":
    main(*sys.argv[1:])
