"""The command line: options and printing. Each command imports only the stages that it runs."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from papershelf.core.problems import BuildError, Problem, problems_of

if TYPE_CHECKING:
    from papershelf.catalog import Counts
    from papershelf.commands.add import Message
    from papershelf.commands.serve.session import Update
    from papershelf.core.config import CitationStyle

sources_argument = click.argument(
    "sources", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[SOURCE]..."
)


class Commands(click.Group):
    """Makes `build` the default command, and shows failures without a traceback."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = args and args[0] in (*self.commands, "-h", "--help", "--version")
        return super().parse_args(ctx, args if named else ["build", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (BuildError, OSError) as failure:
            show_problems(problems_of(failure))
            sys.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="papershelf", prog_name="papershelf")
def main() -> None:
    """Turn lists of research papers into a static site. The default command is `build`.

    A SOURCE is a file or a folder. With none, the current folder is the catalog.
    """


def base_url_value(ctx: click.Context, param: click.Parameter, url: str | None) -> str | None:
    from papershelf.core.config import checked_base_url

    try:
        return url and checked_base_url(url)
    except ValueError as invalid:
        raise click.BadParameter(str(invalid)) from None


@main.command()
@sources_argument
@click.option("-o", "--output", type=Path, default="site", metavar="DIR", help="[default: site]")
@click.option("--base-url", callback=base_url_value, metavar="URL", help="The site's address.")
@click.option("--strict", is_flag=True, help="Fail on a warning.")
@click.option("--locked", is_flag=True, help="Fail rather than change papershelf.lock.")
@click.option("--prune", is_flag=True, help="Allow dropping more than a fifth of the papers.")
@click.option("--refit", is_flag=True, help="Find the topics again.")
@click.option("--merges", is_flag=True, help="List what was merged and why, and likely duplicates.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="[default: cores, to 12]")
@click.option("--explain", type=Path, metavar="FILE", help="Instead, show how this file is read.")
def build(
    sources: tuple[Path, ...],
    output: Path,
    base_url: str | None,
    jobs: int | None,
    explain: Path | None,
    **flags: bool,
) -> None:
    """Build the site."""
    if explain:
        show_explanation(explain)
        return
    from papershelf import pipeline
    from papershelf.build.cache import CACHE_FOLDER, DiskCache
    from papershelf.build.exclusion import exclusively
    from papershelf.build.project import Project
    from papershelf.build.runner import CachingRunner, every_core
    from papershelf.commands.progress import progress

    project = Project(sources, output, base_url)
    with (
        exclusively(click.echo),
        CachingRunner(DiskCache(Path(CACHE_FOLDER)), jobs or every_core()) as runner,
        progress() as phase,
    ):
        report = pipeline.build(project, pipeline.Options(**flags), runner, phase)
    show_problems(report.problems)
    for tip in report.tips:
        click.echo(tip)
    changes = f"{count(report.written, 'file')} written, {report.deleted} deleted"
    click.echo(f"{describe(report.counts)} in {output}{os.sep} ({changes})")


def show_explanation(path: Path) -> None:
    from papershelf.commands.explain import explain

    lines, problems = explain(path)
    show("\n".join(lines))
    show_problems(problems)


@main.command()
@sources_argument
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8000 or next]")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H")
@click.option("--poll", is_flag=True, help="Poll for changes, as Docker and network drives need.")
@click.option("--open", "open_browser", is_flag=True, help="Open the site in a browser.")
def serve(sources: tuple[Path, ...], port: int | None, host: str, **flags: bool) -> None:
    """Preview the site, and reload it on every change."""
    from papershelf.build.project import Project
    from papershelf.commands.serve import serve

    def tell(update: "Update | str") -> None:
        if isinstance(update, str):
            click.echo(update)
            return
        show_problems(update.problems)
        if update.counts:
            click.echo(f"Built in {update.seconds:.2f} s. {describe(update.counts)}")

    serve(Project(sources), (host, port), tell, **flags)


@main.command()
@sources_argument
@click.option(
    "--format",
    "name",
    type=click.Choice(["jsonl", "bibtex", "ris", "csl", "csv", "text", "markdown", "html"]),
    required=True,
)
@click.option(
    "--style",
    type=click.Choice(["apa", "ieee", "vancouver", "chicago"], case_sensitive=False),
    help="The citation style of text, markdown and html. Default: `citation_style`.",
)
@click.option(
    "--where",
    multiple=True,
    metavar="NAME=VALUE",
    help="Only papers with this author, year, venue, kind, topic or field.",
)
@click.option(
    "--into", type=Path, metavar="FILE", help="Rewrite what lies between the file's markers."
)
@click.option("--check", is_flag=True, help="With --into: change nothing, and fail if it is stale.")
def export(
    sources: tuple[Path, ...],
    name: str,
    style: "CitationStyle | None",
    where: tuple[str, ...],
    into: Path | None,
    check: bool,
) -> None:
    """Print the merged catalog."""
    from papershelf.build.project import Project
    from papershelf.commands.export import export_catalog

    if check and not into:
        raise click.UsageError("--check needs --into")
    if into and name not in ("markdown", "html"):
        raise click.UsageError("--into needs --format markdown or html")
    if style and name not in ("text", "markdown", "html"):
        raise click.UsageError("--style needs --format text, markdown or html")
    project = Project(sources)
    said = export_catalog(
        project, name, style=style, where=where, into=into, check=check, report=show_problems
    )
    if said:
        click.echo(said, err=True)


def source_url_value(ctx: click.Context, param: click.Parameter, url: str | None) -> str | None:
    from papershelf.commands.init import installable

    try:
        return url and installable(url)
    except ValueError as invalid:
        raise click.BadParameter(str(invalid)) from None


@main.command()
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.argument("files", nargs=-1, type=Path, metavar="[FILE]...")
@click.option(
    "--from",
    "source",
    callback=source_url_value,
    metavar="URL",
    help="Where the workflows install papershelf from.",
)
@click.option("--schedule", is_flag=True, help="Also add a workflow that runs `add` every day.")
def init(folder: Path, files: tuple[Path, ...], source: str | None, schedule: bool) -> None:
    """Make a new catalog from your files of papers or your PDFs, with its publishing workflow."""
    from papershelf.commands.init import start_catalog

    started = start_catalog(folder, source, schedule=schedule, files=files)
    click.echo("\n".join(started.lines))
    show_problems(started.problems)
    if any(problem.severity == "error" for problem in started.problems):
        sys.exit(1)
    click.echo(started.next_step)


@main.command()
@click.argument("ids", nargs=-1, metavar="[ID|PATH]...")
@click.option("--arxiv", "queries", multiple=True, metavar="QUERY", help="Add an arXiv search.")
@click.option(
    "--daily",
    is_flag=False,
    flag_value="latest",
    metavar="[DATE]",
    help="Add a day's Hugging Face daily papers.  [default: the latest]",
)
@click.option("--since", metavar="DATE", help="The first day for --arxiv or --daily.")
@click.option("--missing", is_flag=True, help="Fetch the abstracts that papers lack.")
@click.option("--identify", is_flag=True, help="Look up bare abstracts, and titles without an id.")
@click.option("--for", "place", metavar="FILE:LINE", help="Confirm that the ID is this paper's.")
def add(**options: Any) -> None:
    """Fetch papers into content/, or read them from PDFs.

    An ID is an arXiv id or a DOI, bare or as a link. A PATH is a PDF or a folder of them. With no
    argument, run the feeds that papershelf.toml lists.

    Thank you to arXiv for use of its open access interoperability.
    """
    from papershelf.build.cache import CACHE_FOLDER, DiskCache
    from papershelf.build.exclusion import exclusively
    from papershelf.build.project import Project
    from papershelf.build.runner import CachingRunner, every_core
    from papershelf.commands.add import add, parse_request

    config = Project().config()
    try:
        request = parse_request(**options, has_feeds=bool(config.feeds))
    except ValueError as invalid:
        raise click.UsageError(str(invalid)) from None
    with (
        exclusively(click.echo),
        CachingRunner(DiskCache(Path(CACHE_FOLDER)), every_core()) as runner,
    ):
        succeeded = show_messages(add(request, config, runner))
    if not succeeded:
        sys.exit(1)


@main.command()
@click.option(
    "--host",
    type=click.Choice(["github", "cloudflare"]),
    default="github",
    show_default=True,
    help="Whose limits to check.",
)
@click.option("--feeds", is_flag=True, help="Instead, fail if a feed has been failing for days.")
def check(host: str, feeds: bool) -> None:
    """Check the built site before it is published."""
    from papershelf.build.project import Project
    from papershelf.build.runner import CachingRunner, every_core
    from papershelf.commands.check import HOSTS, check_site

    project = Project()
    if feeds:
        from papershelf.commands.add import check_feeds

        check_feeds(project.config())
        return
    with CachingRunner(jobs=every_core()) as runner:
        findings = check_site(project.site, project.lock(), HOSTS[host], runner)
    if findings.problems:
        raise BuildError(*findings.problems)
    size = f"{count(findings.files, 'file')}, {findings.size / 1e6:,.1f} MB"
    click.echo(f"Ready for {HOSTS[host].name}: {size}, no broken link")


@main.command()
@click.argument("base", metavar="REVISION")
def review(base: str) -> None:
    """List the papers that changed since a git revision, and fail on a new warning."""
    from papershelf.commands.review import review_changes

    found = review_changes(base)
    click.echo(found.summary.encode(), nl=False)
    if found.warnings:
        raise BuildError(*found.warnings)


def show(text: str) -> None:
    """A title may have letters that the terminal's encoding lacks."""
    click.echo(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.echo(problem, err=True)


def show_messages(messages: Iterable["Message"]) -> bool:
    """Print what `add` does as it happens, then the totals. Return whether nothing failed."""
    from papershelf.commands.add import Outcome, summary

    outcomes, succeeded = [], True
    for item in messages:
        if isinstance(item, Problem):
            show_problems([item])
            succeeded &= item.severity != "error"
            continue
        if isinstance(item, Outcome):
            outcomes.append(item)
            if item.routine:
                continue
        show(str(item))
    click.echo(summary(outcomes))
    return succeeded


def describe(counts: "Counts") -> str:
    rare = {"excluded": counts.excluded, "hidden": counts.hidden}
    left_out = f"{counts.merged} merged, {counts.skipped} skipped"
    left_out += "".join(f", {number} {word}" for word, number in rare.items() if number)
    return f"{count(counts.read, 'record')} read, {left_out}: {count(counts.papers, 'paper')}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
