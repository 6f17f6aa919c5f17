"""The Robot tab, from a search to the replay of a race."""

import re

import pytest
from playwright.sync_api import expect

from mazemouse.mazes import read_maze
from mazemouse.robot.link.client import connect
from support.command import mazemouse, sim
from support.remote import READS, button, gauge, news, robot_page, search, state

pytestmark = pytest.mark.slow

ROUTE = "SSEESSEE"  # the lecture's


@pytest.fixture(scope="module")
def grid_robot():
    with sim("lecture", "--socket", "--world", "grid") as robot:
        yield robot


@pytest.fixture
def mapped_robot(grid_robot):
    """It holds the lecture's map and route."""
    assert mazemouse("run", "lecture", "--port", grid_robot.port).status == 0
    return grid_robot


def test_the_map_arrives_and_the_route_goes_back(browser):
    with sim("lecture", "--socket", "--robot", "pico-tof", "--rate", 8) as robot:
        with robot_page(browser, robot, algorithm="flood") as (page, _):
            expect(gauge(page, "Battery")).to_have_text(re.compile(r"[678]\.\d\d V"))
            expect(gauge(page, "Sensor: right")).to_have_text(re.compile(r"\d\d mm"))
            expect(button(page, "Plan")).to_have_accessible_description(re.compile("Search first"))
            button(page, "Search").click()
            expect(state(page)).to_have_text("Searching")
            expect(gauge(page, "Pose")).to_have_text(re.compile(r"Cell \d,[0-3]: "))
            expect(button(page, "Race")).to_be_disabled()

            button(page, "Plan").click()
            expect(page.locator("#why-heading")).to_have_text("The wave spreads")
            expect(page.locator("#why-plan")).to_have_text("bfs: 8 moves, proven.")
            expect(gauge(page, "Pose")).to_contain_text("Cell 0,4")
            expect(button(page, "Race")).to_have_accessible_description("Send the route first.")
            page.get_by_label("Speed level").select_option("Speed 3")
            button(page, "Send the route").click()
            button(page, "Race").click()
            expect(news(page)).to_contain_text("Job 2, a race: ok")

            button(page, "Pull jobs").click()
            button(page, "Replay job 2").click()
            expect(page.get_by_role("heading", level=1)).to_have_text("Job 2 ok")
            expect(button(page, "Stop")).to_be_in_viewport()
            button(page, "Back to the live map").click()
            expect(page.get_by_role("heading", level=1)).to_contain_text("pico-tof on socket")
        with connect(robot.port) as client:
            assert (client.read("route"), client.read_speed()) == (ROUTE, 3)


def test_a_failed_job_has_a_diagnosis(browser):
    with (
        sim("lecture", "--socket", "--fault", "reversed-left-motor") as robot,
        robot_page(browser, robot) as (page, _),
    ):
        expect(gauge(page, "Battery")).to_have_text("Not measured")
        button(page, "Search").click()
        expect(news(page)).to_contain_text("Job 1, a search: crashed")
        button(page, "Pull jobs").click()
        expect(page.get_by_role("list", name="Pulled jobs")).to_contain_text("robot check")
        button(page, "Replay job 1").click()
        expect(page.locator("#finding")).to_contain_text("wired backwards")


def test_opening_changes_nothing_and_a_search_asks_first(browser, mapped_robot):
    with robot_page(browser, mapped_robot, "demo") as (page, cable):
        expect(news(page)).to_contain_text(re.compile("is set to 5x5.*what you gave: 16x16"))
        expect(button(page, "Race")).to_be_enabled()
        button(page, "Search").click()
        button(page, "Keep them").click()
        button(page, "Plan").click()
        expect(page.locator("#why-plan")).to_contain_text("8 moves")
        assert set(cable.commands) <= READS


def test_a_search_gives_the_robot_the_options(browser, mapped_robot):
    with robot_page(browser, mapped_robot, goal="2,2") as (page, _):
        search(page)
        button(page, "Plan").click()
        expect(page.locator("#why-plan")).to_contain_text("4 moves")
        expect(news(page)).not_to_contain_text("what you gave")


def test_no_second_order_is_offered_while_the_first_is_on_its_way(browser, mapped_robot):
    with robot_page(browser, mapped_robot) as (page, _):
        held = []
        page.route("**/robot/press", lambda route: held.append(route))
        button(page, "Plan").click()
        expect(button(page, "Search")).to_be_disabled()
        with page.expect_response("**/robot/state"):
            pass
        assert button(page, "Race").is_disabled()
        held[0].continue_()
        expect(button(page, "Search")).to_be_enabled()


def test_a_route_that_no_longer_fits_is_not_raced(browser, mapped_robot):
    mazemouse("robot", "setup", "--goal", "2,2", "--port", mapped_robot.port)
    with robot_page(browser, mapped_robot) as (page, _):
        expect(button(page, "Race")).to_have_accessible_description(re.compile("no longer fits"))
        expect(button(page, "Race")).to_be_disabled()
        for name in ("Plan", "Send the route", "Race"):
            button(page, name).click()
        expect(page.locator("#why-race")).to_have_text("It reached the goal.")


def test_the_map_is_saved_or_drawn_on(browser, mapped_robot, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("mine")
    mazemouse("robot", "pull", tmp_path / "pulled.txt", "--port", mapped_robot.port)
    with robot_page(browser, mapped_robot) as (page, _):
        page.get_by_label("File for the map").fill(str(path))
        button(page, "Save map").click()
        expect(page.get_by_role("alertdialog")).to_contain_text("already exists")
        assert path.read_text() == "mine"
        button(page, "Replace the file").click()
        expect(page.locator("#map-news")).to_contain_text("Saved")
        assert path.read_text() == (tmp_path / "pulled.txt").read_text()

        button(page, "Take to Draw").click()
        expect(page.locator("#folder")).to_contain_text("Files are in")  # which clears the name
        page.get_by_label("File name").fill(str(tmp_path / "drawn.txt"))
        button(page, "Save").click()
        expect(page.locator("#file-news")).to_contain_text("Saved")
    assert read_maze(str(tmp_path / "drawn.txt")).sides == read_maze(str(path)).sides


def test_another_robot_than_the_one_named_is_not_moved(browser, mapped_robot):
    with robot_page(browser, mapped_robot, robot="pico-tof") as (page, _):
        for name in ("Search", "Race"):
            expect(button(page, name)).to_have_accessible_description(re.compile("not as 'pico"))
            expect(button(page, name)).to_be_disabled()


def test_old_firmware_is_told_to_be_deployed(browser, grid_robot):
    def as_protocol_1(text):
        return re.sub(r"^(hello \w+) 2 ", r"\1 1 ", text)

    with robot_page(browser, grid_robot, meddle=as_protocol_1) as (page, cable):
        expect(page.locator("#loss")).to_contain_text(re.compile("protocol 1.*robot deploy"))
        expect(button(page, "Search")).to_be_disabled()
        cable.meddle = lambda text: re.sub("^(row|battery)$", "unheard-of", text)
        expect(news(page)).to_contain_text("too old to tell its pose")
        search(page)
        expect(button(page, "Plan")).to_be_enabled()


def test_a_robot_with_one_sensor_and_no_gyro_restarts_for_larger_cells(browser, tmp_path):
    profile = tmp_path / "one-eyed.toml"
    profile.write_text(
        'base = "pico-sharp"\n[drivers]\ngyro = "none"\n[sensors]\n'
        'mounts = [{ name = "nose", x_mm = 0, y_mm = 0, aim_deg = 0, pin = 26 }]\n'
    )
    with (
        sim("lecture", "--socket", "--world", "grid", "--robot", profile) as robot,
        robot_page(browser, robot, cell=250) as (page, _),
    ):
        expect(page.locator("#gauges dt")).to_have_text(["Pose", "Battery", "Sensor: nose"])
        button(page, "Search").click()
        expect(news(page)).to_have_text("Job 1, a search: ok.")
        page.get_by_role("button", name="Take to Draw").click()
        expect(page.get_by_label("Cell size, mm")).to_have_value("250")
