"""Static files, and the one stylesheet that every page loads."""

import codecs
import hashlib
import posixpath
import re
from collections.abc import Container, Iterable

import rjsmin

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.problems import error
from papershelf.render.accent import accent_styles
from papershelf.render.bundle import bundle
from papershelf.render.theme import Templates, Theme

STYLESHEET = "css/site.css"
STYLESHEET_PARTS = ("tokens", "base", "rows", "browse", "lists", "paper", "formulas", "print")
CUSTOM_STYLES = "css/custom.css"
BUNDLED = (
    "js/site.js",
    "js/search/page.js",
    "js/search/worker.js",
    "js/search/filters.js",
    "js/search/facets.js",
    "js/shelf/export.js",
)
FORMER_SCRIPTS = {"js/search/sought.js": b""}
"""An owner's copy of an earlier search.html preloads this, and must have no broken link."""
RELATIVE_SCRIPT = re.compile(rb"""(["'])(\.\.?/[\w./-]+\.js)\1""")
"""How a script names a module that it imports, or its worker."""


def publish_theme(theme: Theme, config: Config) -> tuple[dict[str, bytes], Templates]:
    """The static files by path in the site, and the templates with the address of each.

    The address of a script or a stylesheet ends with a digest, so that a browser never mixes a
    cached one with the pages of a later build. The theme's scripts import each other, so they
    share one digest.
    """
    files = FORMER_SCRIPTS | theme.built_in.static | theme.own.static
    files[STYLESHEET] = _stylesheet(files, config)
    versions = {name: _version([files[name]]) for name in files if name.endswith(".css")}
    scripts = {name: files[name] for name in theme.built_in.static if name.endswith(".js")}
    version = _version(scripts.values())
    # Only our own modules are known to fit in one file.
    bundled = BUNDLED if scripts.keys().isdisjoint(theme.own.static) else ()
    for name in scripts:
        script = bundle(name, scripts) if name in bundled else scripts[name]
        script = script if name in theme.own.static else rjsmin.jsmin(script)
        files[name] = _with_versioned_imports(name, script, scripts, version)
    versions |= dict.fromkeys(scripts, version) | _own_script_versions(theme)
    assets = {name: paths.STATIC + name + versions.get(name, "") for name in files}
    published = {paths.STATIC + name: content for name, content in files.items()}
    return published, Templates(theme.built_in.templates, theme.own.templates, assets)


def logo_name(theme: Theme, config: Config) -> str:
    static = theme.built_in.static | theme.own.static
    name = config.logo if config.logo in static else config.logo.removeprefix("static/")
    if name and name not in static:
        remedy = "put the image in static/ and give its path from there"
        raise error(config.locate("logo"), f"logo `{config.logo}` is not a file in static/", remedy)
    return name


def _stylesheet(files: dict[str, bytes], config: Config) -> bytes:
    parts = [f"css/{name}.css" for name in STYLESHEET_PARTS]
    sheets = [files.get(name, b"") for name in ([STYLESHEET] if STYLESHEET in files else parts)]
    sheets += [accent_styles(config.accent), files.get(CUSTOM_STYLES, b"")]
    # In the middle of the stylesheet, a byte order mark would spoil the rule after it.
    return b"".join(sheet.removeprefix(codecs.BOM_UTF8) for sheet in sheets)


def _version(contents: Iterable[bytes]) -> str:
    return "?v=" + hashlib.sha256(b"\0".join(contents)).hexdigest()[:8]


def _with_versioned_imports(name: str, script: bytes, known: Container[str], version: str) -> bytes:
    def versioned(found: re.Match[bytes]) -> bytes:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2].decode()))
        return found[1] + found[2] + (version.encode() if target in known else b"") + found[1]

    return RELATIVE_SCRIPT.sub(versioned, script)


def _own_script_versions(theme: Theme) -> dict[str, str]:
    """A script that another of the owner's names keeps one address, or it could run twice."""
    own = {name: script for name, script in theme.own.static.items() if name.endswith(".js")}
    return {
        name: _version([own[name]])
        for name in own.keys() - theme.built_in.static.keys()
        if not any(
            posixpath.basename(name).encode() in own[other] for other in own if other != name
        )
    }
