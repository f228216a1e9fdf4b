"""Static files, and the one stylesheet that every page loads."""

import codecs
import hashlib
import posixpath
import re
from collections.abc import Container, Iterable
from importlib import resources

import rjsmin

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.problems import error
from papershelf.render.accent import accent_styles
from papershelf.render.bundle import bundle
from papershelf.render.theme import Templates, Theme
from papershelf.render.translation import translated_script
from papershelf.search.words import STEMMED_LANGUAGES

STYLESHEET = "css/site.css"
STYLESHEET_PARTS = ("tokens", "base", "rows", "browse", "lists", "paper", "formulas", "print")
CUSTOM_STYLES = "css/custom.css"
BUNDLED = (
    "js/site.js",
    "js/citing.js",
    "js/search/page.js",
    "js/search/worker.js",
    "js/search/filters.js",
    "js/search/facets.js",
    "js/search/partial.js",
    "js/shelf/export.js",
)
LUNR = "../search/lunr.js"
"""Like every name here, it starts from `static/`."""
STYLE_COMMENT_OR_INDENT = re.compile(rb"(?sm)/\*.*?\*/\n?|^ +")
RELATIVE_SCRIPT = re.compile(rb"""(["'])(\.\.?/[\w./-]+\.m?js)\1""")
"""How a script names a module that it imports, or its worker."""


def publish_theme(theme: Theme, config: Config) -> tuple[dict[str, bytes], Templates]:
    """The static files by path in the site, and the templates with the address of each.

    The address of a script or a stylesheet ends with a digest, so that a browser never mixes a
    cached one with the pages of a later build. Scripts import each other, so they share one digest.
    """
    files = {
        name: STYLE_COMMENT_OR_INDENT.sub(b"", content) if name.endswith(".css") else content
        for name, content in theme.built_in.static.items()
    }
    files |= theme.own.static | _lunr_files(config.wording.language)
    for name in theme.built_in.static:
        if name.endswith(".js"):
            files[name] = translated_script(files[name], config.wording)
    files[STYLESHEET] = _stylesheet(files, config)
    versions = {name: _version([files[name]]) for name in files if name.endswith(".css")}
    scripts = {name: files[name] for name in files if name.endswith((".js", ".mjs"))}
    version = _version(scripts.values())
    built_in = {name: scripts[name] for name in scripts if name in theme.built_in.static}
    # Only our own modules are known to fit in one file.
    bundled = BUNDLED if built_in.keys().isdisjoint(theme.own.static) else ()
    for name in scripts:
        script = bundle(name, built_in) if name in bundled else scripts[name]
        if name in built_in and name not in theme.own.static:
            script = rjsmin.jsmin(script)
        files[name] = _with_versioned_imports(name, script, scripts, version)
    versions |= dict.fromkeys(scripts, version)
    places = {name: posixpath.normpath(paths.STATIC + name) for name in files}
    assets = {name: place + versions.get(name, "") for name, place in places.items()}
    published = {place: files[name] for name, place in places.items()}
    return published, Templates(
        theme.built_in.templates, theme.own.templates, assets, config.wording
    )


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


def _lunr_files(language: str) -> dict[str, bytes]:
    folder = resources.files("papershelf_lunr")
    # lunr.js predates modules. Given these two names, it can be imported as one.
    script = b"const module={},exports={};\n%b\n;globalThis.lunr=module.exports;\n"
    files = {
        LUNR: script % (folder / "lunr.js").read_bytes(),
        LUNR.replace(".js", ".LICENSE.txt"): (folder / "lunr.LICENSE.txt").read_bytes(),
    }
    if language in STEMMED_LANGUAGES:
        parts = [
            (folder / f"lunr.{name}.js").read_bytes() for name in ("stemmer.support", language)
        ]
        # These look for lunr on `this`, which a module does not have.
        stemmer = b"(function(){\n%b\n}).call(globalThis);\n" % b";\n".join(parts)
        files[LUNR.replace(".js", f".{language}.js")] = stemmer
    return files
