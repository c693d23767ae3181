"""The report as Chromium shows it on a phone."""

import shutil

import pytest

from journal_bot.insights import report
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.models import CARD_FIELDS, Note
from tests.support.entries import forecast, write

sync_api = pytest.importorskip("playwright.sync_api")
expect, sync_playwright = sync_api.expect, sync_api.sync_playwright

HOSTILE = (
    "</script></style></p>\"'><img src=x onerror=\"document.title='hit'\">"
    "<script>document.title='hit'</script><!-- {{ 7*7 }} {0} " + "W" * 300
)
MOVER = {
    "decision": "Took the cheaper mover",
    "expected": "Done by noon",
    "actual": "They came at 3pm",
    "pattern": "Hidden costs",
    "lesson": "A phone quote isn't a price",
    "verdict": "worse",
    "good_call": False,
}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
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
        page = browser.new_page(viewport={"width": 320, "height": 640}, **options)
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


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def fill(journal):
    write(journal, "Booked the van", days_ago=400, card=MOVER)
    write(
        journal,
        "选了便宜的装修队",
        days_ago=200,
        card={"pattern": "隐性成本", "lesson": "先签合同"},
    )
    forecast(journal, 0.8, yes=8, no=6, tags=["work"])


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Nothing is written"), ("zh", "还没有记录")]
)
def test_an_empty_journal(journal, view, language, words):
    journal.update_user(language=language)
    expect(view().locator("body")).to_contain_text(words)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_hostile_text_stays_text_and_within_the_screen(journal, view, language):
    journal.update_user(language=language)
    card = dict.fromkeys((*CARD_FIELDS, "unless"), HOSTILE) | {"good_call": True, "hindsight": True}
    forecast(journal, 0.8, yes=5, no=5, text=HOSTILE, tags=[HOSTILE], origin=HOSTILE, card=card)
    journal.notes.add(Note(entry_id=1, at=journal.now, question=HOSTILE, text=HOSTILE))
    page = view()
    page.locator("#e1 summary").click()
    page.locator("[data-cards]").first.click()
    assert page.locator("#e1 .lesson dd").text_content() == HOSTILE
    expect(page.locator("#e1 .note")).to_have_text(HOSTILE)
    assert page.title() != "hit"
    assert (page.locator("img").count(), page.locator("script").count()) == (1, 1)
    assert not overflows(page)


def test_the_policy_stops_a_script_that_is_not_the_reports_own(journal, browser, tmp_path):
    path = tmp_path / "tampered.html"
    with path.open("wb") as file:
        report.write(journal, file)
        file.write(b"<script>document.title = 'hit'</script>")
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert page.title() == "Decision journal"


def test_search_filters_and_links(journal, view):
    fill(journal)
    page = view()
    shown = page.locator("article:visible")
    for query, only in (("QUOTE van", "Took the cheaper mover"), ("合同", "先签合同")):
        page.get_by_role("searchbox").fill(query)
        expect(shown).to_contain_text([only])
        expect(shown).to_have_count(1)
    page.get_by_role("searchbox").fill("expected")  # a label, which the user never wrote
    expect(page.get_by_role("status")).to_have_text("Found: 0 Show everything")

    page.get_by_role("link", name="#1", exact=True).click()
    expect(page.locator("#e1")).to_be_in_viewport()
    page.get_by_role("button", name="Show all 2").click()
    expect(shown).to_have_count(2)
    page.get_by_text("Went worse").click()
    expect(shown).to_have_count(1)
    page.get_by_role("button", name="Show everything").click()
    expect(page.locator("article:not([hidden])")).to_have_count(16)


def test_without_scripts_expected_still_stands_beside_actual(journal, view):
    fill(journal)
    page = view(java_script_enabled=False)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.locator(".month > summary").last.click()
    expected, actual = (page.get_by_text(MOVER[f]).bounding_box() for f in ("expected", "actual"))
    assert expected["y"] == actual["y"] and expected["x"] < actual["x"]


def test_the_page_and_its_chart_follow_dark_mode(journal, view):
    fill(journal)
    looks = """() => ({
        red: +getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0],
        chart: document.images[0].naturalWidth && document.images[0].currentSrc})"""
    light, dark = (view(color_scheme=scheme).evaluate(looks) for scheme in ("light", "dark"))
    assert light["red"] > 200 and dark["red"] < 50
    assert light["chart"] and dark["chart"] and light["chart"] != dark["chart"]
