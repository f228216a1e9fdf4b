"""Loopback stand-ins for arXiv, Crossref and Hugging Face, and a clock that never sleeps."""

import collections
import contextlib
import datetime
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

import arxiv_search
import pytest

from papershelf.commands.add import pacing


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0
        self.waits = []

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.waits.append(round(seconds, 3))
        self.now += seconds


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        service, url = self.server.service, urlsplit(self.path)
        request = SimpleNamespace(
            path=url.path,
            query=dict(parse_qsl(url.query)),
            headers=self.headers,
            port=self.client_address[1],
        )
        service.requests.append(request)
        answer = service.script.pop(0) if service.script else service.outage
        if callable(answer):
            self.close_connection = True
            with contextlib.suppress(OSError):
                answer(self.wfile)
        else:
            self.send(*(answer or service.answer(request)))

    def send(self, status, body, headers=()):
        body = body.encode() if isinstance(body, str) else body
        self.send_response_only(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        with contextlib.suppress(OSError):
            self.wfile.write(body)

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        """A client that hangs up is part of several tests."""


class Service:
    """An answer is `(status, body[, headers])`, or a function that writes raw bytes to a stream."""

    def __init__(self):
        self.requests = []
        self.script = []
        """The next answers; None stands for the ordinary one."""
        self.outage = None
        """The answer to everything after the script."""


def paper(number, day="2026-06-10", **fields):
    words = " ".join(f"{word}{number}" for word in ("arm", "prior", "regret", "bound"))
    return {
        "id": f"2606.{number:05}",
        "title": f"Bandits of Kind {number}",
        "authors": ["Ada Example", "Bo van Sample"],
        "abstract": f"We study an invented problem about {words} and solve it.",
        "day": day,
    } | fields


class Arxiv(Service):
    def __init__(self):
        super().__init__()
        self.papers = []
        self.searches = False
        """Whether a query's terms count. If not, every paper of its days matches."""

    def publish(self, *args, **fields):
        self.papers.append(paper(*args, **fields))
        return self.papers[-1]

    def answer(self, request):
        assert request.path == "/api/query"
        query, found = request.query, self.papers
        if "id_list" in query:
            found = [p for p in found if p["id"] in query["id_list"].split(",")]
        if days := re.search(r"submittedDate:\[(\d{12}) TO (\d{12})]", str(query)):
            found = [p for p in found if days[1] <= p["day"].replace("-", "") + "1200" <= days[2]]
        if self.searches and "search_query" in query:
            try:
                found = arxiv_search.search(query["search_query"], found)
            except ValueError:
                return 400, self.error("Invalid query string")
        found = sorted(found, key=lambda p: p["day"], reverse=query.get("sortOrder") != "ascending")
        start, size = int(query.get("start", 0)), int(query.get("max_results", 10))
        assert size <= 2000
        return 200, self.feed(found[start : start + size], len(found))

    def feed(self, papers, total):
        return self.envelope("".join(map(self.entry, papers)), total)

    def error(self, message):
        entry = (
            f"<entry><id>http://arxiv.org/api/errors#{message.replace(' ', '_')}</id>"
            f"<title>Error</title><summary>{message}</summary>"
            "<author><name>arXiv api core</name></author></entry>"
        )
        return self.envelope(entry, 1)

    def envelope(self, entries, total):
        return (
            '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom" '
            'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" '
            'xmlns:arxiv="http://arxiv.org/schemas/atom"><title>arXiv Query</title>'
            f"<opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"
        )

    def entry(self, paper):
        authors = "".join(f"<author><name>{escape(a)}</name></author>" for a in paper["authors"])
        given = (key for key in ("doi", "journal_ref", "comment") if key in paper)
        extras = "".join(f"<arxiv:{key}>{escape(paper[key])}</arxiv:{key}>" for key in given)
        return (
            f"<entry><id>http://arxiv.org/abs/{paper['id']}v2</id>"
            f"<title>{escape(paper['title'])}</title><summary>{escape(paper['abstract'])}</summary>"
            f'<link href="https://arxiv.org/abs/{paper["id"]}v2" rel="alternate"/>'
            f'<published>{paper["day"]}T12:00:00Z</published><category term="cs.LG"/>'
            f"{authors}{extras}</entry>"
        )


class Crossref(Service):
    def __init__(self):
        super().__init__()
        self.works = {}
        self.headers = {}

    def publish(self, doi, **fields):
        self.works[doi.lower()] = {
            "DOI": doi,
            "type": "journal-article",
            "title": [f"Moss Number {len(self.works) + 1}"],
            "author": [{"given": "Cy", "family": "Placeholder", "sequence": "first"}],
            "abstract": f"<jats:p>Invented moss {len(self.works)} grows on every stone that we "
            "looked at.</jats:p>",
            "container-title": ["Journal of Moss"],
            "issued": {"date-parts": [[2020, 3]]},
        } | fields

    def answer(self, request):
        if request.path == "/works":
            # Crossref gives its nearest works, however far they are.
            items = list(self.works.values())[: int(request.query["rows"])]
            found = {"facets": {}, "total-results": len(self.works), "items": items}
            reply = {"status": "ok", "message-type": "work-list", "message": found}
            return 200, json.dumps(reply), self.headers
        work = self.works.get(unquote(request.path.removeprefix("/works/")))
        if not work:
            return 404, "Resource not found.", self.headers
        reply = {"status": "ok", "message-type": "work", "message": work}
        return 200, json.dumps(reply), self.headers


class HuggingFace(Service):
    PAGE_SIZE = 2

    def __init__(self):
        super().__init__()
        self.lists = {}
        self.latest = "9999-12-31"
        """Any later day is refused."""
        self.allowance, self.clock = 500, None
        self.asked = collections.Counter()
        """By fixed window of five minutes."""

    def publish(self, number, day, **fields):
        about = paper(number, **fields)
        account = {"user": "someaccount", "avatarUrl": "https://example.org/avatar.png"}
        entry = {
            "id": about["id"],
            "title": about["title"],
            "summary": about["abstract"],
            "authors": [{"name": name, "user": account} for name in about["authors"]],
            "publishedAt": "2026-06-01T00:00:00.000Z",
            "submittedOnDailyBy": account,
            "upvotes": 3,
        }
        self.lists.setdefault(day, []).append({"paper": entry, "submittedBy": account})

    def answer(self, request):
        window, elapsed = divmod(self.clock.now, 300)
        self.asked[window] += 1
        left = self.allowance - self.asked[window]
        headers = {
            "RateLimit": f'"api";r={max(0, left)};t={int(300 - elapsed)}',
            "RateLimit-Policy": f'"fixed window";"api";q={self.allowance};w=300',
        }
        return *(self.daily_list(request) if left >= 0 else (429, "Too Many Requests")), headers

    def daily_list(self, request):
        assert request.path == "/api/daily_papers"
        if request.query["date"] > self.latest:
            bound = f'"date" must be less than or equal to "{self.latest}T00:00:00.000Z"'
            return 400, json.dumps({"error": f"✖ {bound}\n  → at date"})
        start = int(request.query["p"]) * self.PAGE_SIZE
        entries = self.lists.get(request.query["date"], [])
        return 200, json.dumps(entries[start : start + self.PAGE_SIZE])

    @property
    def days_asked(self):
        return [request.query["date"] for request in self.requests if request.query["p"] == "0"]


@pytest.fixture(autouse=True)
def services(monkeypatch, clock):
    """Every test has all three, so that none can reach a real service."""
    services = SimpleNamespace(arxiv=Arxiv(), crossref=Crossref(), huggingface=HuggingFace())
    services.huggingface.clock = clock
    with contextlib.ExitStack() as stack:
        for name, service in vars(services).items():
            server = stack.enter_context(Server(("127.0.0.1", 0), Handler))
            server.service, service.url = service, f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
            stack.callback(server.shutdown)
            monkeypatch.setenv(f"PAPERSHELF_{name.upper()}_URL", service.url)
        yield services


@pytest.fixture
def arxiv(services):
    return services.arxiv


@pytest.fixture
def crossref(services):
    return services.crossref


@pytest.fixture
def huggingface(services):
    return services.huggingface


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(pacing, "time", clock)
    return clock


@pytest.fixture(autouse=True)
def set_today(monkeypatch):
    def set_today(day):
        noon = datetime.datetime.fromisoformat(f"{day}T12:00Z")
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(noon.timestamp())))

    set_today("2026-06-12")
    return set_today
