"""What a record gets from elsewhere than its own key."""

import json

import pytest

from papershelf.core.fields import FIELDS
from papershelf.sources.entry import KEYS

PAGE = "We watched twelve ponds rise and fall for three years, and found that the wind moves them more than the moon does. The effect is strongest in spring."
OLM, BIRCH = {"given": "Ada", "family": "Olm"}, {"given": "Ben", "family": "Birch"}
CASES = {
    "venue.yaml": ("- {title: T, venue: NeurIPS 2023}", {"kind": "conference", "year": 2023}),
    "journal.bib": ("@misc{a, title={T}, howpublished={TPAMI}}", {"kind": "article"}),
    "submitted.yaml": ("- {title: T, venue: Submitted to ICLR}", {"kind": None}),
    "posted.yaml": ("- {title: T, arxiv: '2101.00010'}", {"year": 2021}),
    "stated.yaml": (
        "- {title: T, arxiv: '2101.00010', venue: ICML}\n- {title: T, arxiv: '2101.00010', year: 2022}",
        {"year": 2022},
    ),
    "tags.bib": (
        "@book{a, title={T}, keywords={ponds, _tablet, to-read, /unread}}",
        {"keywords": ["ponds"]},
    ),
    "body.md": (
        f"---\ntitle: T\nlayout: publication\n---\n{PAGE}\n",
        {"abstract": PAGE, "notes": None},
    ),
    "reference.csv": (
        'Reference\n"Olm, A. (2021). Tides in small ponds. Pond Letters, 15(5), 1-9."\n',
        {"title": "Tides in small ponds", "year": 2021, "venue": "Pond Letters", "pages": "1-9"},
    ),
    "imprint.yaml": (
        "- {title: Tides, reference: 'Pond Letters 15(5), 2021'}",
        {"venue": "Pond Letters"},
    ),
    "compact.yaml": (
        "- {title: T, date: 202206, journal: '__Nature__ <br>'}",
        {"date": "2022-06", "venue": "Nature"},
    ),
    "day.ris": ("TY  - JOUR\nTI  - T\nPY  - 2012\nDA  - 7/3/\nER  - \n", {"year": 2012}),
    "form.csv": (
        "Paper_Title,Year (of print),Link_to_Video\nT,2021,https://example.org/v\n",
        {"year": 2021, "labelled_links": [{"label": "Video", "url": "https://example.org/v"}]},
    ),
    "names.csv": ('title,description\nT,"Olm AM, Birch B, Cedar C."\n', {"abstract": None}),
    "resaved.txt": (
        'PT\tAU\tTI\nJ\t"Olm, A; Birch, B"\t"Tides, Small"\n',
        {"title": "Tides, Small"},
    ),
    "spanish.csv": (
        "Título,Año,Revista\nMareas,2021,Charcas\n",
        {"year": 2021, "venue": "Charcas"},
    ),
    "placed.yaml": (
        "- {title: T, journal: 'J. Pond. Res. <b>15</b> (2021), 146'}",
        {"venue": "J. Pond. Res.", "volume": "15", "pages": "146", "year": 2021},
    ),
    "remark.yaml": (
        "- {title: T, year: 2021, journal: 'Pond Letters 15(5), 1-9, cover story'}",
        {"venue": "Pond Letters 15(5), 1-9, cover story", "volume": None},
    ),
    "days.yaml": (
        "- {title: T, year: 2021, venue: 'Pond Workshop, June 10-12'}",
        {"venue": "Pond Workshop, June 10-12", "pages": None},
    ),
    "volume.yaml": (
        "- {title: T, volume: 'Pond Letters, pp.203-208, vol.64, 2001'}",
        {"venue": "Pond Letters", "volume": "64", "pages": "203-208"},
    ),
    "vague.csv": (
        "title,info,by\nT,In Proceedings of the Pond Conference (2024).,Ada Olm and Ben Birch\n",
        {"venue": "Proceedings of the Pond Conference (2024)", "authors": [OLM, BIRCH]},
    ),
    "vague.jsonl": ('{"title": "T", "where": "NeurIPS"}', {"venue": "NeurIPS"}),
    "town.yaml": ("- {title: T, place: 'Graz, Austria'}", {"venue": None}),
    "held.yaml": (
        "- {title: T, conference: 'Graz, June 4, 2018', proceeding: Pond Workshop}",
        {"venue": "Pond Workshop"},
    ),
    "named.yaml": (
        "all:\n- {name: 'Tides in small ponds. Ada Olm, Ben Birch', url: 'https://example.org/1'}",
        {"title": "Tides in small ponds", "authors": [OLM, BIRCH]},
    ),
    "school.yaml": (
        "- {title: T, type: M.Sc. Thesis, institution: Fen University}",
        {"venue": "Fen University"},
    ),
    "employer.yaml": ("- {title: T, institution: Fen University}", {"venue": None}),
    "publisher.yaml": (
        "- {title: T, publisher: 'https://example.org/1'}",
        {"publisher": None, "url": "https://example.org/1"},
    ),
    "doi.yaml": ("- {title: T, links: {doi: 'https://doi.org/10.1234/a'}}", {"doi": "10.1234/a"}),
    "pmid.csv": ("title,PMID\nT,123\n", {"url": "https://pubmed.ncbi.nlm.nih.gov/123/"}),
    "vancouver.csv": ("title,year\nT,2025;11(18):e89\n", {"year": 2025, "date": None}),
    "acm.bib": (
        r"@book{a, title={Mud \&\#38; \&Ldquo;Fens\&Rdquo;}, author={Olm, Przemys\law}}",
        {"title": "Mud & “Fens”", "authors": [{"given": "Przemysław", "family": "Olm"}]},
    ),
    "nested.yaml": ("- {title: T, venue: {type: Talk, full: Pond Days}}", {"venue": "Pond Days"}),
    "pages.yaml": ("- {title: T, pages: pp 145-154}", {"pages": "145-154"}),
    "jabref.bib": (
        r"@book{a, title={Models@run.time}, file={:https\://hal.example.org/1:URL}}",
        {"title": "Models@run.time", "url": "https://hal.example.org/1"},
    ),
    "share.bib": (r"@book{a, title={T}, file={:https\://example.org/s/a.pdf:PDF}}", {"url": None}),
    "meta.yaml": ("- {title: T, venue: Ponds, meta: 'Vol. 3, May 2021'}", {"date": "2021-05"}),
    "outlet.yaml": (
        "- {title: T, publisher: Journal of Ponds}",
        {"venue": "Journal of Ponds", "publisher": None},
    ),
    "early.ris": (
        "TY  - JOUR\nTI  - T\nAU  - Olm, Ada\nA1  - IEEE\nC6  - MAR 2022\nAN  - WOS:1\nER  - \n",
        {"year": 2022, "authors": [OLM]},
    ),
    "bibjson.yaml": (
        "- {title: T, journal: {name: Pond Letters, volume: 15, number: 5, pages: 1--9}}",
        {"venue": "Pond Letters", "volume": "15", "issue": "5", "pages": "1-9"},
    ),
    "scholar.csv": (
        'title,journal,number\nT,Pond Letters,"15 (5), 1-9"\n',
        {"volume": "15", "issue": "5", "pages": "1-9"},
    ),
    "locator.csv": (
        'title,venue\nT,"Pond Advances 2 (1), e2020PA000123, 2021"\n',
        {"venue": "Pond Advances", "pages": "e2020PA000123", "year": 2021},
    ),
    "entry.csv": (
        "Entry type,Title,School\nphdthesis,T,Fen University\n",
        {"venue": "Fen University"},
    ),
    "cited.yaml": (
        "updated: May\nall:\n- citation: 'Olm, A. (2021). Tides in small ponds. Pond Letters, 15, 1-9.'",
        {"title": "Tides in small ponds", "year": 2021},
    ),
    "press.csv": (
        'Reference\n"Olm, A., & Birch, B. (In press). Tides in small ponds. Pond Letters."\n',
        {"title": "Tides in small ponds", "venue": "Pond Letters"},
    ),
    "bare.yaml": (
        "- {title: T, links: {'https://example.org/a': 'https://example.org/a'}}",
        {"links": ["https://example.org/a"], "labelled_links": []},
    ),
    "linked.yaml": ("- {title: T, url_journal: 'https://doi.org/10.1234/a'}", {"doi": "10.1234/a"}),
    "extended.yaml": (
        "- {title: T, venue: ICML, url_journal: 'https://doi.org/10.1234/a'}",
        {"doi": None},
    ),
    "labelled.yaml": (
        "- {title: T, venue: Ponds, links: [{text: Ponds, url: 'https://doi.org/10.1234/a'}]}",
        {"doi": "10.1234/a"},
    ),
    "address.csv": (
        "title,summary\nT,https://example.org/short\n",
        {"abstract": None, "links": ["https://example.org/short"]},
    ),
    "mendeley.bib": (
        r"@book{a, title={Ponds in {\{}C++{\}} and the set {\{}0,1{\}}}}",
        {"title": "Ponds in C++ and the set {0,1}"},
    ),
    "custom.json": (
        json.dumps([{"type": "book", "title": "On x", "custom": {"title": "On $x$"}}]),
        {"title": "On $x$"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_fact_is_found(project, name):
    text, expected = CASES[name]
    project.write(f"content/{name}", text)
    (paper,) = project.export()
    assert {key: paper[key] for key in expected} == expected


def test_every_declared_field_is_read_from_our_own_format(read):
    values = {"year": 2020, "month": 2, "day": 3, "kind": "book", "retraction": "retracted"}
    values |= {"doi": "10.1000/a", "arxiv": "2101.00010", "fields": {"size": "9"}}
    values |= {key: f"https://example.org/{key}" for key in ("url", "pdf", "links", "image")}
    values |= {"labelled_links": {"Code": "https://example.org/code"}}
    values |= {"slots": [{"start": "2025-02-01T14:30+01:00"}]}
    names = [key for key in KEYS if key in FIELDS and key != "programme_only"]
    paper = {key: "true" if FIELDS[key].form == "flag" else "newt" for key in names} | values
    (record,) = read("a.json", json.dumps(paper)).records
    assert [key for key in names if not getattr(record, key)] == []


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("cp1253", "Παλίρροιες σε μικρές λίμνες"), ("euc_jp", "小さな池の潮の満ち引きについて")],
)
def test_an_old_encoding_is_read_and_shown(read, encoding, title):
    reading = read("a.bib", f"@book{{a, title={{{title}}}}}".encode(encoding))
    assert reading.records[0].title.plain == title
    assert f"as in `{title.split()[0]}" in reading.problems[0].cause
