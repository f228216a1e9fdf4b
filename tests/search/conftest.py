import contextlib
import json

import pytest
from support import CASES, Project, hosted, invented_papers

EXTRA_PAPERS = [
    {"id": "minus", "title": 'Topic: The -ness Suffix and "Being" in year:1900'},
    {"id": "marks", "title": "<img src=x onerror=alert(1)> &amp; </li> Tags", "authors": ["<b>"]},
    {"id": "ru", "title": "Обучение нейронных сетей", "abstract": "Ёмкость моделей растёт."},
    {"id": "ko", "title": "그래프 신경망의 응용"},
    {"id": "astral", "title": "𠀀𠀁 ﬁne-tuned Eﬃciency", "abstract": "Straße, œuvre and 﨑."},
    {"id": "colour", "title": "Paint", "abstract": "We analyse colour and behaviour in fibres."},
    {"id": "dataset", "title": "Herring Counts", "abstract": "A dataset of shoals, on ResNet-50."},
    {"id": "math", "title": "Sorting in $O(n^2)$", "abstract": "Pancakes need $\\sqrt{n}$ flips."},
    {"id": "bag", "title": "Tote", "abstract": "A bag of words suffices.", "keywords": ["Hessian"]},
    {"id": "bags", "title": "Sack", "abstract": "A bag and words suffice."},
    {"id": "near", "title": "Trees", "abstract": "Tall red oak stands beside a quiet pine wood."},
    {"id": "apart", "title": "Woods", "abstract": "Tall oak stands beside a red pine."},
    {"id": "wang", "title": "Kites", "authors": ["Wei Wang", "Florian T. Porter"]},
    {"id": "xiao", "title": "Gliders", "authors": ["Xiao-Wei Wang"]},
    {"id": "split", "title": "Balloons", "authors": ["Li Wei", "Wang Fang"]},
    {"id": "summary", "title": "Tides", "summary": "Estuaries silt up.", "collections": ["Sea"]},
    {"id": "others", "title": "Dunes", "abstract": "Sand.", "other_abstracts": ["Barchans drift."]},
    {"id": "generative", "title": "Generative Art", "abstract": "Constructor toString valueOf."},
    {"id": "lasso", "title": "Ropes", "abstract": "An $L_1$ fit of CO$_{2}$, learnt by $H_∞$."},
    {"id": "copied", "title": "Lazy $Q$-Sorting", "abstract": "It snows at -5 degrees."},
    {"id": "maze", "title": "Mazes", "abstract": "A* finds the way."},
    {"id": "bare", "abstract": "We present Marmot, a method for counting burrows from the air."},
]


def case_papers():
    return json.loads((CASES / "search.json").read_text("utf-8"))["papers"]


@contextlib.contextmanager
def built(folder, papers):
    project = Project(folder)
    project.write_papers(papers)
    project.build()
    with hosted(project.site) as url:
        yield url


@pytest.fixture(scope="session")
def cases_site(tmp_path_factory):
    with built(tmp_path_factory.mktemp("cases"), case_papers()) as url:
        yield url


@pytest.fixture(scope="session")
def odd_site(tmp_path_factory):
    with built(tmp_path_factory.mktemp("odd"), case_papers() + EXTRA_PAPERS) as url:
        yield url


@pytest.fixture(scope="session")
def many_site(tmp_path_factory):
    with built(tmp_path_factory.mktemp("many"), invented_papers(120)) as url:
        yield url


class SearchPage:
    """The search page, as a reader uses it."""

    def __init__(self, page):
        self.page = page

    def open(self, site, address=""):
        self.page.goto(f"{site}search/{address}")
        return self.ids()

    def find(self, query):
        self.page.fill("#q", query)
        self.page.wait_for_function("q => results.dataset.query === q", arg=query)
        return self.ids()

    def ids(self):
        self.page.wait_for_selector("#results[data-query]", state="attached")
        return self.page.eval_on_selector_all("#results li", "all => all.map(li => li.dataset.id)")

    def text(self, selector):
        return self.page.locator(selector).all_inner_texts()


@pytest.fixture
def search(page):
    return SearchPage(page)


@pytest.fixture(scope="module")
def ask(browser):
    """Gives the worker's answer to a query on a site, without the page's pause for typing."""
    script = """async (query) => (await import("../static/js/search/client.js"))
        .ask("rows", { query, chosen: {}, sort: "", from: 0, to: 200 })"""
    with browser.new_context() as context:
        page = context.new_page()

        def ask(site, query):
            if page.url != f"{site}topics/":
                page.goto(f"{site}topics/")
            return page.evaluate(script, query)

        yield ask
