"""Count papershelf/analysis/words.tsv and pairs.tsv from a corpus of papers.

    python scripts/make_word_table.py CORPUS.jsonl.xz [HELD_OUT.jsonl ...]

Each file has a JSON object a line, with `title` and, in the corpus, `abstract`. So that the
benchmarks measure papers that the table never saw, it skips the start of the corpus and every
title in a held-out file.
"""

import itertools
import json
import lzma
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from papershelf.analysis.arrays import Floats, Sparse, unit_rows
from papershelf.analysis.tokens import TOKEN
from papershelf.english.words import (
    FUNCTION_WORDS,
    UNKNOWN_BILLING,
    UNKNOWN_FOCUS,
    base_form,
    billing,
)
from papershelf.text.folding import slugify

FOLDER = Path(__file__).parent.parent / "papershelf" / "english"
SKIPPED_PAPERS = 10_000
FEWEST_PAPERS = 20
TRUSTED_PAPERS = 60

# A word's neighbours tell its part of speech.
BEFORE_A_VERB = {"we", "can", "it", "they", "which", "also", "will", "may", "not", "must"}
BEFORE_A_PREDICATE = {"is", "are", "be", "been", "was", "were", "more", "very", "highly", "less"}
AFTER_A_VERB = {"the", "a", "an", "our", "its", "their", "this", "these", "them", "how"}
AFTER_A_NOUN = {".", "(", "of", "is", "are", "has", "have", "can", "which", "for", "in", "with"}
NOUN_ENDINGS = ("tion", "sion", "ity", "ness", "ance", "ence", "ics", "ogy", "ism")


def read_papers(corpus: Path, held_out: list[Path]) -> list[tuple[list[str], list[str]]]:
    """The tokens of each paper's title and abstract."""
    lines = (line for path in held_out for line in path.read_bytes().splitlines())
    unseen = {slugify(json.loads(line)["title"]) for line in lines}
    with lzma.open(corpus) as file:
        papers = map(json.loads, itertools.islice(file, SKIPPED_PAPERS, None))
        return [
            (tokens_of(paper["title"]), tokens_of(paper["abstract"]))
            for paper in papers
            if slugify(paper["title"]) not in unseen
        ]


def tokens_of(text: str) -> list[str]:
    return [sys.intern(token) for token in TOKEN.findall(text)]


def is_word(lower: str) -> bool:
    return lower.isascii() and lower[0].isalpha() and lower not in FUNCTION_WORDS


def count_contexts(abstracts: list[list[str]]) -> dict[str, Counter[str]]:
    """For each word, how often it stands in each kind of place and has each spelling."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens in abstracts:
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            counts = seen[token.lower().removesuffix("-")]
            if before != ".":
                counts["=" + token.removesuffix("-")] += 1
            if not token.endswith("-"):
                counts["uses"] += 1
                counts["verb"] += before.lower() in BEFORE_A_VERB or after in AFTER_A_VERB
                counts["predicate"] += before in BEFORE_A_PREDICATE
                counts["noun"] += after in AFTER_A_NOUN and before not in BEFORE_A_PREDICATE
    return seen


def acts_as_noun(counts: Counter[str]) -> bool:
    floor = max(0.12 * (counts["uses"] + 1), 0.6 * counts["verb"], 1.5 * counts["predicate"])
    return counts["noun"] >= floor


def part_of_speech(word: str, contexts: dict[str, Counter[str]], focus: float) -> str:
    counts, plural = contexts[word], contexts.get(word + "s", Counter())
    if word.endswith("ed") and not word.endswith("eed"):
        return "m" if focus > 0.2 else "f"
    if acts_as_noun(counts) or word.endswith(NOUN_ENDINGS):
        return "n"
    is_verb = counts["verb"] > (0.15 if word.endswith(("ing", "s")) else 0.25) * counts["uses"]
    if is_verb or (word.endswith("ly") and focus < 0.5):
        return "f"
    # "Language" mostly stands before other nouns, but "languages" shows what it is.
    if acts_as_noun(plural) and plural["uses"] > 0.05 * counts["uses"]:
        return "n"
    is_verdict = counts["predicate"] > 0.3 * counts["uses"] and focus < 0.4
    return "f" if focus < 0.2 or is_verdict else "m"


def presence(texts: list[list[str]], forms: dict[str, str], columns: dict[str, int]) -> Sparse:
    """A matrix with a one where a text has a word."""
    rows = [sorted({columns[forms[t]] for t in text if t in forms}) for text in texts]
    indices = np.fromiter(itertools.chain.from_iterable(rows), np.int32)
    indptr = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(indices)), indices, indptr), shape=(len(rows), len(columns)))


def focus_of(abstracts: Sparse) -> Floats:
    """How alike the papers that use each word are."""
    users = abstracts.sum(axis=0)
    weighted = csr_array(abstracts.multiply(np.log(abstracts.shape[0] / (users + 1))))
    weighted = csr_array(weighted.multiply(1 / np.sqrt(weighted.power(2).sum(axis=1) + 1)[:, None]))
    left, strengths, _ = svds(weighted, k=40, rng=0)
    vectors = left * strengths
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    sums = abstracts.T @ vectors
    mean_cosine = ((sums**2).sum(axis=1) - users) / np.maximum(users * (users - 1), 1)
    focus: Floats = np.clip((np.sqrt(np.maximum(mean_cosine, 0)) - 0.1) / 0.4, 0, 1)
    return focus


def word_rows(titles: list[list[str]], abstracts: list[list[str]]) -> Iterator[tuple[str, str]]:
    contexts = count_contexts(abstracts)
    lowered = {t: t.lower().removesuffix("-") for text in titles + abstracts for t in text}
    users = Counter(word for text in abstracts for word in {lowered[token] for token in text})
    words = sorted(w for w, n in users.items() if n >= FEWEST_PAPERS and w and is_word(w))
    known = {word: base_form(word) for word in words}
    forms = {token: known[word] for token, word in lowered.items() if word in known}
    columns = {form: column for column, form in enumerate(sorted(set(known.values())))}
    in_abstracts = presence(abstracts, forms, columns)
    focus = focus_of(in_abstracts)
    used = in_abstracts.sum(axis=0)
    billed = in_abstracts.multiply(presence(titles, forms, columns)).sum(axis=0)

    for word in words:
        counts, column = contexts[word], columns[known[word]]
        spellings = [key[1:] for key, _ in counts.most_common() if key.startswith("=")]
        part = part_of_speech(word, contexts, focus[column])
        # A word that is rare here, such as "reef", may be the very subject of another field.
        trust = used[column] / (used[column] + TRUSTED_PAPERS)
        measured = (focus[column], billing(billed[column], used[column]))
        grades = trust * np.array(measured) + (1 - trust) * np.array(
            (UNKNOWN_FOCUS, UNKNOWN_BILLING)
        )
        code = part + "".join(str(round(9 * grade)) for grade in grades)
        yield spellings[0] if spellings else word, code


def pair_rows(
    titles: list[list[str]], abstracts: list[list[str]], words: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """The billing of each common pair of words that could end a phrase."""
    parts = {spelling.lower(): code[0] for spelling, code in words.items()}
    forms = {word: base_form(word) for word, part in parts.items() if part != "f"}

    def pairs(tokens: list[str]) -> set[str]:
        lowered = (token.lower().removesuffix("-") for token in tokens)
        return {
            f"{forms[first]} {forms[second]}"
            for first, second in itertools.pairwise(lowered)
            if first in forms and parts.get(second) == "n"
        }

    used: Counter[str] = Counter()
    billed: Counter[str] = Counter()
    for title, abstract in zip(titles, abstracts, strict=True):
        used.update(in_abstract := pairs(abstract))
        billed.update(in_abstract & pairs(title))
    for pair in sorted(pair for pair, count in used.items() if count >= FEWEST_PAPERS):
        yield pair, str(round(9 * billing(billed[pair], used[pair])))


def write_table(name: str, legend: str, rows: Iterable[tuple[str, str]]) -> None:
    lines = [f"# Made by scripts/make_word_table.py: {legend}.", *map("\t".join, rows), ""]
    (FOLDER / name).write_text("\n".join(lines), "utf-8", newline="\n")


def main(corpus: Path, *held_out: Path) -> None:
    titles, abstracts = map(list, zip(*read_papers(corpus, list(held_out)), strict=True))
    words = dict(word_rows(titles, abstracts))
    write_table("words.tsv", "spelling, then part, focus and billing", words.items())
    write_table("pairs.tsv", "base forms, then billing", pair_rows(titles, abstracts, words))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
