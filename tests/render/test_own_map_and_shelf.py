"""An owner's map.html and saved.html need only the elements that the first release's had."""

from playwright.sync_api import expect
from support import hosted, invented_papers

PAGE = """{%% extends "base.html" %%}
{%% block head %%}
  <link rel="stylesheet" href="{{ asset("css/%(part)s.css") }}">
  <script type="module" src="{{ asset("js/%(part)s/page.js") }}"></script>
{%% endblock %%}
{%% block main %%}%(main)s{%% endblock %%}
"""
MAP = """<form id="map-search"><input id="map-query"></form>
<div class="map">
  <canvas tabindex="0"></canvas><p id="map-status"></p><div id="map-card"></div>
  <div class="map-zoom"><button id="zoom-in"></button><button id="zoom-out"></button><button id="zoom-reset"></button></div>
</div>"""
SAVED = """<button id="back-up"></button><button id="restore"></button><input type="file" id="backup-file">
<p id="shelf-status"></p>
<div id="shelf"><p id="shelf-empty" hidden></p>
  {% for id in ("unread", "suggested", "finished") %}<section id="{{ id }}" hidden><ol class="rows"></ol></section>{% endfor %}
</div>"""


def test_a_paper_goes_from_the_owners_map_to_the_owners_shelf(page, project):
    project.write("templates/map.html", PAGE % {"part": "map", "main": MAP})
    project.write("templates/saved.html", PAGE % {"part": "shelf", "main": SAVED})
    project.write_papers([*invented_papers(40), {"id": "tides", "title": "Tides"}])
    project.build()
    with hosted(project.site) as url:
        page.goto(url + "map/?q=tides")
        expect(page.locator("#map-status")).to_have_text("1 paper matches")
        page.locator("canvas").press("Enter")
        page.locator("#map-card .star").click()
        page.goto(url + "saved/")
        expect(page.locator("#unread [data-id=tides] .read-mark")).to_be_visible()
