"""Logs of every format, as they were saved, at least one of each game. Never rewrite these files.

The rules and the bots may change, so no test here expects today's rules to repeat one of them.
"""

import gc
import json
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from mechforge import games
from mechforge.engine.match import Decision
from tests.browser import needs_browser
from tests.play.replay_page import look_at

FOLDER = Path(__file__).with_name("logs")
FORMAT_1 = sorted(FOLDER.glob("format-1/*.jsonl"))
FORMAT_2 = sorted(FOLDER.glob("format-2/*.jsonl"))
NO_MAP = "The map cannot be drawn"


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


def lines_of(log):
    return [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]


def account_of(log):
    """The words of every event that is not a phase's heading, in order."""
    return [line["text"] for line in lines_of(log) if line.get("event") not in (None, "phase")]


def frames_of(page):
    source = page.read_text(encoding="utf-8")
    return json.loads(source.split('<script id="frames" type="application/json">')[1].split("</script>")[0])


@pytest.mark.parametrize(("number", "logs"), [(1, FORMAT_1), (2, FORMAT_2)])
def test_every_game_has_a_stored_log_of_each_format(number, logs):
    headers = [lines_of(log)[0] for log in logs]
    assert {header["format"] for header in headers} == {number}
    assert {header["game"] for header in headers} == {
        "battletech",
        "alpha-strike",
        "battleforce2",
        "planetary-assault",
        "acs",
    }


@pytest.mark.parametrize("log", FORMAT_1 + FORMAT_2, ids=name_of)
def test_a_stored_log_opens_whole_as_text(run, log):
    result = run("replay", log)
    assert (result.exit_code, result.stderr) == (0, "")
    unread = iter(line.strip() for line in result.stdout.splitlines())
    assert all(text in unread for text in account_of(log))


@pytest.mark.parametrize("log", FORMAT_1 + FORMAT_2, ids=name_of)
def test_a_stored_log_opens_whole_as_a_page_with_its_map_or_a_notice(run, log, tmp_path):
    page = tmp_path / "game.html"
    assert run("replay", log, "-o", page).exit_code == 0
    frames = frames_of(page)
    assert [frame["text"] for frame in frames if frame["kind"] != "phase"] == account_of(log)

    can_be_drawn = log in FORMAT_2 or run("replay", log, "--check").exit_code == 0
    assert any("figures" in frame for frame in frames) == can_be_drawn
    assert (NO_MAP in page.read_text(encoding="utf-8")) != can_be_drawn


def test_showing_a_log_loads_no_game(tmp_path):
    commands = [["replay", str(log)] for log in FORMAT_1 + FORMAT_2]
    commands += [["replay", str(log), "-o", str(tmp_path / "game.html")] for log in FORMAT_2]
    program = (
        "import sys\n"
        "from mechforge.cli import main\n"
        f"for words in {commands!r}: main(words, standalone_mode=False)\n"
        "print([name for name in sys.modules if name.startswith('mechforge.games')])"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert printed.splitlines()[-1] == b"[]"
    assert (tmp_path / "game.html").exists()


@needs_browser
def test_a_stored_page_draws_every_step(run, tmp_path):
    """This game goes back and forth between the planet and the battle board."""
    log = FOLDER / "format-2" / "planetary-assault.jsonl"
    run("replay", log, "-o", tmp_path / "game.html")
    steps = """
    const keys = new Set();
    for (let step = 0; step <= lastStep; step++) {
      goTo(step);
      keys.add(document.getElementById("key").textContent.includes("orbit"));
    }
    seen.orbitDrawn = [...keys];
    seen.end = document.querySelector("#log .now").textContent;
    """
    seen = look_at(tmp_path / "game.html", steps)
    assert seen == {"orbitDrawn": [True, False], "end": account_of(log)[-1]}


def decisions_under(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("mechforge."):
            yield kind
            yield from decisions_under(kind)


def test_each_decision_states_a_log_name_that_no_other_of_its_game_has():
    """A class that others extend need not. The conformance suite checks each that is asked in play."""
    for module in pkgutil.walk_packages(games.__path__, "mechforge.games."):
        import_module(module.name)
    gc.collect()  # A dataclass with slots replaces its class, and the first one lingers until collected.
    kinds = {kind for kind in decisions_under(Decision) if kind.__module__.startswith("mechforge.games.")}
    assert [kind for kind in kinds if not kind.__subclasses__() and "log_name" not in vars(kind)] == []
    names = [(kind.__module__.split(".")[2], kind.log_name) for kind in kinds if "log_name" in vars(kind)]
    assert len(names) == len(set(names)) > 0
