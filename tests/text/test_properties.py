"""What holds for any text, and for every abstract of the corpus."""

import json
import lzma
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHARED, needs_shared

from papershelf.sources import read_bytes
from papershelf.text import Text, parse_text
from papershelf.text.folding import fold
from papershelf.text.formulas import formula_html
from papershelf.text.parse import as_source

PIECES = [
    *"${}\\*_`'\"~^&%#<>[]()- .;",
    *("$$", "**", "``", "''", "--", r"\(", r"\)", r"\em ", r"\emph{", r"\href{", r"\url{", r"\'"),
    *(
        "word",
        "x",
        "5",
        "é",
        "amp;",
        "https://example.org/",
        "javascript:",
        "<i>",
        "</i>",
        "<script>",
        "x^2",
        "sqrt(",
        "{ö}",
    ),
]
markup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
dialects = st.sampled_from(["mixed", "tex", "html"])


@settings(max_examples=600)
@given(markup | st.text(), dialects)
def test_html_is_well_formed_and_inert(source, dialect):
    root = ElementTree.fromstring(f"<p>{parse_text(source, dialect).html}</p>")
    for element in root.iter():
        assert re.fullmatch(r"p|a|em|strong|code|su[bp]|m[a-z]+", element.tag)
        assert element.get("href", "http://").startswith(("http://", "https://"))


@settings(max_examples=600)
@given(markup, dialects)
def test_text_reads_back_from_its_own_spellings(source, dialect):
    text = parse_text(source, dialect)
    assert parse_text(as_source(text)).plain == text.plain
    assert parse_text(text.tex, "tex").plain == text.plain


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("<jats:title>Abstract</jats:title><jats:p>In <jats:italic>vivo</jats:italic>.</jats:p>", "In <em>vivo</em>."),
        ("<title>Aims</title><p>CO<sub>2</sub> at p<0.05, <unk></p>", "Aims: CO<sub>2</sub> at p&lt;0.05, &lt;unk&gt;"),
        ("<mml:math><mml:mi>x</mml:mi> <mml:mn>2</mml:mn></mml:math> rises", "x2 rises"),
    ],
)  # fmt: skip
def test_publishers_tags(source, html):
    assert parse_text(source, "html").html == html


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"\mnras", "Monthly Notices of the Royal Astronomical Society"),
        (r"{\aap}", "Astronomy & Astrophysics"),
        (r"We call it \nat", "We call it nat"),
        (r"""{"`Stille"' Teiche} f"ur "<Fr"osche">""", "„Stille“ Teiche für «Frösche»"),
        (r"\glqq Tiefe\grqq{} Moore, \glq hier\grq", "„Tiefe“ Moore, ‚hier‘"),
        (r'A "quoted" word, M\"uller and 5"-disks', 'A "quoted" word, Müller and 5"-disks'),
        (r"{\Large Big} {\scriptsize and} \normalsize {\scshape small}\/", "Big and small"),
        (r"{\noopsort{a}}\foreignlanguage{german}{Teiche}\hspace{1em}{\fontsize{9}{11}\selectfont II}", "Teiche II"),
        (r"Ponds {\&}amp$\mathsemicolon$ $\less$i$\greater$Fens$\less$/i$\greater$", "Ponds & Fens"),
    ],
)  # fmt: skip
def test_tex_leaves_no_debris(source, plain):
    assert parse_text(source, "tex").plain == plain


@pytest.mark.parametrize(
    ("source", "tex"),
    [
        ("O(epsilon^{-3}delta^{-1})", r"O(\epsilon^{-3}\delta^{-1})"),
        ("sqrt(ln n)", r"\sqrt{\lnn}"),
        ("2^O(n^10)", r"2^{O(n^{10})}"),
        ("O big(minbig{d, T^{1/3}log dbig} big)", r"O\big(\min\big\{d,T^{1/3}\logd\big\}\big)"),
    ],
)
def test_a_bare_formula_gets_its_backslashes_back_only_to_be_shown(source, tex):
    text = parse_text(f"In {source} steps")
    assert [mark.target.replace(" ", "") for mark in text.marks] == [tex]
    assert text.plain == as_source(text) == f"In {source} steps"
    assert text.tex == Text(text.plain).tex


@needs_shared
def test_the_corpus_keeps_its_words_and_its_formulas_convert():
    # Names of layout and colours are TeX's words, not the author's.
    layout = re.compile(
        r"\\(begin|end|color|textcolor)\{\w+\}|&\w+;|\(cid:173\)|([\\\t]|\bext(?=\w\w\{))[a-zA-Z]+"
    )
    formulas = set()
    with lzma.open(SHARED / "corpus" / "papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        for source in (json.loads(line)["abstract"] for line in lines):
            text = parse_text(source)
            formulas |= {text.plain[mark.start : mark.end] for mark in text.formulas()}
            if text.plain != " ".join(source.split()):
                kept = fold(" ".join([text.plain, *(mark.target for mark in text.marks)]))
                words = re.findall(r"\b[A-Za-z]{3,}", layout.sub(" ", source))
                assert [word for word in words if word.lower() not in kept] == [], source
    converted = sum(formula_html(formula).startswith("<math") for formula in formulas)
    assert converted / len(formulas) >= 0.93


def test_tex_keeps_text_that_looks_like_a_tag_or_an_escaped_formula():
    for plain in ("<i>a</i> <br>", "$x$ costs $5"):
        entry = f"@misc{{a, title = {{{Text(plain).tex}}}}}"
        assert read_bytes("a.bib", entry.encode()).records[0].title == Text(plain)
