"""A whole evening: entrants, void runs, the keyboard and restarts."""

import shutil
from pathlib import Path

import pytest

from support.timer_bench import BEAMS_ON, GOAL, START, logged, passage, press, run_timer, typed

SAVED_BY_EXCEL = Path(__file__).with_name("times-semicolons.csv")


@pytest.fixture
def evening(tmp_path, monkeypatch, capsys):
    """Returns what the timer printed."""
    monkeypatch.chdir(tmp_path)
    Path("entrants.txt").write_text("Squeak\nBig Cheese\nNibbles\n")

    def evening(edges, *options):
        assert run_timer(monkeypatch, BEAMS_ON + edges, *options)[0] == 0
        return capsys.readouterr().out

    return evening


def run(time_s, seconds):
    return passage(START, time_s) + passage(GOAL, time_s + seconds)


def by_hand(time_s, seconds):
    return typed(time_s, " ") + typed(time_s + seconds, " ")


def hold(time_s):
    return press(time_s, lasting_s=2.5)


def standings(printed):
    return [" ".join(line.split()) for line in printed.split("Score\n")[1].splitlines()]


def test_entrants_are_called_in_order_and_an_absent_one_again_at_the_end(evening):
    edges = run(1, 9) + hold(11) + hold(15) + run(20, 7) + hold(30) + run(35, 9)
    printed = evening(edges, "--entrants", "entrants.txt")
    assert logged("entry", "name") == [("1", "Squeak"), ("2", "Nibbles"), ("3", "Big Cheese")]
    assert standings(printed) == ["1 Nibbles 7.000", "2 Big Cheese 9.000", "2 Squeak 9.000"]


def test_the_second_robot_does_not_get_the_name_of_the_first(evening):
    evening(run(1, 9) + hold(11) + run(20, 7), "--name", "Squeak")
    assert logged("entry", "name") == [("1", "Squeak"), ("2", "")]


def test_names_can_be_typed_beforehand_or_put_right_afterwards(evening):
    edges = run(1, 9) + typed(11, "rSqueak\n") + typed(12, "nquick Vx\x7fiper\n") + run(20, 7)
    evening(edges + typed(30, "nnobody\x1b") + passage(START, 31) + run(35, 6))
    assert logged("name", "run") == [("Squeak", "1"), ("quick Viper", "1"), ("quick Viper", "2")]


def test_a_goal_beam_broken_too_soon_does_not_end_the_run(evening):
    printed = evening(run(1, 0.35) + passage(GOAL, 9))
    assert logged("score") == [("8.000",)]
    assert "broke after 0.350 s" in printed


def test_a_void_run_loses_its_score_and_is_not_one_of_the_runs(evening):
    edges = run(1, 0.35) + typed(3, "h") + run(5, 8) + typed(20, "v1\n")
    printed = evening(edges, "--shortest-run", "0", "--max-runs", "1")
    assert logged("run_seconds", "score", "best_score", "note") == [
        ("0.350", "", "", "void"),
        ("8.000", "8.000", "8.000", ""),
    ]
    assert standings(printed) == ["1 Entry 1 8.000"]


def test_an_earlier_entrys_run_can_be_voided_after_a_restart_and_restored(evening):
    evening(run(1, 0.7) + hold(3) + run(10, 8), "--entrants", "entrants.txt")
    assert standings(evening(typed(1, "v1.1\n"))) == ["1 Big Cheese 8.000", "Squeak -"]
    assert standings(evening(typed(1, "v9.1\n"))) == ["1 Big Cheese 8.000", "Squeak -"]
    assert standings(evening(typed(1, "v1.1\n"))) == ["1 Squeak 0.700", "2 Big Cheese 8.000"]


def test_a_false_start_can_be_voided_while_its_clock_runs(evening):
    evening(passage(START, 1) + typed(3, "v\n") + run(30, 8), "--rules", "apec")
    assert logged("run", "maze_seconds", "score") == [("1", "0.000", "8.000")]


@pytest.mark.parametrize(
    ("rules", "notes"), [("ukmars", ["lifted after being placed", ""]), ("apec", [""])]
)
def test_lifting_a_placed_robot_spends_a_run_by_the_ukmars_rules(evening, rules, notes):
    evening(press(1) + press(5) + run(10, 8), "--rules", rules)
    assert [note for (note,) in logged("note")] == notes


def test_fetching_a_robot_and_calling_the_next_spend_no_further_run(evening):
    evening(press(1) + passage(START, 2) + press(9) + run(12, 5) + press(20) + hold(25))
    assert logged("note") == [("did not reach the goal",), ("",)]


def test_after_a_restart_the_same_robot_goes_on_with_its_runs_and_its_maze_time(evening):
    options = ("--entrants", "entrants.txt", "--rules", "apec")
    evening(run(1, 9) + hold(11) + run(20, 30), *options)
    printed = evening(run(30, 5) + hold(40) + run(50, 20), *options)
    assert logged("entry", "name", "run", "maze_seconds", "best_score")[2:] == [
        ("2", "Big Cheese", "2", "60.000", "7.000"),
        ("3", "Nibbles", "1", "0.000", "20.000"),
    ]
    assert standings(printed) == ["1 Big Cheese 7.000", "2 Squeak 9.000", "3 Nibbles 20.000"]
    assert "5 runs in 420 s" in printed


def test_an_entry_ended_by_mistake_can_be_taken_up_again(evening):
    evening(run(1, 9) + hold(11) + typed(15, "b") + run(21, 7), "--entrants", "entrants.txt")
    assert logged("entry", "name", "run", "maze_seconds")[1] == ("1", "Squeak", "2", "20.000")


@pytest.mark.parametrize(
    ("mark", "encoding"), [(".", "utf-8"), (",", "utf-8-sig"), (",", "cp1252"), (".", "utf-16")]
)
def test_a_log_saved_by_a_spreadsheet_goes_on_in_its_own_dialect(evening, mark, encoding):
    text = SAVED_BY_EXCEL.read_text().replace(".", mark).replace("Squeak", "Mäuschen")
    Path("times.csv").write_text(text, encoding=encoding)
    printed = evening(run(1, 12.5), "--rules", "apec", "--name", "Nibbles")
    rows = logged("entry", "name", "score", delimiter=";")
    assert rows[1::2] == [("1", "Mäuschen", f"10{mark}654"), ("3", "Nibbles", f"12{mark}500")]
    assert standings(printed) == ["1 Mäuschen 10.654", "2 Nibbles 12.500", "Big Cheese -"]


def test_an_old_log_with_a_number_used_twice_and_a_torn_row_opens_whole(evening):
    shutil.copy(SAVED_BY_EXCEL, "times.csv")
    with open("times.csv", "a") as file:
        file.write("2026-03-15T10:00:00+00:00;'=Nibbles;apec;1;1;0.000;9.000;0;9.000;9.000;\n2026-")
    before = Path("times.csv").read_bytes()
    printed = evening(run(1, 20), "--rules", "apec", "--name", "Squeak")
    assert standings(printed) == ["1 =Nibbles 9.000", "2 Squeak 10.654", "Big Cheese -"]
    assert Path("times.csv").read_bytes().startswith(before + b"\n")


def test_the_space_bar_times_runs_with_no_gates(evening):
    edges = by_hand(1, 40.125) + typed(50, " ") + typed(50.03, " ") + typed(55, "p")
    evening(edges + by_hand(61, 7.5) + typed(70, "q") + by_hand(80, 1), "--keyboard")
    assert logged("run_seconds", "touched_before") == [("40.125", "0"), ("", "0"), ("7.500", "1")]
