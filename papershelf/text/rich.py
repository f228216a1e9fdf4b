"""The rich-text value: plain Unicode, and marks on ranges of it."""

from collections.abc import Callable, Iterator
from typing import Literal

from markupsafe import Markup, escape
from msgspec import Struct

from papershelf.text.formulas import formula_html
from papershelf.text.tex import balanced, escape_tex, escape_url

MarkKind = Literal["math", "link", "em", "strong", "code", "sub", "sup", "bare", "group"]
"""`bare` is a formula that lost its TeX signs, and `group` a phrase in stray braces. These two
change only how the text is shown."""

TEX_COMMANDS = {
    "em": "emph",
    "strong": "textbf",
    "code": "texttt",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}


class Mark(Struct, frozen=True, gc=False, array_like=True):
    start: int
    end: int
    kind: MarkKind
    target: str = ""
    """A link's address, always http or https; or the TeX of a bare formula."""


class Text(Struct, frozen=True, gc=False, array_like=True):
    plain: str = ""
    """One line of Unicode. A formula stands in it as `$TeX$`, or `$$TeX$$` when displayed."""
    marks: tuple[Mark, ...] = ()
    """Properly nested, in order of start, outer before inner. A formula holds no other mark."""

    def __bool__(self) -> bool:
        return bool(self.plain)

    def __str__(self) -> str:
        return self.plain

    @property
    def html(self) -> Markup:
        return Markup(self.view(escape, _mark_html)) if self.marks else escape(self.plain)

    @property
    def inert_html(self) -> Markup:
        """HTML without links, for use inside a link."""
        if not self.marks:
            return escape(self.plain)
        return Text(self.plain, tuple(mark for mark in self.marks if mark.kind != "link")).html

    @property
    def tex(self) -> str:
        return self.view(escape_tex, _mark_tex)

    def formulas(self) -> Iterator[Mark]:
        return (mark for mark in self.marks if mark.kind == "math")

    def slice(self, start: int, end: int) -> "Text":
        """A range of `plain` with its marks. It grows rather than cut a formula."""
        for mark in self.formulas():
            start = mark.start if mark.start < start < mark.end else start
            end = mark.end if mark.start < end < mark.end else end
        marks = tuple(
            Mark(max(mark.start, start) - start, min(mark.end, end) - start, mark.kind, mark.target)
            for mark in self.marks
            if mark.start < end and mark.end > start
            if mark.kind != "bare" or start <= mark.start < mark.end <= end
        )
        return Text(self.plain[start:end], marks)

    def __add__(self, other: "Text") -> "Text":
        shift = len(self.plain)
        moved = (Mark(m.start + shift, m.end + shift, m.kind, m.target) for m in other.marks)
        return Text(self.plain + other.plain, (*self.marks, *moved))

    def view(self, words: Callable[[str], str], wrap: Callable[[Mark, str, str], str]) -> str:
        """Write `words(plain)` for unmarked text and `wrap(mark, plain, inner view)` for a mark."""
        if not self.marks:
            return words(self.plain)
        pending = list(reversed(self.marks))

        def between(start: int, end: int) -> str:
            parts = []
            while pending and pending[-1].start < end:
                mark = pending.pop()
                parts.append(words(self.plain[start : mark.start]))
                inner = between(mark.start, mark.end)
                parts.append(wrap(mark, self.plain[mark.start : mark.end], inner))
                start = mark.end
            return "".join((*parts, words(self.plain[start:end])))

        return between(0, len(self.plain))


EMPTY = Text()


def _mark_html(mark: Mark, plain: str, inner: str) -> str:
    if mark.kind == "math":
        return formula_html(plain)
    if mark.kind == "bare":
        return formula_html(f"${mark.target}$")
    if mark.kind == "group":
        return inner.strip("{}")
    if mark.kind == "link":
        return f'<a href="{escape(mark.target)}">{inner}</a>'
    return f"<{mark.kind}>{inner}</{mark.kind}>"


def _mark_tex(mark: Mark, plain: str, inner: str) -> str:
    if mark.kind == "math":
        # Broken TeX would take the rest of a BibTeX file with it.
        return plain if balanced(plain) and plain.count("{") == plain.count("}") else inner
    if mark.kind == "link":
        url = escape_url(mark.target)
        return f"\\url{{{url}}}" if plain == url else f"\\href{{{url}}}{{{inner}}}"
    return f"\\{TEX_COMMANDS[mark.kind]}{{{inner}}}" if mark.kind in TEX_COMMANDS else inner
