"""What the body of a page with front matter says of its paper."""

import re

from papershelf.sources.entry import Object
from papershelf.sources.values import listed

FEWEST_WORDS = 25

_ABSTRACT = re.compile(
    r"^(?:#+ *\**abstract\**:?|\*\*abstract:?\*\*:?|abstract(?::|\n[=-]{3,}|$)"
    r"|<(\w+)[^>\n]*>abstract:?</\1>:?)\s*(.+?)(?=\n#|\n.+\n[=-]{3,}|\n\*\*\w[\w ]*:?\*\*:?\s|\Z)",
    re.I | re.M | re.S,
)
_LINK = re.compile(
    r"(?<!!)\[+([^\[\]\n]{1,60})\]+\((https?://(?:[^\s()]|\([^\s()]*\))+)\)(?:\{:.*?\})?"
)
_NO_PROSE = re.compile(
    r"[#<>|!{`@\[]|[-*+] |\d+\. |\W*(recommended )?citation|\W*(download|bibtex|use \[)"
    r"|the contents above will|supplementary notes can|add the publication's",
    re.I,
)
_AUTHORS_VOICE = re.compile(r"\b([Ww]e|[Oo]ur|[Tt]his (paper|work|study|article|thesis))\b")


def with_body(page: Object, body: str, *, is_ours: bool) -> Object:
    """Adds `#abstract` and `#links`. In our own format, what is no abstract is the notes."""
    is_themed = not is_ours or "layout" in page
    paragraphs = re.split(r"\n\s*\n", body)
    abstract = ""
    if not page.get("abstract") and "id" not in page:
        prose = [one for one in paragraphs if not _NO_PROSE.match(one.strip())]
        if headed := _ABSTRACT.search(body):
            said = re.split(r"\n\s*\n", headed[2])
            said = [said[0], *(one for one in said[1:] if not _NO_PROSE.match(one.strip()))]
            abstract = "\n\n".join(said)
            body = body.replace(headed[0], "\n".join(_rest(headed[2], said)))
        elif _is_abstract("\n\n".join(prose), is_themed=is_themed):
            abstract, body = "\n\n".join(prose), "\n\n".join(_rest(body, prose))
    if is_ours:
        notes = [one for one in (*listed(page.get("notes")), body) if one]
        return page | {"#abstract": abstract, "notes": notes}
    buttons = (one for one in paragraphs if not re.search(r"\w", _LINK.sub("", one)))
    return page | {"#abstract": abstract, "#links": _links(" ".join(buttons))}


def _rest(text: str, taken: list[str]) -> list[str]:
    unwanted = set(taken)
    return [one for one in re.split(r"\n\s*\n", text) if one not in unwanted]


def _is_abstract(prose: str, *, is_themed: bool) -> bool:
    """A page that was written for another site shows its body as the abstract. Notes say "I"."""
    is_personal = re.search(r"\bI (think|found|read)\b", prose)
    if is_personal or not FEWEST_WORDS <= len(prose.split()) <= 600:
        return False
    return is_themed or bool(_AUTHORS_VOICE.search(prose))


def _links(text: str) -> list[tuple[str, str]]:
    """The themes' own wording is "Download paper here"."""
    links = ((label.strip("*_ "), url) for label, url in _LINK.findall(text))
    return [
        ("Paper" if re.search(r"\b(paper|article)\b", label, re.I) else label, url)
        for label, url in links
        if "scholar.google" not in url
    ]
