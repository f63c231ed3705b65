"""Opens pages in Chromium. Any error in a page, and any attempt to load something, fails the test."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    """For one module only: while the driver runs, its event loop keeps other tests from starting theirs."""
    playwright = pytest.importorskip("playwright.sync_api")
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture
def opened(browser, tmp_path):
    context, faults = browser.new_context(offline=True), []

    def open_page(result, width=1000):
        path = tmp_path / "page.html"
        result.save(path)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 700})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []
