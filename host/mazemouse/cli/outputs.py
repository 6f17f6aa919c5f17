"""The files that commands write: each is checked before the work, and none takes another down.

A command declares an output by its option's parser, which says what kind of file it is:

    def show(svg: Annotated[Output | None, Option("--svg", parser=SVG.output)] = None) -> None:
        if svg:
            svg.write(picture)

Every command is wrapped in `guarded`, which does the rest.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path

import typer

from ..errors import BadInput, tell
from ..files import atomic

_TIMER_LOG = r'\W*date"?[,;\t]"?name"?[,;\t]"?rules'


@dataclass(frozen=True)
class Kind:
    """A kind of file. An output replaces only a file that is of its kind, by name or content."""

    noun: str
    suffixes: tuple[str, ...]
    opening: str | None = None  # a pattern for how such a file begins; None for a maze
    may_replace_input: bool = False

    def output(self, name: str) -> "Output":
        return Output(Path(name), self)


PAGE = Kind("a web page", (".html", ".htm"), r"<!doctype html")
SVG = Kind("a picture", (".svg",), r"<\?xml|<svg")
CSV = Kind("a CSV file", (".csv",), r"(?![a-f],)[a-z_]+(,\w+)+\r?\n")  # not a maze in hex
JSON = Kind("a JSON file", (".json", ".jsonl"), r'\{\s*"format"')
MAZE = Kind("a maze", ("", ".txt", ".map", ".maze", ".maz", ".num", ".bin"))


@dataclass
class Output:
    path: Path
    kind: Kind
    failed: bool = False

    def __str__(self) -> str:
        return str(self.path)

    def write(self, text: str) -> None:
        with self.writing() as path:
            atomic.write_text(path, text)

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """For a function that takes a path. A failure is told at once, and the command goes on."""
        try:
            yield self.path
        except BadInput as error:
            self.failed = True
            tell(str(error))


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Checks the command's outputs before it starts, and exits with 2 if one fails later."""

    @wraps(command)
    def run(**arguments: object) -> None:
        values = [
            value
            for argument in arguments.values()
            for value in (argument if isinstance(argument, list) else [argument])
        ]
        outputs = [value for value in values if isinstance(value, Output)]
        inputs = [value for value in values if isinstance(value, str | Path)]
        for number, output in enumerate(outputs):
            _check(output, inputs, outputs[:number])
        try:
            command(**arguments)
        except typer.Exit:
            if not any(output.failed for output in outputs):
                raise
        if any(output.failed for output in outputs):
            raise typer.Exit(2)

    return run


def _check(output: Output, inputs: list[str | Path], others: list[Output]) -> None:
    path, kind = output.path, output.kind
    atomic.check_writable(path)
    if atomic.is_stream(path):
        return
    if any(is_same_file(path, other.path) for other in others):
        raise BadInput(f"{path} is named for two outputs. Give each a file of its own.")
    if not path.exists() or path.stat().st_size == 0:
        return
    if not kind.may_replace_input and any(is_same_file(path, given) for given in inputs):
        raise BadInput(f"{path} is an input, and would be overwritten. Name another file to write.")
    if other_kind := _other_kind(path, kind):
        raise BadInput(
            f"{path} holds {other_kind}, and would be overwritten with {kind.noun}. "
            "Name another file to write, or delete this one first."
        )


def is_same_file(one: str | Path, other: str | Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:  # one is yet to be written
        return os.path.realpath(one) == os.path.realpath(other)


def _other_kind(path: Path, kind: Kind) -> str | None:
    """What the file holds, in words, unless it is of this kind."""
    from ..mazes import read_maze

    with path.open(encoding="ascii", errors="replace") as file:
        opening = file.read(1000)
    if re.match(_TIMER_LOG, opening):
        return "a timer's log"
    if kind.opening and re.match(kind.opening, opening, re.IGNORECASE):
        return None
    try:
        read_maze(path, warn=lambda warning: None)
    except BadInput:
        return None if path.suffix.lower() in kind.suffixes else "something else"
    return "a maze" if kind.opening else None
