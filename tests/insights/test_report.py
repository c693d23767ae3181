"""The report as Chromium shows it on a phone."""

from datetime import timedelta

import pytest

from journal_bot.insights import report
from journal_bot.store.models import CARD_FIELDS, Note
from tests.support.entries import forecast, write

expect = pytest.importorskip("playwright.sync_api").expect

HOSTILE = (
    "</script></style></p>\"'><img src=x onerror=\"document.title='hit'\">"
    "<script>document.title='hit'</script><!-- {{ 7*7 }} {0} " + "W" * 300
)


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > 320")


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


def test_without_scripts_expected_still_stands_beside_actual(journal, view, filled, mover):
    page = view(java_script_enabled=False)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.locator(".month > summary").last.click()
    expected, actual = (page.get_by_text(mover[f]).bounding_box() for f in ("expected", "actual"))
    assert expected["y"] == actual["y"] and expected["x"] < actual["x"]


def test_the_page_and_its_chart_follow_dark_mode(journal, view, filled):
    looks = """() => [
        getComputedStyle(document.body).backgroundColor,
        getComputedStyle(document.querySelector("svg text")).fill,
    ].map((colour) => colour.match(/\\d+/)[0] > 128)"""
    light, dark = (view(color_scheme=scheme).evaluate(looks) for scheme in ("light", "dark"))
    assert (light, dark) == ([True, False], [False, True])


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "The mistake you repeat most Hidden costs · 9 times"),
        ("zh", "你重复最多的错误 隐性成本 · 9 次"),
    ],
)
def test_the_first_screen_names_the_top_mistake_and_no_good_habit(
    journal, view, mover, language, words
):
    journal.update_user(language=language)
    for _ in range(9):
        write(journal, card=mover)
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
        [
            "The mistake you repeat most Said yes · 2 times",
            "The pattern that repeats most Slept on it · 3 times",
        ]
    )


def test_overdue_forecasts_ask_for_a_review(journal, view):
    for _ in range(3):
        write(journal, days_ago=9, forecast=0.7, due_on=journal.today - timedelta(days=2))
    page = view()
    expect(page.get_by_text("3 results are due. Send /review.")).to_be_in_viewport()
    expect(page.locator("body")).not_to_contain_text("Say how sure")


def test_links_are_large_enough_for_a_thumb(journal, view, filled):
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
    expect(page.locator("article")).to_contain_text(
        ["The roof held", "Sales are flat", "Offer to Dan"]
    )
    expect(page.locator("article")).to_have_count(3)
    expect(page.locator("#e1 .news .own")).to_have_text(["#2", "He closed nothing"])
    page.get_by_role("link", name="Perhaps about #1").tap()
    expect(page.locator("#e1")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("closed")
    expect(page.locator("article:visible")).to_contain_text(["Offer to Dan"])
    expect(page.locator("article:visible")).to_have_count(1)
