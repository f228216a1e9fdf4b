"""Reads what stands around an entry's title: authors, imprint, links, keywords and remarks."""

import re
from collections.abc import Iterator, Sequence

from papershelf.sources.prose.blocks import ESCAPED, ShownLine, covered
from papershelf.sources.prose.description import (
    LONGEST_VENUE,
    Description,
    is_prose,
    names_in,
    put_imprint,
    take_links,
)
from papershelf.sources.prose.labelled import read_labelled
from papershelf.sources.prose.labels import split_label
from papershelf.sources.prose.links import GAP, ListedLink, gapped, masked
from papershelf.sources.prose.titles import TitleCandidate
from papershelf.sources.recognise.identifiers import arxiv_named_in, find_doi
from papershelf.sources.recognise.labels import names_a_link, words_of
from papershelf.sources.recognise.nameruns import (
    SAME_AUTHORS,
    byline_at,
    is_byline,
)
from papershelf.sources.recognise.venues import (
    KNOWN_VENUE,
    PREPRINT,
    VENUE_WORD,
    has_date,
    is_imprint,
    kind_of,
    read_imprint,
)
from papershelf.sources.values import split_list
from papershelf.text import Text
from papershelf.text.names import ORGANISATION

MOST_NAME_STARTS = 20

_IDENTIFIER = re.compile(
    r"(?:\bdoi:? ?)?\b10\.\d{4,9}/[^\s\x1f]+|(?:(?<=arxiv)[: ] ?|abs/)\d{4}\.\d{4,5}(?:v\d+)?",
    re.I,
)
_COUNT = re.compile(
    r"[⭐★🌟]\ufe0f? ?[\d.,]+k?\+?|\b\d[\d.,]*k?\+? (?:stars|citations)|\(\x1f+: [\d,]+\)"
    r"|\b(?:cited by|citations?:|stars:) ?[\d,]+"
    r"|\b(?:available(?: at| from)?|retrieved from|url):?(?= \x1f)"
    r"|\(\w+ ed\.\)|\bPMC?ID: ?\w+|\[(?:[JCMD]|Online|[ x]|\d+)\]|^\d+[.)] ",
    re.I,
)
_PIECE = re.compile(rf"(?:(?! [-–—]+ |(?<=\d); (?=[A-Z]))[^{GAP}|｜·•\[\]【】])+")
_NAMES_START = re.compile(rf"(?:^|[{GAP}|·(\[\]]|[.,;:)] | [-–—] )[^\w(\[]{{0,6}}(?:by )?(?=\w)")
_AFTER_NAMES = re.compile(r" \((?:[Ee]ds?\.?|[*†‡§¶✉#][^()]*)\)$")
"""That they are editors, or what their marks mean."""
_SHORT_NAME = re.compile(rf"\W{{0,4}}(\w[^:,\[\]{GAP}]{{0,50}}?)[^\w+]{{0,4}}: ?[\"“]?")
_ASIDES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\bby\b")


def describe(
    lines: Sequence[ShownLine],
    title: TitleCandidate | None,
    byline_line: int | None = None,
    *,
    seeks_names: bool = True,
) -> Description:
    """`byline_line` is where the list's other entries have their authors, if they have any."""
    paper = Description(seeks_names=seeks_names)
    labels = [split_label(line, is_first=index == 0) for index, line in enumerate(lines)]
    for index, line in enumerate(lines):
        is_free = seeks_names and not labels[index][0] and not (title and index == title.pattern[0])
        if is_free and _is_only_names(line.text, is_expected=index == byline_line):
            names = names_in(line.text, masked(line.text))
            editors, are_editors = re.subn(r" \([Ee]ds?\.?\)$", "", names)
            paper.values["editors" if are_editors else "authors"] = editors
            paper.byline_line = index
            break
    for index, (line, (label, start)) in enumerate(zip(lines, labels, strict=True)):
        text = line.text
        if title and index == title.pattern[0]:
            paper.title = text.slice(title.start, title.end)
            _read_around_title(paper, text, title, start)
        elif label:
            read_labelled(paper, label, text.slice(start, len(text.plain)))
        elif index == paper.byline_line:
            take_links(paper, text, masked(text), only_labels=True)
        elif is_prose(text.plain) and not _starts_with_names(masked(text)):
            paper.remarks.append(text)
            own = len(paper.links)
            take_links(paper, text, masked(text), only_labels=True)
            if own:  # A remark's links may lead to other papers.
                paper.links, paper.resources = (
                    paper.links[:own],
                    paper.resources + paper.links[own:],
                )
        else:
            _read_unlabelled(paper, text, masked(text))
    for badge in (badge for line in lines for badge in line.badges):
        _read_badge(paper, badge)
    named = [link for link in paper.links if link.label and not names_a_link(link.label)]
    if sum(link.is_scholarly and not is_imprint(link.label) for link in named) > 1:
        paper.resources += named
        paper.links = [link for link in paper.links if link not in named]
    return paper


def _read_badge(paper: Description, badge: str) -> None:
    """One that is a link comes in brackets, and says only where that leads unless it is a venue."""
    words = badge.strip("[]")
    imprint = read_imprint(words)
    if KNOWN_VENUE.search(words) or (imprint["venue"].isupper() and "date" in imprint):
        if words == badge or not PREPRINT.match(words):
            put_imprint(paper, imprint)
    elif words == badge and _says_something(words):
        paper.keywords.append(words)


def _starts_with_names(plain: str) -> bool:
    byline = byline_at(plain, 0)
    return bool(
        byline and byline.is_sure and plain[byline.end :][:2].strip() in ("", ".", ",", "(")
    )


def _is_only_names(text: Text, *, is_expected: bool) -> bool:
    plain = _AFTER_NAMES.sub("", masked(text)).strip(f" .[](){GAP}")
    byline = byline_at(plain, 0)
    if byline and not plain[byline.end :].strip(" ,"):
        return byline.is_sure or is_expected
    ends_otherwise = re.search(r"[a-z]{2}\. \w[^,]*$", plain)
    if not plain or GAP in plain or has_date(plain) or ends_otherwise:
        return False
    is_venue = (VENUE_WORD.search(plain) or is_imprint(plain)) and not ORGANISATION.search(plain)
    are_brief = all(len(piece.split()) <= 6 for piece in re.split("[,;]", plain))
    return is_byline(plain) or (is_expected and are_brief and not is_venue)


def _read_around_title(paper: Description, text: Text, title: TitleCandidate, start: int) -> None:
    for mark in text.marks:
        if mark.kind == "link" and mark.start < title.end and title.start < mark.end:
            paper.links.append(ListedLink("", mark.target))
    plain = gapped(gapped(masked(text), title.start, title.end), 0, start)
    is_linked = any(mark.kind == "link" and mark.start < title.start for mark in text.marks)
    name = None if is_linked else _SHORT_NAME.fullmatch(plain, start, title.start)
    if name and _is_short_name(name[1]):
        paper.keywords += [] if name[1].lower() in paper.title.plain.lower() else [name[1]]
        plain = gapped(plain, *name.span())
    around = [mark for mark in text.marks if mark.end <= title.start or mark.start >= title.end]
    _read_unlabelled(paper, Text(text.plain, tuple(around)), plain, title)


def _is_short_name(words: str) -> bool:
    """What a method is called, as against "Olm et al." or "ICML 2021" before a colon."""
    byline = byline_at(words)
    return not (byline and byline.is_sure) and not is_imprint(words) and not names_a_link(words)


def _read_unlabelled(
    paper: Description, text: Text, plain: str, title: TitleCandidate | None = None
) -> None:
    paper.put("arxiv", arxiv_named_in(plain))
    paper.put("doi", find_doi(plain.replace(GAP, " ")))
    for pattern in (_IDENTIFIER, _COUNT):
        plain = pattern.sub(lambda found: GAP * len(found[0]), plain)
    is_reference = False
    names = paper.seeks_names and _find_names(text, plain, title.end if title else 0)
    if names and "authors" not in paper.values:
        paper.values["authors"] = names_in(text, plain, *names)
        is_reference = title is not None and names[0] < title.start
        plain = gapped(plain, *names)
    plain = take_links(paper, text, plain)
    for start, end, style in _pieces(text, plain):
        piece = plain[start:end].replace(ESCAPED, "")
        is_named = style == "em" or (is_reference and title is not None and start >= title.end)
        is_cell = "|" in plain[max(0, start - 1) : start] and "|" in plain[end : end + 1]
        is_named |= is_cell and bool(re.fullmatch(r" [A-Z][\w&-]*[A-Z] ", piece))
        _read_piece(paper, piece, style, is_named=is_named)


def _find_names(text: Text, plain: str, title_end: int) -> tuple[int, int] | None:
    if same := SAME_AUTHORS.match(plain):
        return same.span()
    before_quote = re.match(rf'([^{GAP}]+), ["“]{GAP}', plain)
    if before_quote and "," in before_quote[1] and not has_date(before_quote[1]):
        return before_quote.span(1)
    starts = {found.end() for found in _NAMES_START.finditer(plain)}
    starts |= {mark.start for mark in text.marks if mark.kind == "em"}
    for start in sorted(starts)[:MOST_NAME_STARTS]:
        if is_prose(plain[:start]):
            break
        byline = byline_at(plain, start)
        italics = next((m.end for m in text.marks if m.kind == "em" and m.start == start), 0)
        has_venue_too = byline and plain[byline.end : italics].startswith(". ")
        if is_byline(plain[start:italics]) and not has_venue_too:
            return start, italics
        # One name could be a place or a publisher, once the venue has been given.
        between = plain[title_end if start > title_end else 0 : start]
        is_first = not re.search(r"[^\W\d_]{3}", _ASIDES.sub("", between))
        is_other = re.search(r"\b(?:[Ii]n:?|edited by) $|@$", plain[max(0, start - 12) : start])
        if byline and not is_other and (is_first or byline.is_sure):
            has_numbers = re.match(r",? \d{1,3}\b| \d{4}", plain[byline.end :])
            if byline.is_sure or not has_numbers:
                return start, byline.end
    return None


def _pieces(text: Text, plain: str) -> Iterator[tuple[int, int, str]]:
    """What is left between separators, each with the style in which it starts."""
    for mark in text.marks:
        if mark.kind == "code" and GAP not in plain[mark.start : mark.end]:
            yield mark.start, mark.end, "tag"
            plain = gapped(plain, mark.start, mark.end)
    italics = covered(text.marks, "em")
    for found in _PIECE.finditer(plain):
        if letter := re.search(r"\w", found[0]):
            is_italic = found.start() + letter.start() in italics
            is_tag = plain[found.start() - 1 : found.start()] in ("[", "【")
            yield *found.span(), "tag" if is_tag else "em" if is_italic else ""


def _read_piece(paper: Description, piece: str, style: str, *, is_named: bool) -> None:
    """`is_named` says that a venue is expected here, so that it needs no other sign."""
    sentences = re.split(r"(?<=[\w)]{3}[.!]) (?=[A-Z])", piece)
    cut = next((at for at, one in enumerate(sentences) if is_prose(one)), len(sentences))
    is_named = is_named and "venue" not in paper.values
    if is_named and re.search(r"\d", piece) and len(piece.split()) <= LONGEST_VENUE:
        cut = max(cut, 1)
    head, prose = " ".join(sentences[:cut]), " ".join(sentences[cut:])
    imprint = read_imprint(head)
    is_name = not re.match(r"[a-z]+\b", imprint["venue"]) or len(head.split()) <= 2
    is_known = VENUE_WORD.search(head) or (not head.islower() and kind_of(head.strip(" .,")))
    is_sure = is_known or (is_name and imprint.keys() != {"venue"})
    is_team = is_named and not is_sure and ORGANISATION.search(head)
    if is_team and "authors" not in paper.values:
        paper.put("authors", head.strip(" .,"))
    elif head and (is_sure or is_named):
        put_imprint(paper, imprint)
    elif words_of(head).strip(")").lower() in ("retracted", "withdrawn"):
        paper.put("retraction", words_of(head).strip(")"))
    elif style == "tag":
        paper.keywords += split_list(head)
    elif _says_something(head):
        prose = piece
    if prose:
        remark = prose.strip(" ,;:").lstrip('.)"” ').rstrip("(")
        paper.remarks.append(Text(remark[1:-1] if re.fullmatch(r"\([^()]*\)", remark) else remark))


def _says_something(words: str) -> bool:
    is_debris = names_a_link(words) or words_of(words) in ("In", "by", "from")
    return bool(re.search(r"[^\W\d_]{2}", words)) and not is_debris
