"""What the build does to the theme: faster escaping, minifying and versioned addresses."""

import re

import jinja2.compiler
import pytest
from support import REPOSITORY, differing, tree

from papershelf.build import incremental
from papershelf.core import paths
from papershelf.render.environment import Environment

EVERY_WAY_TO_PRINT = """{% extends "paper.html" %}{% block notes %}
{% macro twice(text) %}{{ text }}{{ text }}{{ caller() if caller is defined }}{% endmacro %}
{% for value in (paper.title.plain, paper.title.html, "plain", 7, none, ["<"]) %}
  {% set captured %}<i>{{ value }}</i>{% endset %}
  {{ value }} {{ captured }} {{ "<" ~ value }} {{ captured ~ value }} {{ value|e|e }}
  {{ twice(value) }} {% call twice(value) %}{{ value }}{% endcall %}
  {% filter upper %}<b>{{ value }}{% endfilter %} {% autoescape false %}{{ value }}{% endautoescape %}
{% endfor %}{% endblock %}"""


def test_pages_are_as_stock_jinja_writes_them(project, monkeypatch):
    project.write_papers({"title": f"T{n} {sign}"} for n, sign in enumerate("&<>\"'é"))
    project.write("templates/paper.html", EVERY_WAY_TO_PRINT)
    project.build()
    monkeypatch.setattr(Environment, "code_generator_class", jinja2.compiler.CodeGenerator)
    monkeypatch.setattr(incremental, "_renderer", incremental._renderer.__wrapped__)
    project.build("-o", "stock")
    assert differing(tree(project.site), tree(project.root / "stock")) == []


def test_no_script_has_what_rjsmin_would_spoil():
    """It misreads a template literal inside another, and a spaced regular expression after `=>`."""
    scripts = tree(REPOSITORY / "static/js")
    misread = re.compile(rb"\$\{[^}`]*`|=>\s*/[^/* \n][^/ \n]* ")
    assert [name for name in scripts if misread.search(scripts[name])] == []


def addresses(project):
    """Every address of a script or a stylesheet, in a page or in another script."""
    pages = "".join(project.page(path) for path in ("", "search/", "saved/"))
    scripts = b"".join(tree(project.site / "static/js").values()).decode()
    return set(re.findall(r'"((?:\.\.?/|static/)[\w./-]+\.(?:js|css)\b[^"]*)"', pages + scripts))


def test_scripts_and_styles_change_their_address_when_they_change(project):
    project.write_papers([{"title": "One"}])
    project.build()
    before = addresses(project)
    assert all(any(name in address for address in before) for name in ("worker.js", "lunr.js"))
    project.write("static/css/custom.css", "p { color: red }")
    project.write("static/js/row.js", (REPOSITORY / "static/js/row.js").read_bytes() + b"// Mine")
    project.build()
    kept = {address.split("?")[0] for address in before & addresses(project)}
    assert kept == {"../static/css/search.css", "../static/css/shelf.css"}


def test_an_owners_module_has_one_address_however_it_is_loaded(project):
    project.write_papers([{"title": "One"}])
    project.write("static/a.js", "")
    project.write("static/b.js", 'import "./a.js";')
    project.write("templates/home.html", '{{ asset("a.js") }}')
    project.build()
    version = re.fullmatch(r"static/a\.js(\?v=\w+)", project.page(""))[1]
    assert (project.site / "static/b.js").read_text() == f'import "./a.js{version}";'


def test_a_page_opened_from_the_disk_says_how_to_view_the_site(built, url, page):
    page.goto(url)
    assert page.get_by_role("alert").count() == 0
    page.goto((built.site / "papers/p0/index.html").as_uri())
    assert "papershelf serve" in page.get_by_role("alert").inner_text()
    page.errors.clear()  # The browser refuses the modules.


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("aux", "aux_"),
        ("NUL.x", "NUL_.x"),
        ("com1", "com1_"),
        ("smith.", "smith_"),
        ("a:b", "a_b"),
        ("auxin", "auxin"),
    ],
)
def test_a_path_can_exist_on_windows(name, expected):
    assert paths.portable(name) == expected == paths.portable(expected)
