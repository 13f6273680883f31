import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from mechforge.cli import main
from tests.play.forces import roster_file, typed

ODD_NAME = "</script><img src=x onerror=alert(1)> Götz"
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@pytest.fixture(scope="module")
def saved():
    """The bytes of a log whose rosters are gone."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        a = roster_file(folder, "Reds", typed(f'"{ODD_NAME}"'), typed())
        b, path = roster_file(folder, "Blues", typed()), folder / "game.jsonl"
        words = ("playtest", a, b, "--games", 2, "--jobs", 1, "--log", path, "--log-game", 2)
        assert CliRunner().invoke(main, list(map(str, words))).exit_code == 0
        return path.read_bytes()


@pytest.fixture
def log(saved, tmp_path):
    (tmp_path / "game.jsonl").write_bytes(saved)
    return tmp_path / "game.jsonl"


def lines_of(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def test_the_text_gives_every_roll_and_modifiers_that_add_up(run, log):
    header, *lines = lines_of(log)
    assert (header["format"], header["game"], header["number"]) == (1, "alpha-strike", 2)
    text = run("replay", log).stdout
    assert "Blues (B) has the south edge" in text
    told = re.findall(r"rolls (\d+)|roll on .*: (\d+),", text)
    assert [int("".join(roll)) for roll in told] == [sum(line["roll"]) for line in lines if "roll" in line]
    assert "Movement Phase" in text and not re.search(r"Phase\n(?!    )", text)
    attacks = re.findall(r"needs (\d+) \((.*?)\)", text)
    assert attacks
    for needed, modifiers in attacks:
        assert int(needed) == sum(map(int, re.findall(r"-?\d+", modifiers)))


def test_a_log_replays_without_the_files_it_came_from_and_however_it_was_saved(run, log, tmp_path):
    before = run("replay", log).stdout
    log.write_bytes((log.read_text().replace("\n", "\r\n") + "\r\n").encode("utf-16"))
    assert run("replay", log, "-o", tmp_path / "game.txt").exit_code == 0
    assert (tmp_path / "game.txt").read_text(encoding="utf-8") == before


def first(lines, key):
    return next(line for line in lines if key in line)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda lines: lines.pop(), "stops before the game ends"),
        (lambda lines: lines.append({"roll": [1]}), "goes on after"),
        (lambda lines: lines.clear(), "not the log of a game"),
        (lambda lines: lines.insert(3, [1]), "not a roll, a choice or an event"),
        (lambda lines: lines[0].update(format=2), "upgrade MechForge"),
        (lambda lines: lines[0].update(game="chess"), "cannot play `chess`"),
        (lambda lines: lines[0].update(setup={}), "set-up in the log's first line is damaged"),
        (lambda lines: lines[0]["setup"].update(width=1e15), "set-up in the log's first line is damaged"),
        (lambda lines: lines[0]["setup"]["forces"][0].update(fighters=[]), "first line is damaged"),
        (lambda lines: first(lines, "roll").update(roll=[7, 1]), "not a roll"),
        (lambda lines: first(lines, "roll").update(roll=[6, 6]), "does not go as the log says"),
        (lambda lines: first(lines, "choice").update(choice="left"), "not of the kind"),
        (lambda lines: first(lines, "choice")["choice"][2].append([24, 24]), "the choice is illegal"),
    ],
)
def test_a_spoilt_log_gets_a_message_with_its_line(run, log, spoil, says):
    lines = lines_of(log)
    spoil(lines)
    log.write_text("\n".join(map(json.dumps, lines)))
    result = run("replay", log)
    assert (result.exit_code, result.stdout) == (1, "")
    assert says in result.stderr
    assert re.search(r"game\.jsonl:\d+", result.stderr)


STEPS = """
<script>
const seen = {errors};
const note = (name) => seen[name] = {
  now: document.querySelector("#log .now").textContent,
  where: document.getElementById("where").textContent,
  figures: [...document.querySelectorAll(".figure")].map((figure) => figure.getAttribute("transform")),
};
const click = (id) => document.getElementById(id).click();
note("start");
click("next"); note("next");
click("back"); note("back");
click("turn-next"); click("turn-next"); note("second turn");
document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"})); note("key");
const slider = document.getElementById("slider");
slider.value = slider.max; slider.dispatchEvent(new Event("input")); note("end");
seen.units = [...document.querySelectorAll("#units td:nth-child(2)")].map((cell) => cell.textContent);
seen.terrain = document.querySelectorAll("#areas > :is(circle, polygon)").length;
seen.images = document.images.length;
document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
</script>
"""


@pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")
def test_the_page_steps_through_the_battle_in_a_browser(run, log, tmp_path):
    page = tmp_path / "game.html"
    run("replay", log, "-o", page)
    source = page.read_text(encoding="utf-8")
    assert not re.search(r"https?:", source)
    catcher = "<body><script>const errors = []; onerror = (message) => errors.push(message);</script>"
    page.write_text(source.replace("<body>", catcher).replace("</body>", STEPS + "</body>"), encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    words = [BROWSER, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    dump = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    seen = json.loads(html.unescape(dump.split("SEEN")[1]))

    header, *lines = lines_of(log)
    texts = [line["text"] for line in lines if "event" in line]
    first_moves = [line["choice"][2][-1] for line in lines if line.get("decision") == "ChooseMove"][:3]
    assert (seen["errors"], seen["images"]) == ([], 0)
    assert [seen[step]["now"] for step in ("start", "next", "back", "end")] == [
        texts[0],
        texts[1],
        texts[0],
        texts[-1],
    ]
    assert (seen["second turn"]["where"], seen["key"]["where"]) == ("Turn 2", "Turn 2, Initiative Phase")
    assert seen["start"]["figures"] == []
    assert sorted(seen["second turn"]["figures"]) == sorted(
        f"translate({x:g} {-y:g})" for x, y in first_moves
    )
    assert seen["units"] == [ODD_NAME, "Trooper", "Trooper"]
    assert seen["terrain"] == 1 + len(header["setup"]["pieces"])  # The table is drawn too.
