"""Reads the value of a labelled line, or of a table's cell."""

import re

from papershelf.sources.prose.blocks import ESCAPED
from papershelf.sources.prose.description import (
    Description,
    is_prose,
    names_in,
    put_imprint,
    take_links,
)
from papershelf.sources.prose.labels import key_of
from papershelf.sources.prose.links import GAP, is_label, listed_link, masked
from papershelf.sources.recognise.labels import names_a_link
from papershelf.sources.recognise.venues import read_imprint
from papershelf.sources.values import split_list
from papershelf.text import Text

_TEXTS = ("summary", "abstract")
_NOTHING = re.compile(r"[\W_]*|n/?a|none|tb[ad]|(?:coming )?soon|暂无", re.I)


def read_labelled(paper: Description, label: str, text: Text) -> None:
    key, plain = key_of(label), masked(text)
    words = text.plain.replace(ESCAPED, "").strip()
    links = [mark for mark in text.marks if mark.kind == "link"]
    if key == "" or (_NOTHING.fullmatch(words) and not links):
        return
    if key in ("venue", "date"):
        take_links(paper, text, plain)
        put_imprint(
            paper, read_imprint(words if key == "date" else plain.replace(GAP, "") or words)
        )
    elif key == "authors":
        paper.put("authors", names_in(text, plain))
    elif key == "keywords":
        tags = [text.plain[m.start : m.end] for m in text.marks if m.kind == "code"]
        paper.keywords += tags or split_list(words.rstrip("."))
    elif key and key != "title" and (plain.strip(f" []{GAP}") if key in _TEXTS else not links):
        paper.put(key, words)
    elif links and (key or not plain.strip(f" ,/|[](){GAP}") or _is_for_links(label)):
        for mark in links:
            link = listed_link(text.plain[mark.start : mark.end], mark.target)
            is_vague = re.match("links?|url|resources?|materials?", label, re.I)
            says_more = link.label and (len(links) > 1 or link.is_of_paper)
            paper.links.append(link if is_vague or says_more else listed_link(label, mark.target))
    elif links or not _is_for_links(label):
        values = [text.plain[mark.start : mark.end] for mark in links if not is_label(text, mark)]
        is_list = not is_prose(words) and all(len(one.split()) <= 4 for one in split_list(words))
        values = split_list(words) if is_list and len(values) < 2 else values or [words]
        paper.fields.setdefault(label, []).extend(value.strip() for value in values)
        paper.resources += (listed_link(text.plain[m.start : m.end], m.target) for m in links)


def _is_for_links(label: str) -> bool:
    return names_a_link(label) and not re.match("data|model|benchmark", label, re.I)
