"""A conference's decision on a paper, in the words that review systems use for it."""

import functools
import re

from papershelf.sources.entry import Entry
from papershelf.sources.values import Values, bare

DECISION_KEYS = ("decision", "status", "presentation", "presentationtype", "eventtype", "type")
"""Best first. All but the first are also used for other things."""

_ACCEPTED_AS = re.compile(r"accept(?:ed)?(?: as| for)?[ :_-]{0,3}\(?(\w[^()]*)\)?", re.I)
_REFUSAL = re.compile(r"(desk[ _-]?)?reject(ed)?|withdraw[n]?|declined", re.I)
_PRESENTATION = re.compile(
    r"((long|short|contributed|spotlight|oral|poster) )?(oral|spotlight|poster|talk)"
    r"( presentation| paper)?|highlight|(notable[ -])?top[ -]\d+%",
    re.I,
)
_ONLY_AS_STATUS = re.compile(r"accept(ed)?|(invite to )?workshop( track)?", re.I)


@functools.lru_cache(1024)
def decision_in(key: str, written: str) -> str:
    """The decision as it is shown: Poster for "Accept (poster)", and nothing for "in press"."""
    accepted = _ACCEPTED_AS.fullmatch(written)
    text = accepted[1] if accepted and _PRESENTATION.fullmatch(accepted[1]) else written
    is_decision = (
        key == "decision"
        or _PRESENTATION.fullmatch(text)
        or _is_refusal(text)
        or (key == "status" and _ONLY_AS_STATUS.fullmatch(text))
    )
    return text[:1].upper() + text[1:] if is_decision else ""


def refusal_in(entry: Entry) -> Values:
    """The key and the value that say that the paper was rejected or withdrawn, if any do."""
    for key, values in (*entry.fields.items(), *entry.raw.items()):
        if bare(key) in DECISION_KEYS and (value := next(filter(_is_refusal, values), "")):
            return key, value
    return ()


def _is_refusal(written: str) -> bool:
    return bool(_REFUSAL.fullmatch(written.removesuffix(" Submission")))
