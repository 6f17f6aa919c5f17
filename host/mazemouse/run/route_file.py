"""Reads a route back from what `solve --json` or `run --json` printed."""

import json
from pathlib import Path
from typing import cast

from ..errors import BadInput
from ..files import userfiles
from ..robot.link.records import Settings
from .results import FORMAT

_ADVICE = "Make one with 'mazemouse solve MAP --json'."


def read_route_file(path: Path) -> tuple[Settings, str]:
    """The maze that the route is for, and its moves."""
    try:
        result = json.loads(userfiles.without_fences(userfiles.read_text(path)))
        if result.get("format", FORMAT) > FORMAT:
            raise BadInput(f"{path} is in a newer format than {FORMAT}. Upgrade mazemouse.")
        if result["route"] is None:
            raise BadInput(f"{path} holds no route. Let the robot explore more, and solve again.")
        if not isinstance(result["route"]["moves"], str) or not isinstance(result["maze"], dict):
            raise TypeError
    except json.JSONDecodeError as error:
        if "{" not in error.doc:
            raise BadInput(f"{path} is not a route file, which is JSON. {_ADVICE}") from None
        raise BadInput(
            f"{path}: The JSON is broken at line {error.lineno}, column {error.colno} "
            f"({error.msg}). Mend it there, or solve again."
        ) from None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        cause = "its format, maze or moves are missing or mistyped"
        raise BadInput(f"{path} is not a route file: {cause}. {_ADVICE}") from None
    return cast("Settings", result["maze"]), result["route"]["moves"]
