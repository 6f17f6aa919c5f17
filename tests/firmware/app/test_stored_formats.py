"""What a robot stored in format 1 must load in every later release. Never edit these records."""

from binascii import crc32
from itertools import count

from mazemouse.mazes import read_maze
from mazemouse.mazes.letters import to_letters
from mazemouse.profiles import load_profile
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.planning.plan import best_route
from mazemouse_sim.board import Board
from mazemouse_sim.board.clock import PowerCut
from mazemouse_sim.people.operator import Operator
from mazemouse_sim.robot import VirtualRobot

SETTINGS = '{"width": 5, "height": 5, "start": [0, 4], "heading": "S", "goals": [[4, 0]]}'
FORMAT_1 = {
    "settings": SETTINGS,
    "map": '{"settings": ' + SETTINGS + ', "walls": "5847858588477755888577888"}',
    "moves": '{"count": 3, "packed": "1a"}',
    "route": '"SSEESSEE"',
    "speed": "2",
    "rules": '{"time_limit_s": 300, "max_runs": 3, "planner": "bfs"}',
    "job": '{"number": 4, "task": "contest", "status": "interrupted"}',
    "fault": '{"job": 3, "phase": "fast", "cell": [0, 2], "readings": [1, 2, 3], "cause": "x"}',
    "entry": '{"explorer": "flood", "searched": true, "ended": false, "runs": 2, "seconds": 40, '
    '"level": 3, "top_level": 5}',
    "adjustments": '{"wheels": {"track_mm": 76.1}, "polarity": {"left_motor": 1}}',
    "calibration": '{"gains": [74000000, 128000000, 74000000], "aims_deg": [50.0, 0.0, -50.0], '
    '"turn_scale": 1.001}',
}


def test_a_robot_carries_on_from_records_in_format_1():
    with VirtualRobot(read_maze("lecture"), load_profile("gemini"), spread=0) as robot:
        for name, body in FORMAT_1.items():
            robot.board.flash.files[f"{name}.dat"] = (
                f"mazemouse 1 {crc32(body.encode()):08x}\n{body}".encode()
            )
        client = connect_virtual(robot)
        assert to_letters(best_route(client.read_map())) == "SSEESSEE"
        assert client.read_moves(0, 9) == "SSE"
        assert client.read_profile()["wheels"]["track_mm"] == 76.1
        assert client.read_fault()["cell"] == [0, 2]
        robot.wait(0.5)
        for gesture in ("hold right", "tap both"):
            Operator(robot).gesture(gesture)
            assert Operator(robot).watch(200) == "finished"
        assert (client.read("job")["number"], client.read("damaged")) == (6, None)
    assert [(run.phase, bool(run.seconds)) for run in robot.referee.runs] == [("fast", True)] * 2


def test_a_power_cut_at_any_step_of_a_save_leaves_the_old_record_or_the_new():
    def records_of(board):
        storage = board.load("mazemouse_firmware.drivers").Storage()
        return board.load("mazemouse_firmware.app.records").Records(storage)

    old, new, loaded = "1" * 1024, "2" * 1024, []
    for steps in count():
        board = Board(None, load_profile("gemini"))
        records_of(board).save("map", old)
        board.flash.steps_until_power_cut = steps
        try:
            records_of(board).save("map", new)
            break
        except PowerCut:
            board.reset()
            loaded.append(records_of(board).load("map"))
    assert set(loaded) == {old, new}
