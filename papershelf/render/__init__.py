"""This stage turns the catalog into the pages of the site. It reads and writes no file.

A `Theme` holds the templates and static files, already loaded. `plan_site` returns a `Plan`, which
has every file that is only copied, and a `Page` for every file that a template writes. A page is a
value: a path, a template's name and the template's variables, which `views` defines. A `Renderer`
turns a page into bytes. Since equal pages give equal bytes, a build renders only those that
changed, and the preview only those that are asked for.
"""

from papershelf.render.documents import OwnPages
from papershelf.render.feeds import NO_BASE_URL_NOTE
from papershelf.render.plan import Pages, Plan, plan_site
from papershelf.render.renderer import Renderer
from papershelf.render.theme import Page, Templates, Theme, ThemeFiles

__all__ = [
    "NO_BASE_URL_NOTE",
    "OwnPages",
    "Page",
    "Pages",
    "Plan",
    "Renderer",
    "Templates",
    "Theme",
    "ThemeFiles",
    "plan_site",
]
