"""Finding things in the report: search, filters and the way back."""

import pytest

from tests.support.entries import forecast, write

expect = pytest.importorskip("playwright.sync_api").expect


def test_search_filters_and_links(journal, view, filled):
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


def test_back_from_a_patterns_cards_returns_to_the_pattern(journal, view, filled, mover):
    for _ in range(7):
        write(journal, card=mover)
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


def test_search_forgives_typing_and_marks_what_it_found(journal, view, mover):
    write(journal, "🙂 Didn't ask at the Café", days_ago=400, card=mover)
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


def test_the_search_box_holds_still_while_pinyin_is_composed(journal, view, filled):
    page = view()
    page.clock.install()
    box, keyboard = page.get_by_role("searchbox"), page.context.new_cdp_session(page)
    box.focus()
    page.evaluate("finder.scrollIntoView()")
    place = box.bounding_box()
    keyboard.send(
        "Input.imeSetComposition", {"text": "he tong", "selectionStart": 7, "selectionEnd": 7}
    )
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


def test_a_crowded_month_is_laid_out_in_parts(journal, view, mover):
    with journal._db.atomic():
        for number in range(2000):
            write(journal, card=mover if number < 2 else None)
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
