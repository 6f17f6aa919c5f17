"""MicroPython tells where an exception came from only by printing it."""

import io
import sys


def explain(error: BaseException, module: str) -> str:
    """Such as "line 7: KeyError: 3", with the last line of `module` that the error came through."""
    text = io.StringIO()
    try:
        sys.print_exception(error, text)
        frames = text.getvalue().split(module + '.py", ')
        where = frames[-1].split("\n")[0].split(",")[0] + ": " if len(frames) > 1 else ""
        return f"{where}{type(error).__name__}: {error}".split(f" ({module}.py")[0]
    except Exception:  # its own __str__ is at fault
        return type(error).__name__
