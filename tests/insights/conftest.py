"""A journal, and its report open in Chromium at a small phone's size."""

import shutil

import pytest

from journal_bot.insights import report
from journal_bot.settings import Settings
from journal_bot.store import Store
from tests.support.entries import forecast, write


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def journal(tmp_path):
    store = Store(Settings(data_dir=tmp_path / "data", timezone="UTC"))
    yield store.journal()
    store.close()


@pytest.fixture
def view(browser, journal, tmp_path):
    """Opens the report. No page may make a request, or raise or log an error."""
    path, trouble, pages = tmp_path / "report.html", [], []

    def view(**options):
        with path.open("wb") as file:
            report.write(journal, file)
        page = browser.new_page(
            viewport={"width": 320, "height": 640}, is_mobile=True, has_touch=True, **options
        )
        pages.append(page)
        page.on("request", lambda r: r.url == path.as_uri() or trouble.append(r.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.goto(path.as_uri())
        return page

    yield view
    for page in pages:
        page.close()
    assert not trouble


@pytest.fixture
def mover():
    return {
        "decision": "Took the cheaper mover",
        "expected": "Done by noon",
        "actual": "They came at 3pm",
        "pattern": "Hidden costs",
        "lesson": "A phone quote isn't a price",
        "verdict": "worse",
        "good_call": False,
    }


@pytest.fixture
def filled(journal, mover):
    write(journal, "Booked the van", days_ago=400, card=mover)
    write(
        journal,
        "选了便宜的装修队",
        days_ago=200,
        card={"pattern": "隐性成本", "lesson": "先签合同"},
    )
    forecast(journal, 0.8, yes=8, no=6, tags=["work"])
