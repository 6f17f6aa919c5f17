"""Reads a word of a command, or raises ValueError with the reason."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container


def one_of(choices: "Container[str]", word: str) -> str:
    if word not in choices:
        raise ValueError(f"the robot does not know '{word}'")
    return word


def count_in(word: str) -> int:
    if not word.isdigit() or len(word) > 10:
        raise ValueError(f"'{word}' is not a count")
    return int(word)
