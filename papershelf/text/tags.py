"""The HTML and JATS tags that publishers put in titles and abstracts, rewritten as TeX.

Only known tags are touched, so `<unk>` and `a<b` stay text.
"""

import re

COMMANDS = {
    **dict.fromkeys(("i", "em", "italic"), "emph"),
    **dict.fromkeys(("b", "strong", "bold"), "textbf"),
    **dict.fromkeys(("code", "tt", "monospace"), "texttt"),
    **dict.fromkeys(("sub", "inf"), "textsubscript"),
    "sup": "textsuperscript",
    **dict.fromkeys(("u", "sc", "scp", "small", "span", "underline", "font", "a"), "mbox"),
}
BLOCKS = "p|br|div|sec|abstract|list|list-item|label|ul|ol|li|h[1-6]|disp-formula|blockquote"
ATTRIBUTES = r"(?:\s+[\w:-]+=(?:\"[^\"<>]*\"|'[^'<>]*'|[^\s<>]+))*\s*"
PREFIX = r"(?:\w+:)?"


def _element(names: str, content: str = "[^<]*(?:<(?!/?\\1\\b)[^<]*)*") -> re.Pattern[str]:
    return re.compile(rf"<({PREFIX}(?:{names}))({ATTRIBUTES})>({content})</\1>", re.I)


STYLED = _element("|".join(COMMANDS))
HEADING = _element("title|h[1-6]")
TEX_FORMULA = _element("tex-math|tex")
MATHML = _element("math")
BLOCK_TAG = re.compile(rf"</?{PREFIX}(?:{BLOCKS}){ATTRIBUTES}/?>", re.I)
OTHER_TAG = re.compile(
    rf"</?(?:(?:jats|mml):[\w-]+|inline-formula|formula|alternatives|ext-link){ATTRIBUTES}/?>"
)
MAX_DEPTH = 4


def tags_to_tex(source: str) -> str:
    source = HEADING.sub(_heading, source)
    source, tex_formulas = TEX_FORMULA.subn(_formula, source)
    # Where a publisher gives TeX, the MathML beside it is the same formula again.
    source = MATHML.sub("" if tex_formulas else _mathml_text, source)
    for _ in range(MAX_DEPTH):
        source = STYLED.sub(_styled, source)
    return OTHER_TAG.sub("", BLOCK_TAG.sub(" ", source))


def _heading(element: re.Match[str]) -> str:
    words = element[3].strip().rstrip(":.")
    return " " if words.lower() in ("", "abstract", "summary") else f" {words}: "


def _formula(element: re.Match[str]) -> str:
    tex = element[3].removeprefix("<![CDATA[").removesuffix("]]>")
    tex = tex.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0].strip()
    return tex if tex.startswith((r"\(", r"\[")) else f"${tex.strip('$')}$"


def _mathml_text(element: re.Match[str]) -> str:
    shown = re.split(rf"<{PREFIX}annotation", element[3])[0]
    return re.sub(r"\s*<[^<>]*>\s*", "", shown)


def _styled(element: re.Match[str]) -> str:
    if link := re.search(r"href=[\"']([^\"'{}]+)", element[2]):
        return f"\\href{{{link[1]}}}{{{element[3]}}}"
    return f"\\{COMMANDS[element[1].rpartition(':')[2].lower()]}{{{element[3]}}}"
