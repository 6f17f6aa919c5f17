"""Marks each hand-in, on each maze, against the rule that was set."""

from collections.abc import Generator, Sequence
from contextlib import closing
from enum import StrEnum
from itertools import chain
from typing import TypedDict

from mazemouse_firmware.explorers.named import EXPLORERS
from mazemouse_firmware.explorers.user import UserCodeError
from mazemouse_firmware.maze.directions import LETTERS
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.maze.walls import Maze
from mazemouse_firmware.planning.by_cells import shortest_route
from mazemouse_firmware.search.search import MAX_MOVES_PER_CELL
from mazemouse_sim.guard import EndlessLoop

from ..errors import BadInput
from ..mazes.following import FOLLOWERS, OTHER_TIES, SHORTEST, Step, follow, parting
from ..robot.link.records import Status
from ..run.results import fail
from ..run.routes import plan
from ..run.scenario import Scenario
from ..run.worker import Died
from .parallel import Crew, in_threads
from .ranking import is_too_long
from .runs import BenchResult, blank_result, failed, result_of_death, run_trial

_GIVING_UP = (Status.NO_ROUTE, Status.WALL_FOLLOWER_LOOP)
_FOLLOWERS_MOVES_PER_CELL = 4  # by then it has had every heading in every cell


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BROKEN = "broken"  # it failed, or had to be stopped, before any wrong move


class Difference(TypedDict):
    maze: str
    move: int  # from 1
    cell: list[int]
    heading: str
    taken: str | None  # None if the hand-in went no further
    expected: str
    allowed: list[str]  # `expected`, and any others that the rule leaves open


class MarkedResult(BenchResult):
    hand_in: str
    against: str
    mark: Mark | None  # None if the maze could not be read, or the robot crashed by itself
    first_difference: Difference | None
    matches: str | None  # the other rule that a wrong hand-in keeps to on every maze


Marked = tuple[MarkedResult, list[str]]  # with every rule that the moves keep to


def mark_class(
    trials_by_hand_in: Sequence[Sequence[Scenario]], rule: str, jobs: int | None
) -> Generator[MarkedResult, None, None]:
    """A planner may change anything in its Python, so each has a worker to itself."""
    crew = Crew(watched=True, quiet=True)
    batches = in_threads(
        lambda trials: _mark_hand_in(trials, rule, crew), trials_by_hand_in, jobs, crew.dismiss
    )
    with closing(batches):
        for batch in batches:
            yield from batch


def mark_trial(trial: Scenario, rule: str) -> Marked:
    try:
        maze = trial.read_maze(lambda warning: None)
    except BadInput as error:
        return _marked(failed(trial, Status.BAD_INPUT, str(error)), trial, rule, None), []
    if rule == SHORTEST:
        return _mark_planner(trial, maze), []
    return _mark_explorer(trial, rule, maze)


def _mark_hand_in(trials: Sequence[Scenario], rule: str, crew: Crew) -> list[MarkedResult]:
    marked: list[Marked] = []
    while len(marked) < len(trials):
        with crew.lend(keep=rule != SHORTEST) as worker:
            while len(marked) < len(trials) and worker.is_alive:
                trial = trials[len(marked)]
                try:
                    marked.append(worker.call(mark_trial, trial, rule))
                except Died as death:
                    result = result_of_death(trial, death)
                    marked.append((_marked(result, trial, rule, Mark.BROKEN), []))
                if _is_hopeless([result for result, _ in marked]):
                    marked += [(_not_run(trial, rule), []) for trial in trials[len(marked) :]]

    results = [result for result, _ in marked]
    if any(result["mark"] == Mark.WRONG for result in results):
        kept = [rules for result, rules in marked if result["mark"]]
        for result in results:
            result["matches"] = next((r for r in kept[0] if all(r in k for k in kept)), None)
    return results


def _is_hopeless(results: Sequence[MarkedResult]) -> bool:
    """Each hang costs the class 5 s, so a hand-in may have two, or one if on its first maze."""
    hung = [EndlessLoop.__name__ in r.get("message", "") for r in results if r["mark"]]
    return hung == [True] or sum(hung) == 2


def _not_run(trial: Scenario, rule: str) -> MarkedResult:
    message = f"{_hand_in(trial, rule)}: not run, since it had to be stopped on an earlier maze"
    return _marked(failed(trial, Status.USER_CODE_ERROR, message), trial, rule, Mark.BROKEN)


def _mark_explorer(trial: Scenario, rule: str, maze: Maze) -> Marked:
    result = _explored(trial, rule, maze)
    if result["status"] == Status.BAD_INPUT:
        is_unreadable = trial.algorithm in result["message"]
        return _marked(result, trial, rule, Mark.BROKEN if is_unreadable else None), []
    explore = result["explore"]
    moves = from_letters(explore["moves"][: explore["moves_to_goal"]]) if explore else []
    step = parting(rule, maze, moves)
    kept = [
        other
        for other in (*EXPLORERS, OTHER_TIES)
        if _keeps_to(other, parting(other, maze, moves), maze, moves, result["status"])
    ]
    if rule not in kept:
        has_failed = step.moves_made == len(moves) and result["status"] not in _GIVING_UP
        if has_failed and result["status"] == Status.CRASHED and trial.world == "physics":
            return _marked(result, trial, rule, None), kept
        marked = _marked(result, trial, rule, Mark.BROKEN if has_failed else Mark.WRONG)
        marked["first_difference"] = _difference(trial, maze, step, moves)
        return marked, kept
    if step.cell not in maze.goals and _is_done(rule, step):
        # It has shown all that the rule asks. How it stops, or whether, is left open.
        result["status"] = Status.WALL_FOLLOWER_LOOP if rule in FOLLOWERS else Status.NO_ROUTE
        result.pop("message", None)
    return _marked(result, trial, rule, Mark.RIGHT), kept


def _explored(trial: Scenario, rule: str, maze: Maze) -> BenchResult:
    """No more moves are spent than the rule needs, since many hand-ins would go on for ever."""
    if trial.max_moves is not None:
        return run_trial(trial)
    most = MAX_MOVES_PER_CELL * maze.cell_count
    end = follow(rule, maze, lambda made, allowed: allowed[0] if made < most else None)
    is_looping = rule in FOLLOWERS and end.cell not in maze.goals
    enough = max(end.moves_made, 0 if is_looping else _FOLLOWERS_MOVES_PER_CELL * maze.cell_count)
    result = run_trial(trial.but(max_moves=enough))
    explore = result["explore"]
    if result["status"] == Status.TIMEOUT and explore and enough < most:
        step = parting(rule, maze, from_letters(explore["moves"]))
        if step.cell in maze.goals or (step.allowed and step.moves_made == enough):
            return run_trial(trial)  # it is right so far, and needs longer
    return result


def _keeps_to(rule: str, step: Step, maze: Maze, moves: Sequence[int], status: Status) -> bool:
    if step.allowed and step.moves_made < len(moves):
        return False
    if status in (Status.OK, Status.TIMEOUT) or _is_done(rule, step):
        return True
    return status == Status.NO_ROUTE and shortest_route(maze) is None


def _is_done(rule: str, step: Step) -> bool:
    """A follower may know of its loop one move before the heading repeats."""
    return not step.allowed or (rule in FOLLOWERS and step.is_retracing)


def _mark_planner(trial: Scenario, maze: Maze) -> MarkedResult:
    """On the whole maze, where a detour has most room; then on maps, with their unknown walls."""
    hasty = trial.but(world="grid", prove=False)
    for result in chain([_solved(trial, maze)], map(run_trial, (hasty, trial))):
        if result["status"] == Status.USER_CODE_ERROR:
            is_wrong = any(words in result["message"] for words in ("not legal", "found no route"))
            return _marked(result, trial, SHORTEST, Mark.WRONG if is_wrong else Mark.BROKEN)
        if (route := result["route"]) and is_too_long(result):
            marked = _marked(result, trial, SHORTEST, Mark.WRONG)
            moves = from_letters(route["moves"])
            step = parting(SHORTEST, maze, moves)
            # On a map that hides the shortest route, the maze cannot tell which move was wrong.
            if step.allowed and route["shortest_moves"] == len(shortest_route(maze) or ()):
                marked["first_difference"] = _difference(trial, maze, step, moves)
            return marked
    return _marked(result, trial, SHORTEST, Mark.RIGHT if result["maze"] else None)


def _solved(trial: Scenario, maze: Maze) -> BenchResult:
    result = blank_result(trial, maze)
    try:
        result["route"] = plan(maze, trial.planner, trial.profile, trial.speed)
    except (UserCodeError, BadInput) as error:
        fail(result, Status.USER_CODE_ERROR, str(error))
    return result


def _difference(trial: Scenario, maze: Maze, step: Step, moves: Sequence[int]) -> Difference:
    return {
        "maze": str(trial.maze),
        "move": step.moves_made + 1,
        "cell": list(maze.position(step.cell)),
        "heading": LETTERS[step.heading],
        "taken": LETTERS[moves[step.moves_made]] if step.moves_made < len(moves) else None,
        "expected": LETTERS[step.allowed[0]],
        "allowed": [LETTERS[way] for way in step.allowed],
    }


def _hand_in(trial: Scenario, rule: str) -> str:
    return trial.planner if rule == SHORTEST else trial.algorithm


def _marked(result: BenchResult, trial: Scenario, rule: str, mark: Mark | None) -> MarkedResult:
    return {
        **result,
        "hand_in": _hand_in(trial, rule),
        "against": rule,
        "mark": mark,
        "first_difference": None,
        "matches": None,
    }
