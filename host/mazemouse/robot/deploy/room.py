"""Whether new files will fit in a board's littlefs."""

from math import ceil

from ...errors import BadInput
from .files import PACKAGE
from .pico import Pico, Sizes

_FOLDER_BLOCKS = 2
_INLINE_BYTES = 512  # a file up to this size is stored in its folder's blocks
_ENTRY_BYTES = 64  # a file's name and tags
_INLINE_COST = 4  # a folder's blocks come in pairs, and split when they are half full
_LINK_BYTES = 8  # what a larger file loses from each block, on average, to chain them
_SPARE_BLOCKS = 4  # for the error in this estimate
_RECORD_BLOCKS = 6  # for the robot's records, unless an old firmware will leave room for them
_NAMED = 3


def check_room(
    pico: Pico, sizes: Sizes, lengths: list[int], new_folders: int, outgoing: list[str]
) -> bool:
    """Raises BadInput unless there is room for files of these lengths.

    True if that is only once the `outgoing` files have gone.
    """
    free, block_bytes = pico.free_blocks()
    free += _FOLDER_BLOCKS * list(sizes.values()).count(None)  # statvfs counts a folder twice
    inline_bytes = sum(_ENTRY_BYTES + (n if n <= _INLINE_BYTES else 0) for n in lengths)
    needed = (
        _blocks(lengths, block_bytes - _LINK_BYTES)
        + ceil(_INLINE_COST * inline_bytes / block_bytes)
        + _FOLDER_BLOCKS * new_folders
        + _SPARE_BLOCKS
        + _RECORD_BLOCKS * (PACKAGE not in sizes)
    )
    freed = _blocks([sizes[name] or 0 for name in outgoing], block_bytes)
    if needed - freed > free:
        needed_kb, free_kb = (blocks * block_bytes // 1024 for blocks in (needed - freed, free))
        raise too_full(f"{needed_kb} kB are needed, and {free_kb} are free", sizes)
    return needed > free


def _blocks(lengths: list[int], block_bytes: int) -> int:
    return sum(ceil(n / block_bytes) for n in lengths if n > _INLINE_BYTES)


def too_full(detail: str, sizes: Sizes) -> BadInput:
    """The refusal, which names the largest files and some folders that are not ours."""
    top = {name: size for name, size in sizes.items() if "/" not in name and name != PACKAGE}
    largest = sorted(((size, name) for name, size in top.items() if size), reverse=True)
    names = [f"{name!r} ({ceil(size / 1024)} kB)" for size, name in largest[:_NAMED]]
    names += [f"the folder {name!r}" for name, size in top.items() if size is None][:_NAMED]
    return BadInput(
        f"The board's flash is too full: {detail}. Nothing was changed.\n"
        "Copy off and delete what you can spare, with Thonny or mpremote."
        + (f" It holds {', '.join(names)}." if names else "")
    )
