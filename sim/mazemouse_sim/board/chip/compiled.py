"""Metered code, kept beside Python's own bytecode, since rewriting the firmware takes seconds."""

from __future__ import annotations

import ast
import hashlib
import marshal
import os
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType

from . import costs, frames, meter


@cache
def compiled_with_meter(path: Path) -> CodeType:
    source = path.read_bytes()
    stamp = hashlib.sha256(_rules() + os.fsencode(path) + source).digest()
    kept = Path(cache_from_source(path, optimization="metered"))
    with suppress(OSError, EOFError, ValueError):
        if (data := kept.read_bytes()).startswith(stamp):
            code: CodeType = marshal.loads(data.removeprefix(stamp))
            return code
    code = compile(meter.metered(ast.parse(source, path)), path, "exec", dont_inherit=True)
    with suppress(OSError):  # an installation may be read-only
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(stamp + marshal.dumps(code))
        draft.replace(kept)
    return code


@cache
def _rules() -> bytes:
    return b"".join(Path(str(module.__file__)).read_bytes() for module in (costs, frames, meter))
