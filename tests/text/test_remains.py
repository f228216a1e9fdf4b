"""TeX that was damaged on its way into a file."""

import pytest

from papershelf.sources import read_bytes
from papershelf.text import parse_text


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"Reed~-- and Moss \--- Wind\hyphen driven", "Reed – and Moss — Wind-driven"),
        (r"On {\textdollar}AC{\^{}}0[{\textbackslash}oplus]{\textdollar}", r"On $AC^0[\oplus]$"),
        (r"\"Not Wet\" is Not \"Arid\": \"Uber M\"uller", "“Not Wet” is Not “Arid”: Über Müller"),
        (r"From {\textdollar}5 to {\textdollar}6", "From $5 to $6"),
        ("extbf{Tides} do extbf{not} \textit{rise} by $\beta$", r"Tides do not rise by $\beta$"),
        (r"Nguy{\~{\^e}}n and {\textcommabelow{S}}tefan", "Nguyễn and Ștefan"),
    ],
)
def test_no_tex_remains(source, plain):
    assert parse_text(source, "tex").plain == plain


def test_a_fraction_that_lost_its_command():
    assert "<mfrac>" in parse_text("only O(text{poly(d)}{varepsilon^3}) samples").html


def test_stacked_accents_in_names():
    entry = (
        rb"@book{a, title={T}, author={Nguy{\~{\^e}}n, H{\d{\^o}} and {\textcommabelow{S}}a Pop}}"
    )
    assert list(map(str, read_bytes("a.bib", entry).records[0].authors)) == ["Hộ Nguyễn", "Șa Pop"]
