"""The one acronym finder, by itself and as topics, titles and search use it."""

import pytest

from papershelf.analysis.tokens import agreed_acronyms, tokenise
from papershelf.english.acronyms import find_acronyms
from papershelf.english.chunks import PaperText, cut_into_chunks
from papershelf.search.acronyms import find_definitions
from papershelf.search.words import term, words
from papershelf.text import EMPTY, Text
from papershelf.titles.reading import read


@pytest.mark.parametrize(
    ("written", "acronym", "long_form"),
    [
        ("{long} ({short})", "EEG", "electroencephalography"),
        ("{short} ({long})", "SLAM", "simultaneous localization and mapping"),
        ("{long} ({short})", "SLAM", "simultaneous localization and mapping"),
        ("deep {long} ({short})", "RL", "reinforcement learning"),
        ("a new {long} ({short})", "NeRF", "neural radiance field"),
        ("{long} ({short}, for short)", "MoE", "mixture of experts"),
        ("{long} ({short})", "OOD", "out-of-distribution"),
        ("{long} ({short})", "ICL", "in-context learning"),
        ("{long} ({short})", "T2I", "text-to-image"),
        ("{long} ({short})", "3DGS", "3D Gaussian splatting"),
    ],
)
def test_topics_titles_and_search_find_the_same_acronym(written, acronym, long_form):
    text = f"We study {written.format(short=acronym, long=long_form)} in the field."
    assert list(find_acronyms(text)) == [(acronym, long_form)]

    two_papers = [PaperText(EMPTY, (), (Text(text),))] * 2
    assert agreed_acronyms(tokenise([cut_into_chunks(two_papers)])) == {acronym: long_form}

    abstract = read(Text(text))
    assert [abstract.words[at].text for at in abstract.acronyms[acronym]] == long_form.split()

    terms = tuple(map(term, words(long_form)))
    assert list(find_definitions(text)) == [(term(acronym.lower()), terms)]


@pytest.mark.parametrize(
    "text",
    [
        "a detector (DETR)",
        "a real model (RL)",
        "it is simple. Large models (SLM)",
        "scores that are low (SAL)",
        "the BERT base (BERT)",
        "three methods (SGD, Adam and others)",
        "ImageNet (a large set of pictures)",
    ],
)
def test_other_brackets_define_nothing(text):
    assert not list(find_acronyms(text))
