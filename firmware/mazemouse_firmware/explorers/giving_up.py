"""What an explorer raises to end its search short of the goal."""


class NoRoute(Exception):
    """The walls on the map cut the robot off from the goal."""


class WallFollowerLoop(Exception):
    """The wall that the robot follows does not lead to the goal."""
