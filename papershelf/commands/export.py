"""`papershelf export`: the catalog, or some of its papers, printed or written into a file."""

import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from papershelf import pipeline
from papershelf.build.project import Project
from papershelf.build.runner import CachingRunner, every_core
from papershelf.build.theme import load_theme
from papershelf.core.config import CitationStyle
from papershelf.core.model import Catalog
from papershelf.core.problems import Location, Problem, error
from papershelf.core.wording import Wording
from papershelf.export import FORMATS
from papershelf.export.markers import between_markers
from papershelf.export.references import write_references
from papershelf.export.where import OPTION, author_keys, matching, parse_conditions
from papershelf.render import Renderer, Templates
from papershelf.render.bibliography import SYNTAXES, Bibliography
from papershelf.render.theme import Page
from papershelf.titles import add_titles

WITHOUT_TOPICS = ("bibtex", "ris", "csl", "text")


def export_catalog(
    project: Project,
    name: str,
    *,
    style: CitationStyle | None,
    where: Sequence[str],
    into: Path | None,
    check: bool,
    report: Callable[[Sequence[Problem]], None],
) -> str:
    """Returns what to tell the user, if anything."""
    conditions, config = parse_conditions(where), project.config()
    config = replace(config, citation_style=style or config.citation_style)
    with CachingRunner(jobs=every_core()) as runner:
        merged = pipeline.read_papers(project, config, project.lock(), runner)
        if name in WITHOUT_TOPICS and "topic" not in conditions:
            whole = Catalog(tuple(add_titles(merged.papers, runner)), (), {})
            problems = merged.problems
        else:
            analysed = pipeline.analyse_papers(merged, config, runner, indexed=False)
            whole, problems = analysed.catalog, (*merged.problems, *analysed.problems)
    report(problems)
    catalog = replace(whole, papers=matching(whole, conditions, config))
    if not catalog.papers:
        cause, remedy = f"no paper has {' and '.join(where)}", "check the spelling"
        if into:
            raise error(Location(OPTION), f"{cause}, so {into} is left as it is", remedy)
        report([Problem(Location(OPTION), cause, remedy)])
    if name in FORMATS:
        return _print(FORMATS[name](catalog))
    if name == "text":
        return _print(write_references(catalog, config.citation_style))
    owners = conditions.get("author", [])
    bold = author_keys(owners or (one.name for one in config.people if one.highlight), config)
    # Without an author or a style, Markdown is for a README and not a CV.
    by_topic = name == "markdown" and not (owners or style)
    bibliography = Bibliography(
        whole, config, SYNTAXES[name], merged.local_files, by_topic=by_topic, bold=bold
    )
    text = _rendered(bibliography.page(catalog.papers), project, config.wording)
    return _write_into(into, text, check=check) if into else _print([text])


def _print(parts: Iterable[str]) -> str:
    for part in parts:
        sys.stdout.buffer.write(part.encode())
    sys.stdout.flush()
    return ""


def _rendered(page: Page, project: Project, wording: Wording) -> str:
    theme = load_theme(project.folder)
    renderer = Renderer(Templates(theme.built_in.templates, theme.own.templates, {}, wording))
    text = renderer.render(page).decode().strip()
    return text and f"{text}\n"


def _write_into(file: Path, text: str, *, check: bool) -> str:
    content = file.read_bytes()
    fresh = between_markers(content, text, str(file))
    if fresh == content:
        return f"{file} is up to date"
    if check:
        pairs = enumerate(zip(content.split(b"\n"), fresh.split(b"\n"), strict=False), 1)
        line = next((number for number, (old, new) in pairs if old != new), 1)
        remedy = "run the same command without --check"
        raise error(Location(str(file), line), "the list of papers is out of date", remedy)
    # The rest of the file is the owner's writing, which a full disk must not cut short.
    target = file.resolve()
    spare = target.with_name(f".{target.name}.papershelf")
    try:
        spare.write_bytes(fresh)
        shutil.copymode(target, spare)
        spare.replace(target)
    finally:
        spare.unlink(missing_ok=True)
    return f"{file} updated"
