"""Manners towards the services, and what happens when they misbehave."""

import gzip
import itertools
import socket
import time

import pytest
from support import differing, tree

from papershelf.commands.add import connection

HEAD = b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n"
FAULTS = {
    "406": (406, ""),
    "429": (429, "Rate exceeded."),
    "500": (500, "<html><body>Oops</body></html>"),
    "403": (403, "Forbidden"),
    "web page": (200, "<!DOCTYPE html><html><title>Sign in</title></html>"),
    "missing web page": (404, "<html><title>No such page</title></html>"),
    "empty": (200, ""),
    "no content": (204, ""),
    "prose": (200, "We are down for maintenance, and expect to be back within the hour."),
    "json error": (200, '{"error": "try later"}'),
    "json problem": (200, '{"title": "Service Unavailable", "status": 503}'),
    "empty object": (200, "{}"),
    "half of json": (200, '[{"paper": {"id": "2606.00001", "title": "Half'),
    "half of a feed": (200, '<?xml version="1.0"?><feed><entry><title>Half'),
    "other feed": (200, "<feed><entry><title>Outage notice</title></entry></feed>"),
    "bytes": (200, bytes(range(256))),
    "bad gzip": (200, "plain", {"Content-Encoding": "gzip"}),
    "bad redirect": (302, "", {"Location": "http://[bad"}),
    "cut": lambda stream: stream.write(HEAD + b"\r\n[{"),
    "hung up": lambda stream: None,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_changes_nothing_and_the_next_run_catches_up(project, services, fault):
    services.arxiv.publish(1)
    services.huggingface.publish(2, "2026-06-12")
    services.crossref.publish("10.1000/xyz")
    project.write_papers([{"title": "Mine", "doi": "10.1000/xyz"}])
    feeds = '[[feeds]]\narxiv = "abs:bandit"\n[[feeds]]\ndaily = true\nsince = 2026-06-12\n'
    project.write("papershelf.toml", feeds)
    before = tree(project.root / "content")

    for service in vars(services).values():
        service.outage = FAULTS[fault]
    errors = project.run("add", status=1).stderr + project.run("add", "--missing", status=1).stderr
    for name in ("arXiv", "Hugging Face", "Crossref"):
        assert f"error: {name} " in errors
    assert differing(tree(project.root / "content"), before) == [".papershelf-outages.json"]

    for service in vars(services).values():
        assert 1 <= len(service.requests) <= 4
        service.outage = None
    assert "2 added" in project.run("add").stdout
    assert "1 completed" in project.run("add", "--missing").stdout


@pytest.mark.parametrize("status", [200, 400])
def test_arxivs_error_entry_is_no_paper(project, arxiv, status):
    arxiv.outage = (status, arxiv.error("start must be an integer"))
    assert "start must be an integer" in project.run("add", "2606.00001", status=1).stderr
    assert not (project.root / "content").exists()


def test_retries_back_off_and_keep_arxivs_spacing(project, arxiv, clock):
    arxiv.script = [FAULTS["406"], FAULTS["cut"], FAULTS["empty"]]
    project.run("add", arxiv.publish(1)["id"])
    assert clock.waits == [3, 4, 8]


def test_arxivs_spacing_holds_from_one_run_to_the_next(project, arxiv, clock):
    project.run("add", arxiv.publish(1)["id"])
    clock.now += 1
    project.run("add", arxiv.publish(2)["id"])
    assert clock.waits == [2]


@pytest.mark.parametrize(
    ("headers", "wait"),
    [
        ({"Retry-After": "17"}, 17),
        ({"Retry-After": "Fri, 15 Jan 2027 08:00:40 GMT"}, 40),
        ({"Retry-After": "Mon, 01 Jan 2001 00:01:00 GMT", "Date": "1 Jan 2001 00:00:00 GMT"}, 60),
        ({"Retry-After": "Mon, 01 Jan 2001 00:00:00 GMT"}, 3),
        ({"Retry-After": "soon"}, 3),
        ({"Retry-After": "-5"}, 3),
    ],
)
def test_retry_after_is_honoured(project, arxiv, clock, headers, wait):
    arxiv.script = [(429, "", headers)]
    project.run("add", arxiv.publish(1)["id"])
    assert clock.waits == [wait]


def test_a_service_that_asks_for_a_long_pause_is_not_asked_again(project, crossref, clock):
    crossref.outage = (429, "", {"Retry-After": "3600"})
    result = project.run("add", "10.1000/a", "10.1000/b", "10.1000/c", status=1)
    assert "pause of 3,600 s (the limit is 120 s), so 10.1000/a and 2 more must" in result.stderr
    assert (len(crossref.requests), clock.waits) == (1, [])


def test_one_failing_doi_is_passed_over_but_an_outage_is_not_hammered(project, crossref):
    dois = [f"10.1000/{letter}" for letter in "abcdefg"]
    crossref.publish(dois[1])
    crossref.script, crossref.outage = [*[(500, "")] * 4, None], (500, "")
    assert "1 added" in project.run("add", *dois, status=1).stdout
    assert len(crossref.requests) == 4 + 1 + 4 + 4


def test_a_service_that_bars_us_is_left_alone(project, crossref):
    crossref.outage = FAULTS["403"]
    project.run("add", *(f"10.1000/{letter}" for letter in "abcdefg"), status=1)
    assert len(crossref.requests) == 2


def test_crossref_alone_gets_the_mailto_and_sets_its_own_pace(project, arxiv, crossref, clock):
    project.write("papershelf.toml", 'mailto = "me+papers@example.org"')
    crossref.headers = {"X-Rate-Limit-Limit": "4", "X-Rate-Limit-Interval": "10s"}
    crossref.publish("10.1000/a"), crossref.publish("10.1000/b")
    project.run("add", "10.1000/a", "10.1000/b", arxiv.publish(1)["id"])
    assert [r.query for r in crossref.requests] == [{"mailto": "me+papers@example.org"}] * 2
    assert clock.waits == [2.5]
    assert "example.org" not in f"{arxiv.requests[0].query} {arxiv.requests[0].headers}"
    for request in arxiv.requests + crossref.requests:
        assert request.headers["User-Agent"].startswith("papershelf/")


def test_a_bad_mailto_is_named_by_its_line(project):
    project.write("papershelf.toml", '\nmailto = "nobody"')
    assert (
        "papershelf.toml:2: error: bad mailto" in project.run("add", "10.1000/a", status=1).stderr
    )


def test_a_compressed_reply_is_read_unless_it_is_cut(project, arxiv):
    packed = gzip.compress(arxiv.feed([arxiv.publish(1)], 1).encode())
    arxiv.script = [(200, body, {"Content-Encoding": "gzip"}) for body in (packed[:-4], packed)]
    assert "1 added" in project.run("add", "2606.00001").stdout
    assert len(arxiv.requests) == 2


@pytest.mark.parametrize("compressed", [False, True])
def test_the_size_limit_holds_after_decompression(project, arxiv, compressed):
    body = b" " * (connection.MAX_REPLY_BYTES + 1)
    packed = (200, gzip.compress(body, 1), {"Content-Encoding": "gzip"})
    arxiv.outage = packed if compressed else (200, body)
    assert "more than the limit of 32 MB" in project.run("add", "2606.00001", status=1).stderr
    assert len(arxiv.requests) == 1


@pytest.mark.parametrize("start", [HEAD + b"X-Slow: ", HEAD + b"\r\n"], ids=["headers", "body"])
def test_a_dripping_reply_is_given_up(project, arxiv, monkeypatch, start):
    def drip(stream):
        for part in itertools.chain([start], itertools.repeat(b"x", 500)):
            stream.write(part)
            time.sleep(0.01)

    monkeypatch.setattr(connection, "REPLY_SECONDS", 0.1)
    arxiv.outage = drip
    assert "arXiv took too long" in project.run("add", "2606.00001", status=1).stderr


def test_a_silent_service_is_given_up(project, arxiv, monkeypatch):
    monkeypatch.setattr(connection, "SILENCE_SECONDS", 0.05)
    arxiv.outage = lambda stream: time.sleep(2)
    assert "arXiv took too long" in project.run("add", "2606.00001", status=1).stderr


def test_a_service_that_is_not_listening_is_a_plain_error(project):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        env = {"PAPERSHELF_ARXIV_URL": f"http://127.0.0.1:{unused.getsockname()[1]}"}
        result = project.run("add", "2606.00001", status=1, env=env)
    assert "arXiv cannot be reached" in result.stderr


def test_a_redirect_to_another_host_is_not_followed(project, arxiv, crossref):
    arxiv.outage = (302, "", {"Location": f"{crossref.url}/api/query"})
    assert "redirects to another host" in project.run("add", "2606.00001", status=1).stderr
    assert not crossref.requests


def test_a_redirect_loop_ends_and_keeps_the_spacing(project, arxiv, clock):
    arxiv.outage = (302, "", {"Location": "/api/query"})
    assert "redirects too many times" in project.run("add", "2606.00001", status=1).stderr
    assert clock.waits == [3, 3, 3]


def test_a_loopback_service_is_not_reached_through_a_proxy(project, arxiv, crossref):
    proxy = {"http_proxy": crossref.url, "all_proxy": crossref.url, "no_proxy": "", "NO_PROXY": ""}
    project.run("add", arxiv.publish(1)["id"], env=proxy)
    assert not crossref.requests


@pytest.mark.parametrize(
    "form", ["{host}", "ftp://{host}", "http://{host}/api", "http://", "{url}x"]
)
def test_a_bad_service_address_is_refused(project, arxiv, form):
    address = form.format(url=arxiv.url, host=arxiv.url.removeprefix("http://"))
    result = project.run("add", "2606.00001", status=1, env={"PAPERSHELF_ARXIV_URL": address})
    assert "PAPERSHELF_ARXIV_URL:1: error: not a service's address" in result.stderr
