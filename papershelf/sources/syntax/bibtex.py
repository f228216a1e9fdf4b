"""BibTeX's syntax: entries, fields, `@string` and `#`. Values stay TeX.

One broken entry costs only itself: reading goes on at the next line that starts one.
"""

import bisect
import re

from papershelf.sources.entry import (
    MAX_EXPANSION_BYTES,
    Object,
    Objects,
    UnreadableError,
    broken,
    expands_too_far,
)
from papershelf.sources.recognise.dates import parse_month

_START = re.compile(r"%.*|(?<![\w.])@[ \t]*([A-Za-z_]+)\s*([{(])")
_LINE_START = re.compile(r"^[ \t]*@[ \t]*[A-Za-z_]+\s*[{(]", re.M)
_KEY = re.compile(r"\s*([^,={}\n]*)(?:\s*,|(?=\s*[})]))")
_FILLER = re.compile(r"(?:[\s,]+|%.*)*+")
_FIELD = re.compile(r"([^\s=,{}\"#@][^=,{}\"#@\n]{0,80})\s*=\s*")
_BARE = re.compile(r"[^\s,#{}()\"=]*")
_JOIN = re.compile(r"\s*#\s*")
_DELIMITER = re.compile(r'\\.|[{}"]', re.S)
_ANY_DELIMITER = re.compile(r'[{}]|(?<!\\)"')
_STRAY_TITLE = re.compile(r"^[ \t]*title\s*=", re.M | re.I)
_TREE = "jabref-meta: groupstree:"
_REMEDY = "check this entry's braces, quotes and commas"


def read_bibtex(text: str) -> Objects:
    """A field that is repeated has a list. `#undefined` has, by field, a name with no `@string`."""
    has_entry = any(start[1] for start in _START.finditer(text)) or _STRAY_TITLE.search(text)
    if not has_entry and re.sub(r"%.*|\s|---", "", text):
        raise UnreadableError("no BibTeX entry in it", "start each entry with `@article{key,`")
    return _Parser(text).entries()


class _BadSyntaxError(Exception):
    pass


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.strings: dict[str, str] = {}
        self._starts = [found.start() for found in _LINE_START.finditer(text)]
        self._expansion_left = MAX_EXPANSION_BYTES + len(text)
        self._counted, self._line = 0, 1
        # The entry that is being read.
        self._at, self._end, self._delimiter = 0, 0, _DELIMITER

    def entries(self) -> Objects:
        position = 0
        while True:
            start = next((s for s in _START.finditer(self.text, position) if s[1]), None)
            gap_end = start.start() if start else len(self.text)
            if stray := _STRAY_TITLE.search(self.text, position, gap_end):
                yield self._line_at(stray.start()), broken("this title is in no `@type{`", _REMEDY)
            if not start:
                return
            line, type_ = self._line_at(start.start()), start[1].lower()
            entry, position = self._entry(start, type_)
            if isinstance(entry, str):
                yield line, broken(entry, _REMEDY)
            elif type_ == "string":
                self.strings.update(
                    {k: v[0] if isinstance(v, list) else v for k, v in entry.items()}
                )
            elif type_ == "comment" and self.text.startswith(_TREE, start.end()):
                yield line, {"#tree": self.text[start.end() : position]}
            elif type_ not in ("comment", "preamble"):
                yield line, entry

    def _line_at(self, position: int) -> int:
        self._line += self.text.count("\n", self._counted, position)
        self._counted = position
        return self._line

    def _next_start(self, position: int, skipping: int = 0) -> int:
        index = bisect.bisect_right(self._starts, position) + skipping
        return self._starts[index] if index < len(self._starts) else len(self.text)

    def _entry(self, start: re.Match[str], type_: str) -> tuple[Object | str, int]:
        """An entry or its fault, read up to the next one, or else as if a value quoted that one."""
        near, far = self._next_start(start.start()), self._next_start(start.start(), 3)
        if type_ in ("comment", "preamble"):
            return {}, self._skip(start, far) or near
        faults = []
        # BibTeX counts the brace in `\{`, as in a path that ends with a backslash; people don't.
        for end, delimiter in ((near, _DELIMITER), (near, _ANY_DELIMITER), (far, _DELIMITER)):
            self._at, self._end, self._delimiter = start.end(), end, delimiter
            try:
                return self._body(type_, "}" if start[2] == "{" else ")"), self._at
            except _BadSyntaxError as fault:
                faults.append(str(fault))
        return faults[0], near

    def _skip(self, start: re.Match[str], end: int) -> int | None:
        self._at, self._end, self._delimiter = start.end() - 1, end, _ANY_DELIMITER
        try:
            self._delimited()
        except _BadSyntaxError:
            return None
        return self._at

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self._at, self._end):
            self._at = found.end()
        return found

    def _body(self, type_: str, closing: str) -> Object:
        key = self._take(_KEY) if type_ != "string" else None
        fields: Object = {}
        undefined: dict[str, str] = {}
        while self._take(_FILLER) and not self.text.startswith(closing, self._at, self._end):
            if self._at >= self._end:
                raise _BadSyntaxError("a brace or a quote is never closed")
            if not (field := self._take(_FIELD)):
                raise _BadSyntaxError("a field is not written as `name = {value}`")
            name = field[1].strip().lower()
            value = self._value(name, undefined)
            held = fields.get(name)
            if isinstance(held, list):
                held.append(value)
            else:
                fields[name] = [held, value] if held else value
        self._at += 1
        if re.compile(r"\s*,\s*[\w-]+\s*=").match(self.text, self._at, self._end):
            raise _BadSyntaxError("it has one closing brace too many")
        if type_ == "string":
            return fields
        return fields | {
            "key": key[1].strip() if key else "",
            "entrytype": type_,
            "#undefined": undefined,
        }

    def _value(self, field: str, undefined: dict[str, str]) -> str:
        parts = []
        while True:
            if self.text.startswith(("{", '"'), self._at, self._end):
                parts.append(self._delimited())
            elif bare := self._take(_BARE):
                parts.append(self._expand(bare[0], field, undefined))
            if not self._take(_JOIN):
                return "".join(parts)

    def _delimited(self) -> str:
        start, depth = self._at, 0
        in_quotes = self.text[start] == '"'
        for found in self._delimiter.finditer(self.text, start + 1, self._end):
            if depth == 0 and found[0] == ('"' if in_quotes else "}"):
                self._at = found.end()
                return self.text[start + 1 : found.start()]
            depth += (found[0] == "{") - (found[0] == "}")
        raise _BadSyntaxError("a brace or a quote is never closed")

    def _expand(self, name: str, field: str, undefined: dict[str, str]) -> str:
        if (value := self.strings.get(name.lower())) is None:
            if name[:1].isalpha() and not (len(name) == 3 and parse_month(name)):
                undefined[field] = name
            return name
        self._expansion_left -= len(value)
        if self._expansion_left < 0:
            raise expands_too_far("@string names", self._line)
        return value
