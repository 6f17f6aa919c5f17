"""How exploring ends short of the goal. An explorer raises the first two itself."""


class NoRoute(Exception):
    """The walls on the map cut the robot off from the goal."""


class WallFollowerLoop(Exception):
    """The wall that the robot follows does not lead to the goal."""


class IllegalMove(Exception):
    """An explorer chose a wall, or something that is not a way. The robot has not moved."""
