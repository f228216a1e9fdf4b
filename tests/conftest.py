from urllib.parse import urlsplit

import chromium
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
from support import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def browser():
    executable = chromium.ensure()
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=executable, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error or a request to another host.

    A test that causes errors on purpose checks and clears `page.errors`.
    """
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.errors = []

        def note_console(message):
            if message.type == "error":
                page.errors.append(message.text)

        def note_request(request):
            if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
                page.errors.append(f"request to {request.url}")

        page.on("console", note_console)
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        context.on("request", note_request)
        yield page
        assert page.errors == []
