import pytest

from papershelf.text import Name
from papershelf.text.names import name_key, parse_name, parse_names, split_names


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
        ("Ann One*†", ("Ann", "One")),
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
    assert "/".join(name.family for name in parse_names(split_names(line))) == families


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
    names = parse_names(split_names(f"Jane Doe, {degree}{joint}Bo Li"))
    assert names == [Name("Jane", "Doe"), Name("Bo", "Li")]
    assert parse_names([f"Jane Doe, {degree}"]) == names[:1]
