"""What a search finds, and when it says that a lesson is worth bringing up."""

import pytest

from journal_bot.store.models import Note, User
from tests.support.searched import KNEE, LOAN, MOVER, MOVING_AGAIN, Searched


@pytest.fixture
def me(tmp_path, real_embedder):
    me = Searched(tmp_path)
    me.mover, me.loan, me.knee = (me.write(**card) for card in (MOVER, LOAN, KNEE))
    yield me
    me.store.close()


def test_three_cards_are_enough_for_the_right_reminder_in_either_language(me):
    assert me.reminder(MOVING_AGAIN) == me.mover
    assert me.reminder("My brother wants to borrow 3,000 and says he'll pay me back") == me.loan
    assert me.reminder("脚踝有点疼，但下周有比赛，还是想坚持跑步训练") == me.knee


@pytest.mark.parametrize(
    "text",
    [
        "Pasta or soup tonight",
        "Thinking about whether our daughter should start violin or piano",
        "周末想去看个展览",
        "Picked a paint colour for the stairs",
        "first",
    ],
)
def test_an_unrelated_entry_brings_no_reminder(me, text):
    assert me.reminder(text) is None


@pytest.mark.parametrize("text", ["", "  ", "zxqv blorp", "volcanoes of Jupiter's moons", "🙂"])
def test_nothing_fits_nonsense_but_the_best_are_still_listed(me, text):
    assert [hit.fit for hit in me.find(text).hits] == ["none"] * 3


@pytest.mark.parametrize(
    ("query", "card"),
    [
        ("brannigan", "mover"),
        ("1450", "mover"),
        ("１，４５０", "mover"),
        ("charging", "mover"),
        ("marathons", "knee"),
        ("借条", "loan"),
        ("弟", "loan"),
    ],
)
def test_names_numbers_inflections_and_short_chinese_words_are_found(me, query, card):
    assert me.fitting(query)[0] == getattr(me, card)


def test_a_name_inside_a_question_is_found(me):
    assert me.fitting("What did I learn about Brannigan's?", asking=True)[0] == me.mover


@pytest.mark.parametrize(
    "query",
    [
        '"knee"',
        'knee AND (NOT "',
        "knee' OR 1=1 --",
        "knee\x00\ud800",
        "terms:knee*",
        "knee " * 10_000,
    ],
    ids=range(6),
)
def test_a_query_is_only_ever_text(me, query):
    assert me.find(query).hits[0].entry_id == me.knee


def test_the_end_of_a_long_entry_is_as_findable_as_its_start(me):
    filler = " ".join(f"Meeting {n} covered the budget and the roadmap." for n in range(300))
    puppy = "We adopted a puppy from the shelter and it chews all the furniture."
    at_start, at_end = me.write(f"{puppy} {filler}"), me.write(f"{filler} {puppy}")
    me.search.catch_up()

    assert set(me.fitting("adopting a dog", asking=True)[:2]) == {at_start, at_end}
    assert len(me.find("budget meetings").hits) == 5  # their passages crowd no one out


def test_everything_is_searched_but_only_saved_lessons_remind(me):
    bare = me.write("Asked Okonkwo for a reference")
    draft = me.write("Okonkwo again", state="draft", lesson="Ask early")
    archived = me.write("Okonkwo, long ago", state="archived", lesson="Ask early")
    no_lesson = me.write("Lunch with Okonkwo", actual="Fine")
    noted = me.write("Applied for the job")
    me.journal.notes.add(Note(entry_id=noted, at=me.now, text="Okonkwo put in a word"))
    me.write("What did I write about Okonkwo?", status="question")

    found = me.find("Okonkwo")
    assert {hit.entry_id for hit in found.hits[:5]} == {bare, draft, archived, no_lesson, noted}
    assert len(found.hits) == 8
    assert {hit.entry_id for hit in found.lessons} == {me.mover, me.loan, me.knee}
    assert bare not in me.fitting("Okonkwo", exclude=bare)


def test_a_lesson_is_found_behind_many_closer_entries(me):
    for day in range(60):
        me.write(f"{MOVING_AGAIN}, day {day}")
    me.search.catch_up()
    assert me.find(MOVING_AGAIN).lessons[0].entry_id == me.mover


def test_a_merged_card_speaks_for_the_one_it_became(me):
    me.write("Zanzibar ferry", state="merged", merged_into=me.mover, lesson="Ask the full fare")
    assert me.reminder("Zanzibar") == me.mover
    assert len(me.find("Zanzibar").lessons) == 3


def test_the_situations_that_a_model_added_are_searched(me):
    query = "The caterer named a rough figure for the wedding dinner"
    before = me.lesson_scores(query)[me.mover]
    situations = ["Booking catering for a wedding on a verbal estimate"]
    me.journal.cards.update(me.journal.cards.get(me.mover), situations=situations)
    assert me.lesson_scores(query)[me.mover] > before
    assert me.fitting(query)[0] == me.mover


def test_a_tag_filters_and_a_shared_tag_or_pattern_counts(me):
    tagged = me.write(**MOVER, tags=["家", "o'hare"])

    assert [hit.entry_id for hit in me.find("mover", tag="家").hits] == [tagged]
    assert [hit.entry_id for hit in me.find("mover", tag="o'hare").hits] == [tagged]
    assert me.find("mover", tag="work").hits == []
    scores = me.lesson_scores(f"{MOVING_AGAIN} #家")
    assert scores[tagged] > scores[me.mover]
    assert "pattern" in me.find("A new printer, wary of the hidden cost").lessons[0].why


def test_a_confidence_and_a_date_make_no_two_entries_alike(me):
    me.write("Trying the night train. 70% sure. Check in 2 weeks", lesson="Bring earplugs")
    with_them = me.lesson_scores("Getting new reading glasses. 70% sure. Check in 2 weeks")
    without = me.lesson_scores("Getting new reading glasses.")
    assert [id for id, score in with_them.items() if score > without[id] + 0.05] == []


def test_votes_move_a_cards_later_reminders(me):
    before = me.lesson_scores(MOVING_AGAIN)
    me.vote("Hiring a plumber", me.mover, helpful=True, followed=True)
    me.vote("Buying shoes", me.knee, helpful=False)
    after = me.lesson_scores(MOVING_AGAIN)
    assert after[me.mover] > before[me.mover]
    assert after[me.knee] < before[me.knee]


def test_a_card_never_returns_for_what_it_was_rejected_for(me):
    me.vote("Selling my old bike, a buyer made an offer by phone", me.mover, helpful=False)

    assert me.mover not in me.lesson_scores("Selling my old bike, a buyer made an offer by phone")
    assert me.mover not in me.lesson_scores("Someone rang and offered to buy my used bicycle")
    assert me.reminder(MOVING_AGAIN) == me.mover


def test_another_users_journal_changes_nothing(me):
    before = me.find(MOVING_AGAIN)
    other = me.store.users.add(User()).id
    theirs = {me.write(**MOVER, user=other) for _ in range(30)}
    me.search.catch_up()

    assert me.find(MOVING_AGAIN) == before
    assert {hit.entry_id for hit in me.search.find(other, "借条").hits} <= theirs


def test_the_log_line_has_none_of_the_journals_words(me):
    why = me.find("Brannigan").hits[0].why
    assert "share 1.00" in why
    assert "brannigan" not in why.lower()


def test_the_same_trap_reminds_in_another_area_and_the_same_topic_alone_does_not(me):
    angry = me.write("sent a furious email to the landlord", lesson="Never send anything angry")
    assert me.reminder("im livid, going to have it out with him on slack right now") == angry
    assert me.reminder("paying the landlord by standing order from june") is None


def test_a_question_finds_what_its_subject_finds_in_either_language(me):
    hired = me.write("招了个销售，面试很能说，三个月没开单", lesson="招人要先做背景调查")
    movers = me.write("Hired the cheapest movers for the new flat", lesson="Ask what stairs cost")
    assert me.fitting("招人", asking=True)[0] == hired
    assert me.fitting("我在招人上老犯什么错", asking=True, subject="招人")[0] == hired
    assert movers in me.fitting("我之前搬家学到了什么", asking=True, subject="搬家")
    assert me.fitting("how long was I out after the knee injury", asking=True)[0] == me.knee


def test_overpromises_in_other_words_are_one_rule_and_other_lessons_are_not(me):
    overpromises = [
        me.write(text, actual=actual, lesson=lesson)
        for text, actual, lesson in [
            ("said yes to the school fair as well", "burnt out", "stop saying yes to everything"),
            ("答应同时接三个项目", "两个延期了", "别什么都答应，先看自己有没有时间"),
            ("agreed to extra shifts and coaching", "dropped both", "one commitment at a time"),
            ("took on a third client", "all three were late", "I promise more than I can carry"),
            ("helping both sisters that weekend", "let one down", "I can't be in two places"),
        ]
    ]
    twins = [me.search.same_lesson(1, card) for card in overpromises]
    assert set(twins) <= set(overpromises), twins
    assert [me.search.same_lesson(1, card) for card in (me.mover, me.loan, me.knee)] == [None] * 3
