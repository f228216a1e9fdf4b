"""Bare abstracts: tells one with a typo corrected from a new one, and finds the record for it.

An abstract is compared by its shingles, which are hashed word trigrams, so that the lock need not
hold its text. They are stored there, so how they are made never changes.
"""

import base64
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from papershelf.catalog.keys import KeyedRecord, key_of, key_value, of_kind
from papershelf.lock.entries import KeyKind, LockedAbstract
from papershelf.text import Text
from papershelf.text.folding import folded_words

EDIT_OVERLAP = 0.9
SHINGLE_CHARS = 3


def bare_fingerprint(keyed: KeyedRecord) -> str:
    """Empty unless the record is a bare abstract."""
    if keyed.record.title.plain or keyed.record.id or keyed.is_supplement:
        return ""
    return key_value(of_kind(KeyKind.ABSTRACT, keyed.blocking)[0])


def with_supplements(records: list[KeyedRecord]) -> list[KeyedRecord]:
    """Mark what `add --missing` writes, so that the lock is the same with and without it."""
    untitled = {one for one in records if not (one.record.title.plain or one.record.id)}
    if not any(one.record.doi or one.record.arxiv for one in untitled):
        return records
    known = {
        i for one in records if one not in untitled for i in (one.record.doi, one.record.arxiv)
    }
    known.discard("")
    return [
        replace(one, is_supplement=True)
        if one in untitled and (one.record.doi in known or one.record.arxiv in known)
        else one
        for one in records
    ]


def with_claims(
    records: Sequence[KeyedRecord], locked: Sequence[LockedAbstract]
) -> tuple[list[KeyedRecord], tuple[LockedAbstract, ...]]:
    """The records with their `claims` as keys, and the lock's abstracts brought up to date."""
    bare = {keyed: name for keyed in records if (name := bare_fingerprint(keyed))}
    abstracts = _track_edits(locked, {name: keyed.record.abstract for keyed, name in bare.items()})

    def claiming(keyed: KeyedRecord) -> KeyedRecord:
        earlier = abstracts[bare[keyed]].was if keyed in bare else ()
        names = (bare[keyed], *earlier) if keyed in bare else keyed.record.claims
        claims = [key_of(KeyKind.CLAIM, name) for name in names]
        wordings = [key_of(KeyKind.ABSTRACT, name) for name in earlier]
        return replace(keyed, blocking=(*claims, *keyed.blocking, *wordings))

    claimed = [claiming(one) if one.record.claims or one in bare else one for one in records]
    return claimed, tuple(abstracts.values())


def _track_edits(
    locked: Sequence[LockedAbstract], present: Mapping[str, Text]
) -> dict[str, LockedAbstract]:
    known = {abstract.fingerprint: abstract for abstract in locked}
    vanished = [abstract for abstract in locked if abstract.fingerprint not in present]
    new = {name: _sketch(text) for name, text in present.items() if name not in known}
    known |= {name: LockedAbstract(name, (), sketch) for name, sketch in new.items()}
    for old, name in _edits(vanished, new) if vanished else ():
        del known[old.fingerprint]
        known[name] = LockedAbstract(name, (*old.was, old.fingerprint), new[name])
    # An earlier wording that is present again speaks for itself.
    return {
        name: replace(abstract, was=tuple(old for old in abstract.was if old not in present))
        for name, abstract in sorted(known.items())
    }


def _edits(
    vanished: Sequence[LockedAbstract], new: Mapping[str, str]
) -> list[tuple[LockedAbstract, str]]:
    # Prefix filtering: an edit loses at most a tenth, so it keeps one of any larger sample.
    before = {old: _shingles(old.trigrams) for old in vanished}
    sampled = defaultdict(list)
    for old, shingles in before.items():
        for shingle in sorted(shingles)[: int(len(shingles) * (1 - EDIT_OVERLAP)) + 2]:
            sampled[shingle].append(old)

    pairs = []
    for name, sketch in new.items():
        after = _shingles(sketch)
        for old in {old for shingle in after & sampled.keys() for old in sampled[shingle]}:
            if len(before[old] & after) >= EDIT_OVERLAP * max(len(before[old]), len(after)):
                pairs.append((old, name))
    partners = Counter(side for pair in pairs for side in pair)
    return [pair for pair in pairs if all(partners[side] == 1 for side in pair)]


def _sketch(abstract: Text) -> str:
    words = folded_words(abstract.plain)
    trigrams = (" ".join(words[start : start + 3]) for start in range(len(words) - 2))
    hashes = (base64.urlsafe_b64encode(zlib.crc32(t.encode()).to_bytes(4)) for t in trigrams)
    return b"".join(sorted({code[:SHINGLE_CHARS] for code in hashes})).decode()


def _shingles(sketch: str) -> set[str]:
    return {sketch[at : at + SHINGLE_CHARS] for at in range(0, len(sketch), SHINGLE_CHARS)}
