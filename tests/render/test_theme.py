"""What the build does to the built-in theme: faster escaping, and minifying."""

import re

import jinja2.compiler
from support import REPOSITORY, differing, tree

from papershelf.build import incremental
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


def test_no_script_nests_template_literals_which_rjsmin_would_spoil():
    scripts = tree(REPOSITORY / "static/js")
    assert [name for name in scripts if re.search(rb"\$\{[^}`]*`", scripts[name])] == []
