"""The site in its readers' language, and in its owner's own words."""

import re
import runpy
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support import REPOSITORY, Project, hosted, tree

from papershelf.languages.translations import TEMPLATE, english_phrases

TRANSLATIONS = sorted(TEMPLATE.parent.glob("*.po"))
NAMES = {"BibTeX", "RIS", "CSV", "PDF", "DOI", "arXiv", "APA", "IEEE", "Vancouver", "Chicago", "UTC"}  # fmt: skip
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϙρστθωςχυζ")
SEEN_AND_HEARD = """() => {
  const exempt = "script, style, code, pre, .reference, [translate=no]", found = [document.title];
  for (const one of document.querySelectorAll("noscript")) one.outerHTML = one.textContent;
  for (const one of document.querySelectorAll("body *")) {
    if (one.closest(exempt)) continue;
    for (const node of one.childNodes) if (node instanceof Text) found.push(node.data);
    for (const name of ["aria-label", "placeholder", "alt", "title"]) found.push(one.getAttribute(name));
    found.push(getComputedStyle(one, "::before").content.match(/"(.*)"/)?.[1]);
  }
  return found.join(" ");
}"""


def greek(text):
    """The pseudo-language, in which any Latin letter has bypassed the catalog."""
    return re.sub(r"(\{\w+\})|\w", lambda found: found[1] or found[0].lower().translate(GREEK), text)  # fmt: skip


def po(phrases):
    entries = []
    for (one, *many), forms in phrases.items():
        plural = [f'msgid_plural "{text}"' for text in many]
        filled = [f'msgstr{f"[{at}]" * len(many)} "{form}"' for at, form in enumerate(forms)]
        entries.append("\n".join([f'msgid "{one}"', *plural, *filled]))
    return "\n\n".join(entries) + "\n"


def latin(text):
    return set(re.findall("[A-Za-z]{2,}", text)) - NAMES


def pseudo_paper(number):
    subject = greek(["tide", "song", "bread"][number % 3])
    return {
        "id": f"{number}",
        "title": f"{subject} {number}",
        "authors": [greek(f"ann name{number % 45}"), greek("bo last")],
        "abstract": greek("we look at ") + f"{subject} {number % 5}.",
        "year": 2020 + number % 3,
        "venue": greek("notes"),
        "kind": ["article", "thesis", "conference"][number % 3],
        "collections": [greek("group")],
    }


def pseudo_site(folder, settings=""):
    project = Project(folder)
    phrases = {forms: [greek(forms[0])] * (2 * len(forms) - 1) for forms in english_phrases().values()}  # fmt: skip
    project.write("languages/ru.po", po(phrases))
    topics = "".join(f'[[topics]]\nname = "{greek(n)}"\nphrases = ["{greek(n)}"]\n' for n in ("tide", "song"))  # fmt: skip
    person = f'[[people]]\nname = "{greek("bo last")}"\nhighlight = true\nbio = "ω"\nurl = "https://example.org/"\n'
    config = 'language = "ru"\nbase_url = "https://example.org/lab/papers/"\nedit_url = "https://example.org/"\n'
    project.write("papershelf.toml", config + settings + '[programme]\ntime_zone = "UTC"\n' + topics + person)  # fmt: skip
    slot = {"start": "2025-06-02 09:00", "end": "09:30", "room": "ω", "session": "7"}
    extras = [
        {"retraction": "retracted", "summary": "ω", "summary_by": "model", "notes": "ω"},
        {"retraction": "withdrawn", "keywords": ["ω"], "other_abstracts": ["ψ"], "award": "yes"},
        {"authors": [], "editors": ["α β", "γ δ"], "code": "https://github.com/1/2"},
        {"authors": ["α β*", "γ δ*", "ε ζ†"], "more_authors": True, "editors": ["η θ"], "genre": "ω"},
        slot | {"slides": "https://example.org/1", "url": "https://example.org/2", "doi": "10.1000/1"},
        slot | {"room": "ψ"},
    ]  # fmt: skip
    papers = [pseudo_paper(number) for number in range(60)]
    papers[: len(extras)] = map(dict.__or__, papers, extras)
    papers[4]["labelled_links"] = [{"label": "Slides", "url": papers[4].pop("slides")}]
    papers[4].pop("url")
    project.write_papers([*papers, {"id": "60", "former_ids": ["61"], "abstract": "ω ψ χ."}])
    assert "stay English" not in project.build().output
    return project


@pytest.mark.parametrize(
    "settings",
    ['[lists]\ngroup_by = "kind"\n', '[lists]\nlayout = "table"\ncolumns = ["kind", "summary", "links", "authors"]\n'],
    ids=["rows", "table"],
)  # fmt: skip
def test_no_text_bypasses_the_catalog(tmp_path, page, settings):
    project = pseudo_site(tmp_path, settings)
    files = tree(project.site)
    for name, content in files.items():
        if name.endswith((".html", "feed.xml")):
            text = re.sub(r"(?s)<(script|pre|code|id|updated|published)\b.*?</\1>|<dt tr.*?<dd>|<p class=.reference.*?</p>", "", content.decode())  # fmt: skip
            spoken = re.findall(r'(?:aria-label|placeholder|alt|title)="(.*?)"', text)
            assert not latin(" ".join([re.sub(r"<.*?>|&\w+;", " ", text), *spoken])), name  # fmt: skip
    assert latin(re.sub(r"\(http.*?\)|<br>", "", project.run("export", "--format", "markdown").stdout)) <= {"derived", "title", "retracted", "withdrawn", "eds", "et", "al"}  # fmt: skip

    def look(path, ready):
        page.goto(url + path)
        page.wait_for_selector(ready, state="attached")
        assert not latin(page.evaluate(SEEN_AND_HEARD).replace("author:", "")), path

    with hosted(project.site) as url:
        look(f"search/?q={greek('tide')}+1&year=2021", "#facets fieldset")
        look(
            f"search/?q={greek('tide song')}+author:ωωω,{greek('last')}+-ω", "#results[data-query]"
        )
        look("search/", "#facets fieldset")
        if "table" not in settings:
            look("papers/4/", ".cite-controls")
            page.evaluate("""localStorage["papershelf:/lab/papers/"] =
                JSON.stringify({ version: 1, saved: ["4", "5", "99"], read: ["2"] })""")
            look("saved/", "body:has(.clash):has(#shelf-status button)")
            look("programme/", ".own-zone")
            look(f"map/?q={greek('tide')}", ".map-caption a")

    # What only a failure shows.
    for name, script in files.items():
        if name.startswith("static/js/"):
            code = re.sub(r"new Error\(.*?\)|\(max-width.*?\)", "", script.decode())
            assert not re.findall(r"""["`“]\s?[A-Z][a-z]+[ ,.…][^"`]{0,40}""", code), name


def test_every_phrase_is_in_every_translation():
    for file, content in runpy.run_path(REPOSITORY / "scripts/phrases.py")["renewed"]().items():
        assert file.read_bytes() == content, "run scripts/phrases.py"
    assert [file.stem for file in TRANSLATIONS] == ["de", "es", "fr", "ja", "pt", "zh"]
    for file in TRANSLATIONS:
        for entry in file.read_text("utf-8").split("\n\n")[1:]:
            texts = re.findall(r'(?m)^msg\S+ "(.*)"$', entry)
            parts = {tuple(sorted(re.findall(r"\{\w+\}|[][]", text))) for text in texts}
            assert all(texts), (file.name, entry)
            assert len(parts) == 1, (file.name, entry)


def build(project, config, papers=({"title": "Tides"},), **options):
    project.write("papershelf.toml", config)
    project.write_papers(papers)
    return project.build("--strict", env={"SOURCE_DATE_EPOCH": "1742300000"}, **options).output


@pytest.mark.parametrize(
    ("tag", "count", "day"),
    [
        ("pt-BR", "1 artigo<", "18 de março de 2025"),
        ("zh-CN", "1 篇论文<", "2025年3月18日"),
        ("de-AT", "1 Beitrag<", "18. März 2025"),
        ("en-GB", "1 paper<", "18 March 2025"),
        ("zh-TW", "1 paper<", "2025年3月18日"),
        ("qaa", "1 paper<", "18 March 2025"),
    ],
)
def test_a_tag_finds_its_translation_or_says_how_to_add_one(project, tag, count, day):
    output = build(project, f'language = "{tag}"')
    assert count in project.page("papers")
    assert day in project.page("new")
    assert (f"template.pot to languages/{tag}.po" in output) == (tag in ("zh-TW", "qaa"))


def test_an_owners_translation_has_true_plurals_and_stays_text(project, page):
    counts = ["{count} praca", "{count} prace", "{count} prac"]
    markup = '<b>`${1+1}`\\\\ 100% \\"</b>'
    project.write("languages/pl.po", po({("{count} paper", "{count} papers"): counts, ("No results",): [markup], ("Search tips",): [markup]}))  # fmt: skip
    papers = [{"title": f"Tides {n}", "year": 2020 + (n > 1)} for n in range(7)]
    assert "languages/pl.po:1: notice: phrases that stay English" in build(project, 'language = "pl"', papers)  # fmt: skip
    assert ">2 prace<" in project.page("years/2020")
    assert ">5 prac<" in project.page("years/2021")
    shown = '<b>`${1+1}`\\ 100% "</b>'
    with hosted(project.site) as url:
        for query, text in (("year=2020", "2 prace"), ("year=2021", "5 prac"), ("q=newt", shown)):
            page.goto(f"{url}search/?{query}")
            expect(page.locator("#count")).to_have_text(text)
        expect(page.locator(".search-tips summary")).to_have_text(shown)
    project.write("languages/pl.po", po({("Papers",): ["Prace"]}))
    project.build()
    assert "<h1>Prace</h1>" in project.page("papers")


def test_an_owner_rewords_a_word_everywhere_or_one_phrase(project):
    project.write("templates/404-plain.html", '{% trans n=2 %}{{ n }} paper{% pluralize %}{{ n }} papers{% endtrans %} {{ _("Papers") }}')  # fmt: skip
    build(project, '[phrases]\npapers = "talks"\npaper = "talk"\nSearch = "Find"')
    assert "<h1>Talks</h1>" in project.page("papers")
    assert 'aria-label="Find" placeholder="Search talks"' in project.page("papers")
    assert 'href="papers/"><b>1</b> talk<' in project.page("")
    assert "No talk has every word" in (project.site / "static/js/search/page.js").read_text(
        "utf-8"
    )
    assert (project.site / "404.html").read_text("utf-8") == "2 papers Talks"
    build(project, 'language = "ja"\n[phrases]\n"論文" = "発表"')
    assert "すべての発表" in project.page("")
    build(project, 'language = "de"\n[phrases]\npapers = "Vorträge"\npaper = "Vortrag"')
    assert "Alle Vorträge" in project.page("")
    assert "<b>1</b> Vortrag<" in project.page("")
    build(project, 'language = "es"\n[phrases]\npapers = "trabajos"')
    assert "<h1>Trabajos</h1>" in project.page("papers")
    assert "Todos los trabajos" in project.page("")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("papershelf.toml", '[phrases]\n"Serch tips" = "x"', "2: error: none of the site's phrases has `Serch tips`; did you mean `Search tips`?"),
        ("papershelf.toml", '[phrases]\n"{count} paper" = "x"', "2: error: `{count} paper` has plural forms"),
        ("papershelf.toml", '[phrases]\nMap = []', "2: error: `Map` has no plural forms"),
        ("papershelf.toml", 'wording = 1', "1: error: unknown key `wording`"),
        ("languages/en.po", '\nmsgid "Map"\nmsgstr "{x}"', "2: error: this phrase has no `{x}`"),
        ("languages/en.po", 'msgid "Map"\nmsgstr Plan', "2: error: not a line of a .po file"),
        ("languages/en.po", 'msgid "Map"\nmsgstr "a"\nmsgfoo "b"', "3: error: not a valid .po file"),
        ("languages/en.po", b'msgid "Map"\nmsgstr "\xe9"', "2: error: not UTF-8"),
        ("languages/en.po", 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=alert(1);\\n"', "2: error: `Plural-Forms`"),
    ],
)  # fmt: skip
def test_bad_wording_is_an_error_with_its_line(project, name, text, message):
    project.write_papers([{"title": "Tides"}])
    project.write(name, text)
    assert f"{name}:{message}" in project.build(status=1).output


@pytest.mark.parametrize(
    ("tag", "titles"),
    [
        ("es", ["Ámbar", "Nube", "Ñandú", "¿Oro?", "Zinc"]),
        ("de", ["Ähre", "Apfel", "Öl", "Zink"]),
        ("sv", ["Apa", "Zink", "Åra", "Ära", "Öl"]),
        ("ja", ["Zinc", "あめ", "ガス", "かに", "チーズ", "はな", "海"]),
        ("zh", ["北京", "海洋", "中国"]),
    ],
)
def test_alphabetical_order_is_the_languages(project, tag, titles):
    papers = [{"title": title} for title in sorted(titles, reverse=True)]
    build(project, f'language = "{tag}"\n[lists]\nsort = "title"', papers)
    assert re.findall(r'row-title"><a.*?>(.*?)<', project.page("papers")) == titles


@pytest.mark.parametrize(
    ("tag", "title", "queries"),
    [
        ("es", "Investigaciones sobre redes neuronales", ["investigación", "la red neuronal para investigar", "investigacion"]),
        ("de", "Die Häuser der kleinen Städte", ["Haus", "kleines Haus für eine Stadt"]),
        ("fr", "Modèles nationaux étudiés", ["l'étude d'un modèle national", "étudiée"]),
        ("pt", "Informações das redes sociais", ["uma informação social", "rede"]),
        ("ja", "機械学習を用いた画像認識", ["画像の認識", "機械学習による画像認識", "学習する"]),
        ("zh", "深度学习图像识别", ["深度学习的图像识别", "图像与识别"]),
    ],
)  # fmt: skip
def test_search_finds_a_words_other_forms_and_english_ones_too(project, page, tag, title, queries):
    papers = [{"id": "own", "title": title}, {"id": "english", "title": "Learning robots", "authors": ["Ana Redes", "Bo Hauses"]}]  # fmt: skip
    build(project, f'language = "{tag}"', papers)
    script = "async (q) => (await import('./static/js/search/client.js')).findPapers(q)"
    with hosted(project.site) as url:
        page.goto(url)
        for query, wanted in (*((one, "own") for one in queries), ("the robot learns", "english")):
            found = page.evaluate(script, f"{query} ")
            assert (found["full"], found["notes"]) == ([wanted], []), query


def test_an_english_site_does_without_babel_and_other_languages(project):
    project.write_papers([{"title": "Tides"}])
    code = "import sys; from papershelf.cli import main; main(['build'], standalone_mode=False); sys.exit('babel' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=project.root, check=True, capture_output=True)
    assert [file.name for file in project.site.glob("search/lunr*.js")] == ["lunr.js"]
