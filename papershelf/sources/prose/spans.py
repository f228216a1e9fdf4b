"""Reads each labelled span of a text with the recogniser for its role."""

import re
from collections.abc import Sequence

from papershelf.sources.prose.blocks import ESCAPED
from papershelf.sources.prose.description import Description
from papershelf.sources.prose.labeller import AUTHORS, REMARK, TAG, TITLE, VENUE, Span
from papershelf.sources.prose.links import (
    COUNTER,
    GAP,
    ListedLink,
    gapped,
    is_label,
    is_other_media,
    listed_link,
    masked,
)
from papershelf.sources.prose.pieces import BREAK, WRAP
from papershelf.sources.recognise.identifiers import arxiv_named_in, find_doi, leads_to_paper
from papershelf.sources.recognise.labels import names_a_link, names_the_paper, words_of
from papershelf.sources.recognise.nameruns import is_byline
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
from papershelf.text import Mark, Text

LONGEST_TAG = 35
SAME_AUTHORS = re.compile(r"(?:[—_]{2,3}|-{3})(?=[.,]|$)")
"""Chicago's rule in place of the authors of the reference above."""

_PAIRS = dict(zip('([{“‘（《<"', ')]}”’）》>"', strict=True))
_BETWEEN_VALUES = re.compile(rf"[{GAP}{BREAK}|｜·•\[\]【】]| [-–—]+ |(?<=\d); (?=[A-Z])")
_DETAIL = re.compile(
    rf"^\W*[\d\[]|{GAP}|{BREAK}|et\.? al|\b[A-Z]\.|\bby |[\"“”]|, \w+ \w+(?:,| and)"
)
_RETRACTED = re.compile(r"\W*\b(retracted|withdrawn)\W*$", re.I)
_ASIDE = re.compile(r"(?<=[\w.*]) ?\((?!incl)[^()]* (?:&|and) [^()]*\)")
"""After a name, as in "(MIT & UCL)", where it would be cut into more names."""
_EDITORS = re.compile(r",? \(?[Ee]d(?:s|itors?)?\.?\)?$")


def read_spans(paper: Description, text: Text, spans: Sequence[Span]) -> None:
    plain = masked(text)
    spans = _with_whole_title(text, plain, spans)
    imprints = _read_links(paper, text, spans)
    if same := SAME_AUTHORS.match(plain):
        paper.put("authors", same[0])
    unremarked = text.plain
    for role, start, end in (Span(one.role, *_widened(plain, *one[1:])) for one in spans):
        if role == TAG and max(map(len, re.split(r"[,;\]]", plain[start:end]))) > LONGEST_TAG:
            role = REMARK
        if role == TITLE:
            title = text.slice(start, end)
            paper.title = Text(re.sub(r"\s", " ", title.plain), title.marks)
            if f"-{WRAP}" in title.plain and not any(text.formulas()):
                paper.title = Text(_one_line(title.plain))
        elif role == AUTHORS and "authors" not in paper.values and _may_be_names(plain[start:end]):
            names, are_editors = _EDITORS.subn("", names_in(text, plain, start, end))
            paper.put("editors" if are_editors else "authors", names)
        elif role in (VENUE, TAG):
            for words in map(_one_line, _BETWEEN_VALUES.split(plain[start:end])):
                if retracted := _RETRACTED.search(words[-40:]):
                    paper.put("retraction", retracted[1])
                    words = words.removesuffix(retracted[0])
                if role == VENUE and (
                    PREPRINT.match(words) or has_date(words) or not names_a_link(words)
                ):
                    imprints.append((start, words))
                elif _says_something(words):
                    paper.keywords += split_list(words)
        else:
            end += plain[end : end + 1] in (".", "。")
            paper.remarks += filter(_says_something, [_one_line(text.plain[start:end])])
            unremarked = unremarked[:start] + " " * (end - start) + unremarked[end:]
    paper.put("arxiv", arxiv_named_in(unremarked))
    paper.put("doi", find_doi(unremarked.replace(ESCAPED, "")))
    read = [read_imprint(words) for _, words in sorted(imprints, key=lambda pair: pair[0])]
    for imprint in sorted(read, key=_unlikeness):
        if "authors" not in paper.values and is_byline(imprint["venue"]):
            imprint = imprint | {"authors": imprint["venue"], "venue": ""}
        paper.put_imprint(imprint)


def _with_whole_title(text: Text, plain: str, spans: Sequence[Span]) -> Sequence[Span]:
    """Bold or linked words stay in their title, unless they are clearly something else."""
    title = next((span for span in spans if span.role == TITLE), Span(TITLE, -1, -1))
    marks = (mark for mark in reversed(text.marks) if mark.kind in ("strong", "link"))
    mark = next((one for one in marks if one.start <= title.start < title.end <= one.end), None)
    if not mark:
        return spans
    before, after = plain[mark.start : title.start], plain[title.end : mark.end]
    if any(
        has_date(one) or VENUE_WORD.search(one) or _DETAIL.search(one) for one in (before, after)
    ):
        return spans
    words = plain[mark.start : mark.end].rstrip(" .,:;")
    start = title.start if not re.search(r"\w", before) else mark.start
    end = title.end if not re.search(r"\w", after) else mark.start + len(words)
    earlier = [one._replace(end=min(one.end, start)) for one in spans if one.start < start]
    later = [one._replace(start=max(one.start, end)) for one in spans if one.end > end]
    return [*earlier, Span(TITLE, start, end), *later]


def _may_be_names(names: str) -> bool:
    """With only spaces between many names, there is no telling where each ends."""
    return not re.fullmatch(r"(?:[^\W\da-z][\w-]+ ){4,}[\w-]+", names) and not names_a_link(names)


def _unlikeness(imprint: dict[str, str]) -> tuple[bool, ...]:
    """Of several possible venues, a known one comes first, and then a name with a date.

    A preprint's server with no date, as in "arXiv:2101.00010", only comes before other words.
    """
    venue, is_dated = imprint["venue"], "date" in imprint
    is_preprint = bool(PREPRINT.match(venue))
    is_known = is_dated if is_preprint else kind_of(venue)
    is_name = venue[:1].isupper() and not venue.split()[-1].islower()
    return not is_known, not (is_name and is_dated), not is_preprint, not (venue and is_dated)


def _widened(plain: str, start: int, end: int) -> tuple[int, int]:
    """With the question mark at its end, and the brackets and quotes that it left open."""
    for _ in range(3):
        end += len(re.match(r"(?:[?!…]|\.\.\.){0,3}", plain[end : end + 9])[0])  # type: ignore[index]
        words = plain[start:end]
        for opening, closing in _PAIRS.items():
            count = words.count(opening)
            is_odd = opening == closing and count % 2
            closed = (
                re.match(rf"[.,]?{re.escape(closing)}", plain[end : end + 2]) if count else None
            )
            if closed and (is_odd or count > words.count(closing)):
                end += closed.end()
            elif plain[start - 1 : start] == opening and (is_odd or count < words.count(closing)):
                start -= 1
        if plain[start:end] == words:
            break
    return start, end


def _one_line(words: str) -> str:
    return " ".join(re.sub(rf"(?<=\w-){WRAP}|{ESCAPED}", "", words).split())


def _says_something(words: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}|[A-Z]{2}|[^\0-\u2fff]{2}", words)) and not names_a_link(
        words
    )


def names_in(text: Text, plain: str, start: int, end: int) -> str:
    """Without the raised numbers that point to affiliations."""
    for mark in text.marks:
        if mark.kind == "sup" and not re.search("[*†‡]", plain[mark.start : mark.end]):
            plain = gapped(plain, mark.start, mark.end)
    names = _one_line(re.sub(rf"[\[(]?{GAP}+[\])]?", "", plain[start:end])).strip(" ;:")
    if plain[end : end + 1] == "." and re.search(r"(?:\..*|, )\b\w$", names[-40:]):  # An initial's.
        names += "."
    names = _ASIDE.sub("", names)
    names = re.sub(r"^(?:[Bb]y|(?:[Jj]oint )?[Ww]ith):? ", "", names)
    return re.sub(r"\bet\.? ?al\b\.?", "et al.", names)


def _read_links(paper: Description, text: Text, spans: Sequence[Span]) -> list[tuple[int, str]]:
    """Returns the labels that are venues, as in `[ICML 2021]`, each with its position."""
    roles = [""] * len(text.plain)
    for role, start, end in spans:
        roles[start:end] = role * (end - start)
    has_own, venues = bool(paper.links), []
    for mark in text.marks:
        if mark.kind != "link" or COUNTER.search(mark.target):
            continue
        shown, under = text.plain[mark.start : mark.end], set(roles[mark.start : mark.end])
        if is_label(text, mark):
            is_venue = is_venue_label(shown, mark.target)
            venues += [(mark.start, words_of(_one_line(shown)))] * is_venue
            paper.links_its_venue |= is_venue
            link = listed_link("Paper" if is_venue else _label_of(text, mark), mark.target)
            is_remarked = has_own and any(span.role == REMARK for span in spans[:1])
            (paper.resources if is_remarked else paper.links).append(link)
        elif TITLE in under:
            paper.links.insert(0, ListedLink("", mark.target))
        elif under & {AUTHORS, VENUE} and (has_date(shown) or leads_to_paper(mark.target)):
            paper.links.append(ListedLink("Paper", mark.target))
        elif not under & {AUTHORS, REMARK}:
            paper.links.append(listed_link(shown, mark.target))
        elif REMARK in under and not paper.links:
            paper.resources.append(listed_link(shown, mark.target))
    return venues


def is_venue_label(label: str, url: str) -> bool:
    words = words_of(label.replace(ESCAPED, ""))
    if preprint := PREPRINT.match(words):  # Alone, it only names the link.
        return preprint.end() < len(words) and "//" not in words and bool(re.search(r"\d", words))
    is_dated = has_date(label) and not re.search(r"://|\d{4}[./]\w{3}", label)
    is_named = is_imprint(words) and not names_a_link(words) and not names_the_paper(words)
    return is_dated or (is_named and not is_other_media(url))


def _label_of(text: Text, link: Mark) -> str:
    """A bare address may have its label in front: "Code: https://...", "[pdf] (https://...)"."""
    shown, before = text.plain[link.start : link.end], text.plain[: link.start][-30:]
    found = re.search(r"(\w+)(?:: ?|\]+ ?\()$", before) if "://" in shown else None
    return found[1] if found and names_a_link(found[1]) else shown


def read_badge(paper: Description, badge: str) -> None:
    """One that is a link comes in brackets, and says only where that leads unless it is a venue."""
    words = badge.strip("[]")
    imprint = read_imprint(words)
    if KNOWN_VENUE.search(words) or (imprint["venue"].isupper() and "date" in imprint):
        if words == badge or not PREPRINT.match(words):
            paper.put_imprint(imprint)
    elif words == badge and _says_something(words):
        paper.keywords.append(words)
