import pytest

from mazemouse.errors import BadInput
from mazemouse.run.route_file import read_route_file

ROUTE = '{"format": 1, "maze": {"width": 2},\n "route": {"moves": "NE"}}'


@pytest.mark.parametrize("data", [ROUTE.encode("utf-16"), f"```json\n{ROUTE}\n```\n".encode()])
def test_it_reads_what_powershell_redirected_or_a_page_showed(data, tmp_path):
    (tmp_path / "route.json").write_bytes(data)
    assert read_route_file(tmp_path / "route.json") == ({"width": 2}, "NE")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ROUTE.replace("}}", "},}"), "broken at line 2, column 2[67]"),
        ("warning: so and so\n" + ROUTE, "broken at line 1, column 1"),
        ("+---+\n", "not a route file, which is JSON"),
        ('{"route": {}}', "moves are missing"),
        (ROUTE.replace('{"moves": "NE"}', "null"), "holds no route"),
        (ROUTE.replace("1", "2", 1), "newer format"),
    ],
)
def test_a_bad_one_is_refused_for_its_true_cause(text, cause, tmp_path):
    (tmp_path / "route.json").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_route_file(tmp_path / "route.json")
