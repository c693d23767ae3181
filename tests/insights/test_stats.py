"""/stats: calibration in words and as a chart."""

import io
import subprocess
import sys
from datetime import timedelta

import pytest
from PIL import Image

from journal_bot.insights import chart
from journal_bot.insights.calibration import Calibration, Tally, wilson
from journal_bot.insights.stats import stats
from journal_bot.store.models import User
from tests.support.entries import forecast, write

PNG = b"\x89PNG"


def test_an_empty_journal_claims_nothing(home):
    numbers = home.json("stats")
    assert [numbers[name] for name in ("entries", "cards", "resolved", "brier")] == [0, 0, 0, None]
    assert "No forecast has a result yet" in home.command("stats").stdout
    assert "Nothing recurs yet" in home.command("patterns").stdout


def test_only_forecasts_stated_beforehand_and_resolved_are_scored(diary, home):
    journal = diary.journal
    write(journal, forecast=0.8, confidence=0.3, outcome="yes", card={})
    write(journal, forecast=0.6, outcome="no", card={"state": "draft"})
    write(journal, confidence=0.9, outcome="yes")
    write(journal, forecast=0.9, outcome="unclear")
    write(journal, forecast=0.9)
    write(journal, "What did I learn about movers?", status="question")

    numbers = home.json("stats")
    assert numbers["entries"] == len(home.json("list")) == 6
    assert numbers["brier"] == pytest.approx((0.2**2 + 0.6**2) / 2)
    counts = ("decisions", "cards", "resolved", "unclear", "unresolved")
    assert [numbers[name] for name in counts] == [5, 1, 2, 1, 1]


def test_with_few_forecasts_there_is_no_verdict_and_no_chart(diary):
    forecast(diary.journal, 0.9, yes=0, no=9)
    said = diary.answer("/stats")
    assert "Too few forecasts" in said and "overconfident" not in said
    assert diary.last.file is None


def test_the_words_come_first_and_the_chart_follows(diary, bots, reviewer, telegram):
    forecast(diary.journal, 0.8, yes=6, no=4)
    bots.start()
    reviewer.send("/stats")
    words = reviewer.sees("When you said 80%, you were right 6 times in 10.")
    assert "Brier score 0.28" in words.text and "No clear lean" in words.text
    assert reviewer.sees("95% interval").file.startswith(PNG)
    reviewer.send("/report")
    assert b"<title>Decision journal" in reviewer.sees("one page").file
    reviewer.send("/patterns")
    reviewer.sees("Nothing recurs")
    assert not list((bots.data_dir / "outgoing").iterdir())


def test_the_bots_do_not_load_the_plotting_or_template_library():
    check = "import sys, journal_bot.runtime; print({'PIL', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_the_terminal_gets_words_and_no_chart(diary, home):
    forecast(diary.journal, 0.8, yes=6, no=4)
    diary.journal.update_user(language="zh")
    said = home.command("chat", input="/stats\n").stdout
    assert "你说 80% 时，10 次里说对了 6 次。" in said and ".png" not in said


def test_by_tag(diary, home):
    forecast(diary.journal, 0.9, yes=3, no=9, tags=["work", "工作"])
    forecast(diary.journal, 0.6, yes=2, no=0, tags=["home"])
    said = home.command("stats").stdout
    assert "#work: 90% sure, right 3 in 12 · Brier 0.61" in said
    assert "Too few to judge: #home (2)" in said
    assert (
        home.json("stats", "＃工作")["resolved"] == home.json("stats")["tags"]["work"]["resolved"]
    )

    said = diary.answer("/stats #Work")
    assert "overconfident" in said and "60%" not in said
    assert diary.last.file_kind == "photo" and diary.last.text.startswith("#work")
    assert diary.answer("/stats ' OR {0} --") == "No entry is tagged #' or {0} --."


def test_luck_is_kept_apart_from_judgement(diary):
    journal = diary.journal
    write(journal, card={"good_call": True, "verdict": "worse"})
    write(journal, card={"good_call": True}, forecast=0.8, outcome="no")
    write(journal, card={"good_call": False, "verdict": "better"}, outcome="no")
    write(journal, card={"good_call": True}, outcome="unclear")
    write(journal, card={"verdict": "worse"})
    assert diary.answer("/stats").endswith(
        "Good call, went badly (bad luck): 2\nPoor call, went well (good luck): 1"
    )


def test_one_users_numbers_hold_nothing_of_anothers(diary):
    other = diary.store.journal(diary.store.users.add(User()).id)
    card = {"pattern": "Sunk cost", "good_call": True}
    forecast(other, 0.9, yes=1, no=1, tags=["secret"], card=card)
    numbers = stats(diary.journal)
    assert (numbers.entries, numbers.by_tag, sum(numbers.luck)) == (0, [], 0)
    assert "Nothing recurs" in diary.answer("/patterns")


@pytest.mark.parametrize(
    ("tallies", "lean"),
    [
        ([(0.9, 20, 10), (0.1, 20, 10)], "over"),
        ([(0.6, 20, 20)], "under"),
        ([(0.8, 10, 6)], "neither"),
        ([(1.0, 10, 10), (0.0, 3, 0)], "neither"),
        ([(0.9, 9, 0)], None),
    ],
)
def test_a_lean_is_named_only_beyond_chance(tallies, lean):
    assert Calibration(map(Tally._make, tallies)).lean == lean


def test_bands_and_their_intervals():
    tallies = [Tally(said, 1, 1) for said in (0.3, 0.69, 0.7, 0.75, 0.9, 1.0)]
    ranges = [(band.lowest, band.highest) for band in Calibration(tallies).bands]
    assert ranges == [(0.3, 0.3), (0.69, 0.69), (0.7, 0.75), (0.9, 1.0)]
    assert wilson(6, 10) == pytest.approx((0.3127, 0.8318), abs=1e-4)
    assert wilson(0, 3)[0] == 0 and wilson(3, 3)[1] == 1


def test_the_picture_has_its_dot_at_the_rate_that_came_true():
    calibration = Calibration([Tally(0.8, 10, 6)])
    layout, picture = (
        chart.Chart(calibration),
        Image.open(io.BytesIO(chart.as_png(calibration, "en"))),
    )
    [x] = [each.x for each in layout.legends if (each.words, each.anchor) == ("80%", "middle")]
    heights = {
        each.words: each.y
        for each in layout.legends
        if each.words in ("20%", "60%") and each.anchor == "end"
    }
    zoom = picture.width / layout.width
    red = {
        rate: picture.getpixel((x * zoom, (y - 4 - layout.top) * zoom))[0]
        for rate, y in heights.items()
    }
    assert red["60%"] < 50 and red["20%"] > 200


def test_a_chinese_picture_leaves_its_words_to_the_caption(diary):
    calibration = Calibration([Tally(0.8, 10, 6)])
    for language, is_blank in (("en", False), ("zh", True)):
        picture = Image.open(io.BytesIO(chart.as_png(calibration, language)))
        assert (
            len(set(picture.crop((0, 0, picture.width, 70)).convert("L").tobytes())) == 1
        ) == is_blank
    forecast(diary.journal, 0.8, yes=6, no=4)
    diary.journal.update_user(language="zh")
    diary.write("/stats")
    assert diary.last.file_kind == "photo" and diary.last.text.startswith("横轴是你说的把握")


def test_results_that_are_due_are_asked_for(diary):
    today = diary.journal.today
    for _ in range(3):
        write(diary.journal, days_ago=9, forecast=0.7, due_on=today - timedelta(days=2))
    write(diary.journal, forecast=0.7, due_on=today + timedelta(days=1))
    write(diary.journal, forecast=0.7, due_on=today, revisit_on=today + timedelta(days=7))
    said = diary.answer("/stats")
    assert "3 results are due. Send /review." in said and "Say how sure" not in said


def test_a_single_forecast_reads_as_a_sentence(diary):
    forecast(diary.journal, 0.8, yes=0, no=1)
    forecast(diary.journal, 0.2, yes=1, no=0)
    said = diary.write("/stats")
    assert "The one time you said 80%, you were wrong." in said
    assert "The one time you said 20%, it happened." in said
