"""`papershelf add` is the only code that opens a connection. A build never imports it.

A *request* is what the command line asks for. A *service* (arXiv, Crossref or Hugging Face) answers
with records over a paced *connection*. A *feed* is a query or a daily list, which is *harvested*
from its *checkpoint* on, and has an *outage* while it fails. To *identify* a paper is to find its
arXiv id or DOI among the *candidates* that a search gives. The *store* asks the catalog where each
record would go, and writes what is new under content/added/. All that happens is yielded as
*messages*, which the CLI prints. PDFs take the same way into the store, with no connection.
"""

from collections.abc import Iterator

from papershelf.build.project import Project
from papershelf.catalog import look_up_papers
from papershelf.commands.add.adding import check_mailto, fetch_and_store
from papershelf.commands.add.feeds import Checkpoints, checked_feeds
from papershelf.commands.add.messages import Message, Outcome, summary
from papershelf.commands.add.outages import Outages
from papershelf.commands.add.request import Request, parse_request
from papershelf.commands.add.storing import RecordStore
from papershelf.core.clock import today
from papershelf.core.config import Config
from papershelf.core.problems import BuildError
from papershelf.core.runner import Runner
from papershelf.sources import read_sources

__all__ = ["Message", "Outcome", "Request", "add", "check_feeds", "parse_request", "summary"]


def add(request: Request, config: Config, runner: Runner) -> Iterator[Message]:
    """Fetch and store. A `Problem` that is an error means that the command has failed."""
    check_mailto(config)
    feeds = checked_feeds(config) if request == Request() else {}
    project = Project()
    reading = read_sources(project.source_files(config), config, runner)
    store = RecordStore(look_up_papers(reading, project.lock(), config, runner))
    if request.pdfs:
        from papershelf.commands.add.pdfs import PdfImport

        yield from PdfImport(store, reading, config).run(request.pdfs)
    yield from fetch_and_store(request, feeds, store, config.mailto)


def check_feeds(config: Config) -> None:
    """Raise unless the feeds can run, and none has been failing for days. Asks no service."""
    check_mailto(config)
    Checkpoints()
    if problems := Outages(checked_feeds(config), today()).too_long():
        raise BuildError(*problems)
