"""The notation in which a citation style is written, so that missing facts leave no gaps.

`$name` is a fact or another pattern, and `^name` a fact in title case. Braces enclose a pattern.
These are the *parts*. Text between parts is a separator, shown only with something on both sides.
Text at either end is shown if any part is, or if there are no parts.

`|` separates choices, of which the first that shows anything is taken. A choice that starts with
`?name` is passed over unless that is known. One that has nothing else shows nothing.

static/js/cite/patterns.js fills in the same trees.
"""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from papershelf.export.references.casing import title_case


class Choice(Struct, frozen=True):
    conditions: list["Part"]
    texts: list[str]
    """One before each part, and one after the last."""
    parts: list["Part"]


Pattern = list[Choice]
Part = str | Pattern

_TOKEN = re.compile(r"\?\w+ |[$^]\w+|[{|}]|[^?$^{|}]+")
_ENDS_SENTENCE = re.compile(r"[.?!](?:</\w+>|’)*$")
_ENDS_CLAUSE = re.compile(r"[,?!](?:</\w+>|’)*$")


def parse(source: str, others: Mapping[str, str]) -> Pattern:
    return _parse(iter(_TOKEN.findall(source)), others)


def _parse(tokens: Iterator[str], others: Mapping[str, str]) -> Pattern:
    def named(name: str) -> Part:
        return parse(others[name], others) if name in others else name

    choices = [Choice([], [""], [])]
    while (token := next(tokens, "}")) != "}":
        choice = choices[-1]
        if token == "|":
            choices.append(Choice([], [""], []))
        elif token[0] == "?":
            choice.conditions.append(named(token[1:-1]))
        elif token[0] in "{$^":
            choice.parts.append(_parse(tokens, others) if token == "{" else named(token.strip("$")))
            choice.texts.append("")
        else:
            choice.texts[-1] = token.replace("& ", "&amp; ")
    return choices


def fill(part: Part, facts: Mapping[str, str]) -> str:
    """The facts and the result are HTML."""
    if isinstance(part, str):
        return title_case(facts.get(part[1:], "")) if part[0] == "^" else facts.get(part, "")
    for choice in part:
        for condition in choice.conditions:
            if not fill(condition, facts):
                break
        else:
            if not choice.parts:
                return choice.texts[0]
            shown = ""
            for separator, inner in zip(choice.texts, choice.parts, strict=False):
                if value := fill(inner, facts):
                    shown = _punctuated(shown, separator) + value if shown else value
            if shown:
                return _punctuated(choice.texts[0] + shown, choice.texts[-1])
    return ""


def _punctuated(text: str, ending: str) -> str:
    """A period or a comma goes inside a closing quote, and a sentence ends only once."""
    if not ending.startswith((".", ",")) or text[-1] not in ".,?!>’”":
        return text + ending
    inside, quote = (text[:-1], "”") if text[-1] == "”" else (text, "")
    is_spare = (_ENDS_SENTENCE if ending[0] == "." else _ENDS_CLAUSE).search(inside[-40:])
    return inside + ("" if is_spare else ending[0]) + quote + ending[1:]
