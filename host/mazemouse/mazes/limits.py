"""How large a maze may be."""

from ..errors import BadInput

MAX_FILE_SIDE = 128


def check_size(
    width: int, height: int, limit: int = MAX_FILE_SIDE, holder: str = "a maze file"
) -> None:
    """check_size(maze.width, maze.height, 32, "the robot")"""
    if max(width, height) > limit:
        raise BadInput(
            f"The maze is {width}x{height} cells, and {holder} takes up to {limit}x{limit}. "
            "Use a smaller maze."
        )
