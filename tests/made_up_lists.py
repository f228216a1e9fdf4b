"""Three papers, to write as a Markdown list in any style."""

from papershelf.sources import read_bytes

PAPERS = [
    ("Tides in Small Ponds: A Survey", ("Ada Olm", "Ben Birch"), "ICML", 2021, "2101.00010"),
    ("Is mud memory, or is it more?", ("Cy van Cedar",), "Pond Letters", 2020, "2001.00020"),
    ("Deep Frogs", ("Di Dunn", "Will Price", "Ed Elm"), "CVPR", 2019, "1901.00030"),
]


def read(text, name="README.md"):
    return read_bytes(name, text.encode())


def entries(template, gap="\n"):
    def filled(number, title, authors, venue, year, arxiv):
        inverted = [name.split(" ", 1)[::-1] for name in authors]
        return template.format(
            n=number,
            t=title,
            stop="" if title.endswith("?") else ".",
            a=", ".join(authors),
            apa=", ".join(f"{family}, {given[0]}." for family, given in inverted),
            ieee=" and ".join(f"{given[0]}. {family}" for family, given in inverted),
            nlm=", ".join(f"{family} {given[0]}" for family, given in inverted),
            chicago=", and ".join([", ".join(inverted[0]), *authors[1:]]),
            v=venue,
            y=year,
            u=f"https://arxiv.org/abs/{arxiv}",
        )

    return gap.join(filled(number, *paper) for number, paper in enumerate(PAPERS, 1))


def facts(record):
    families = [name.family for name in record.authors]
    return record.title.plain, families, record.venue, record.year, record.arxiv


EXPECTED = [
    (title, [name.split(" ", 1)[1] for name in authors], *rest) for title, authors, *rest in PAPERS
]


def paper(name):
    return f"- **{name} in Small Ponds**, A. Olm et al. [[pdf]](https://example.org/{name}.pdf)\n"
