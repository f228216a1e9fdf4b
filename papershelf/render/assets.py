"""Static files, and the one stylesheet that every page loads."""

import codecs

import rjsmin

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.problems import error
from papershelf.render.accent import accent_styles
from papershelf.render.theme import Templates, Theme

STYLESHEET = "css/site.css"
STYLESHEET_PARTS = ("tokens", "base", "rows", "browse", "paper", "print")
CUSTOM_STYLES = "css/custom.css"


def static_files(theme: Theme, config: Config) -> dict[str, bytes]:
    """By path in the site."""
    files = {
        name: rjsmin.jsmin(content) if name.endswith(".js") else content
        for name, content in theme.built_in.static.items()
    }
    files |= theme.own.static
    parts = [f"css/{name}.css" for name in STYLESHEET_PARTS]
    sheets = [files[name] for name in ([STYLESHEET] if STYLESHEET in files else parts)]
    sheets += [accent_styles(config.accent), files.get(CUSTOM_STYLES, b"")]
    # In the middle of the stylesheet, a byte order mark would spoil the rule after it.
    files[STYLESHEET] = b"".join(sheet.removeprefix(codecs.BOM_UTF8) for sheet in sheets)
    return {paths.STATIC + name: content for name, content in files.items()}


def templates_of(theme: Theme) -> Templates:
    names = (*theme.built_in.static, *theme.own.static, STYLESHEET)
    assets = {name: paths.STATIC + name for name in names}
    return Templates(theme.built_in.templates, theme.own.templates, assets)


def logo_name(theme: Theme, config: Config) -> str:
    static = theme.built_in.static | theme.own.static
    name = config.logo if config.logo in static else config.logo.removeprefix("static/")
    if name and name not in static:
        remedy = "put the image in static/ and give its path from there"
        raise error(config.locate("logo"), f"logo `{config.logo}` is not a file in static/", remedy)
    return name
