"""One spelling for each author and editor."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from papershelf.core.config import Config
from papershelf.core.model import Paper, Record, Work
from papershelf.core.problems import Problem
from papershelf.text import Name
from papershelf.text.names import are_initials, name_key, parse_name

Authored = TypeVar("Authored", bound=Work)


def spellings_in(config: Config) -> dict[str, Name]:
    """The name to show for each `name_key` that `[aliases]` or `[[people]]` knows."""
    joined = {alias: person.name for person in config.people for alias in person.aliases}
    names = [*config.aliases.values(), *(person.name for person in config.people)]
    written = [*((name, name) for name in names), *config.aliases.items(), *joined.items()]
    shown = {name_key(parse_name(alias)): parse_name(name) for alias, name in written}
    # An alias may lead to a spelling that `[[people]]` joins to another.
    people = {name_key(parse_name(alias)) for alias in joined} | {
        name_key(parse_name(person.name)) for person in config.people
    }
    return {
        key: shown[name_key(name)] if name_key(name) in people else name
        for key, name in shown.items()
    }


def apply_aliases(records: Sequence[Record], shown: Mapping[str, Name]) -> Sequence[Record]:
    if not shown:
        return records
    names = {name for record in records for name in record.authors + record.editors}
    return _respell(
        records, {name: shown[key] for name in names if (key := name_key(name)) in shown}
    )


def unify_spellings(papers: Sequence[Paper]) -> list[Paper]:
    """Where spellings differ only in case or accents, keep the most careful one."""
    counts = Counter([name for paper in papers for name in paper.authors + paper.editors])

    def care(name: Name) -> tuple[object, ...]:
        text = str(name)
        mixed_case = not (name.family.isupper() or text.islower())
        accents = sum(not char.isascii() for char in text)
        # No guess splits "Olm Birch, A." so. After a whole given name, publishers' guesses do.
        family_words = len(name.family.split()) if are_initials(name.given) else 1
        return mixed_case, accents, family_words, counts[name], name

    first: dict[str, Name] = {}
    spellings: dict[Name, list[Name]] = {}
    for name in counts:
        if (earlier := first.setdefault(name_key(name), name)) is not name:
            spellings.setdefault(earlier, [earlier]).append(name)
    best: dict[Name, Name] = {}
    for names in spellings.values():
        best |= dict.fromkeys(names, max(names, key=care))
    return _respell(papers, best)


def absent_people(papers: Sequence[Paper], config: Config) -> Iterator[Problem]:
    """A notice for each `[[people]]` table that applies to no paper, unless it has a profile."""
    if not config.people:
        return
    present = {name_key(name) for paper in papers for name in paper.authors + paper.editors}
    for person in config.people:
        if not person.has_profile and name_key(parse_name(person.name)) not in present:
            cause = f"no paper has the author or editor `{person.name}`"
            remedy = "check the spelling, or add `aliases`"
            yield Problem(config.locate("people", person.name), cause, remedy, "notice")


def _respell(works: Sequence[Authored], spelling: Mapping[Name, Name]) -> list[Authored]:
    def respelled(names: tuple[Name, ...]) -> tuple[Name, ...]:
        return tuple(replace(spelling.get(name, name), marks=name.marks) for name in names)

    return [
        work
        if spelling.keys().isdisjoint(work.authors + work.editors)
        else replace(work, authors=respelled(work.authors), editors=respelled(work.editors))
        for work in works
    ]
