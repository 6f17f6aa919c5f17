import pytest

from mazemouse import BadInput
from mazemouse.contest.timer.entrants import read_entrants


def names_in(tmp_path, text):
    (tmp_path / "entrants.csv").write_text(text, encoding="utf-8")
    return read_entrants(tmp_path / "entrants.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Squeak\nCheese, II\n",
        '\ufeff Squeak \r\n\r\n"Cheese, II"',
        'name\nSqueak\n"Cheese, II"\n',
        "name\nSqueak\nCheese, II\n",
        "Club night;;\n;;\nNo;Name;Robot Name\n1;Ada;Squeak\n;;\n2;Bob;Cheese, II\n",
        "Club night\n\nRobot\n-----\nSqueak\nCheese, II\n",
        "```\nSqueak\nCheese, II\n```\n",
        "MOUSE\tclass\nSqueak\tA\nCheese, II\tB\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text):
    assert names_in(tmp_path, text) == ["Squeak", "Cheese, II"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "not a list"),
        ("x" * 200, "not a list"),
        ("Squeak\nsqueak", "lists Squeak twice"),
        ("Naam;Klas\nSqueak;A\n", "several columns"),
        ("1,Squeak\n2,Zippy\n", "several columns"),
    ],
)
def test_what_is_no_list_is_refused(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        names_in(tmp_path, text)


def test_a_robot_called_mouse_is_not_taken_for_a_heading(tmp_path):
    assert names_in(tmp_path, "Squeak\nMouse\nZippy") == ["Squeak", "Mouse", "Zippy"]
