"""Puts the site's wording into templates and scripts, which both call `_` and `ngettext`.

A template's constant phrases are looked up when it is compiled. A script's are all written into it
when it is published, so the browser loads neither a catalog nor code to read one.
"""

import functools
import json
import re
from collections.abc import Callable

from jinja2 import nodes
from jinja2.visitor import NodeTransformer
from markupsafe import Markup, escape

from papershelf.core.wording import ENGLISH_PLURAL, PLACEHOLDER, Wording

_LINK = re.compile(r"\[(.*?)\]")
_STRING = rb'\s*("(?:[^"\\\n]|\\.)*")\s*'
_SCRIPT_CALL = re.compile(
    rb"(?<![\w$])(?:_\(%b(?:(,?\s*\))|,)|ngettext\(%b,%b,|LOCALE\b)" % (_STRING, _STRING, _STRING)
)


def template_functions(wording: Wording) -> dict[str, Callable[..., str]]:
    def gettext(english: str, /, **values: object) -> str:
        text = wording.say(_with_braces(english))
        return _filled(text, values) if values else text

    @functools.cache
    def counted(one: str, many: str, number: int) -> str:
        return plural(one, many, number, {})

    def plural(one: str, many: str, number: int, values: dict[str, object]) -> str:
        text = wording.form(_with_braces(one), _with_braces(many), number)
        return _filled(text, {"count": wording.number(number)} | values)

    def ngettext(one: str, many: str, number: int, /, **values: object) -> str:
        return plural(one, many, number, values) if values else counted(one, many, number)

    return {"_": gettext, "gettext": gettext, "ngettext": ngettext}


class ConstantPhrases(NodeTransformer):
    def __init__(self, gettext: Callable[[str], str]) -> None:
        self._gettext = gettext

    def visit_Call(self, call: nodes.Call) -> nodes.Node:  # noqa: N802
        match call:
            case nodes.Call(
                node=nodes.Name(name="_"), args=[nodes.Const(value=str(english))], kwargs=[]
            ) if not call.dyn_kwargs:
                text = self._gettext(english)
                return nodes.Const(text, lineno=call.lineno, environment=call.environment)
        return self.generic_visit(call)


def translated_script(script: bytes, wording: Wording) -> bytes:
    """phrases.d.ts says what a script may call."""
    locale = json.dumps(wording.locale.replace("_", "-") or "en")

    def literal(text: str, count: str = "v.count") -> str:
        text = re.sub(r"[`\\$]", r"\\\g<0>", text)
        return "`{}`".format(
            PLACEHOLDER.sub(lambda n: "${%s}" % (count if n[1] == "count" else f"v.{n[1]}"), text)
        )

    def written(call: re.Match[bytes]) -> str:
        if call[1]:
            text = wording.say(json.loads(call[1]))
            return json.dumps(text, ensure_ascii=False) if call[2] else f"(v=>{literal(text)})("
        if not call[3]:
            return locale
        english = json.loads(call[3]), json.loads(call[4])
        forms = wording.phrases.get(english[0])
        rule = wording.plural if forms else ENGLISH_PLURAL
        *others, last = (literal(one, f"n.toLocaleString({locale})") for one in forms or english)
        return f"((n,v)=>[{','.join(others)}][+({rule})]??{last})("

    return _SCRIPT_CALL.sub(lambda call: written(call).encode(), script)


def _with_braces(english: str) -> str:
    """`{% trans %}` writes a placeholder as `%(name)s`."""
    return re.sub(r"%\((\w+)\)s", r"{\1}", english).replace("%%", "%")


def _filled(text: str, values: dict[str, object]) -> Markup:
    html = str(escape(text))
    if "link" in values:
        html = _LINK.sub(r'<a href="{link}">\1</a>', html)
    return Markup(PLACEHOLDER.sub(lambda name: escape(values.get(name[1], name[0])), html))
