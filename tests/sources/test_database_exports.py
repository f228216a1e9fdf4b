"""The tagged and XML exports of databases and reference managers."""

import pytest

from papershelf.core.problems import BuildError
from papershelf.sources import read_bytes


def records(name, text):
    reading = read_bytes(name, text.encode())
    assert not reading.problems
    return reading.records


def facts(record, expected):
    """The record's values under the expected keys, with text and names as strings."""

    def plain(value):
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        if hasattr(value, "label"):
            return value.label, value.url
        return str(value) if hasattr(value, "marks") else value

    return {key: plain(getattr(record, key)) for key in expected}


def ris(kind, *lines):
    tagged = (line.replace(" ", "  - ", 1) for line in (f"TY {kind}", "TI Tides", *lines, "ER "))
    return "\n".join(tagged)


def atom(inside):
    return (
        '<feed xmlns:arxiv="http://arxiv.org/schemas/atom"><entry><title>Tides</title>'
        f"<id>http://arxiv.org/abs/2101.00010v2</id>{inside}</entry></feed>"
    )


CASES = {
    "ebsco.ris": (
        ris(
            "JOUR",
            "Y1 2024/04/03/",
            "SP N.PAG",
            "AB Ponds rise. [ABSTRACT FROM AUTHOR]",
            "AB Copyright of Pond Letters is the property of Fen Press and may not be copied.",
            "L3 10.1234/PL.1",
        ),
        {"abstract": "Ponds rise.", "doi": "10.1234/pl.1", "pages": "", "day": 3, "links": []},
    ),
    "cochrane.ris": (
        ris("JOUR", "C3 PUBMED 1", "JA Trials", "KW *reed", "KW Mud [*methods, trends]"),
        {"venue": "Trials", "keywords": ["reed", "Mud"]},
    ),
    "ovid.ris": (ris("JOUR", "A1 Olm, A", "A2 Cited, B., Cited, C."), {"editors": []}),
    "science.ris": (
        ris("JOUR", "DA SEP 22", "PY 2010", "C7 e12", "PU FEN PRESS"),
        {"month": 9, "day": 22, "pages": "e12", "publisher": "FEN PRESS"},
    ),
    "conference.ris": (ris("CONF", "C3 Pond Workshop"), {"venue": "Pond Workshop"}),
    "chapter.ris": (
        ris("CHAP", "AU Olm, Ada", "A2 Birch, Ben"),
        {"authors": ["Ada Olm"], "editors": ["Ben Birch"]},
    ),
    "edited.ris": (
        ris("EDBOOK", "AU Birch, Ben"),
        {"kind": "book", "authors": [], "editors": ["Ben Birch"]},
    ),
    "thesis.ris": (
        ris("THES", "PB Fen University", "M3 Master's thesis"),
        {"venue": "Fen University", "publisher": "", "genre": "Master's thesis"},
    ),
    "ours.ris": (
        ris(
            "RPRT",
            "PB Fen Press",
            "C8 publisher: Fen Press",
            "C8 more_authors: true",
            "C8 link: Code <https://example.org/code>",
            "C8 field session: 3",
        ),
        {
            "venue": "",
            "publisher": "Fen Press",
            "more_authors": True,
            "labelled_links": [("Code", "https://example.org/code")],
            "fields": {"session": ("3",)},
        },
    ),
    "retracted.nbib": (
        "PMID- 1\nTI  - Tides\nPG  - 1234-9\nFED - Birch, Ben\nPT  - Retracted Publication\n",
        {"retraction": "retracted", "pages": "1234-1239", "editors": ["Ben Birch"]},
    ),
    "saved.txt": (
        "%0 Book Section\n%T Tides in\nPonds\n%A Olm, Ada\n%E Birch, Ben\n%B Wet Places\n%D 2021\n"
        "%K reed\nmud\n%X First.\n\nSecond.\n%Z A private note.\n%> C:/Users/ada/tides.pdf\n",
        {
            "title": "Tides in Ponds",
            "kind": "chapter",
            "venue": "Wet Places",
            "editors": ["Ben Birch"],
            "keywords": ["reed", "mud"],
            "abstract": "First. Second.",
            "notes": "",
            "pdf": "",
        },
    ),
    "savedrecs.txt": (
        "FN Web of Science\nVR 1.0\nPT J\nAU Olm, A\n   Birch, B\nAF Olm, Ada\n   Birch, Ben\n"
        "CA Pond Consortium\nTI Tides\nDT Proceedings Paper\nDE reed; wet\n   mud\nPD JAN-FEB\n"
        "PY 2021\nBP 3\nEP 9\nER\n\nEF",
        {
            "authors": ["Ada Olm", "Ben Birch", "Pond Consortium"],
            "kind": "conference",
            "keywords": ["reed", "wet mud"],
            "month": 1,
            "pages": "3-9",
        },
    ),
    "tabs.txt": (
        'PT\tAU\tTI\tPY\tEM\nJ\tOlm, A; Birch, B\t"Tides" of ponds\t2021\tada@example.org\t\n',
        {"title": '"Tides" of ponds', "authors": ["A Olm", "B Birch"], "year": 2021},
    ),
    "anthology.xml": (
        '<collection><volume type="journal"><meta><booktitle>Pond Letters, Volume 9</booktitle>'
        "<month>May</month><year>2021</year></meta><frontmatter><url>2021.p-1.0</url></frontmatter>"
        "<paper><title><fixed-case>T</fixed-case>ides in <tex-math>n^2</tex-math> <i>ponds</i>"
        '</title><url>2021.p-1.1</url><pwccode url="https://example.org/code">code</pwccode>'
        '<award>Best Paper</award><retracted date="2022-01-01"/></paper></volume></collection>',
        {
            "title": "Tides in $n^2$ ponds",
            "kind": "article",
            "venue": "Pond Letters",
            "month": 5,
            "pdf": "https://aclanthology.org/2021.p-1.1.pdf",
            "labelled_links": [("Code", "https://example.org/code")],
            "fields": {"award": ("Best Paper",)},
            "retraction": "retracted",
        },
    ),
    "pubmed.xml": (
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><Journal>"
        "<JournalIssue><PubDate><MedlineDate>2019 Nov-Dec</MedlineDate></PubDate></JournalIssue>"
        "</Journal><ArticleTitle>CO<sub>2</sub> in ponds</ArticleTitle><Abstract>"
        '<AbstractText Label="AIM">To see.</AbstractText><AbstractText Label="RESULT">p &lt; 1.'
        '</AbstractText></Abstract><AuthorList CompleteYN="N"><Author><LastName>Olm</LastName>'
        "<ForeName>Ada</ForeName><AffiliationInfo>Fen</AffiliationInfo></Author><Author>"
        "<CollectiveName>The Pond Study</CollectiveName></Author></AuthorList></Article>"
        '<MeshHeadingList><MeshHeading><DescriptorName MajorTopicYN="N">Mud</DescriptorName>'
        '<QualifierName MajorTopicYN="Y">trends</QualifierName></MeshHeading><MeshHeading>'
        '<DescriptorName MajorTopicYN="N">Humans</DescriptorName></MeshHeading></MeshHeadingList>'
        "</MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>"
        '<ArticleId IdType="doi">10.1234/cited</ArticleId></ArticleIdList></Reference>'
        "</ReferenceList></PubmedData></PubmedArticle></PubmedArticleSet>",
        {
            "title": "CO2 in ponds",
            "abstract": "AIM: To see. RESULT: p < 1.",
            "authors": ["Ada Olm", "The Pond Study"],
            "more_authors": True,
            "year": 2019,
            "doi": "",
            "keywords": ["Mud"],
            "url": "https://pubmed.ncbi.nlm.nih.gov/7/",
        },
    ),
    "endnote.xml": (
        '<xml><records><record><ref-type name="Thesis">32</ref-type><titles><title>'
        '<style face="normal">Tides of </style><style face="italic">Rana</style></title></titles>'
        "<publisher>Fen University</publisher><work-type>PhD thesis</work-type><urls><pdf-urls>"
        "<url>internal-pdf://1/a.pdf</url></pdf-urls></urls></record></records></xml>",
        {"title": "Tides of Rana", "venue": "Fen University", "genre": "PhD thesis", "pdf": ""},
    ),
    "dblp.xml": (
        '<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE dblp SYSTEM "dblp.dtd"><dblp>'
        "<www><author>Ada Olm</author><title>Home Page</title></www><article><author>"
        "J&uuml;rgen Olm 0002</author><title>Tides.</title><journal>CoRR</journal>"
        "<volume>abs/2101.00010</volume><url>db/journals/corr.html</url></article></dblp>",
        {"authors": ["Jürgen Olm"], "arxiv": "2101.00010", "kind": "preprint", "volume": ""},
    ),
    "library.rdf": (
        '<rdf:RDF><bib:BookSection rdf:about="#1"><z:itemType>bookSection</z:itemType>'
        '<dcterms:isPartOf rdf:resource="urn:isbn:1"/><dc:title>Tides</dc:title><bib:editors>'
        "<rdf:Seq><rdf:li><foaf:Person><foaf:surname>Pond Society</foaf:surname></foaf:Person>"
        "</rdf:li></rdf:Seq></bib:editors><dc:subject><z:AutomaticTag><rdf:value>mud</rdf:value>"
        "</z:AutomaticTag></dc:subject><dc:description>DOI: 10.1234/t</dc:description>"
        '</bib:BookSection><bib:Book rdf:about="urn:isbn:1"><dc:title>Wet Places</dc:title>'
        "</bib:Book><bib:Memo><rdf:value>Private</rdf:value></bib:Memo><z:Collection>"
        '<dc:title>To read</dc:title><dcterms:hasPart rdf:resource="#1"/></z:Collection></rdf:RDF>',
        {
            "kind": "chapter",
            "venue": "Wet Places",
            "editors": ["Pond Society"],
            "keywords": ["mud"],
            "doi": "10.1234/t",
            "collections": ["To read"],
        },
    ),
    "published.atom": (
        atom("<arxiv:journal_ref>Pond Lett. 15:1-9,2021</arxiv:journal_ref>"),
        {"fields": {"journal_reference": ("Pond Lett. 15:1-9,2021",)}, "retraction": ""},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_export_keeps_its_facts(name):
    text, expected = CASES[name]
    (record,) = records(name, text)
    assert facts(record, expected) == expected


def test_endnote_records_without_a_kind_are_papers_too():
    text = "%T Tides\n%0 Journal Article\n%D 2021\n\n\n%T Mud\n%D 2020\n\n%0 Book\n%T Eels\n"
    found = [(one.title.plain, one.kind, one.source.line) for one in records("a.enw", text)]
    assert found == [("Tides", "article", 1), ("Mud", "", 6), ("Eels", "book", 9)]


@pytest.mark.parametrize(
    ("comment", "retraction"),
    [
        ("This paper has been withdrawn by the author due to an error in Lemma 2", "withdrawn"),
        ("Withdrawn. The proof has a gap", "withdrawn"),
        ("We have decided to withdraw this manuscript", "withdrawn"),
        ("arXiv admin note: This submission has been withdrawn by arXiv", "withdrawn"),
        ("12 pages; supersedes the withdrawn arXiv:2001.00020", ""),
        ("This paper was withdrawn from PondCon 2021, and is now longer", ""),
    ],
)
def test_a_withdrawal_from_arxiv_is_marked(comment, retraction):
    (record,) = records("a.xml", atom(f"<arxiv:comment>{comment}</arxiv:comment>"))
    assert record.retraction == retraction


def test_other_xml_is_an_error_that_names_what_is_read():
    with pytest.raises(BuildError) as failure:
        read_bytes("a.xml", b"<?xml version='1.0'?><recipes><title/></recipes>")
    assert "PubMed, EndNote, DBLP" in str(failure.value.problems[0])


def test_refworks_with_no_break_spaces():
    text = "RT Journal Article\nT1 Tides\nAB Wet ponds.\n".replace(" ", "\xa0")
    (record,) = read_bytes("a.txt", text.encode()).records
    assert (record.title.plain, record.abstract.plain) == ("Tides", "Wet ponds.")
