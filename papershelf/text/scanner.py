"""The scanner behind `parse_text`: one pass that writes plain text and notes its marks."""

import re
from collections.abc import Callable

from papershelf.text import tex
from papershelf.text.formulas import find_formulas, mathml, with_dollars
from papershelf.text.links import find_urls, link_target, unescape_url
from papershelf.text.rich import Mark, MarkKind, Text

MAX_DEPTH = 30

# Commands that style their argument, and declarations that style the rest of their group.
SWITCHES = (
    "tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge|smaller|larger"
    "|rm|sf|sc|normalfont|rmfamily|sffamily|scshape|upshape|mdseries|boldmath|unboldmath"
)
STYLES: dict[str, MarkKind | None] = {
    **dict.fromkeys(("emph", "textit", "textsl", "mkbibemph"), "em"),
    **dict.fromkeys(("textbf", "bf"), "strong"),
    **dict.fromkeys(("em", "it", "sl", "itshape", "slshape"), "em"),
    **dict.fromkeys(("texttt", "tt", "ttfamily"), "code"),
    **dict.fromkeys(("textsc", "textrm", "textsf", "textup", "textnormal", "text", "underline")),
    **dict.fromkeys(("mbox", "hbox", "uline", "ul", "ensuremath", "NoCaseChange", "mathrm")),
    **dict.fromkeys(("textsmaller", "textlarger", "textmd", "autocap", "acro", "nolinkurl")),
    **dict.fromkeys(SWITCHES.split("|")),
    "bfseries": "strong",
    "textsubscript": "sub",
    "textsuperscript": "sup",
}
DECLARATION = rf"em|it|sl|itshape|slshape|bf|bfseries|tt|ttfamily|{SWITCHES}"
BRACKETS = {
    **dict.fromkeys(("cite", "citep", "citet", "citealp", "ref", "eqref"), ("[", "]")),
    **dict.fromkeys(("enquote", "mkbibquote"), ("“", "”")),
    "footnote": (" (", ")"),
}
JOINING_SIGNS = ("glqq", "glq", "flqq", "flq", "hyphen", "slash", "textendash", "textemdash")
# The ACL Anthology puts each quote and dash in braces of its own.
BRACED = {"``": "“", "''": "”", "--": "–"}

# Formulas and addresses are masked first, so that nothing in them is taken for markup.
ATOM, FILLER = "\x01", "\x02"
TOKEN_START = re.compile(r"[\x01\\{*_`\[~]|--")
TOKEN = re.compile(
    rf"""(?:
      (?P<atom>\x01)
    | (?P<accented>{tex.ACCENT.replace(" ?", "[ ]?")})
    | (?P<layout>\\(?:begin|end)\{{(?:itemize|enumerate|abstract|center|quote)\}}
               | \\[hv]space\*?\{{[^{{}}]{{0,20}}\}})
    | (?P<setting>\\(?:(?:text)?color|(?:select|foreign)language|noopsort|relsize)\{{[\w!+-]+\}}
               | \\fontsize\{{[\w.]+\}}\{{[\w.]+\}})
    | (?P<command>\\(?P<name>[a-zA-Z]+|[^\x01]))
    | (?P<group>\{{)
    | (?P<link>\[(?P<label>[^\[\]]{{1,300}})\]\((?P<address>\x01\x02*)\))
    | (?P<stars>(?<![\w*^{{)\]])(?P<run>\*{{1,3}})(?P<starred>[^\s*.,;:)}}][^*]{{0,400}}?)
                (?<![\s^{{\\])(?P=run)(?!\*)(?:(?<=\*\*)|(?!\w)))
    | (?P<initials>\*\*(?P<letters>[^\W\d_]{{1,20}})\*\*)
    | (?P<underscores>(?<![^\s(“])_(?P<underscored>[^\W_][^_]{{0,200}})(?<![\s\\])_(?![\w{{]))
    | (?P<quotes>``(?P<quoted>[^`]{{0,600}}?)(?:''(?!')|["”]|’’))
    | (?P<quote>(?<![\w`])`(?P<single>[^`\s][^`]{{0,200}}?)['’](?![\w'])(?![^`\s]*`))
    | (?P<code>(?<![\w`])`(?P<literal>[^`\s\x01][^`\x01]{{0,200}})(?<!\s)`(?!`))
    | (?P<dash>(?<![-<])(?:---(?![->])|(?<=\S)--(?=[^\s>-])|(?<=[\s~])--(?=[\s~])))
    | (?P<tie>(?<=[^\s(\[~=<>])~)
    )""",
    re.VERBOSE,
)
# In text that may not be TeX, braces are a group only when they hold a declaration or a letter.
UNAMBIGUOUS_GROUP = re.compile(
    rf"\{{ ?(?:\\(?:{DECLARATION})(?![a-zA-Z])|\\color\{{|{tex.ACCENT}\}}|\\[a-zA-Z]+\}}"
    r"|\\(?:emph|text\w+|url)\{)"
    # As in Erd{ö}s and 5{,}000.
    r"|\{[À-ÖØ-öø-ɏ]\}|(?<=\d)\{[,.]\}(?=\d)"
)
UNAMBIGUOUS_TIE = re.compile(r"~--|(?<=--)~|~[\\(\[\x01]|(?<=[A-Za-z.])~\d|(?<=\.)~")
# Sites that allow only formulas make authors stress words this way; as MathML they would not wrap.
PROSE_IN_DOLLARS = re.compile(r"\$\\(emph|textit|textbf)\{([^\\{}$ ]+(?: [^\\{}$ ]+)+)\}\$")
# PMLR's pages have lost their braces: \emph{sparse} arrives as \emphsparse.
RUN_ON_STYLE = re.compile(r"(?:emph|textbf|textit|textsc|texttt)(?=.)")


class Scanner:
    """Each `_token` method writes what a token means and returns where reading goes on."""

    def __init__(self, source: str, *, braces_group: bool) -> None:
        self.source = source
        self.braces_group = braces_group
        self.atoms: dict[int, tuple[int, MarkKind]] = {}
        self.masked = source
        self._mask(list(find_urls(source)), "link")
        self._mask(list(find_formulas(self.masked)), "math")
        self.pairs = tex.brace_pairs(self.masked) if "{" in source else {}
        self.parts: list[str] = []
        self.length = 0
        self.marks: list[Mark] = []
        self.open: list[MarkKind | None] = []

    def text(self) -> Text:
        self._scan(0, len(self.source))
        written = Text("".join(self.parts), tuple(m for m in self.marks if m.start < m.end))
        return written.slice(0, len(written.plain.rstrip()))

    def _mask(self, ranges: list[tuple[int, int]], kind: MarkKind) -> None:
        parts, position = [], 0
        for start, end in ranges:
            self.atoms[start] = (end, kind)
            parts += [self.masked[position:start], ATOM, FILLER * (end - start - 1)]
            position = end
        self.masked = "".join((*parts, self.masked[position:]))

    def _write(self, text: str) -> None:
        if not self.parts or self.parts[-1].endswith(" "):
            text = text.lstrip(" ")
        if text:
            self.parts.append(text)
            self.length += len(text)

    def _scan(self, start: int, end: int) -> None:
        while len(self.open) < MAX_DEPTH and (token := self._next_token(start, end)):
            self._write(self.source[start : token.start()])
            read: Callable[[re.Match[str]], int] = getattr(self, f"_{token.lastgroup}")
            start = read(token)
        self._write(self.source[start:end])

    def _next_token(self, start: int, end: int) -> re.Match[str] | None:
        while sign := TOKEN_START.search(self.masked, start, end):
            if token := TOKEN.match(self.masked, sign.start(), end):
                return token
            start = sign.start() + 1
        return None

    def _marked(self, kind: MarkKind | None, content: tuple[int, int] | str, url: str = "") -> None:
        """Write a range of the source, or literal text, under a mark."""
        if kind in self.open or (kind == "link" and not url):
            kind = None
        index, start = len(self.marks), self.length
        self.open.append(kind)
        if isinstance(content, str):
            self._write(content)
        else:
            self._scan(*content)
        self.open.pop()
        if kind:
            self.marks.insert(index, Mark(start, self.length, kind, url))

    def _argument(self, position: int, token: re.Match[str]) -> tuple[int, int] | None:
        """The inside of the braces at this position."""
        position += self.masked.startswith(" {", position)
        end = self.pairs.get(position, token.endpos)
        return (position + 1, end) if end < token.endpos else None

    def _atom(self, token: re.Match[str]) -> int:
        end, kind = self.atoms[token.start()]
        typed = self.source[token.start() : end]
        if prose := PROSE_IN_DOLLARS.fullmatch(typed):
            self._marked(STYLES[prose[1]], prose[2])
        elif kind == "math":
            self._marked("math", with_dollars(typed))
        else:
            self._address(typed)
        return end

    def _address(self, typed: str) -> None:
        address = unescape_url(typed)
        self._marked("link", address, link_target(address))

    def _accented(self, token: re.Match[str]) -> int:
        self._write(tex.accented(token["accent"], token["letter"]))
        return token.end()

    def _layout(self, token: re.Match[str]) -> int:
        self._write(" ")
        return token.end()

    def _setting(self, token: re.Match[str]) -> int:
        if argument := self._argument(token.end(), token):
            self._marked(None, argument)
            return argument[1] + 1
        return token.end()

    def _command(self, token: re.Match[str]) -> int:
        name, argument = token["name"], self._argument(token.end(), token)
        if argument and (end := self._command_with_argument(token, argument)):
            return end
        if re.fullmatch(DECLARATION, name):
            start = token.end() + self.masked.startswith(" ", token.end(), token.endpos)
            if self.open:
                self._marked(STYLES[name], (start, token.endpos))
            return token.endpos if self.open else start
        return self._symbol(token)

    def _command_with_argument(self, token: re.Match[str], argument: tuple[int, int]) -> int | None:
        name, typed, end = token["name"], self.source[slice(*argument)], argument[1] + 1
        second = self._argument(end, token) if self.masked.startswith("{", end) else None
        if name in STYLES:
            self._marked(STYLES[name], argument)
        elif name in BRACKETS:
            self._write(BRACKETS[name][0])
            self._marked(None, argument)
            self._write(BRACKETS[name][1])
        elif name in ("url", "href", "hyperlink") and not second:
            self._address(typed)
        elif name in ("href", "hyperlink") and second:
            self._marked("link", second, link_target(unescape_url(typed)))
            return second[1] + 1
        elif typed and name.isalpha() and tex.symbol(name) is None:
            end = second[1] + 1 if second else end
            whole = self.source[token.start() : end]
            # Either a formula whose author left out the dollars, or a macro that only they know.
            if "$" not in whole and mathml(whole):
                self._marked("math", f"${whole}$")
            else:
                self._write(whole)
        else:
            return None
        return end

    def _symbol(self, token: re.Match[str]) -> int:
        name, end = token["name"], token.end()
        text = tex.symbol(name)
        has_braces = name not in "%&$#_{}*" and self.masked.startswith("{}", end, token.endpos)
        in_word = token.start() > 0 and self.source[token.start() - 1] not in " ([{~-/“`\"'"
        is_letter = len(name) <= 2 and text and text.isalpha() and text < "Ͱ"
        if text is None and name in "^~" and has_braces:
            text = name
        elif text is None:
            text = token[0] if in_word or not name.isalpha() else RUN_ON_STYLE.sub("", name, 1)
        elif (name in JOINING_SIGNS and (name.endswith("q") or in_word)) or is_letter:
            # After these, and a letter such as \o or \ss, the space only ends the command's name.
            end += self.masked.startswith(" ", end, token.endpos)
        self._write(text)
        return end + 2 * has_braces

    def _group(self, token: re.Match[str]) -> int:
        start = token.start()
        inside = self._argument(start, token)
        if inside and self.braces_group and (sign := BRACED.get(self.source[slice(*inside)])):
            self._write(sign)
            return inside[1] + 1
        is_script = self.masked.endswith(("^", "_"), 0, start)
        is_script &= not self.masked.endswith("\\_", 0, start)
        if (
            inside
            and not is_script
            and (self.braces_group or UNAMBIGUOUS_GROUP.match(self.masked, start))
        ):
            self._marked(None, inside)
            return inside[1] + 1
        self._write("{")
        return token.end()

    def _link(self, token: re.Match[str]) -> int:
        target = link_target(unescape_url(self.source[slice(*token.span("address"))]))
        if not target:
            self._write("[")
            return token.start() + 1
        self._marked("link", token.span("label"), target)
        return token.end()

    def _stars(self, token: re.Match[str]) -> int:
        self._marked("em" if token["run"] == "*" else "strong", token.span("starred"))
        return token.end()

    def _initials(self, token: re.Match[str]) -> int:
        self._marked("strong", token["letters"])
        return token.end()

    def _underscores(self, token: re.Match[str]) -> int:
        self._marked("em", token.span("underscored"))
        return token.end()

    def _quotes(self, token: re.Match[str]) -> int:
        double = token.lastgroup == "quotes"
        self._write("“" if double else "‘")
        self._marked(None, token.span("quoted" if double else "single"))
        self._write("”" if double else "’")
        return token.end()

    _quote = _quotes

    def _code(self, token: re.Match[str]) -> int:
        self._marked("code", token["literal"])
        return token.end()

    def _dash(self, token: re.Match[str]) -> int:
        self._write("—" if token[0] == "---" else "–")
        return token.end()

    def _tie(self, token: re.Match[str]) -> int:
        is_range = re.match(r"[\d%]~\d", self.masked[token.start() - 1 : token.end() + 1])
        is_tie = not is_range and (
            self.braces_group or UNAMBIGUOUS_TIE.match(self.masked, token.start())
        )
        self._write(" " if is_tie else "~")
        return token.end()
