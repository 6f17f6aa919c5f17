from threading import Event

import pytest

from mazemouse.bench.parallel import in_threads


def test_rows_that_finished_behind_a_slow_one_outlive_ctrl_c():
    cancelled, last_has_begun = Event(), Event()

    def work(task):
        if task == "slow":
            last_has_begun.wait()
            raise KeyboardInterrupt
        if task == "last":
            last_has_begun.set()
            cancelled.wait()
        return task

    rows = []
    with pytest.raises(KeyboardInterrupt):
        for row in in_threads(work, ["first", "slow", "quick", "last"], 2, cancelled.set):
            rows.append(row)
    assert rows == ["first", "quick"]
