"""A floor under the figures of docs/benchmarks.md, on lives that nothing was trained on."""

from benchmarks import lives

FLOORS = {
    "decisions_kept": 0.98,
    "other_kinds_right": 0.75,
    "confidences_found": 0.85,
    "confidences_true": 0.95,
    "dates_found": 0.75,
    "dates_true": 0.9,
    "not_yet_heard": 0.85,
    "fields_found": 0.85,
    "fields_true": 0.85,
    "patterns_right": 0.8,
    "results_linked": 0.65,
    "scenes_filled": 0.9,
    "gaps_filled": 0.9,
    "drafts_of_five_buttons": 1,
    "lessons_first": 0.7,
    "reminded_near": 0.6,
    "reminded_far": 0.2,
    "reminders_true": 0.78,
}


def test_no_figure_falls_below_its_floor():
    figures = lives.score(lives.SETS / "lives")
    assert {name: figures[name] for name, floor in FLOORS.items() if figures[name][0] < floor} == {}
