"""Finds the constants whose values can stand in for their names."""

from __future__ import annotations

import ast
from collections.abc import Callable

Constant = int | float | tuple["Constant", ...]
Known = Callable[[str], Constant | None]

_SMALL_INTEGERS = range(-(1 << 30), 1 << 30)  # MicroPython would allocate a larger one


def constants_set_by(statement: ast.stmt, known: Known) -> dict[str, Constant]:
    """By name, if the statement does nothing else. A constant's name is in capitals."""
    match statement:
        case ast.Assign([ast.Name(name)], node) if name.isupper():
            value = _value_of(node, known)
            return {} if value is None else {name: value}
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(nodes)):
            pairs = zip(targets, nodes, strict=True)
            parts = [constants_set_by(ast.Assign([target], node), known) for target, node in pairs]
            return {name: part[name] for part in parts for name in part} if all(parts) else {}
    return {}


def _value_of(node: ast.expr, known: Known) -> Constant | None:
    match node:
        case ast.Call(ast.Name("const"), [inner]):
            return _value_of(inner, known)
        case ast.Name(name):
            return known(name)
        case ast.Constant(float(number)):
            return number
        case ast.Constant(int(number)):
            return number if number in _SMALL_INTEGERS else None
        case ast.UnaryOp(ast.USub(), operand):
            return _value_of(ast.BinOp(ast.Constant(0), ast.Sub(), operand), known)
        case ast.BinOp(left, operator, right):
            first, second = _value_of(left, known), _value_of(right, known)
            if isinstance(first, int | float) and isinstance(second, int | float):
                text = ast.unparse(ast.BinOp(ast.Name("a"), operator, ast.Name("b")))
                return _value_of(ast.Constant(eval(text, {"a": first, "b": second})), known)
        case ast.Tuple(items):
            values = [value for item in items if (value := _value_of(item, known)) is not None]
            return tuple(values) if len(values) == len(items) else None
    return None
