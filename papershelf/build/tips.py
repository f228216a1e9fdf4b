"""What the end of a build says that the owner can do next."""

import shlex

from papershelf.build.project import Project
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.lock.changes import addresses_gone
from papershelf.lock.entries import Lock
from papershelf.render import NO_BASE_URL_NOTE

MOST_NAMED = 50


def suggest_next_steps(
    catalog: Catalog, excluded: int, config: Config, project: Project
) -> tuple[str, ...]:
    papers = catalog.papers
    derived = sum(paper.title_derived for paper in papers)
    lacking = [paper for paper in papers if not paper.abstract]
    fetchable = sum(bool(paper.arxiv or paper.doi) for paper in lacking)
    where = "" if project.folder else " in a catalog that `papershelf init` made"
    tips = [] if config.base_url else [NO_BASE_URL_NOTE]
    if excluded and project.folder:
        keep_out = "To keep it out of git too, run `papershelf init . FILE` before you commit"
        tips.append(f"What the site leaves out is still in its file. {keep_out}.")
    if derived:
        look_up = f"`papershelf add --identify`{where} looks the real ones up on arXiv"
        tips.append(f"Derived titles: {derived:,}. {look_up}.")
    if fetchable:
        fetch = f"`papershelf add --missing`{where} fetches those with an arXiv id or a DOI"
        tips.append(f"Papers without an abstract: {len(lacking):,}. {fetch} ({fetchable:,}).")
    elif len(lacking) == len(papers) > 0:
        look_up = f"`papershelf add --identify`{where} looks them up by title and author"
        tips.append(f"No paper has an abstract. {look_up}, and `add --missing` fetches the rest.")
    serve = shlex.join(["papershelf", "serve", *(path.as_posix() for path in project.sources)])
    return (*tips, f"To view the site, run `{serve}`; opened from disk, its links do not work.")


def say_what_went(before: Lock, after: Lock) -> list[str]:
    """A line for each address that is a page no more. Those that lead nowhere come first."""
    gone = sorted(addresses_gone(before, after).items(), key=lambda move: bool(move[1]))
    lines = [f"Moved: {old} redirects to {new}" if new else f"Gone: {old}" for old, new in gone]
    more = [f"And {len(lines) - MOST_NAMED:,} more addresses went."] if lines[MOST_NAMED:] else []
    return [*lines[:MOST_NAMED], *more]
