"""Title case, by the rules of the Citation Style Language: it adds capitals and removes none."""

import re

MINOR_WORDS = frozenset(
    "a about above across after against among an and as at before behind below between beyond but"  # noqa: SIM905
    " by down during for from in into nor of on onto or over per so the through till to toward"
    " towards under up upon versus via vs with within without yet".split()
)
FOREIGN_WORDS = frozenset(
    "das de dei del della der des di die do du e ein eine el en et för het im la las le les los och"  # noqa: SIM905
    " para sur und une van von y zu zum zur".split()
)
ENGLISH_WORDS = MINOR_WORDS - {"a", "an", "as", "in", "on", "per", "so"}
"""Other languages have no title case. They are told by a foreign word, and no English one."""

# What has markup of its own, such as a formula or a species, is left as it is.
_PIECE = re.compile(r"<(\w+)>.*?</\1>\w*|&\w+;|\w+(?:['’.]\w+)*")


def title_case(html: str) -> str:
    pieces = list(_PIECE.finditer(html))
    words = {piece[0].lower() for piece in pieces}
    if words & FOREIGN_WORDS and not words & ENGLISH_WORDS:
        return html
    cased = list(html)
    for piece in pieces:
        word, start = piece[0], piece.start()
        is_edge = piece in (pieces[0], pieces[-1]) or html[start - 2 : start] in (": ", "? ", "! ")
        is_plain = re.fullmatch(r"[a-z][^A-Z\d._]*", word)
        if is_plain and (is_edge or word not in MINOR_WORDS):
            cased[start] = word[0].upper()
    return "".join(cased)
