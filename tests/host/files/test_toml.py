import pytest

from mazemouse.builds import load_build
from mazemouse.errors import BadInput
from mazemouse.files import toml
from mazemouse.profiles import load_profile


def test_a_pasted_build_reads_as_the_clean_one(tmp_path):
    pasted = "```toml\nbring_up = False\nfaults = [\u201cknock-aside\u201d]\n```\n"
    (tmp_path / "build.toml").write_text(pasted, encoding="utf-8")
    build = load_build(tmp_path / "build.toml", load_profile("gemini"))
    assert build == {"bring_up": False, "faults": ["knock-aside"]}


def test_a_base_may_be_in_capitals(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "UKMARSBOT"')
    assert load_profile(tmp_path / "mine.toml")["pins"] == load_profile("ukmarsbot")["pins"]


def test_curly_quotes_inside_a_string_are_kept():
    assert toml.parse('name = "the \u201cfast\u201d one"') == {"name": "the \u201cfast\u201d one"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("```\n[wheels]\ntrack_mm = 76,5\n```", "line 3.*point for the comma in 'track_mm = 76,5'"),
        ("base = \u00abgemini\u00bb\n", "'base = \u00abgemini\u00bb'.*text in quotes"),
        ("~~~\nbase = 'gemini'\n~~~", "Mend '~~~'"),
        ("a = 1\nleds = [1, 2\n", r"Mend 'leds = \[1, 2'"),
        ("#" * 300_000, "256 kB"),
        ("a." * 50_000, "40 parts"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_bad_file_is_refused_for_its_true_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        toml.parse(text)
