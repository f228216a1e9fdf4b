"""arXiv's query rules, from its manual and its search service's source, for the stand-in.

A term is a field's prefix and a word or a quoted phrase. Operators are in capitals and group from the
right, and a missing one means OR. An underscore is a space only in a query's first term.
"""

import functools
import re
import unicodedata

TOKEN = re.compile(r'submittedDate:\[.*?]|[()]|(?:\w+:)?(?:"[^"]*"|[^\s()"]+)')
OPERATORS = {"AND": set.intersection, "ANDNOT": set.difference, "OR": set.union}
FIELDS = {"ti": ["title"], "abs": ["abstract"], "au": ["authors"]}


@functools.cache
def spaced(text):
    """The words of a text, in lower case and without accents, each between spaces."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))
    return " {} ".format(" ".join(re.findall(r"\w+", text)))


def search(query, papers):
    """Raises ValueError where arXiv would answer 400."""
    tokens = TOKEN.findall(query)
    if not tokens or query.count('"') % 2 or tokens.count("(") != tokens.count(")"):
        raise ValueError(query)
    tokens[0] = tokens[0].replace("_", " ")
    try:
        found = _either(tokens, papers)
    except (IndexError, KeyError):
        raise ValueError(query) from None
    return [papers[at] for at in sorted(found)]


def _either(tokens, papers):
    found = _term(tokens, papers)
    if not tokens or tokens[0] == ")":
        return found
    combine = OPERATORS[tokens.pop(0)] if tokens[0] in OPERATORS else set.union
    return combine(found, _either(tokens, papers))


def _term(tokens, papers):
    token = tokens.pop(0)
    if token == "(":
        found = _either(tokens, papers)
        del tokens[0]
        return found
    if token.startswith("submittedDate:"):
        return set(range(len(papers)))  # The stand-in has applied it.
    prefix, words = re.fullmatch(r"(?:(\w+):)?(.*)", token).groups("all")
    keys = ["title", "abstract", "authors"] if prefix == "all" else FIELDS[prefix]
    phrase = spaced(words)
    return {
        at for key in keys for at, paper in enumerate(papers) if phrase in spaced(str(paper[key]))
    }
