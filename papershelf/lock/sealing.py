"""Keeps the entry of a paper that has no page from being read, until the paper is there again.

A digest would not do: a paper that returns under a corrected title must get back the id that was
made from its first. So this is convergent encryption, with SHAKE as the stream. An entry is
enciphered under its own digest, and that key is stored under each *secret* of the paper: its id,
title, abstract, link or identifiers. Whoever knows one of those already knows the paper.
"""

import contextlib
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from papershelf.lock.entries import KeyKind, Lock, LockedPaper, SealedPaper, short_hash

KEY_BYTES = 12


def sealed_id(id_: str) -> str:
    return short_hash(f"sealed {id_}")


def unseal(lock: Lock, secrets: Iterable[str]) -> Lock:
    """The lock with the entries that these open among its papers, marked `gone`."""
    holders = defaultdict(list)
    for sealed in lock.sealed:
        for name in sealed.slots:
            holders[name].append(sealed)
    opened: dict[str, LockedPaper] = {}
    waiting = list(secrets) if holders else []
    while waiting:
        name = _slot(secret := waiting.pop())
        for sealed in holders.pop(name, ()):
            key = _enciphered(sealed.slots[name], _pad(secret, sealed.id))
            with contextlib.suppress(ValueError):  # Another secret has a slot of this name.
                entry = msgspec.json.decode(_enciphered(sealed.entry, key), type=LockedPaper)
                opened[sealed.id] = entry
                waiting += (entry.id, entry.moved_to)
    if not opened:
        return lock
    # git may have kept one branch's entry beside another's sealed one.
    papers = {paper.id: paper for paper in (*opened.values(), *lock.papers)}
    return replace(
        lock,
        papers=tuple(papers[id_] for id_ in sorted(papers)),
        sealed=tuple(sealed for sealed in lock.sealed if sealed.id not in opened),
    )


def seal(lock: Lock) -> Lock:
    """The lock with every entry that is `gone` sealed."""
    gone = [paper for paper in lock.papers if paper.gone]
    if not gone:
        return lock
    shown = tuple([paper for paper in lock.papers if not paper.gone])
    # A list may go with the paper, and only the paper can then bring its address back.
    path_of = {one.tag: one.path for one in lock.lists}
    sealed = {one.id: one for one in lock.sealed}
    for paper in gone:
        lists = " ".join(path_of.get(name, name) for name in paper.lists.split())
        one = _sealed(replace(paper, lists=lists))
        sealed[one.id] = one
    return replace(lock, papers=shown, sealed=tuple(sealed[name] for name in sorted(sealed)))


def _sealed(paper: LockedPaper) -> SealedPaper:
    id_, plain = sealed_id(paper.id), msgspec.json.encode(paper)
    key = hashlib.shake_256(b"key " + plain).digest(KEY_BYTES)
    slots = {_slot(secret): _enciphered(key, _pad(secret, id_)) for secret in _secrets(paper)}
    return SealedPaper(id_, dict(sorted(slots.items())), _enciphered(plain, key))


def _secrets(paper: LockedPaper) -> Sequence[str]:
    # The authors are no secret, and the title alone stands for the title with its author.
    left_out = (KeyKind.AUTHORS, KeyKind.TITLE_AND_AUTHOR)
    keys = [key for key in paper.keys if not key.startswith(left_out)]
    # Every record that only hides a paper has the same content.
    keys += [key for key in paper.own_keys if not key.startswith((*left_out, KeyKind.CONTENT))]
    return [paper.id, *filter(None, [paper.moved_to]), *keys, *paper.was]


def _slot(secret: str) -> str:
    return short_hash(f"slot {secret}")[:8]


def _pad(secret: str, id_: str) -> bytes:
    return f"{secret} {id_}".encode()


def _enciphered(text: bytes, key: bytes) -> bytes:
    """Doing it twice gives the text back."""
    stream = hashlib.shake_256(key).digest(len(text))
    return (int.from_bytes(text) ^ int.from_bytes(stream)).to_bytes(len(text))
