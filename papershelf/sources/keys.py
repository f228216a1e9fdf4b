"""What becomes of a record's other keys or columns, the same way in every format.

The owner's configuration may name any key. Of those that it does not name and that the reader
left unread, a few are understood anyway: awards, decisions, pictures and links.
"""

import itertools
import re
from collections.abc import Callable, Iterator
from urllib.parse import quote, unquote

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.paths import is_local
from papershelf.sources.copies import ORIGINAL_KEY
from papershelf.sources.decisions import (
    PRESENTATION_KEYS,
    Marks,
    marks_of,
    names_decisions,
    role_of,
    shown_decision,
)
from papershelf.sources.defaults import with_defaults
from papershelf.sources.entry import KEYS, STATED, Complaint, Entry, quoted
from papershelf.sources.inference import with_likely
from papershelf.sources.kinds import kind_named
from papershelf.sources.links import target
from papershelf.sources.recognise.dates import parse_date
from papershelf.sources.recognise.identifiers import (
    arxiv_named_in,
    doi_in_link,
    find_arxiv,
    find_doi,
)
from papershelf.sources.recognise.labels import label_of
from papershelf.sources.rules import OF_THE_FILE, PLACEHOLDER, Rules
from papershelf.sources.slots import Written, is_break, settled, slot_keys, untimed, written_slots
from papershelf.sources.values import NO, OWN_KEYS, YES, Values, bare, inside, known, split_values

_AWARD = ("awardname", "award", "awards", "prize")
_ABBR = ("abbr", "venueabbrev", "conferenceshort", "venueshort", "publicationshort", "journalshort")
_SELECTED = ("selected", "featured")
_IMAGE = ("preview", "image", "teaser", "thumbnail", "picture", "img")
_KIND = ("type", "publicationtype", "pubtype", "category")
_SUBTOPIC = re.compile(r" ?-> ?| > ")


class Usage(Struct, frozen=True):
    """What became of one record's keys. Most records of a file have the same."""

    named: Values = ()
    """The keys that it has, of those that the configuration names."""
    used: Values = ()
    unused: Values = ()
    lacking: Values = ()
    """In our own format, the keys that an unused one may be a misspelling of."""
    marks: Marks = ()
    is_excluded: bool = False


def _plain(key: str) -> str:
    return bare(key.removeprefix(ORIGINAL_KEY))


def by_bare(entry: Entry) -> dict[str, Values]:
    return {_plain(name): values for name, values in reversed(entry.raw.items())}


class _Keys:
    """Looks up an entry's keys, whatever their case and punctuation, and notes which are used."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.raw = {bare(name): values for name, values in entry.fields.items()} | by_bare(entry)
        self.unread = {_plain(name): name for name in entry.unread}
        self.used: list[str] = []

    def has(self, key: str) -> bool:
        return bare(key) in self.raw or bool(self.ours(key))

    def ours(self, key: str) -> Values:
        """The value under one of our own keys, whatever the source calls it."""
        entry, key = self.entry, OWN_KEYS.get(bare(key), "")
        if key == "year":
            value = str(parse_date(entry.year or entry.date).year or "")
        elif key == "kind":
            value = kind_named(entry.kind)
        elif key == "doi":
            value = find_doi(entry.doi) or doi_in_link(entry.url)
        elif key == "arxiv":
            value = find_arxiv(entry.arxiv) or arxiv_named_in(f"{entry.url} {entry.pdf}")
        else:
            value = getattr(entry, key, "")
        items = value if isinstance(value, tuple) else (value,)
        return tuple(item for item in items if item and isinstance(item, str))

    def take(self, key: str) -> Values:
        self.use(bare(key))
        written = () if bare(key) in ("doi", "arxiv") else self.raw.get(bare(key))
        return tuple(filter(known, written or self.ours(key)))

    def take_each(self, key: str) -> Values:
        """With a cell such as "a; b" as two values."""
        return split_values(self.take(key), key, self.entry.dialect)

    def spare(self, *names: str) -> Iterator[tuple[str, str]]:
        """Each of these keys that is still unread, with its first value."""
        for name in names:
            if name in self.unread:
                yield name, next(iter(self.raw.get(name, ())), "")

    def use(self, name: str) -> None:
        if name in self.unread:
            self.used.append(self.unread.pop(name))


def apply_rules(entry: Entry, rules: Rules, complaints: list[Complaint]) -> tuple[Entry, Usage]:
    """Move what the entry's other keys hold to where `clean` looks for it."""
    keys = _Keys(with_defaults(entry, rules, complaints))
    entry, marks = keys.entry, marks_of(keys.entry)
    fields = {name: _declared(keys, name, names) for name, names in rules.fields.items()}
    links = [
        link for label, to in rules.links.items() for link in _filled(keys, label, to, complaints)
    ]
    slots = _slots(keys, rules, complaints)
    if slots and "track" not in fields and "track" in keys.unread:
        fields["track"] = keys.take("track")  # A programme is narrowed by it.
    topics = keys.take_each(rules.topics_from) if rules.topics_from else ()
    fields = _built_in_fields(keys) | entry.fields | {k: v for k, v in fields.items() if v}
    entry = replace(
        entry,
        fields=fields,
        slots=slots,
        programme_only=entry.programme_only or ("true" if slots and is_break(entry) else ""),
        key=entry.key or "".join(entry.raw.get(f"{ORIGINAL_KEY}key", ())),
        redirect_from=_old_address(keys, rules.redirect_from) if rules.redirect_from else (),
        selected=entry.selected or _selected(keys),
        kind=entry.kind or _first_spare(keys, _KIND, kind_named),
        image=entry.image or _first_spare(keys, _IMAGE, target),
        labelled_links=(*entry.labelled_links, *_spare_links(keys), *links),
        source_topics=(
            *entry.source_topics,
            *(tuple(_SUBTOPIC.split(topic)) for topic in topics),
        ),
    )
    entry = _with_likely(entry, keys, complaints)
    excluded = [_matches(keys, key, values, fields) for key, values in rules.exclude.items()]
    named = (
        key
        for key in rules.keys()  # noqa: SIM118
        if keys.has(key)
        or key in fields
        or (key in rules.waived and names_decisions(key, keys.raw))
    )
    return entry, Usage(
        named=tuple(named),
        used=tuple(keys.used),
        unused=tuple(
            name
            for key, name in keys.unread.items()
            if (keys.raw.get(key) or inside(entry, name)) and not name.startswith(ORIGINAL_KEY)
        ),
        lacking=tuple(key for key in KEYS if entry.own and keys.unread and not getattr(entry, key)),
        marks=marks,
        is_excluded=any(excluded),
    )


def _with_likely(entry: Entry, keys: _Keys, complaints: list[Complaint]) -> Entry:
    for field, key in entry.likely.items():
        is_spare = not keys.unread.keys().isdisjoint((_plain(key), _plain(key.partition(".")[0])))
        if is_spare and (found := with_likely(entry, field, key)):
            if found[0] is not entry:
                keys.use(_plain(key))
            entry = found[0]
            complaints.append(found[1])
    return entry


def _slots(keys: _Keys, rules: Rules, complaints: list[Complaint]) -> tuple[Written, ...]:
    names = slot_keys(keys.raw, rules.columns)
    if not (names or keys.entry.slots):
        complaints += untimed(keys.raw)
    for name in names.values():
        keys.use(name)
    written = (*keys.entry.slots, *written_slots(keys.raw, names))
    return settled(written, rules.programme, complaints) if written else ()


def key_meanings(entry: Entry, rules: Rules) -> dict[str, str]:
    """What becomes of each key that the reader left, found by taking away one at a time."""
    whole, usage = apply_rules(entry, rules, [])
    meanings, changed = {}, STATED.keys() - {"fields", "labelled_links", "programme_only"}
    for key in usage.used:
        raw = {name: values for name, values in entry.raw.items() if name != key}
        less, _ = apply_rules(replace(entry, raw=raw), rules, [])
        made = [f"field `{name}`" for name in whole.fields.keys() - less.fields.keys()]
        made += [f"link `{name}`" for name, _ in {*whole.labelled_links} - {*less.labelled_links}]
        made += [name for name in changed if getattr(whole, name) != getattr(less, name)]
        meanings[key] = ", ".join(sorted(set(made))).replace("source_", "") or "a setting's key"
    return meanings


def _declared(keys: _Keys, name: str, names: Values) -> Values:
    values = tuple(value for key in names for value in keys.take_each(key))
    # Our exports write a field under its name, whichever key it was read from.
    return keys.take_each(name) if not values and bare(name) in keys.unread else values


def _filled(
    keys: _Keys, label: str, template: str, complaints: list[Complaint]
) -> Iterator[tuple[str, str]]:
    names = list(dict.fromkeys(PLACEHOLDER.findall(template)))
    for values in itertools.islice(itertools.product(*map(keys.take, names)), 20):
        filling = dict(zip(names, values, strict=True))
        if not is_local(template):
            filling = {name: quote(value, safe="") for name, value in filling.items()}
        parts = PLACEHOLDER.split(template)
        link = "".join(filling[part] if at % 2 else part for at, part in enumerate(parts))
        if is_local(link) and not PLACEHOLDER.fullmatch(template) and _strays(link, template):
            cause = f"the {label} link {quoted(link)} is left out: it is not in its folder"
            complaints.append(Complaint(cause, "give a file's name alone, with no folder"))
        else:
            yield label, link


def _old_address(keys: _Keys, template: str) -> Values:
    """None for a record that lacks a key. What depends on its file is filled in later."""
    parts = PLACEHOLDER.split(template)
    parts[1::2] = (
        f"{{{key}}}" if key in OF_THE_FILE else next(iter(keys.take(key)), "")
        for key in parts[1::2]
    )
    return ("".join(parts),) if all(parts[1::2]) else ()


def _strays(link: str, template: str) -> bool:
    """Whether a cell has added a step to the path, or turned one into `..`."""
    steps, meant = (re.split(r"[/\\]", unquote(path)) for path in (link, template))
    return len(steps) != len(meant) or any(
        step != model and not step.strip(". ") for step, model in zip(steps, meant, strict=True)
    )


def _matches(keys: _Keys, key: str, unwanted: Values, fields: dict[str, Values]) -> bool:
    held = (
        *keys.raw.get(bare(key), ()),
        *keys.take_each(key),
        *keys.ours(key),
        *fields.get(key, ()),
    )
    return not {value.casefold() for value in unwanted}.isdisjoint(map(str.casefold, held or [""]))


def _built_in_fields(keys: _Keys) -> dict[str, Values]:
    fields: dict[str, Values] = {}
    for name, value in keys.spare(*_AWARD):
        if value and "award" not in fields:
            awards = (award.replace("**", "") for award in keys.take_each(name))
            given = (award for award in awards if award.lower() not in NO)
            fields["award"] = tuple("Award" if one.lower() in YES else one for one in given)
    for name, value in keys.spare(*_ABBR):
        if value and "abbr" not in fields:
            fields["abbr"] = tuple(abbr.removeprefix("In ") for abbr in keys.take(name))
    for name, value in keys.spare(
        *sorted(filter(role_of, keys.unread), key=role_of), *PRESENTATION_KEYS
    ):
        if "decision" not in fields and (decision := shown_decision(name, known(value))):
            fields["decision"] = (decision,)
            keys.use(name)
    return {name: values for name, values in fields.items() if values}


def _selected(keys: _Keys) -> str:
    marks = [value for name, _ in keys.spare(*_SELECTED) for value in keys.take(name)]
    return next((mark for mark in marks if mark.lower() not in NO), "")


def _first_spare(keys: _Keys, names: Values, fits: Callable[[str], str]) -> str:
    for name, value in keys.spare(*names):
        if fits(value):
            keys.use(name)
            return value
    return ""


def _spare_links(keys: _Keys) -> Iterator[tuple[str, str]]:
    for name in list(keys.unread):
        if label := label_of(name):
            for link in filter(target, _addresses(keys.raw.get(name, ()))):
                keys.use(name)
                yield label, link


def _addresses(cells: Values) -> Iterator[str]:
    """A cell may hold several, bare or as Markdown's links."""
    for cell in cells:
        yield from re.findall(r"\]\((http[^\s()]+)\)(?!\])", cell) or re.split(
            r"[;,\s]{1,3}(?=https?:)", cell
        )
