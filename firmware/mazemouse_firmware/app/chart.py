"""The robot's map, and when it takes the place of the one in flash."""

from ..const import made_at_boot
from ..maze.walls import Maze
from ..maze.work_area import ReservedWorkArea, WorkArea
from .documents import MoveLog, settings_of, walls_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .journal import Journal
    from .records import Records


@made_at_boot
class Chart:
    """The stored map, moves and route stay until a search has got out of the start cell.

    `rim_openings` are the cells and ways where it has seen no outer wall.
    """

    def __init__(self, records: "Records", journal: "Journal") -> None:
        self._records = records
        self._journal = journal
        self._work_area = WorkArea()
        self._stored_moves = MoveLog(records.load("moves"))  # read once, while the heap has room
        self._is_searching = False
        self.maze: Maze
        self.rim_openings: "list[list[int]]" = []
        self.recall()

    def reserve_work_area(self) -> None:
        """At boot, for this map and every later one."""
        self.maze.work_area = self._work_area = ReservedWorkArea()

    def is_of_this_maze(self) -> bool:
        """False from when the owner has announced a new maze until that is mapped."""
        return not self._records.load("new_maze")

    def begin_afresh(self) -> None:
        """The next search is in a new maze."""
        self._records.save("new_maze", True)
        self._records.forget("entry")
        self.blank()

    def blank(self) -> None:
        """For the job in hand. What is stored stays."""
        self.maze.forget_walls()
        self.rim_openings = []
        self.begin_search()

    def begin_search(self) -> None:
        self._journal.moves = MoveLog()
        self._is_searching = True

    def is_in_vain(self) -> bool:
        """Whether the job in hand is a search that has not got out of the start cell."""
        has_mapped = self._journal.moves.count or self.maze.start in self.maze.goals
        return self._is_searching and not has_mapped

    def save(self) -> None:
        """At rest. Only a search changes the map."""
        records, journal, maze = self._records, self._journal, self.maze
        if not self._is_searching:
            return
        stored = {"settings": settings_of(maze), "walls": lambda: walls_of(maze)}
        records.save("map", dict(stored, rim_openings=self.rim_openings))
        records.save("moves", journal.moves.stored())
        self._stored_moves = journal.moves
        if not self.is_of_this_maze():
            records.forget("route")
            records.forget("new_maze")
        journal.job["mapped"] = True

    def end_job(self) -> None:
        """After a search that mapped nothing, go back to what is stored."""
        if self.is_in_vain():
            self.recall()
        self._is_searching = False

    def recall(self) -> None:
        """Take up the stored settings, and the stored map if it fits them."""
        from .parsing import stored_map

        self.maze, rim_openings = stored_map(self._records)
        self.maze.work_area, self.rim_openings = self._work_area, rim_openings or []
        self._journal.moves = MoveLog() if rim_openings is None else self._stored_moves
        self._is_searching = False
