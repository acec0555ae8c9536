from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.report import builders

ON_REAL_DATA = ("paper", "artie")


@pytest.fixture(scope="session")
def _audited(tmp_path_factory):
    @cache
    def audit(name, *arguments):
        output = tmp_path_factory.mktemp(name) / "output"
        # Playwright keeps an event loop running in this thread, and Dagster starts its own.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(getattr(builders, name), output, *arguments).result()
        return output

    return audit


@pytest.fixture
def audited(_audited, request):
    """The output folder of a builder, which runs once."""
    return lambda name: _audited(
        name, *[request.getfixturevalue("real_data")] if name in ON_REAL_DATA else []
    )


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def opened(browser, audited):
    """A report in Chromium, unfolded. It must log nothing and request nothing but itself."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    trouble = []

    def open_report(name):
        address = (audited(name) / "report.html").as_uri()
        page = context.new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return page

    yield open_report
    context.close()
    assert trouble == []
