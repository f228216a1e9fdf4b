"""A field's `values`, which catch a contributor's typing mistake."""

import difflib
from collections.abc import Iterator, Sequence

from papershelf.core.config import Config, Scalar
from papershelf.core.model import Record
from papershelf.core.problems import Problem
from papershelf.text import parse_text

MOST_VALUES_NAMED = 12
LEAST_LIKENESS = 0.4


def unknown_values(records: Sequence[Record], config: Config) -> Iterator[Problem]:
    for name, field in config.fields.items():
        allowed = list(map(_as_read, field.values))
        for record in records if allowed else ():
            for value in record.fields.get(name, ()):
                if value not in allowed:
                    cause = f"`{value[:100]}` is not one of the values of `{name}`"
                    yield Problem(record.source, cause, _remedy(value, name, allowed))


def _as_read(value: Scalar) -> str:
    return str(value).lower() if isinstance(value, bool) else parse_text(str(value)).plain


def _remedy(value: str, name: str, allowed: list[str]) -> str:
    folded = {one.casefold(): one for one in allowed}
    if close := difflib.get_close_matches(value.casefold(), folded, 1, LEAST_LIKENESS):
        return f"did you mean `{folded[close[0]]}`?"
    named = ", ".join(allowed[:MOST_VALUES_NAMED]) + (", …" if allowed[MOST_VALUES_NAMED:] else "")
    return f"use one of {named}, or add it to `values` under [fields.{name}]"
