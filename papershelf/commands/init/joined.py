"""The public copy of a source whose rows add to papers: their rows alone, and the keys in use."""

import json
from collections.abc import Sequence

from papershelf.commands.init.public import Public, as_csv, row_of
from papershelf.core.problems import Location, Problem
from papershelf.sources.entry import Entry, quoted
from papershelf.sources.joins import join_values, keys_in_use
from papershelf.sources.original import Original


def public_rows(original: Original, others: Sequence[Original]) -> Public:
    """`others` are the sources of the papers."""
    key = original.rules.join
    published = {v for one in others for entry in one.entries for v in join_values(entry, key)}
    known = {v for one in others for entry in one.every_entry for v in join_values(entry, key)}
    rows, problems = list[dict[str, object]](), []
    for line, entry in original.rows:
        values = entry.joins or (entry.key,) * bool(entry.key)
        for value in (value for value in values if value.casefold() not in known):
            cause = f"no paper has {quoted(value)} as its {quoted(key or 'UID')}, so it is left out"
            problems.append(Problem(Location(original.name, line), cause, "correct it"))
        kept = [value for value in values if value.casefold() in published]
        if kept or not values:
            rows.append({**_row(entry, original), **({"papers": kept} if entry.joins else {})})
    withheld = tuple(key for key in original.keys if not any(key in row for row in rows))
    if any("papers" in row for row in rows):
        content = json.dumps(rows, ensure_ascii=False, indent=1) + "\n"
        return Public(content.encode(), ".json", withheld, tuple(problems))
    cells = [{name: str(value) for name, value in row.items()} for row in rows]
    return Public(as_csv(cells or [{key: ""}]).encode(), ".csv", withheld, tuple(problems))


def _row(entry: Entry, original: Original) -> dict[str, str]:
    used = keys_in_use(entry, original.rules)
    return {k: v for k, v in row_of(entry, original.rules.parsing_columns).items() if k in used}
