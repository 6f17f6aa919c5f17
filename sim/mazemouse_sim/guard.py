"""Runs a user's program so that an endless loop ends, on any system and in any thread."""

from __future__ import annotations

import ast
import sys
import time
from types import CodeType
from typing import Any

PATIENCE_S = 5.0
_CHECK = "__still_in_time__"


class EndlessLoop(BaseException):
    """Not an Exception, so that the program's own handlers let it by."""


class Guard:
    """Compile the program with `compile`, give it `names`, and `restart` before each call."""

    def __init__(self) -> None:
        self.names: dict[str, object] = {
            _CHECK: self._check,
            "print": _print_aside,
            "input": _no_input,
            # Another class of that name, so that it can neither fake Ctrl-C nor swallow it.
            "KeyboardInterrupt": type("KeyboardInterrupt", (BaseException,), {}),
        }
        self.restart()

    def restart(self) -> None:
        self._deadline_s = time.monotonic() + PATIENCE_S

    def compile(self, source: bytes | str | ast.Module, filename: str) -> CodeType:
        tree = ast.parse(source, filename)
        for node in ast.walk(tree):
            if isinstance(node, ast.For | ast.While | ast.FunctionDef):
                node.body.insert(0, ast.Expr(_check_at(node)))
            elif isinstance(node, ast.comprehension):
                node.ifs.insert(0, _check_at(node.iter))
        return compile(ast.fix_missing_locations(tree), filename, "exec", dont_inherit=True)

    def expire(self) -> None:
        self._deadline_s = 0.0

    def _check(self) -> bool:
        if time.monotonic() > self._deadline_s:
            raise EndlessLoop(f"still running after {PATIENCE_S:g} s. Is it an endless loop?")
        return True


def _check_at(place: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(_CHECK, ast.Load()), [], []), place)


def _print_aside(*values: object, **options: Any) -> None:
    """Standard output may be for JSON."""
    print(*values, **{"file": sys.stderr, **options})


def _no_input(prompt: str = "") -> str:
    raise EOFError("nobody is there to type an answer")
