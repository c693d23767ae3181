"""/patterns: what recurs, and whether a lesson stopped it."""

from datetime import timedelta

import pytest

from journal_bot.insights.habits import habits
from tests.support.entries import write


def counted(journal):
    return [(habit.name, habit.count) for habit in habits(journal).patterns]


def test_a_pattern_is_one_in_both_languages_and_free_text_by_its_words(diary):
    journal = diary.journal
    names = ["Hidden costs", "隐性成本。", "hidden  COSTS", "Said yes.", "said yes", "Anchoring"]
    for name in names:
        write(journal, card={"pattern": name})
    write(journal, card={"pattern": "Anchoring", "state": "draft"})
    assert counted(journal) == [("Hidden costs", 3), ("said yes", 2)]
    journal.update_user(language="zh")
    assert counted(journal)[0] == ("隐性成本", 3)
    assert "隐性成本 · 3 次" in diary.answer("/patterns")


def test_a_merged_card_is_an_occasion(diary):
    kept = write(diary.journal, card={"pattern": "Sunk cost"})
    write(diary.journal, card={"state": "merged", "merged_into": kept})
    assert counted(diary.journal) == [("Sunk cost", 2)]


def test_it_has_recurred_only_if_decided_after_the_lesson_was_saved(diary):
    card = {"pattern": "Hidden costs", "lesson": "A phone quote isn't a price"}
    write(diary.journal, days_ago=9, card=card)
    write(diary.journal, days_ago=2, card=card)
    said = diary.answer("/patterns")
    assert "Hidden costs · 2 times\n“A phone quote isn't a price”" in said
    assert "Not again since the lesson was saved on Mon 4 Jan.\n#2 #1" in said

    diary.now += timedelta(hours=3)
    write(diary.journal, days_ago=5, card=card)
    assert "Not again" in diary.answer("/patterns")
    write(diary.journal, card=card | {"lesson": "Get it in writing"})
    assert "Once more since the first lesson (Mon 4 Jan)" in diary.answer("/patterns")
    assert "Lesson: Get it in writing" in diary.tap("#4")


def test_good_habits_and_scenes_have_their_own_lists(diary, home):
    habit = {"pattern": "Checked first"}
    write(diary.journal, tags=["work", "hiring"], card=habit | {"scene": "work, hiring"})
    write(diary.journal, card=habit | {"scene": "工作", "verdict": "worse"})
    write(diary.journal, card={"scene": "At home, hiring"})
    said = home.command("patterns").stdout
    assert said.startswith("Habits worth keeping\n\nChecked first · 2 times")
    assert said.endswith("Scenes that recur\n\nWork · 2 times · 1 worse than expected\n#2 #1\n")


@pytest.mark.parametrize(
    ("card", "outcome", "good", "mistake"),
    [
        ({"verdict": "better"}, None, True, False),
        ({}, "yes", True, False),
        ({"good_call": True}, None, True, False),
        ({"verdict": "worse"}, None, False, True),
        ({}, "no", False, True),
        ({"verdict": "better", "good_call": False}, None, False, False),
        ({}, None, False, False),
    ],
)
def test_a_pattern_in_own_words_is_judged_by_its_cards(diary, card, outcome, good, mistake):
    for _ in range(2):
        write(diary.journal, outcome=outcome, card=card | {"pattern": "Slept on it"})
    [habit] = habits(diary.journal).patterns
    assert (habit.good, habit.mistake) == (good, mistake)
    assert diary.answer("/patterns").startswith("Habits worth keeping") == good


def test_many_long_patterns_still_fit_one_message(diary):
    for number in range(200):
        words = f"{number % 20} " + "very long " * 500
        write(diary.journal, card={"pattern": words, "scene": words, "lesson": words})
    said = diary.answer("/patterns")
    assert len(said) < 4096 and "and 15 more in the report" in said
