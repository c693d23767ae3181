"""The report as Chromium shows it on a phone."""

import shutil
from datetime import timedelta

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
        page = browser.new_page(viewport={"width": 320, "height": 640}, is_mobile=True, has_touch=True, **options)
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
    return page.evaluate("document.documentElement.scrollWidth > 320")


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
    write(journal, HOSTILE, kind="result", status="done", result_of=1)
    page = view()
    page.locator("#e1 summary").click()
    assert page.locator("#e1 .lesson dd").text_content() == HOSTILE
    expect(page.locator("#e1 .note")).to_have_text(HOSTILE)
    assert not overflows(page)
    page.locator("[data-cards]").first.click()
    page.get_by_role("searchbox").fill("<img onerror")
    expect(page.locator("mark").first).to_have_text("<img")
    assert page.locator("#results .lesson dd").first.text_content() == HOSTILE
    assert page.title() != "hit"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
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
    looks = """() => [
        getComputedStyle(document.body).backgroundColor,
        getComputedStyle(document.querySelector("svg text")).fill,
    ].map((colour) => colour.match(/\\d+/)[0] > 128)"""
    light, dark = (view(color_scheme=scheme).evaluate(looks) for scheme in ("light", "dark"))
    assert (light, dark) == ([True, False], [False, True])


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "The mistake you repeat most Hidden costs · 9 times"), ("zh", "你重复最多的错误 隐性成本 · 9 次")],
)
def test_the_first_screen_names_the_top_mistake_and_no_good_habit(journal, view, language, words):
    journal.update_user(language=language)
    for _ in range(9):
        write(journal, card=MOVER)
    for _ in range(12):
        write(journal, card={"pattern": "Slept on it", "verdict": "better"})
    page = view()
    expect(page.locator(".top")).to_contain_text([words])
    expect(page.locator(".top")).to_be_in_viewport(ratio=1)
    expect(page.locator(".habits li").first).to_contain_text("A phone quote")


def test_a_pattern_that_no_card_judges_is_not_called_a_mistake(journal, view):
    forecast(journal, None, yes=0, no=2, card={"pattern": "Said yes"})
    for _ in range(3):
        write(journal, card={"pattern": "Slept on it"})
    expect(view().locator(".top")).to_have_text(
        ["The mistake you repeat most Said yes · 2 times", "The pattern that repeats most Slept on it · 3 times"]
    )


def test_back_from_a_patterns_cards_returns_to_the_pattern(journal, view):
    fill(journal)
    for _ in range(7):
        write(journal, card=MOVER)
    page = view()
    show_all, status = page.get_by_role("button", name="Show all 9"), page.locator("#status")
    show_all.tap()
    expect(page.locator("article:visible")).to_have_count(9)
    expect(status).to_be_in_viewport()
    page.go_back()
    expect(show_all).to_be_in_viewport()
    expect(status).to_be_hidden()
    page.go_forward()
    expect(status).to_contain_text("Hidden costs Found: 9")
    page.reload()
    expect(status).to_contain_text("Hidden costs Found: 9")
    page.get_by_role("searchbox").fill("a decision")
    expect(status).to_have_text("Found: 21 Show everything")


def test_overdue_forecasts_ask_for_a_review(journal, view):
    for _ in range(3):
        write(journal, days_ago=9, forecast=0.7, due_on=journal.today - timedelta(days=2))
    page = view()
    expect(page.get_by_text("3 results are due. Send /review.")).to_be_in_viewport()
    expect(page.locator("body")).not_to_contain_text("Say how sure")


def test_search_forgives_typing_and_marks_what_it_found(journal, view):
    write(journal, "🙂 Didn't ask at the Café", days_ago=400, card=MOVER)
    write(journal, "室友说装修会延期", days_ago=300)
    write(journal, "They won’t go to 3.5 at the cafe\u0301", tags=["work"])
    write(journal, "3 rooms, 5 days of work")
    forecast(journal, 0.8, yes=8, no=6)
    page = view()
    for query, marked in (
        ("didn’t", ["Didn't"]),
        ("室友，延期", ["室友", "延期"]),
        ("cafe", ["cafe\u0301", "Café"]),
        ("室友 延期", ["室友", "延期"]),
        ("won't ＣＡＦÉ", ["won’t", "cafe\u0301"]),
        ("didnt didn", ["Didn't"]),
        ("3.5", ["3.5"]),
        ("#work", ["#work"]),
    ):
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("mark:visible")).to_have_text(marked)


def test_the_search_box_holds_still_while_pinyin_is_composed(journal, view):
    fill(journal)
    page = view()
    page.clock.install()
    box, keyboard = page.get_by_role("searchbox"), page.context.new_cdp_session(page)
    box.focus()
    page.evaluate("finder.scrollIntoView()")
    place = box.bounding_box()
    keyboard.send("Input.imeSetComposition", {"text": "he tong", "selectionStart": 7, "selectionEnd": 7})
    page.clock.run_for(1000)
    expect(page.locator("#status")).to_be_hidden()
    for typed, found in (("合同", 1), ("法", 0)):
        keyboard.send("Input.insertText", {"text": typed})
        expect(page.locator("#found")).to_have_text(str(found))
        expect(page.locator("#status")).to_be_visible()
        assert box.bounding_box() == place


def test_went_worse_includes_what_did_not_come_true(journal, view):
    write(journal, "Worse", card={"verdict": "worse"})
    write(journal, "Missed", forecast=0.8, outcome="no", card={})
    write(journal, "No card", outcome="no")
    write(journal, "A long shot", forecast=0.1, outcome="no", card={})
    write(journal, "Missed, for the better", outcome="no", card={"verdict": "better"})
    write(journal, "Only guessed", card={"verdict": "worse", "state": "draft"})
    page = view()
    page.get_by_text("Went worse").tap()
    expect(page.locator("article:visible b")).to_have_text(["#3", "#2", "#1"])


def test_a_crowded_month_is_laid_out_in_parts(journal, view):
    with journal._db.atomic():
        for number in range(2000):
            write(journal, card=MOVER if number < 2 else None)
    laid_out = "[...document.querySelectorAll('article')].filter((a) => a.checkVisibility()).length"
    assert view(java_script_enabled=False).evaluate(laid_out) == 50
    page = view()
    page.locator("#search").fill("decision")
    expect(page.locator("#found")).to_have_text("2000")
    assert page.evaluate(laid_out) == 30
    page.locator("#more").tap()
    assert page.evaluate(laid_out) == 60
    page.locator("a[href='#e1']").tap()
    expect(page.locator("#e1")).to_be_in_viewport()
    assert page.evaluate(laid_out) == 100


def test_links_are_large_enough_for_a_thumb(journal, view):
    fill(journal)
    targets = view().locator(".links > *, nav a, #kinds span, summary:visible").all()
    assert len(targets) > 12
    for target in targets:
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44, target.text_content()


def test_news_stands_with_its_decision(journal, view):
    offer = write(journal, "Offer to Dan", days_ago=90)
    write(journal, "He closed nothing", kind="result", status="done", result_of=offer)
    write(journal, "Sales are flat", kind="result", status="note", result_of=offer)
    write(journal, "The roof held", kind="result")
    page = view()
    expect(page.locator("article")).to_contain_text(["The roof held", "Sales are flat", "Offer to Dan"])
    expect(page.locator("article")).to_have_count(3)
    expect(page.locator("#e1 .news .own")).to_have_text(["#2", "He closed nothing"])
    page.get_by_role("link", name="Perhaps about #1").tap()
    expect(page.locator("#e1")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("closed")
    expect(page.locator("article:visible")).to_contain_text(["Offer to Dan"])
    expect(page.locator("article:visible")).to_have_count(1)
