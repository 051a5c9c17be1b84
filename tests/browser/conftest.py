"""One real server and one Chromium for all the browser tests of a process."""

import pytest
from playwright.sync_api import expect

from tests.servers import chromium, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server():
    """The address of the app, started by its command from a folder outside the project."""
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="module")
def browser():
    # Not for the session: Playwright's event loop would be in the way of notebooks and Dask.
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, server):
    """A new visitor's tab; `page.goto("/lessons")` opens a page of the app.

    The test fails if a script throws, a traceback shows or a request leaves this machine.
    """
    context = browser.new_context(viewport={"width": 1440, "height": 900}, base_url=server)
    context.set_default_timeout(30_000)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack))
    local = ("http://localhost:", "http://127.0.0.1:", "blob:", "data:")
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    yield page
    faults += page.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert not faults
