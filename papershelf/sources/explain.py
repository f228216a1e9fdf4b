"""Says what was made of one file, so that its owner can check it in a minute."""

from collections.abc import Iterator, Sequence

from papershelf.core.model import Reading, Record
from papershelf.sources.entry import Entry, Explanation
from papershelf.sources.formats import read_json_line
from papershelf.sources.keys import key_meanings
from papershelf.sources.reading import ParsedFile
from papershelf.sources.values import listed

WIDTH = 70
SAMPLES = 3
_FACTS = ("title", "authors", "year", "venue", "abstract", "doi", "arxiv", "url", "pdf", "keywords")


def explained(files: Sequence[ParsedFile], reading: Reading) -> Iterator[str]:
    """A folder with a file for each paper is explained as a whole."""
    said: dict[tuple[str, str, str], tuple[str, str]] = {}
    for file in files:
        for line, note, example in _notes(file):
            where = f"{file.name}:{line}" if files[1:] else str(line)
            key = (note.sort, note.subject, note.meaning)
            if not said.get(key, ("", ""))[1]:
                said[key] = where, example
    formats = " and ".join(subject for sort, subject, _ in said if sort == "format")
    count = len(reading.records)
    counts = f"{count:,} record{'s' * (count != 1)}, {reading.skipped:,} skipped"
    yield f"Read as {formats or 'nothing'}: {counts}, {reading.excluded:,} left out"
    for sort, heading in (("key", "Key or column"), ("pattern", "Pattern")):
        rows = [
            (subject, meaning, *found)
            for (its_sort, subject, meaning), found in said.items()
            if its_sort == sort and found[1]
        ]
        if rows:
            yield from _table([(heading, "Read as", "Line", "Example"), *rows])
    records = reading.records
    having = ((fact, f"{sum(bool(getattr(one, fact)) for one in records):,}") for fact in _FACTS)
    yield from _table([("Records with", ""), *having])
    spread = (at * (len(records) - 1) // (SAMPLES - 1) for at in range(SAMPLES) if records)
    for record in map(records.__getitem__, dict.fromkeys(spread)):
        yield from _table([(f"Record at {record.source}", ""), *_facts(record)])


def _notes(file: ParsedFile) -> Iterator[tuple[int, Explanation, str]]:
    """What the reader says of each key, then what the rules made of those that it left."""
    by_reader: dict[str, str] = {}
    for line, raw in file.parsed.items:
        columns = file.rules.parsing_columns
        for item in read_json_line(raw, columns, explains=True) if isinstance(raw, str) else [raw]:
            if isinstance(item, Explanation) and item.sort == "key":
                by_reader[item.subject] = item.meaning
            elif isinstance(item, Explanation):
                yield line, item, item.example
            elif isinstance(item, Entry):
                by_rules = key_meanings(item, file.rules)
                for key, meaning in by_reader.items():
                    values = item.raw.get(key) or _under(item, meaning, key)
                    shown = by_rules.get(key) or meaning or "not used"
                    yield line, Explanation(key, shown), "; ".join(values)


def _under(entry: Entry, meaning: str, key: str) -> list[str]:
    """An entry keeps no second copy of its abstract, nor of our own keys."""
    field = meaning.partition(",")[0].replace(" ", "_")
    value = getattr(entry, field, "") if key in entry.raw or not entry.raw else ""
    is_copied = entry.raw and field != "abstract" and field not in ("authors", "editors")
    return [] if is_copied else list(map(str, listed(value)))


def _facts(record: Record) -> Iterator[tuple[str, str]]:
    for name in (*_FACTS, "labelled_links", "collections", "source_topics", "fields"):
        value = getattr(record, name)
        if name == "labelled_links":
            value = tuple(link.label for link in value)
        elif name == "source_topics":
            value = tuple(map(" > ".join, value))
        elif name == "fields":
            value = tuple(f"{field}: {', '.join(held)}" for field, held in value.items())
        if value:
            shown = "; ".join(map(str, value)) if type(value) is tuple else value
            yield f"  {name}", str(getattr(shown, "plain", shown))


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[_cell(cell) for cell in row] for row in rows]
    widths = [
        max(len(row[at]) for row in cells if row[-1]) if cells[1:] else 0
        for at in range(len(cells[0]))
    ]
    yield ""
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def _cell(text: str) -> str:
    """What a file holds must not reach a terminal as control codes."""
    shown = "".join(sign if sign.isprintable() else " " for sign in text[: WIDTH + 1])
    return shown if len(shown) <= WIDTH else f"{shown[: WIDTH - 3]}..."
