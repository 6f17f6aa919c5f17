import pytest

from mazemouse.files.userfiles import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["Rød\nМышка 2\nチーズ\n", "┼───┼\n│ █ │\n", "# Café\nS..#.\n"])
def test_unicode_reads_in_any_script_with_or_without_a_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Éclair\nÑu\n", "cp1252"),
        ("Éclair\nKäse\nRatón\nRed", "cp1252"),  # which is sound Shift-JIS too
        ("Zoë", "cp1252"),
        ("Whisker\nNúñez\n", "cp1252"),
        ("Garçon\nPiña", "cp1252"),
        ("# 50° ±2 µs\ntrack_mm = 76\n", "cp1252"),
        ("こねずみ\nチーズ号\nWhisker\n", "cp932"),
    ],
)
def test_the_western_and_japanese_code_pages_of_windows_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1251", "gbk", "koi8-r", "cp866"])
def test_a_comment_in_another_code_page_leaves_the_rest_whole(encoding):
    text = decode("# Мышка Быстрая\ntrack_mm = 76\n".encode(encoding))
    assert text.splitlines()[1:] == ["track_mm = 76"]


def test_line_ends_and_unseen_marks_are_made_plain():
    assert decode("a\u00a0b\r\nc\rd\r\r\n\x1a".encode()) == "a b\nc\nd\n"


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["S.G\n", "Zoë", "Al\n"])
def test_unicode_reads_however_short_it_is(text, encoding):
    assert decode(text.encode(encoding)) == text
