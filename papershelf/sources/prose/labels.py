"""Reads what has a label, whether that starts a line, as "Keywords:" does, or heads a column."""

import functools
import re

from papershelf.sources.mapping import match_columns
from papershelf.sources.prose.blocks import ESCAPED, ShownLine
from papershelf.sources.prose.description import Description
from papershelf.sources.prose.links import GAP, is_label, listed_link, masked
from papershelf.sources.prose.spans import is_venue_label, names_in
from papershelf.sources.recognise.dates import parse_date
from papershelf.sources.recognise.labels import names_a_link, words_of
from papershelf.sources.recognise.venues import kind_of, read_imprint
from papershelf.sources.values import bare, split_list
from papershelf.text import Text

# Where a list's words differ from a spreadsheet's. No key at all means bookkeeping.
_KEYS = {
    "authors": "authors author firstauthor by 作者",
    "keywords": "keyword keywords tag tags subjects topic topics 关键词",
    "venue": "venue pub publication publishedin publisher conf conference journal source where "
    "venueyear venueandyear confjournal conferencejournal journalconference "
    "yearvenue 会议 期刊",
    "date": "date year time published releasedate when 年份 时间 日期",
    "summary": "tldr summary description note notes comment comments introduction highlight "
    "highlights keyidea contribution remarks 简介",
    "abstract": "abstract 摘要",
    "": "no id index idx num number star stars githubstars citations citation cited cites "
    "bibtex 序号",
}
FEWEST_TITLE_WORDS = 3
"""With fewer besides its links, "Caffe: ..." is a labelled link rather than a paper."""
_MEANINGS = {word: key for key, words in _KEYS.items() for word in words.split()}
_LABEL = re.compile(r"[\W_]{0,4}([^\W\d_][\w ;/&()（）'-]{0,29}?) ?(?::(?!//)(?: |$|(?=http))|：)")
_NAME = re.compile("[a-z][A-Z]|^[^a-z]*[A-Z][^a-z]*$")
"""Capitals as a method's name has them: "HighLight", "TIME"."""
_MARK = re.compile(r"(?=.*[+*×√\u2190-\u2bff\U0001f000-\U0001faff])\W+")
_NOTHING = re.compile(r"[\W_]*|n/?a|none|tb[ad]|(?:coming )?soon|暂无", re.I)


@functools.lru_cache(1024)
def key_of(label: str) -> str | None:
    """Our key for what stands under a label, or None if it is the owner's own."""
    if bare(label) in _MEANINGS or not bare(label):
        return _MEANINGS.get(bare(label), "")
    key = next(iter(match_columns([label], {})), None)
    return key if key in ("title", "doi", "arxiv", "volume", "issue", "pages", "kind") else None


def is_known(label: str) -> bool:
    return key_of(label) is not None or names_a_link(label)


def is_mark(value: Text) -> bool:
    """Whether it is only stars, ticks or the like."""
    is_linked = any(mark.target for mark in value.marks)
    return not is_linked and bool(_MARK.fullmatch(value.plain))


def split_label(line: ShownLine, *, may_be_title: bool) -> tuple[str, Text]:
    """A line's label, if it has one, and its value. A title may start like "BERT: Training"."""
    text = line.text
    found = None if line.label else _LABEL.match(text.plain)
    if not found or len(found[1].split()) > 3:
        return line.label, text
    label, value = words_of(found[1]), text.slice(found.end(), len(text.plain))
    links = [mark for mark in text.marks if mark.kind == "link"]
    if any(link.start < found.end() for link in links) or re.match(r"\d{4}\.\d{4}", value.plain):
        return "", text
    if may_be_title and label.lower() != "title":
        is_sure = key_of(label) not in (None, "", "title") and not _NAME.search(label)
        if names_a_link(label) or any(is_label(text, link) for link in links):
            is_sure = len(re.findall(r"[^\W\d_]+", masked(value))) < FEWEST_TITLE_WORDS
        if not is_sure or any(m.start + 2 < found.end() + 1 < m.end for m in text.marks):
            return "", text
    return label, value


def read_labelled(paper: Description, label: str, text: Text) -> None:
    key, plain = key_of(label), masked(text)
    words = text.plain.replace(ESCAPED, "").strip()
    marks = [mark for mark in text.marks if mark.kind == "link"]
    links = [listed_link(text.plain[mark.start : mark.end], mark.target) for mark in marks]
    has_words = bool(plain.strip(f" ,/|[](){GAP}"))
    if is_mark(text):
        # With and without the sign that asks for colour, a star is one value.
        paper.fields.setdefault(label, []).append(words.replace("\ufe0f", ""))
    elif key == "" or (_NOTHING.fullmatch(words) and not links):
        return
    elif label.lower() == "title" and not paper.title:
        title = re.search(rf'[^ "“\[{GAP}](?:[^{GAP}]*[^ ."”(\[{GAP}])?|$', plain)
        paper.title = text.slice(*title.span())  # type: ignore[union-attr]
        are_labels = (is_label(text, mark) for mark in marks)
        paper.links += (one._replace(label=one.label * next(are_labels)) for one in links)
    elif key in ("venue", "date"):
        paper.links += (
            one._replace(label="Paper") if is_venue_label(*one) else one for one in links
        )
        imprint = read_imprint(plain.replace(GAP, "") if has_words else words)
        is_only_date = key == "date" and not re.search("[A-Z].*[A-Z]|Xiv", imprint["venue"])
        is_only_date &= not kind_of(imprint["venue"]) and bool(parse_date(words).month)
        paper.put_imprint({"venue": "", "date": words} if is_only_date else imprint)
    elif key == "authors":
        paper.put("authors", re.sub(r"(?<=[a-z]{3})\.$", "", names_in(text, plain, 0, len(plain))))
    elif key == "keywords":
        tags = [text.plain[m.start : m.end] for m in text.marks if m.kind == "code"]
        paper.keywords += tags or split_list(words.rstrip("."))
    elif key and key != "title" and (has_words if key in ("summary", "abstract") else not links):
        paper.put(key, words)
    elif links and (key or not has_words or _is_for_links(label)):
        is_vague = re.match("links?|url|resources?|materials?", label, re.I)
        for link in links:
            says_more = link.label and (len(links) > 1 or link.is_of_paper)
            paper.links.append(link if is_vague or says_more else listed_link(label, link.url))
    elif links or not _is_for_links(label):
        values = [text.plain[mark.start : mark.end] for mark in marks if not is_label(text, mark)]
        is_list = all(len(one.split()) <= 4 for one in split_list(words))
        listed = split_list(words.rstrip(".") if "," in words else words)
        values = listed if is_list and len(values) < 2 else values or [words]
        paper.fields.setdefault(label, []).extend(value.strip() for value in values)
        paper.resources += links


def _is_for_links(label: str) -> bool:
    return names_a_link(label) and not re.match("data|model|benchmark", label, re.I)
