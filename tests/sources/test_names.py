import pytest

from papershelf.sources.recognise.bibnames import split_bibtex_names
from papershelf.sources.recognise.bylines import parse_byline, split_glued_names
from papershelf.text import Name
from papershelf.text.names import name_key, parse_name


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("Ann B. One", ("Ann B.", "One")),
        ("One, Ann B.", ("Ann B.", "One")),
        ("One, Ann,", ("Ann", "One")),
        ("Piet van der Dam", ("Piet", "van der Dam")),
        ("Luc Van Dam", ("Luc", "Van Dam")),
        ("Van Nguyen", ("Van", "Nguyen")),
        ("bin wang", ("bin", "wang")),
        ("van Dam, Jr., Piet", ("Piet", "van Dam", "Jr.")),
        ("van Dam, Piet, Jr.", ("Piet", "van Dam", "Jr.")),
        ("Piet van Dam, Jr.", ("Piet", "van Dam", "Jr.")),
        ("Piet Dam III", ("Piet", "Dam", "III")),
        ("Dam, Piet R Jr", ("Piet R", "Dam", "Jr")),
        ("Mausam", ("", "Mausam")),
        ("张伟", ("", "张伟")),
        ("The Example Collaboration", ("", "The Example Collaboration")),
        ("Example, Inc.", ("", "Example, Inc.")),
        ("Open Source Friends,", ("", "Open Source Friends")),
        ("{Friends, Romans}", ("", "Friends, Romans")),
        ("Ann One*†", ("Ann", "One", "", "*†")),
        ("A.B.One", ("A.B.", "One")),
        ("Prof. Dr. Ann One", ("Ann", "One")),
        ("Ann One1,2", ("Ann", "One")),
        ("Ann One <ann.one@example.org>", ("Ann", "One")),
        ("One, Ann (57193852372)", ("Ann", "One")),
        ('Jan M{\\"u}ller', ("Jan", "Müller")),
        ("Prashanth L.A.", ("Prashanth", "L.A.")),
        ("One, Ann (Annie)", ("Ann (Annie)", "One")),
        ("Ann One (Oxford)", ("Ann", "One")),
    ],
)
def test_one_name(written, parts):
    assert parse_name(written) == Name(*parts)


@pytest.mark.parametrize(
    ("line", "families"),
    [
        ("Ann One; Bo Two; and Cy Three", "One/Two/Three"),
        ("Ann One|Bo Two", "One/Two"),
        ("Ann One\nBo Two", "One/Two"),
        ("Ann One, Bo Two", "One/Two"),
        ("Ann One, Bo Two, and Cy Three et al.", "One/Two/Three"),
        ("Ann One, Bo Two and Cy Three, Jr.", "One/Two/Three"),
        ("Ann One & Bo Two", "One/Two"),
        ("One, Ann and Ruiz Luna, Ana Maria and others", "One/Ruiz Luna"),
        ("One, Ann; Two, Bo", "One/Two"),
        ("One, Ann, Two, Bo", "One/Two"),
        ("One, Ann Beth", "One"),
        ("One, A. B., Two, B., & Three, C.-Y.", "One/Two/Three"),
        ("One A.B., van Two B., Three É.", "One/van Two/Three"),
        ("One AB, Two B", "One/Two"),
        ("Wei LI, Kun HE", "LI/HE"),
        ("Ann One (North, South), Bo Two (East)", "One/Two"),
        ("Ann One, ann@example.org, Bo Two", "One/Two"),
        ("Food and Drug Group", "Food and Drug Group"),
        ("Ann One and The Drug Group", "One/The Drug Group"),
        ("[No author name available]", ""),
    ],
)
def test_a_list_of_names(line, families):
    assert "/".join(name.family for name in parse_byline(line).names) == families


def test_only_case_and_accents_are_one_spelling():
    def key(written):
        return name_key(parse_name(written))

    assert key("José Müller") == key("MULLER, JOSE")
    assert key("Søren Łącki") == key("Soren Lacki")
    assert key("J. Müller") != key("José Müller")
    assert key("张伟") != key("章维")


@pytest.mark.parametrize("degree", ["PhD", "Ph.D.", "MD, PhD", "MSc"])
@pytest.mark.parametrize("joint", [", ", "; ", " and "])
def test_a_degree_is_no_part_of_a_name(degree, joint):
    names = parse_byline(f"Jane Doe, {degree}{joint}Bo Li").names
    assert names == (Name("Jane", "Doe"), Name("Bo", "Li"))
    assert parse_byline([f"Jane Doe, {degree}"]).names == names[:1]


def spelled(byline):
    """Each name as given|family and its marks, then a plus sign if the list was cut short."""
    names = [f"{name.given}|{name.family}{name.marks}".lstrip("|") for name in byline.names]
    return " / ".join(names) + (" +" if byline.more else "")


BYLINES = {
    '<strong>Ada Olm*</strong>, <a href="mailto:b@example.org">Ben Birch</a>, <u>Di Dunn</u><sup>1,†</sup>': "Ada|Olm* / Ben|Birch / Di|Dunn†",
    "<b>Olm, A.</b>, Birch, B.*, &amp; Cedar, C.": "A.|Olm / B.|Birch* / C.|Cedar",
    r"**Ada Olm**\*, [Ben Birch](https://example.org/a,b)*, _Cy Cedar_": "Ada|Olm* / Ben|Birch* / Cy|Cedar",
    "**Ada Olm***, Ben Birch**, ***Cy Cedar***": "Ada|Olm* / Ben|Birch** / Cy|Cedar",
    "*Ada Olm, *Ben Birch, Cy Cedar": "Ada|Olm* / Ben|Birch* / Cy|Cedar",
    "Ada Olm^*^, Ben Birch^1,2^, Cy Cedar^, Di Dunn#": "Ada|Olm* / Ben|Birch / Cy|Cedar^ / Di|Dunn#",
    r"\textbf{Ada Olm}$^{1,\dagger}$, Ben Birch$^*$": "Ada|Olm† / Ben|Birch*",
    "Ada Olm1,2,*, Ben Birch,† and Cy Cedar3": "Ada|Olm* / Ben|Birch† / Cy|Cedar",
    "Olm, Ada, Ben Birch, and Cy Cedar.": "Ada|Olm / Ben|Birch / Cy|Cedar",
    "Olm, Ada R., Ben Birch, Cy Cedar, and Di Dunn": "Ada R.|Olm / Ben|Birch / Cy|Cedar / Di|Dunn",
    "van Olm, Ada Maria, Ben Birch, and Cy Cedar": "Ada Maria|van Olm / Ben|Birch / Cy|Cedar",
    "Dunn, Di, and Ed Elm": "Di|Dunn / Ed|Elm",
    "Olm, Ada, Ben Birch, et al.": "Ada|Olm / Ben|Birch +",
    "Olm, Ada, et al.": "Ada|Olm +",
    "Mausam, Ben Birch, Cy Cedar": "Mausam / Ben|Birch / Cy|Cedar",
    "Olm, A., Birch, B., . . . Cedar, C.": "A.|Olm / B.|Birch / C.|Cedar +",
    "A Olm, BC Birch, ...": "A|Olm / BC|Birch +",
    "Ada Olm and 12 others": "Ada|Olm +",
    "Olm J-P, Birch BC*, et al": "J-P|Olm / BC|Birch* +",
    "Olm Yu.A., Birch B.": "Yu.A.|Olm / B.|Birch",
    "Olm A.Al-Birch B.C.Cedar C.": "A.|Olm / B.C.|Al-Birch / C.|Cedar",
    "Birch, B., & Olm, U. A.": "B.|Birch / U. A.|Olm",
    "Ada Olm and Wei Yu.": "Ada|Olm / Wei|Yu",
    "A.Olm, B.C.Birch": "A.|Olm / B.C.|Birch",
    "Ольхин А.Б., Березин В. Г. и др.": "А.Б.|Ольхин / В. Г.|Березин +",
    "张三、李四，王五等": "张三 / 李四 / 王五 +",
    "张三, 李四": "张三 / 李四",
    "山田, 太郎": "太郎|山田",
    "山田太郎, 佐々木花子": "山田太郎 / 佐々木花子",
    "勅使河原, 花子": "花子|勅使河原",
    "van Olm, Ada B./Birch, Ben/Cedar, C.": "Ada B.|van Olm / Ben|Birch / C.|Cedar",
    "Ada Olm/Ben Birch/Cedar": "Ada|Olm / Ben|Birch / Cedar",
    "Pond/Fen Collaboration": "Pond/Fen Collaboration",
    "**Ada Olm**†[*], Ben Birch[*]": "Ada|Olm†* / Ben|Birch*",
    "[Pond and Fen Collaborations] (incl. A. Olm)": "Pond and Fen Collaborations / A.|Olm",
}  # fmt: skip

BIBTEX = {
    r"\textbf{Olm, Ada} and {\bf Ben Birch} and \underline{Cedar}*, Cy and {\textbf{Di Dunn}}": "Ada|Olm / Ben|Birch / Cy|Cedar* / Di|Dunn",
    r"Olm$^\dagger$, Ada and Birch, Ben\textsuperscript{*} and others": "Ada|Olm† / Ben|Birch* +",
    r"Gro\ss mann, Kai and S\o ren Bj\o rk and Y\i ld\i z, Ay and Jo Strau\ss and {\L}ucja C\^{o}t\'e Roy": "Kai|Großmann / Søren|Bjørk / Ay|Yıldız / Jo|Strauß / Łucja Côté|Roy",
    r"Mart\'\i n, Jos\'e and Ren\'e de Olm and {\v S}imon, {\AA}sa": "José|Martín / René|de Olm / Åsa|Šimon",
    r"M{\"u}ller A and Birch BC": "A|Müller / BC|Birch",
    "Ольхин А. Б. and Березин В.Г.": "А. Б.|Ольхин / В.Г.|Березин",
    "张三，李四，王五": "张三 / 李四 / 王五",
    "赵六, 孙七, 周八": "赵六 / 孙七 / 周八",
    "吴九 and 郑十 and 等": "吴九 / 郑十 +",
    "family=Olm, given=Ada, prefix=van useprefix=true and Birch, Ben": "Ada|van Olm / Ben|Birch",
    "{Ruiz Luna}, A.~M. and {Food and Drug Group} and {et al.}": "A. M.|Ruiz Luna / Food and Drug Group +",
}  # fmt: skip


@pytest.mark.parametrize(("line", "names"), BYLINES.items())
def test_a_byline(line, names):
    assert spelled(parse_byline(line)) == names


@pytest.mark.parametrize(("field", "names"), BIBTEX.items())
def test_a_bibtex_field_of_names(field, names):
    assert spelled(parse_byline(split_bibtex_names(field))) == names


@pytest.mark.parametrize("ending", [" (*Equal contribution)", "; *Equal contribution"])
def test_a_byline_may_explain_its_marks(ending):
    byline = parse_byline(f"Ada Olm*, Ben Birch*{ending}")
    assert (spelled(byline), byline.note) == ("Ada|Olm* / Ben|Birch*", "*Equal contribution")


def test_names_that_came_in_parts_lose_their_markup_and_keep_their_marks():
    given = [Name("<b>Ada</b>", "Olm*"), Name("Ben", "Birch", marks="†"), Name("", "et al.")]
    assert spelled(parse_byline(given)) == "Ada|Olm* / Ben|Birch† +"


def test_springers_glued_names():
    line = "Ada R. OlmProf. Dr. YoungJin McBirchC. DeCedarÉva DunnEd LaPorte"
    assert spelled(parse_byline(split_glued_names(line))) == (
        "Ada R.|Olm / YoungJin|McBirch / C.|DeCedar / Éva|Dunn / Ed|LaPorte"
    )


@pytest.mark.parametrize("last", ["And Others", "Et Al"])
def test_et_al_in_capitals_is_nobodys_name(last):
    byline = parse_byline(["J.G. Olm", f"Ben {last}"])
    assert (byline.names, byline.more) == ((Name("J.G.", "Olm"), Name("", "Ben")), True)


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Olm, A.; Li, Cheng.", "A.|Olm Cheng|Li"),
        ("Olm, A., Li, Cheng, Birch, B.", "A.|Olm Cheng|Li B.|Birch"),
        ("Olm, A, Birch, BC, Cedar, D", "A|Olm BC|Birch D|Cedar"),
        ("Olm A., Birch B., Cy Cedar", "A.|Olm B.|Birch Cy|Cedar"),
        ("8. Olm, A., & Birch, C. (2011, March).", "A.|Olm C.|Birch"),
        (["Ada Olm", "and Ben Birch"], "Ada|Olm Ben|Birch"),
        ("(with Ada Olm)", "Ada|Olm"),
        ("Ada Olm / Ben Birch", "Ada|Olm Ben|Birch"),
        (["Ada Olm a,b", "Ben Birch c*"], "Ada|Olm Ben|Birch"),
        (split_bibtex_names("{Ada Olm and Bo Fir and Cy Li}"), "Ada|Olm Bo|Fir Cy|Li"),
    ],
)
def test_mixed_styles_and_what_stands_round_a_byline(written, names):
    assert " ".join(f"{one.given}|{one.family}" for one in parse_byline(written).names) == names


def test_spaced_japanese_names_are_cut_only_at_commas(read):
    (record,) = read("a.yaml", "- {title: T, authors: '山田 太郎, 鈴木 花子'}").records
    assert list(map(str, record.authors)) == ["山田 太郎", "鈴木 花子"]
