"""Jinja, changed so that a template can extend its own name, escaping is faster, constant phrases
cost nothing, and an unknown attribute gets a suggestion."""

import difflib
from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import Template
from markupsafe import Markup, escape
from msgspec import Struct

from papershelf.core.wording import Wording
from papershelf.render.translation import ConstantPhrases, template_functions

BUILT_IN_PREFIX = "built-in/"


def escape_for_output(value: Any) -> str:
    """`markupsafe.escape`, without making a `Markup` of what is only going to be joined.

    That saves about a fifth of the time that rendering takes. A test compares the result with
    that of stock Jinja.
    """
    if type(value) is not str:
        return value if type(value) is Markup else escape(value)
    if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
        return escape(value)
    return value


class Undefined(jinja2.StrictUndefined):
    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        owner, name = self._undefined_obj, self._undefined_name
        if not isinstance(owner, Struct) or not isinstance(name, str):
            return super()._undefined_message
        # Jinja would name the value's Python class, which means nothing to a site's owner.
        known = [other for other in dir(owner) if not other.startswith("_")]
        close = difflib.get_close_matches(name, known, n=1)
        return f"the value has no `{name}`" + (f" (did you mean `{close[0]}`?)" if close else "")


class _Generator(CodeGenerator):
    def visit_Template(self, node: Template, frame: Frame | None = None) -> None:  # noqa: N802
        gettext: Any = self.environment.globals.get("_")
        super().visit_Template(ConstantPhrases(gettext).visit(node) if gettext else node, frame)
        self.writeline(f"from {__name__} import escape_for_output as escape")


class Environment(jinja2.Environment):
    code_generator_class = _Generator

    def speak(self, wording: Wording) -> None:
        self.extend(newstyle_gettext=True)
        self.add_extension("jinja2.ext.i18n")
        self.globals |= template_functions(wording)
        self.filters["number"] = wording.number

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja copies these for every page and include, and its own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}

    def join_path(self, template: str, parent: str) -> str:
        """A template that names itself means the built-in one that it overrides."""
        return BUILT_IN_PREFIX + template if template == parent else template
