"""Carries out a plan. Nothing on the board changes until every new file is there as a draft,
unless the flash has room for only one firmware.
"""

from collections.abc import Callable, Iterable

from ...errors import BadInput
from .files import PACKAGE
from .pico import Move, Pico, Sizes
from .plan import MAIN, STAND_IN, Plan, digest_of, folders_of, is_firmware
from .repl import BoardError
from .room import check_room, too_full

Track = Callable[[list[str]], Iterable[str]]

DRAFTS = "deploy.drafts"
_NO_SPACE = "OSError(28"


def carry_out(pico: Pico, plan: Plan, wanted: dict[str, bytes], sizes: Sizes, track: Track) -> None:
    # A file that is replaced is kept as a copy, so that its name is at no moment missing.
    copies = {
        spare: pico.read(name)
        for name, spare in plan.kept.items()
        if name in wanted and sizes[name] is not None
    }
    arriving = {name: wanted[name] for name in plan.changed}
    leaving: list[Move] = [
        (name, spare) for name, spare in plan.kept.items() if spare not in copies
    ]
    leaving += [(name, None) for name in plan.removed]

    first = list(copies.items())
    if (arriving or leaving) and sizes.get(MAIN) and PACKAGE.encode() in pico.read(MAIN):
        first.append((MAIN, STAND_IN))
        arriving[MAIN] = wanted[MAIN]
    last = sorted(arriving.items(), key=lambda file: file[0] == MAIN)

    drafts = {_draft_name(*file): file[1] for file in first + last}
    missing = _missing_drafts(pico, drafts, sizes)
    if missing:
        new_folders = folders_of([*arriving, *plan.kept.values(), *missing]) - sizes.keys()
        old = [name for name in (*arriving, *plan.removed) if is_firmware(name) and sizes.get(name)]
        if check_room(pico, sizes, list(map(len, missing.values())), len(new_folders), old):
            _write_in_place_of(old, pico, first, missing, sizes, track)
            first, leaving = [], [move for move in leaving if move[0] not in old]
        else:
            _write_drafts(pico, missing, sizes, track)
    moves = [*_arrivals(first), *leaving, *_arrivals(last)]
    pico.move([*moves, (DRAFTS, None)] if drafts or DRAFTS in sizes else moves)


def _write_in_place_of(
    old: list[str],
    pico: Pico,
    first: list[tuple[str, bytes]],
    drafts: dict[str, bytes],
    sizes: Sizes,
    track: Track,
) -> None:
    """The old firmware goes once the `first` files, which keep it from starting, are in place."""
    early = dict(_arrivals(first)).keys()
    _write_drafts(pico, {path: drafts[path] for path in early & drafts.keys()}, sizes, track)
    pico.move([*_arrivals(first), *((name, None) for name in old)])
    try:
        _write_drafts(pico, {p: drafts[p] for p in drafts if p not in early}, sizes, track)
    except BadInput:
        raise BadInput(
            "The board cannot write to its flash, and its old firmware has already made way. Its "
            "records and your files are as they were. Switch it off and on, and deploy again."
        ) from None


def _draft_name(name: str, data: bytes) -> str:
    return f"{DRAFTS}/{digest_of(name.encode() + data)[:12]}"


def _arrivals(files: list[tuple[str, bytes]]) -> list[Move]:
    return [(_draft_name(name, data), name) for name, data in files]


def _missing_drafts(pico: Pico, drafts: dict[str, bytes], sizes: Sizes) -> dict[str, bytes]:
    """Of what a deploy that broke off has left, whole drafts are used and the rest removed."""
    found = [path for path in sizes if path.startswith(f"{DRAFTS}/")]
    whole = [path for path in found if path in drafts and _is_whole(pico, path, drafts[path])]
    pico.move([(path, None) for path in found if path not in whole])
    return {path: data for path, data in drafts.items() if path not in whole}


def _write_drafts(pico: Pico, drafts: dict[str, bytes], sizes: Sizes, track: Track) -> None:
    try:
        for path in track(list(drafts)):
            pico.write(path, drafts[path])
            if not _is_whole(pico, path, drafts[path]):
                raise OSError("a file arrived garbled")
    except BoardError as error:
        written = [path for path in pico.listing(DRAFTS) if path.partition("/")[0] == DRAFTS]
        pico.move([(path, None) for path in reversed(written)])
        if str(error).startswith(_NO_SPACE):
            raise too_full("it ran out of room", sizes) from None
        raise BadInput(
            f"The board cannot write to its flash ({str(error)!r}), and nothing was changed. "
            "Switch it off and on, and try again."
        ) from None


def _is_whole(pico: Pico, path: str, data: bytes) -> bool:
    return pico.digest(path) == digest_of(data)
