import pytest

from mazemouse.contest.scoring import RULES, Run

UKMARS, APEC = RULES["ukmars"], RULES["apec"]


def test_ukmars_takes_the_best_run_whatever_came_before():
    runs = [Run(0, 60.0), Run(120, None), Run(150, 9.5, touched_before=True), Run(200, 9.75)]
    assert UKMARS.best_score(runs) == 9.5


def test_apec_can_prefer_a_slower_but_earlier_untouched_run():
    runs = [Run(0, 60.0), Run(90, 10.0), Run(150, 8.0, touched_before=True)]
    assert [APEC.score(run, 1) for run in runs] == pytest.approx([60, 13, 15])
    assert APEC.best_score(runs) == pytest.approx(13)


def test_a_sixth_run_does_not_count_even_after_five_failures():
    failures = [Run(10 * n, None) for n in range(5)]
    assert UKMARS.best_score([*failures, Run(60, 5.0)]) is None
    assert UKMARS.best_score([*failures[1:], Run(60, 5.0)]) == 5.0


def test_a_run_must_end_within_ten_minutes():
    assert UKMARS.best_score([Run(590, 10.0)]) == 10.0
    assert UKMARS.best_score([Run(590, 10.1)]) is None


def test_only_ukmars_asks_for_a_rest():
    hasty = Run(30, 5.0, rested_s=1.9)
    assert UKMARS.objection(hasty, 2) == "rested under 2 s"
    assert UKMARS.score(Run(30, 5.0, rested_s=2.0), 2) == 5.0
    assert APEC.score(hasty, 2) == pytest.approx(6)


def test_apec_allows_seven_minutes_unless_an_event_says_otherwise():
    assert APEC.limited_to(None, None).objection(Run(415, 6.0), 2) == "over the limit of 420 s"
    assert APEC.limited_to(600, None).score(Run(420, 6.0), 2) == pytest.approx(20)
