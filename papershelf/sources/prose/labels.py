"""What a label means, whether it starts a line, as "Keywords:" does, or heads a table's column."""

import re

from papershelf.sources.mapping import match_columns
from papershelf.sources.prose.blocks import ShownLine
from papershelf.sources.prose.links import is_label, masked
from papershelf.sources.recognise.labels import names_a_link, words_of
from papershelf.sources.values import bare

# Where a list's words differ from a spreadsheet's. No key at all means bookkeeping.
_KEYS = {
    "authors": "authors author firstauthor by 作者",
    "keywords": "keyword keywords tag tags subjects topic topics 关键词",
    "venue": "venue pub publication publishedin publisher conf conference journal source where "
    "venueyear yearvenue confjournal conferencejournal journalconference 会议 期刊",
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


def key_of(label: str) -> str | None:
    """Our key for what stands under a label, or None if it is the owner's own."""
    if bare(label) in _MEANINGS or not bare(label):
        return _MEANINGS.get(bare(label), "")
    key = next(iter(match_columns([label], {})), None)
    return key if key in ("title", "doi", "arxiv", "volume", "issue", "pages", "kind") else None


def split_label(line: ShownLine, *, is_first: bool) -> tuple[str, int]:
    """A line's label, and where its value starts. A first line may be "BERT: A Title" instead."""
    if line.label:
        return line.label, 0
    found = _LABEL.match(line.text.plain)
    if not found or len(found[1].split()) > 3:
        return "", 0
    label, rest = words_of(found[1]), line.text.plain[found.end() :]
    links = [mark for mark in line.text.marks if mark.kind == "link"]
    if any(link.start < found.end() for link in links) or re.match(r"\d{4}\.\d{4}", rest):
        return "", 0
    if is_first and label.lower() != "title":
        words = re.findall(r"[^\W\d_]+", masked(line.text)[found.end() :])
        has_links = any(is_label(line.text, link) for link in links)
        is_known = key_of(label) not in (None, "", "title") and not label.isupper()
        is_stressed = any(mark.start + 2 < found.end() + 1 < mark.end for mark in line.text.marks)
        if has_links or names_a_link(label):
            is_known = len(words) < FEWEST_TITLE_WORDS
        if is_stressed or not is_known:
            return "", 0
    return label, found.end()
