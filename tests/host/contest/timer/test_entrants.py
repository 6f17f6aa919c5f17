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
        "MOUSE\tclass\nSqueak\tA\nCheese, II\tB\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text):
    assert names_in(tmp_path, text) == ["Squeak", "Cheese, II"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n", "not a list"), ("x" * 200, "not a list"), ("Squeak\nsqueak", "lists Squeak twice")],
)
def test_what_is_no_list_is_refused(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        names_in(tmp_path, text)
