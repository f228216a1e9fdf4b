"""The templates and static files in use: the built-in ones under a catalog's own."""

import functools
import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
import msgspec
from jinja2.runtime import Context
from markupsafe import Markup

from papershelf.core.problems import BuildError, Location, error
from papershelf.render.environment import BUILT_IN_PREFIX, Environment, Undefined
from papershelf.render.files import is_file_inside, visible_files
from papershelf.render.markup import from_root, with_unbroken_formulas

_PACKAGE = Path(__file__).resolve().parent.parent
BUILT_IN = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

STYLESHEET = "css/site.css"
"""The one static file that is made rather than copied."""

# Neither HTML nor XML allows these, even as character references.
CONTROL_CODES = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
NONCHARACTERS = re.compile("[\ufffe\uffff]")


class Page(msgspec.Struct, frozen=True):
    """A file of the site. Its bytes depend only on this value and on the theme's files."""

    path: str
    template: str
    """Empty for a JSON file, which holds `context["data"].as_json()`."""
    context: dict[str, Any]


class Theme:
    def __init__(self, folder: Path | None) -> None:
        self._built_in_templates = visible_files(BUILT_IN / "templates")
        self._own_templates: dict[str, Path] = {}
        self.static = visible_files(BUILT_IN / "static")
        """Each static file, by its path under `static/`."""
        self.unpublished: list[str] = []
        """What is in the catalog's `static/` but is no file of the catalog's own."""
        if folder is not None and folder.resolve() != BUILT_IN:
            templates = visible_files(folder / "templates")
            self._own_templates = {name: path for name, path in templates.items() if path.is_file()}
            for name, path in visible_files(folder / "static").items():
                if is_file_inside(path, folder):
                    self.static[name] = path
                else:
                    self.unpublished.append(name)

    def files(self) -> list[Path]:
        groups = (self._own_templates, self._built_in_templates, self.static)
        return [path for group in groups for path in group.values()]

    def render(self, page: Page) -> bytes:
        if not page.template:
            return msgspec.json.encode(page.context["data"].as_json())
        root = Markup("../" * page.path.count("/"))
        place = {"root": root, "path": page.path.removesuffix("index.html")}
        try:
            text = self._environment.get_template(page.template).render(place | page.context)
        except BuildError:
            raise
        except Exception as failure:  # A template can raise anything that Python can.
            raise self._explain(failure, page) from None
        if page.path.endswith(".xml"):
            text = NONCHARACTERS.sub("", text)
        else:
            text = with_unbroken_formulas(text)
        return text.encode("utf-8", "replace").translate(None, CONTROL_CODES)

    @functools.cached_property
    def _environment(self) -> jinja2.Environment:
        environment = Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            undefined=Undefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.globals["asset"] = self._asset
        environment.filters["markdown"] = _markdown
        return environment

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if path := self._own_templates.get(name):
            source = _read_template(path, name)
        elif path := self._built_in_templates.get(name.removeprefix(BUILT_IN_PREFIX)):
            # Their indentation would be a tenth of a large site.
            source = re.sub(r"(?m)^ +", "", _read_template(path, name))
        else:
            return None
        return source, str(path), lambda: True

    @jinja2.pass_context
    def _asset(self, context: Context, name: str) -> str:
        # No version in the URL: a module that is also imported by its plain name would run twice.
        if name not in self.static and name != STYLESHEET:
            raise jinja2.TemplateRuntimeError(f"there is no static/{name}")
        return f"{context['root']}static/{name}"

    def _explain(self, failure: Exception, page: Page) -> BuildError:
        templates = (*self._built_in_templates.items(), *self._own_templates.items())
        names = {str(path): f"templates/{name}" for name, path in templates}
        # Jinja puts each template's own file and line in the traceback, for syntax errors too.
        places = [
            Location(names[frame.filename], frame.lineno or 1)
            for frame in traceback.extract_tb(failure.__traceback__)
            if frame.filename in names
        ]
        if isinstance(failure, jinja2.TemplateNotFound):
            cause = f"there is no template {failure.name}"
        elif isinstance(failure, RecursionError):
            cause = "templates include or extend each other without end"
        else:
            cause = str(getattr(failure, "message", None) or failure).rstrip(".")
        where = places[-1] if places else Location(f"templates/{page.template}")
        return error(where, cause, f"mend the template, which {page.path} needs")


def _read_template(path: Path, name: str) -> str:
    content = path.read_bytes()
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as invalid:
        where = Location(f"templates/{name}", content.count(b"\n", 0, invalid.start) + 1)
        raise error(where, "not UTF-8", "save it as UTF-8") from None


@jinja2.pass_context
def _markdown(context: Context, source: str) -> str:
    return _prose_html(source, str(context["root"]))


@functools.lru_cache(maxsize=256)
def _prose_html(source: str, root: str) -> Markup:
    """Notes, a description or the footer. Their links start from the site's root."""
    from papershelf.render.converter import convert

    return convert(source, lambda url: from_root(url, root), is_page=False).html
