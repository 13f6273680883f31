"""Reports and replays on a screen 390 pixels wide."""

import pytest

from tests.browser import PHONE, browsing, needs_browser
from tests.play.replay_page import look_at

pytestmark = needs_browser

DUEL = ("Atlas AS7-D", "Hunchback HBK-4G")
SMALLEST_TYPE = 11

SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".scroll, .roll")]
  .filter((part) => part.scrollWidth > part.clientWidth).length"""
TYPE_SIZES = """() => [...document.querySelectorAll("svg text, td")]
  .filter((text) => text.getClientRects().length)
  .map((text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM ? scale(text) : 1));
function scale(text) { const matrix = text.getScreenCTM(); return Math.hypot(matrix.a, matrix.b); }"""


@pytest.fixture
def replay(run, tmp_path):
    log = tmp_path / "duel.jsonl"
    run("playtest", *DUEL, "--game", "battletech", "--games", 1, "-j", 1, "--log", log)
    run("replay", log, "-o", log.with_suffix(".html"))
    return log.with_suffix(".html")


def test_no_report_scrolls_sideways_or_has_tiny_type(run, tmp_path):
    commands = {
        "one game": ("playtest", *DUEL, "--game", "battletech"),
        "every game": ("playtest", *DUEL, "--game", "all"),
        "rating": ("rate", *DUEL, "--opponents", 2),
    }
    with browsing(PHONE) as tab:
        for name, words in commands.items():
            page = tmp_path / f"{name}.html"
            assert run(*words, "--games", 2, "-j", 1, "--report", page).exit_code == 0
            tab.goto(page.as_uri())
            assert tab.evaluate(SIDEWAYS) == 0, name
            assert min(tab.evaluate(TYPE_SIZES)) >= SMALLEST_TYPE, name


def test_the_narration_is_just_under_the_map_on_the_first_screen(replay):
    with browsing(PHONE) as tab:
        tab.goto(replay.as_uri())
        field = tab.locator("#map").bounding_box()
        narration = tab.locator("#log").bounding_box()
        assert 0 <= narration["y"] - (field["y"] + field["height"]) < 40
        assert narration["y"] + narration["height"] <= PHONE["height"]
        assert tab.evaluate(SIDEWAYS) == 0


def test_a_battletech_replay_shows_armor_by_location(replay):
    steps = """
    const entry = (part) => [part.dataset.location, Number(part.querySelector("b").textContent)];
    const armor = (side) => Object.fromEntries(all(`#armor .${side} .part`).map(entry));
    goTo(1);
    seen.first = armor("A");
    goTo(lastStep);
    seen.last = armor("B");
    seen.total = all("#units .B .number")[0].textContent;
    """
    seen = look_at(replay, steps)
    limbs = {"LA": 34, "RA": 34, "LL": 41, "RL": 41}
    backs = {"CT rear": 14, "LT rear": 10, "RT rear": 10}
    assert seen["first"] == {"HD": 9, "CT": 47, "LT": 32, "RT": 32} | limbs | backs
    left = sum(seen["last"].values())
    assert left < 160
    assert seen["total"] == f"{left}/160"
