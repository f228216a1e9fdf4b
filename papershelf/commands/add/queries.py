"""Makes a query say to arXiv what its writer meant.

arXiv takes `and` for a word to search for, puts OR between any two terms that have no operator, and
groups operators from the right. Each of these widens a search without a word.
"""

import re
from collections.abc import Iterator

_FIELDS = "abs|all|au|cat|co|doi|id|jr|rn|ti"
_LONG_NAMES = {"abstract": "abs", "author": "au", "category": "cat", "title": "ti"}
_TOKEN = re.compile(r'(?:\w+: ?)?(?:"[^"]*"|\[[^]]*\]|\(|[^\s"()]+)|[")]')
_OPERATORS = ("AND", "OR", "ANDNOT")
_UNPAIRED = "give a query whose brackets and quotes pair up, such as cat:cs.LG"


def check_query(query: str) -> str:
    """The query to send. Raises ValueError, with the corrected query if there is a likely one."""
    # arXiv's manual shows its queries inside addresses.
    query = re.sub(r"\+(AND|OR|ANDNOT)\+", r" \1 ", " ".join(query.split()))
    tokens = list(map(_respelled, _TOKEN.findall(query)))
    if not tokens or not query.isprintable() or '"' in tokens:
        raise ValueError(_UNPAIRED)
    guessed: list[str] = []
    rest = iter([*tokens, ")"])
    meant = _group(rest, guessed)
    if next(rest, None):  # A stray bracket would let it escape the dates that are added to it.
        raise ValueError(_UNPAIRED)
    if guessed:
        cause = f"arXiv would read the space before {guessed[0]} as OR"
        raise ValueError(f"{cause}. Write the operator, or quote a phrase, as in: {meant}")
    return meant


def _respelled(token: str) -> str:
    if token.upper() in (*_OPERATORS, "NOT"):
        return "ANDNOT" if token.upper() == "NOT" else token.upper()
    name, colon, value = token.partition(":")
    field = _LONG_NAMES.get(name.lower(), name.lower())
    return f"{field}:{value.lstrip()}" if colon and re.fullmatch(_FIELDS, field) else token


def _group(tokens: Iterator[str], guessed: list[str], depth: int = 0) -> str:
    """Up to the closing bracket. `guessed` gains each term that had no operator before it."""
    parts: list[str] = []
    is_after_term = False
    for token in tokens:
        if token == ")":
            if not is_after_term:
                raise ValueError("give a query in which each operator has a term after it")
            return " ".join(parts)
        if token in _OPERATORS:
            if parts[-1:] == ["AND"] and token == "ANDNOT":
                parts.pop()
            elif not is_after_term and (parts or token != "ANDNOT"):
                raise ValueError(f"give a query in which {token} has a term before it")
            # Otherwise all that follows would be part of what is excluded.
            parts = [f"({' '.join(parts)})"] if "ANDNOT" in parts else parts
            parts.append(token)
        else:
            if token.endswith("(") and depth < 50:
                token += f"{_group(tokens, guessed, depth + 1)})"
            guessed.extend([token] * is_after_term)
            parts = _with_unjoined(parts, token) if is_after_term else [*parts, token]
        is_after_term = token not in _OPERATORS
    raise ValueError(_UNPAIRED)


def _with_unjoined(parts: list[str], term: str) -> list[str]:
    words = re.fullmatch(r'(\w+:)?"?([^"():]+)"?', parts[-1])
    if words and re.fullmatch(r'[^"():]+', term):
        return [*parts[:-1], f'{words[1] or ""}"{words[2]} {term}"']
    are_categories = parts[-1].startswith("cat:") and term.startswith("cat:")
    return [*parts[:-1], f"({parts[-1]} OR {term})"] if are_categories else [*parts, "AND", term]
