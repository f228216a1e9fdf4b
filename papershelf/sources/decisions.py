"""A review's decisions, in the words that review systems use, and the papers that they keep out.

A record's *marks* are its values under the keys that may hold a decision. Whether they are a
review's depends on the whole file: "under review" is a secret in a conference's table, and news
in an author's own bibliography.
"""

import functools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from papershelf.core.clock import today
from papershelf.core.model import Record
from papershelf.core.problems import Problem
from papershelf.sources.dialects.review_words import in_english
from papershelf.sources.entry import Entry, quoted
from papershelf.sources.rules import Rules
from papershelf.sources.values import bare, known

Marks: TypeAlias = tuple[tuple[str, str], ...]
Verdict: TypeAlias = Literal[
    "accepted", "published", "refused", "pending", "embargoed", "blank", "unknown"
]
_Role: TypeAlias = Literal["decision", "status", "yes or no", "refusal", ""]

PRESENTATION_KEYS = ("presentation", "presentationtype", "eventtype", "type")
EMBARGO = "publishDate"
"""Hugo keeps a page back until that day."""
MOST_VALUES_NAMED = 8

_WHOSE = (
    "(?:final|paper|submission|manuscript|abstract|proposal|review|peerreview|metareview|editor"
    "|editorial|chairs?|pc|ac|sac|tpc|committee|program|programme|conference|current|overall"
    "|acceptance|selection|notification|is|was)*"
)
_ROLES: dict[_Role, str] = {
    "decision": rf"{_WHOSE}(decisions?|verdict)(final|status|type|name|value|label|category)?"
    r"|(acceptance|accept)status|final(status|outcome|result|recommendation)",
    "status": rf"{_WHOSE}(status|state|outcome|result|recommendation|disposition)",
    "yes or no": rf"{_WHOSE}(accept(ed|ance)?|approved)((or)?reject(ed)?|yn|yesno)?",
    "refusal": rf"{_WHOSE}(desk)?(reject(ed)?|withdrawn?|declined)",
}
_PRESENTATION = re.compile(
    r"((long|short|contributed|invited|lightning|spotlight|oral|poster) )?"
    r"(oral|spotlight|poster|talk)( presentation| paper)?|highlight|(notable[ -])?top[ -]\d+%",
    re.I,
)
_ACCEPTED_AS = re.compile(r"accept(?:ed)?(?: as| for)?[ :_-]{0,3}\(?(\w[^()]*)\)?", re.I)
_REFUSAL = r"(desk ?)?reject(ed)?|withdrawn?|withdrew|declined?|cancell?ed|refused|denied"
_VERDICTS: dict[Verdict, str] = {
    "refused": rf"\b({_REFUSAL}|rejection|withdrawal|unsuccessful|unaccepted|deleted)\b"
    r"|\b(not|non|no|never|don t) ?(been |be )?(accept|select|approv|invit)",
    "pending": r"\b((under|in|for) (\w+ )?(review|revision|submission|consideration|discussion)"
    r"|(re)?submitted|pending|undecided|awaiting|no decision|not decided|wait ?list(ed)?|on hold"
    r"|borderline|maybe|revise|resubmit)\b|^(active|(major |minor )?revisions?( required)?)$",
    "unknown": r"\b(conditional(ly)?|provisional(ly)?|tentative(ly)?|probabl[ey]|weak|if|not)\b",
    "published": r"^(published|in press|forthcoming|to appear|in prep(aration)?|preprint)\b",
    "accepted": r"^(accept(ed)?|approved|confirmed|camera ready|oral|spotlight|poster)\b"
    rf"|^({_PRESENTATION.pattern}|(notable )?top \d+|keynote|invited|best paper( award)?"
    r"|(invite to )?(workshop|findings|main|long|short|full|regular|demo)( track| paper)?)$",
}
"""The first that fits counts, so "Accept (withdrawn)" is refused."""
_YES = ("yes", "y", "true", "1", "1.0", "x", "✓", "✔", "✅", "ja", "sí", "si", "sim", "oui", "是")
_NO = ("no", "n", "false", "0", "0.0", "✗", "❌", "nein", "não", "non", "否")
_REASONS: dict[Verdict, str] = {
    "refused": "rejected or withdrawn",
    "pending": "not yet decided",
    "embargoed": "not yet public",
}


@functools.lru_cache(4096)
def role_of(key: str) -> _Role:
    key = bare(in_english(key[:60]))
    return next((role for role, name in _ROLES.items() if re.fullmatch(name, key)), "")


@functools.lru_cache(4096)
def verdict_of(key: str, value: str) -> Verdict:
    role, answer = role_of(key), value.casefold()
    if not known(value):
        return "blank"
    if role == "refusal":
        return "refused" if answer in _YES or bare(value) == bare(key) else "blank"
    if role in ("decision", "yes or no") and answer in _YES + _NO:
        return "accepted" if answer in _YES else "refused"
    spaced = in_english(re.sub("(?<=[a-z])(?=[A-Z])", " ", value[:200]))
    words = re.sub(r"[\W_]+", " ", spaced).strip().lower()
    words += " if" * ("?" in value)
    return next((one for one, sign in _VERDICTS.items() if re.search(sign, words)), "unknown")


def shown_decision(key: str, written: str) -> str:
    """Poster for "Accept (poster)", and nothing for "in press"."""
    accepted = _ACCEPTED_AS.fullmatch(written)
    text = accepted[1] if accepted and _PRESENTATION.fullmatch(accepted[1]) else written
    is_decision = (
        key == "decision"
        or _PRESENTATION.fullmatch(text)
        or (
            role_of(key) in ("decision", "status")
            and verdict_of("", text) in ("accepted", "refused")
            and text.lower() != "confirmed"
        )
    )
    return text[:1].upper() + text[1:] if is_decision else ""


def marks_of(entry: Entry) -> Marks:
    marks = {
        key: "; ".join(values)
        for key, values in (entry.fields | entry.raw).items()
        if role_of(key) or key == EMBARGO or (key in entry.unread and _is_plain_refusal(values))
    }
    if "decision" not in marks and (
        "venueid" in entry.raw or {"forum", "venue"} <= entry.raw.keys()
    ):
        marks["decision"] = _filed_as(entry)
    return tuple(marks.items())


def _is_plain_refusal(values: Sequence[str]) -> bool:
    return len(values) == 1 and len(values[0]) < 20 and _is_refusal(values[0])


@functools.lru_cache(4096)
def _is_refusal(value: str) -> bool:
    return bool(re.fullmatch(_REFUSAL, bare(in_english(value))))


def _filed_as(note: Entry) -> str:
    """OpenReview moves an accepted paper from the submissions to the venue itself."""
    venue = " ".join((*note.raw.get("venue", ()), *note.raw.get("venueid", ())))
    if re.search("(?i)submi|under.review", venue):
        return "Submitted"
    return "Published" if re.search("dblp.org|OpenReview.net", venue) else "Accepted"


def is_refused(entry: Entry) -> bool:
    return any(verdict_of(key, value) == "refused" for key, value in marks_of(entry))


def names_decisions(key: str, keys: Iterable[str]) -> bool:
    """In `exclude`, `status = []` means the decisions, whatever the file calls them."""
    return key in ("status", "decision") and any(
        role_of(one) or one in ("venue", "venueid") for one in keys
    )


def unaccepted(
    marked: Sequence[tuple[Record, Marks]], rules: Rules, *, is_bibliography: bool
) -> tuple[set[int], list[Problem]]:
    """Which of one file's records to leave out, and what to tell its owner."""
    shelved = dict(_shelved({record.venue for record, _ in marked} - {""}))
    if not shelved and not any(marks for _, marks in marked):
        return set(), []
    if any(role_of(key) or any(key in dict(m) for _, m in marked) for key in rules.waived):
        return set(), []
    papers = {at: one for at, one in enumerate(marked) if one[0].title or one[0].abstract}
    is_varied = any(
        len({getattr(record, fact) for record, _ in papers.values()} - {"", None}) > 1
        for fact in ("venue", "year")
    )
    column, unwanted = _review(
        [dict(marks) for _, marks in papers.values()], is_bibliography, is_varied
    )
    if bare(column) in map(bare, rules.exclude):  # The owner has placed its other values.
        unwanted -= {"unknown"}
    left: dict[int, tuple[Verdict, str, str]] = {}
    for at, (record, marks) in papers.items():
        value = dict(marks).get(column, "")
        if refusal := next((mark for mark in marks if _refuses(*mark, column)), None):
            left[at] = ("refused", *refusal)
        elif _is_to_come(day := dict(marks).get(EMBARGO, "")):
            left[at] = ("embargoed", EMBARGO, day)
        elif record.venue in shelved:
            left[at] = (shelved[record.venue], "venue", record.venue)
        elif (verdict := verdict_of(column, value)) in unwanted:
            left[at] = ("pending" if verdict == "blank" else verdict, column, value)
    return set(left), list(_reports({at: (marked[at][0], *why) for at, why in left.items()}))


def _is_to_come(day: str) -> bool:
    return day[:4].isdigit() and day[:10] > today().isoformat()


def _shelved(venues: set[str]) -> Iterator[tuple[str, Verdict]]:
    """A table made from OpenReview may give its decisions only as venues. An author's list may say
    "Submitted to" too, but has papers of other venues."""
    for venue in venues:
        meeting = venue.removeprefix("Submitted to ")
        if venue.lower().endswith(("rejected submission", "withdrawn submission")):
            yield venue, "refused"
        elif meeting != venue and len(venues) > 1 and all(meeting in one for one in venues):
            yield venue, "pending"


def _refuses(key: str, value: str, column: str) -> bool:
    """Beside a decision, a status can say that the paper was withdrawn. A reviewer's no cannot."""
    counts = not column or key == column or (role_of(key) and "recommendation" not in bare(key))
    return bool(counts) and verdict_of(key, value) == "refused"


def _review(
    rows: Sequence[dict[str, str]], is_bibliography: bool, is_varied: bool
) -> tuple[str, set[Verdict]]:
    """The key that holds a review's decisions, if one does, and the verdicts that stay private."""
    keys = dict.fromkeys(key for row in rows for key in row)
    for key in (
        k for role in ("decision", "yes or no", "status") for k in keys if role_of(k) == role
    ):
        found = {verdict_of(key, row.get(key, "")) for row in rows}
        if "published" in found and is_varied:  # An author's list of all that they wrote.
            is_review = False
        elif role_of(key) == "decision":
            is_review = True
        elif role_of(key) == "yes or no":  # Else it holds the dates of acceptance.
            is_review = bool(found & {"accepted", "refused"})
        elif is_bibliography:
            is_review = False
        elif "published" in found or is_varied:
            is_review = {"accepted", "refused"} <= found
        else:
            is_review = bool(found & {"accepted", "refused"}) or (
                found == {"pending"} and len(rows) > 1
            )
        if is_review:
            # In a list of several venues' papers, or one that marks only refusals, most have none.
            is_optional = "refused" not in found and (is_varied or is_bibliography)
            is_optional |= "accepted" not in found and found != {"blank"}
            return key, {"pending", "unknown"} if is_optional else {"pending", "unknown", "blank"}
    return "", set()


def _reports(left: dict[int, tuple[Record, Verdict, str, str]]) -> Iterator[Problem]:
    placed = [one for one in left.values() if one[1] != "unknown"]
    unknown = [one for one in left.values() if one[1] == "unknown"]
    if placed:
        where = placed[0][0].source
        reasons = ", ".join(
            f"{len(some):,} {reason} ({_counted(some)})"
            for verdict, reason in _REASONS.items()
            if (some := [(key, value) for _, said, key, value in placed if said == verdict])
        )
        table = f"[[sources]] with path = {json.dumps(where.file, ensure_ascii=False)}"
        remedy = f"to publish them all, add {table} and exclude = {{ status = [] }}"
        yield Problem(where, f"{_papers(len(placed))} left out: {reasons}", remedy, "notice")
    if unknown:
        values = _counted((key, value) for _, _, key, value in unknown)
        key = json.dumps(unknown[0][2], ensure_ascii=False)
        refusals = sorted({value for _, _, name, value in placed if name == unknown[0][2]})
        listed = json.dumps(refusals[:MOST_VALUES_NAMED] or ["Reject"], ensure_ascii=False)
        yield Problem(
            unknown[0][0].source,
            f"{_papers(len(unknown))} left out, as the decision may not mean accepted ({values})",
            "to publish such papers, list the values that do not, under this file's [[sources]]: "
            f"exclude = {{ {key} = {listed} }}",
        )


def _counted(marks: Iterable[tuple[str, str]]) -> str:
    counts = Counter(marks).most_common(MOST_VALUES_NAMED)
    return ", ".join(
        f"{count:,} with {f'{key} {quoted(value)}' if value else f'no {key}'}"
        for (key, value), count in counts
    )


def _papers(count: int) -> str:
    return "1 paper is" if count == 1 else f"{count:,} papers are"
