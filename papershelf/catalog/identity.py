"""What makes two records the same paper, and a paper the same as last time.

Fingerprints, keys and sketches are stored in users' files, so how they are made never changes.
"""

import base64
import hashlib
import zlib

from papershelf.core.model import Work
from papershelf.text import Text
from papershelf.text.folding import folded_words, squeezed

# Shorter "abstracts" are placeholders, such as "No abstract available".
FEWEST_ABSTRACT_WORDS = 8
EDIT_OVERLAP = 0.9
SKETCH_CHARS = 3
HINT_KINDS = ("same:", "name:", "url:", "by:")


def fingerprint(abstract: Text) -> str:
    """Names an abstract whatever its line breaks, case, punctuation and emphasis."""
    return short_hash(squeezed(abstract.plain) or abstract.plain)


def title_key(title: Text) -> str:
    # The signs keep C, C++ and C# apart.
    spelled = title.plain.replace("+", " plus ").replace("#", " sharp ")
    return squeezed(spelled)


def keys(work: Work) -> tuple[str, ...]:
    """Everything that identifies a record, the strongest first. A missing value gives no key."""
    found = []
    if work.doi:
        found.append(f"doi:{work.doi}")
    if work.arxiv:
        found.append(f"arxiv:{work.arxiv}")
    if work.authors and (title := title_key(work.title)):
        # Sources disagree on where a family name starts, but not on where it ends.
        author = "".join(folded_words(work.authors[0].family)[-1:])
        found.append(f"title:{short_hash(f'{title} {author}')}")
    found.extend(
        f"abstract:{fingerprint(abstract)}"
        for abstract in (work.abstract, *work.other_abstracts)
        if abstract.plain.count(" ") + 1 >= FEWEST_ABSTRACT_WORDS
        or (abstract and (not work.title or len(abstract.plain.encode()) > 120))
    )
    return tuple(found)


def hints(work: Work) -> tuple[str, ...]:
    """Too weak to merge on, but enough to know a locked paper again when its keys have changed."""
    names = " ".join(name.family for name in work.authors)
    found = {
        "name": title_key(work.title),
        "url": work.url or work.pdf,
        "by": squeezed(names),
        # Records without a key may share a title, and then only the rest tells them apart.
        "same": "" if work.doi or work.arxiv or (work.title and names) else _particulars(work),
    }
    return tuple(f"{kind}:{short_hash(value)}" for kind, value in found.items() if value)


def _particulars(work: Work) -> str:
    fields = (work.title, work.year, work.venue, work.pages, work.url, work.abstract, work.summary)
    return "|".join(map(str, fields))


def kind_of(key: str) -> str:
    return key[: key.index(":")]


def sketch(abstract: Text) -> str:
    """An abstract's word trigrams as 18-bit hashes, so that the lock need not hold its text."""
    words = folded_words(abstract.plain)
    trigrams = (" ".join(words[start : start + 3]) for start in range(len(words) - 2))
    hashes = (base64.urlsafe_b64encode(zlib.crc32(t.encode()).to_bytes(4)) for t in trigrams)
    return b"".join(sorted({code[:SKETCH_CHARS] for code in hashes})).decode()


def trigrams(sketch: str) -> frozenset[str]:
    return frozenset(sketch[at : at + SKETCH_CHARS] for at in range(0, len(sketch), SKETCH_CHARS))


def is_edit(old: frozenset[str], new: frozenset[str]) -> bool:
    return bool(old) and len(old & new) >= EDIT_OVERLAP * max(len(old), len(new))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
