"""Tells a bare abstract with a typo mended from a new one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from papershelf.catalog.identity import EDIT_OVERLAP, is_edit, sketch, trigrams
from papershelf.catalog.lock import LockedAbstract
from papershelf.text import Text


def follow_edits(
    locked: Sequence[LockedAbstract], present: Mapping[str, Text]
) -> dict[str, LockedAbstract]:
    """The lock's abstracts brought up to date with those present, both by fingerprint."""
    known = {abstract.fingerprint: abstract for abstract in locked}
    vanished = [abstract for abstract in locked if abstract.fingerprint not in present]
    new = {name: sketch(text) for name, text in present.items() if name not in known}
    known |= {name: LockedAbstract(name, (), codes) for name, codes in new.items()}
    for old, name in _edits(vanished, new):
        del known[old.fingerprint]
        known[name] = LockedAbstract(name, (*old.was, old.fingerprint), new[name])
    # An earlier wording that is present again speaks for itself.
    return {
        name: LockedAbstract(
            name, tuple(w for w in known[name].was if w not in present), known[name].trigrams
        )
        for name in sorted(known)
    }


def _edits(
    vanished: Sequence[LockedAbstract], new: Mapping[str, str]
) -> list[tuple[LockedAbstract, str]]:
    if not vanished or not new:
        return []
    # An edit loses at most a tenth of the trigrams, so it keeps one of any larger sample.
    old_trigrams = {old: trigrams(old.trigrams) for old in vanished}
    sampled = defaultdict(list)
    for old, codes in old_trigrams.items():
        for code in sorted(codes)[: int(len(codes) * (1 - EDIT_OVERLAP)) + 2]:
            sampled[code].append(old)

    pairs = []
    for name, new_sketch in new.items():
        codes = trigrams(new_sketch)
        candidates = {old for code in codes & sampled.keys() for old in sampled[code]}
        pairs += [(old, name) for old in candidates if is_edit(old_trigrams[old], codes)]
    partners = Counter(side for pair in pairs for side in pair)
    return [pair for pair in pairs if all(partners[side] == 1 for side in pair)]
