"""Stop, the end of the command, and a link that is lost."""

import re
import signal
import subprocess
from contextlib import ExitStack
from threading import Event

import pytest
from playwright.sync_api import expect

from mazemouse.robot.link.client import connect
from mazemouse.views.live.robot_follower import Follower
from mazemouse.views.live.server import Server
from support.command import MAZEMOUSE, heed_signals, mazemouse, sim
from support.remote import READS, button, news, robot_page, state
from support.served import page_at

pytestmark = pytest.mark.slow


def set_going(page):
    page.get_by_role("tab", name="Robot").click()
    button(page, "Search").click()
    expect(state(page)).to_have_text("Calibrating")


def expect_stopped(page):
    expect(state(page)).to_have_text("At rest")
    expect(page.locator("#robot-news")).to_contain_text("a search: stopped")


def order_a_search(robot):
    with connect(robot.port) as client:
        client.begin("explore flood prove bfs 4 1000 home", client.status().job + 1)
        assert client.status().phase != "idle"


def last_status(robot):
    with connect(robot.port) as client:
        return client.read("job")["status"]


def test_stop_works_from_any_tab_size_and_key(browser, slow_robot, tmp_path):
    with robot_page(browser, slow_robot) as (page, _):
        page.set_viewport_size({"width": 360, "height": 640})
        set_going(page)
        for tab in ("Compare", "Robot", "Draw"):
            page.get_by_role("tab", name=tab).click()
            page.locator("main").evaluate("main => main.scrollTo(0, main.scrollHeight)")
            expect(button(page, "Stop")).to_be_in_viewport(ratio=1)
        (tmp_path / "taken.txt").write_text("mine")
        page.get_by_label("File name").fill(str(tmp_path / "taken.txt"))
        button(page, "Save").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        button(page, "Stop").click()
        button(page, "Cancel").click()
        expect_stopped(page)

        for target, key in (("#map-name", "Escape"), ("#stop", "Space")):
            set_going(page)
            page.press(target, key)
            expect_stopped(page)


def test_a_job_from_the_buttons_shows_on_every_page(browser, slow_robot):
    with robot_page(browser, slow_robot) as (page, cable):
        expect(state(page)).to_have_text("At rest")
        print("hold left", file=slow_robot.stdin, flush=True)
        expect(state(page)).to_have_text("About to move")
        page.reload()
        expect(page.locator("#why-any")).to_contain_text("The robot is at work")
        assert set(cable.commands) <= READS
        with page_at(browser, page.url) as second:
            expect(button(second, "Search")).to_be_disabled()
            button(second, "Stop").click()
            expect_stopped(page)


def test_stop_gets_ahead_of_a_start_a_pull_and_a_plan(browser, monkeypatch):
    may_plan = Event()
    with sim("lecture", "--socket", "--world", "grid") as robot:
        mazemouse("run", "--port", robot.port)
        monkeypatch.setattr("mazemouse.run.job.plan", lambda *_: may_plan.wait(60) and None)
        with robot_page(browser, robot) as (page, cable):
            held = []
            page.route("**/press", lambda route: held.append(route), times=1)
            button(page, "Race").click()
            with page.expect_response("**/stop"):
                button(page, "Stop").click()
            expect(state(page)).to_have_text("At rest")
            expect(button(page, "Plan")).to_be_enabled()
            held[0].continue_()
            expect(page.locator("#notice")).to_contain_text("Stop was pressed")

            cable.meddle = lambda text: None if text.startswith("log ") else text
            for name, doing in (("Pull jobs", "Pulling job|Link lost"), ("Plan", "Planning")):
                button(page, name).click()
                expect(state(page)).to_contain_text(re.compile(doing))
                stops = cable.commands.count("stop")
                button(page, "Stop").click()
                expect(state(page)).to_have_text("At rest", timeout=5000)
                assert cable.commands.count("stop") > stops
            may_plan.set()
            assert "go" not in cable.commands


def test_a_lost_link_is_shown_and_taken_up_again(browser, slow_robot):
    with robot_page(browser, slow_robot) as (page, cable):
        set_going(page)
        cable.is_pulled = True
        expect(state(page)).to_have_text("Link lost", timeout=5000)
        cable.is_pulled = False
        expect(state(page)).to_have_text("Calibrating")

        cable.meddle = lambda text: None
        expect(page.locator("#loss")).to_contain_text("does not answer", timeout=5000)
        button(page, "Stop").click()
        expect(page.locator("#loss")).to_contain_text("Stop has not reached the robot")
        cable.meddle = lambda text: text
        expect_stopped(page)

        cable.commands.clear()
        cable.meddle = lambda text: None if text.startswith("explore") else text
        button(page, "Search").click()
        expect(news(page)).to_contain_text("that order was cancelled")
        cable.meddle = lambda text: text
        expect(button(page, "Search")).to_be_enabled()
        assert "explore" not in cable.commands

        page.context.set_offline(True)  # as when the command has gone
        expect(page.locator("#loss")).to_contain_text("Stop cannot reach", timeout=5000)
        expect(button(page, "Search")).to_be_disabled()


def test_a_restart_and_a_stranger_are_told(browser, slow_robot, tmp_path):
    options = ("lecture", "--socket", "--rate", 0.2, "--flash", tmp_path)
    with ExitStack() as robots:
        robot = robots.enter_context(sim(*options))
        with robot_page(browser, robot) as (page, cable):
            set_going(page)
            cable.robot = slow_robot
            robot.terminate()
            expect(page.locator("#loss")).to_contain_text("Another robot")
            cable.robot = robots.enter_context(sim(*options))
            expect(news(page)).to_contain_text("The robot restarted while moving")
            button(page, "Pull jobs").click()
            expect(page.locator("#jobs")).to_contain_text("battery")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_closing_the_command_stops_the_robot(slow_robot, ending):
    order_a_search(slow_robot)
    command = [*MAZEMOUSE, "view", "--port", slow_robot.port, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=heed_signals) as view:
        try:
            assert view.stdout.readline().startswith(b"http")
            view.send_signal(ending)
            view.wait(10)
        finally:
            view.kill()
    assert last_status(slow_robot) == "stopped"


def test_an_error_in_the_server_stops_the_robot(slow_robot, monkeypatch):
    order_a_search(slow_robot)
    monkeypatch.setattr(Server, "serve", lambda server: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        mazemouse("view", "--port", slow_robot.port, "--no-browser")
    assert last_status(slow_robot) == "stopped"


def test_an_error_in_following_the_robot_stops_it(browser, slow_robot, monkeypatch):
    monkeypatch.setattr(Follower, "_follow", lambda *_: 1 / 0)
    with robot_page(browser, slow_robot) as (page, _):
        button(page, "Search").click()
        expect(news(page)).to_contain_text("failed with ZeroDivisionError")
        expect_stopped(page)


def test_a_port_that_is_not_there_ends_the_command(tmp_path):
    outcome = mazemouse("view", "--port", tmp_path / "none", "--no-browser")
    assert (outcome.status, outcome.out) == (2, "") and "There is no port" in outcome.err
