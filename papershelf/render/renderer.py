"""Turns a page into its bytes, and a template's failure into a problem with a file and line."""

import functools
import re
import traceback
from collections.abc import Callable, Hashable, Iterable

import jinja2
from jinja2.runtime import Context, Macro
from markupsafe import Markup

from papershelf.core import paths
from papershelf.core.problems import BuildError, Location, error
from papershelf.render.compiler import BuiltIn
from papershelf.render.environment import BUILT_IN_PREFIX, Environment, Undefined
from papershelf.render.lists import column_ranks
from papershelf.render.markup import from_root, with_unbroken_formulas
from papershelf.render.theme import Page, Templates

TEMPLATE_FOLDER = "templates/"
MOST_FRAGMENTS = 16_000
ANY_ROOT = "\0"
"""Stands for `root` in a fragment that pages at different depths share."""

# Neither HTML nor XML allows these, even as character references.
CONTROL_CODES = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
NONCHARACTERS = re.compile("[\ufffe\uffff]")


class Renderer:
    """Compiles each template when it is first needed, so keep one for as long as it fits."""

    def __init__(self, templates: Templates) -> None:
        self.templates = templates
        self._environment = Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            undefined=Undefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        # Every page asks for several, and Jinja's own cache takes a lock each time.
        self._environment.get_template = functools.cache(self._environment.get_template)  # type: ignore[method-assign]
        self._environment.speak(templates.wording)
        self._environment.globals["asset"] = self._asset
        self._environment.globals["asset_paths"] = templates.assets
        self._environment.filters["markdown"] = _markdown
        self._environment.filters["ranks"] = column_ranks
        self._environment.filters["each_once"] = _each_once

    def render(self, page: Page) -> bytes:
        if not page.template:
            return bytes(page.context["data"].content())
        root = Markup(paths.root_from(page.path))
        place = {"root": root, "path": page.path.removesuffix(paths.INDEX_FILE)}
        try:
            text = self._environment.get_template(page.template).render(place | page.context)
        except BuildError:
            raise
        except Exception as failure:  # A template can raise anything that Python can.
            raise _explain(failure, page) from None
        if page.path.endswith(".xml"):
            text = NONCHARACTERS.sub("", text)
        elif page.path.endswith(".html"):
            text = with_unbroken_formulas(text)
        return text.encode("utf-8", "replace").translate(None, CONTROL_CODES)

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        own, built_in = self.templates.own, self.templates.built_in
        if name in own:
            return _decoded(own[name], name), TEMPLATE_FOLDER + name, lambda: True
        if (name := name.removeprefix(BUILT_IN_PREFIX)) in built_in:
            # Their indentation would be a tenth of a large site.
            source = re.sub(r"(?m)^ +", "", built_in[name].decode())
            return source, BuiltIn(TEMPLATE_FOLDER + name), lambda: True
        return None

    @jinja2.pass_context
    def _asset(self, context: Context, name: str) -> str:
        if name not in self.templates.assets:
            raise jinja2.TemplateRuntimeError(f"there is no static/{name}")
        return f"{context['root']}{self.templates.assets[name]}"


def _explain(failure: Exception, page: Page) -> BuildError:
    # Jinja puts each template's own file and line in the traceback, for syntax errors too.
    places = [
        Location(frame.filename, frame.lineno or 1)
        for frame in traceback.extract_tb(failure.__traceback__)
        if frame.filename.startswith(TEMPLATE_FOLDER)
    ]
    if isinstance(failure, jinja2.TemplateNotFound):
        cause = f"there is no template {failure.name}"
    elif isinstance(failure, RecursionError):
        cause = "templates include or extend each other without end"
    else:
        cause = str(getattr(failure, "message", None) or failure).rstrip(".")
    where = places[-1] if places else Location(TEMPLATE_FOLDER + page.template)
    return error(where, cause, f"correct the template, which {page.path} needs")


def _decoded(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as invalid:
        where = Location(TEMPLATE_FOLDER + name, content.count(b"\n", 0, invalid.start) + 1)
        raise error(where, "not UTF-8", "save it as UTF-8") from None


@jinja2.pass_context
def _each_once(context: Context, values: Iterable[Hashable], macro: Macro) -> Markup:
    """`macro(value, root)` for each value, rendered once for all the pages that show it."""
    html = "".join([_fragment(macro, value) for value in values])
    return Markup(html.replace(ANY_ROOT, context["root"]))


@functools.lru_cache(maxsize=MOST_FRAGMENTS)
def _fragment(macro: Macro, value: Hashable) -> str:
    return str.__str__(macro(value, ANY_ROOT))


@jinja2.pass_context
def _markdown(context: Context, source: str) -> str:
    return _prose_html(source, str(context["root"]))


@functools.lru_cache(maxsize=256)
def _prose_html(source: str, root: str) -> Markup:
    """Notes, a description or the footer. Their links start from the site's root."""
    from papershelf.render.converter import convert

    return convert(source, lambda url: from_root(url, root), is_page=False).html
