"""`papershelf add` is the only code that opens a connection. A build never imports it.

A *request* is what the command line asks for. A *service* (arXiv, Crossref or Hugging Face) answers
with records over a paced *connection*. A *feed* is a query or a daily list, which is *harvested*
from its *checkpoint* on. The *store* asks the catalog where each record would go, and writes what
is new under content/added/. All that happens is yielded as *messages*, which the CLI prints.
"""

from collections.abc import Iterator

from papershelf.build.project import Project
from papershelf.catalog import look_up_papers
from papershelf.commands.add.adding import check_mailto, fetch_and_store
from papershelf.commands.add.feeds import Checkpoints, checked_feeds
from papershelf.commands.add.messages import Message, Outcome, summary
from papershelf.commands.add.request import Request, parse_request
from papershelf.commands.add.storing import RecordStore
from papershelf.core.config import Config
from papershelf.core.runner import Runner
from papershelf.sources import read_sources

__all__ = ["Message", "Outcome", "add", "parse_request", "summary"]


def add(request: Request, config: Config, runner: Runner) -> Iterator[Message]:
    """Fetch and store. A `Problem` that is an error means that the command has failed."""
    check_mailto(config)
    feeds = checked_feeds(config) if request == Request() else {}
    checkpoints = Checkpoints() if feeds else None
    project = Project()
    reading = read_sources(project.source_files(config), config, runner)
    store = RecordStore(look_up_papers(reading, project.lock(), config, runner))
    return fetch_and_store(request, feeds, checkpoints, store, config.mailto)
