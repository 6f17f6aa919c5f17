"""MicroPython tells where an exception came from only by printing it."""

import io
import sys


def traceback_of(error: BaseException) -> str:
    text = io.StringIO()
    sys.print_exception(error, text)
    return text.getvalue()
