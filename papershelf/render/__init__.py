"""From the catalog to the site: `plan_site` says which pages exist, and a `Theme` writes each."""

from papershelf.render.feeds import NO_BASE_URL_NOTE
from papershelf.render.plan import Pages, Plan, plan_site
from papershelf.render.theme import Page, Theme

__all__ = ["NO_BASE_URL_NOTE", "Page", "Pages", "Plan", "Theme", "plan_site"]
