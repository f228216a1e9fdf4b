"""One spelling for each author."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from papershelf.core.model import Paper, Record, Work
from papershelf.text import Name
from papershelf.text.names import name_key, parse_name

Authored = TypeVar("Authored", bound=Work)


def apply_aliases(records: Sequence[Record], aliases: Mapping[str, str]) -> Sequence[Record]:
    if not aliases:
        return records
    shown = {name_key(parse_name(alias)): parse_name(name) for alias, name in aliases.items()}
    shown |= {name_key(name): name for name in shown.values() if name_key(name) not in shown}
    names = {name for record in records for name in record.authors}
    return _respell(
        records, {name: shown[key] for name in names if (key := name_key(name)) in shown}
    )


def unify_spellings(papers: Sequence[Paper]) -> list[Paper]:
    """Where spellings differ only in case or accents, keep the most careful one."""
    counts = Counter(name for paper in papers for name in paper.authors)

    def care(name: Name) -> tuple[object, ...]:
        text = str(name)
        mixed_case = not (name.family.isupper() or text.islower())
        return mixed_case, sum(not char.isascii() for char in text), counts[name], name

    spellings: dict[str, list[Name]] = {}
    for name in counts:
        spellings.setdefault(name_key(name), []).append(name)
    best = {
        name: max(names, key=care)
        for names in spellings.values()
        if len(names) > 1
        for name in names
    }
    return _respell(papers, best)


def _respell(works: Sequence[Authored], spelling: Mapping[Name, Name]) -> list[Authored]:
    return [
        work
        if spelling.keys().isdisjoint(work.authors)
        else replace(work, authors=tuple(spelling.get(name, name) for name in work.authors))
        for work in works
    ]
