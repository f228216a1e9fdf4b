"""The site's own words, in its readers' language. `papershelf.languages` loads them.

A *phrase* is named by its English text, and one with plural forms by its English singular. `{name}`
in a phrase stands for a value, and `[words]` are the text of a link. Phrases are never HTML.
"""

import functools
import gettext
import re

from msgspec import Struct

from papershelf.core.problems import Problem

PLACEHOLDER = re.compile(r"\{(\w+)\}")
ENGLISH_PLURAL = "n != 1"

_plural_rule = functools.cache(gettext.c2py)


class Wording(Struct, frozen=True):
    locale: str = ""
    """Babel's name for the way to write dates and numbers. Empty for English, which needs none."""
    phrases: dict[str, tuple[str, ...]] = {}
    """The forms of each that is translated or reworded."""
    plural: str = ENGLISH_PLURAL
    """From `n` to the place of its form, as in a .po file's `Plural-Forms`."""
    problems: tuple[Problem, ...] = ()

    @property
    def language(self) -> str:
        return self.locale.partition("_")[0]

    def say(self, english: str, /, **values: object) -> str:
        text = forms[0] if (forms := self.phrases.get(english)) else english
        return PLACEHOLDER.sub(lambda name: str(values[name[1]]), text) if values else text

    def form(self, one: str, many: str, count: int) -> str:
        """With its placeholders still in it."""
        if forms := self.phrases.get(one):
            return forms[min(_plural_rule(self.plural)(count), len(forms) - 1)]
        return one if count == 1 else many

    def number(self, number: int) -> str:
        return _number(number, self.locale) if self.locale else f"{number:,}"


def phrase(english: str) -> str:
    """Marks a constant for the catalogs. It is translated where it is shown."""
    return english


@functools.lru_cache(4096)
def _number(number: int, locale: str) -> str:
    from babel.numbers import format_decimal

    return format_decimal(number, locale=locale)
