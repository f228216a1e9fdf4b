"""Works out what the sources don't say: titles, topics, related papers and the map.

Text is cut at white space into chunks, and those into tokens. A term is a word or a noun phrase.
The space holds each paper as a vector of its terms, and a paper's neighbours are the papers nearest
to it there. Topics, related papers and the map are all computed from the space and the neighbours.

Everything is fitted to the papers that the lock marks as fitted, and newer papers are folded in.
So adding a paper changes next to nothing about the others, and most steps come from the cache.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from papershelf.analysis.arrays import NONE, Ints
from papershelf.analysis.layout import lay_out, place_newcomers
from papershelf.analysis.related import admit_newcomers, relate
from papershelf.analysis.space import fit_space, fold_in
from papershelf.analysis.topics.evidence import mentions_of
from papershelf.analysis.topics.fitting import Past, file_newcomers, fit_topics
from papershelf.analysis.topics.rules import Curated, curate, named_slugs
from papershelf.analysis.topics.state import (
    has_found_topics,
    needs_fit,
    none_found,
    recall,
    remember,
)
from papershelf.analysis.topics.tree import TopicTree
from papershelf.core.config import Config
from papershelf.core.model import OTHER, Catalog, Paper, TopicPath, TopicState, lineages
from papershelf.core.problems import Problem
from papershelf.core.runner import Runner
from papershelf.english.chunks import ChunkBatch, PaperText, cut_into_chunks


class Analysis(Struct, frozen=True):
    catalog: Catalog
    state: TopicState
    problems: tuple[Problem, ...]


class Corpus(NamedTuple):
    """The papers, parted into those to fit and those to fold in, with the text of each part."""

    papers: Sequence[Paper]
    fitted: list[Paper]
    new: list[Paper]
    old_text: list[ChunkBatch]
    new_text: list[ChunkBatch]
    finding: bool
    """Whether any paper needs a topic found for it."""
    refit: bool


def read_corpus(
    papers: Sequence[Paper], state: TopicState, config: Config, runner: Runner, *, refit: bool
) -> Corpus:
    """The part of the analysis that every core can share."""
    finding = config.find_topics and not all(paper.source_topics for paper in papers)
    refit |= needs_fit(state, [p.id for p in papers]) or (finding and not has_found_topics(state))
    fitted, new = _split(papers, state, refit=refit)
    old_text = runner.map(cut_into_chunks, list(map(PaperText.of, fitted)))
    new_text = runner.map(cut_into_chunks, list(map(PaperText.of, new)))
    return Corpus(papers, fitted, new, old_text, new_text, finding, refit)


def analyse(
    corpus: Corpus,
    state: TopicState,
    config: Config,
    runner: Runner,
    *,
    outline: Sequence[TopicPath] = (),
) -> Analysis:
    """`outline` gives the order of the topics that the papers' sources define."""
    papers, fitted, new, old_text, new_text, finding, refit = corpus
    if not papers:
        return Analysis(Catalog((), (), {}, {}), state, ())
    rows = [*fitted, *new]
    ids = [paper.id for paper in rows]

    space = fitted_space = runner.call(fit_space, old_text)
    relations = fitted_relations = runner.call(relate, space, ids[: len(fitted)], 0)
    if new:
        space = fold_in(space, new_text)
        relations = admit_newcomers(relations, space, ids)

    if not finding:
        found = none_found(len(rows))
    elif refit:
        past = Past(state.topics, named_slugs(config, rows))
        found = runner.call(fit_topics, space, relations.neighbours, past)
    elif not all((found := recall(state, ids, space)).assigned):
        found = file_newcomers(space, relations.neighbours, found)
    counts = mentions_of(space, [rule.phrases for rule in config.topics]).toarray().tolist()
    outline = list(dict.fromkeys((*outline, *(path for p in papers for path in p.source_topics))))
    tree = TopicTree(found.topics, state.topics, outline, config)
    curated = curate(tree, found, rows, len(fitted), counts)
    state = remember(state, found, curated, ids, fitted_now=refit)

    positions = {}
    if config.map:
        topics, vectors = _number_topics(curated), fitted_space.vectors
        places = runner.call(lay_out, vectors, fitted_relations.neighbours, topics[: len(fitted)])
        places = place_newcomers(places, relations.neighbours, topics, ids)
        positions = dict(sorted(zip(ids, places, strict=True)))

    done = tuple(
        replace(rows[row], topics=curated.assigned[row], related=relations.relatives[row])
        for row in sorted(range(len(ids)), key=ids.__getitem__)
    )
    catalog = Catalog(done, curated.topics, positions, {})
    return Analysis(catalog, state, curated.problems)


def _split(
    papers: Sequence[Paper], state: TopicState, *, refit: bool
) -> tuple[list[Paper], list[Paper]]:
    """The fitted papers and the newer ones, each sorted by text, so that ids change nothing."""
    ordered = sorted(papers, key=lambda p: (p.abstract.plain, p.title.plain, p.keywords, p.id))
    fitted = set(state.fitted)
    if refit:
        return ordered, []
    return [p for p in ordered if p.id in fitted], [p for p in ordered if p.id not in fitted]


def _number_topics(curated: Curated) -> Ints:
    """Each paper's top-level topic, numbered as they first occur: newcomers change no number."""
    parents = {slug: lineage[0] for slug, lineage in lineages(curated.topics).items()}
    numbers = {OTHER: NONE}
    return np.array([numbers.setdefault(parents[s[0]], len(numbers) - 1) for s in curated.assigned])
