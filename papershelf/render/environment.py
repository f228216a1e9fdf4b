"""Jinja, set up so that a template can extend its own name, and an unknown attribute gets a
suggestion."""

import difflib
from collections.abc import MutableMapping
from typing import Any

import jinja2
from msgspec import Struct

from papershelf.core.wording import Wording
from papershelf.render.compiler import Compiler
from papershelf.render.translation import template_functions

BUILT_IN_PREFIX = "built-in/"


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


class Environment(jinja2.Environment):
    code_generator_class = Compiler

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
