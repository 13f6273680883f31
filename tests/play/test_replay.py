import json
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner

from mechforge.cli import main
from mechforge.games.alpha_strike import game as alpha_strike
from mechforge.games.alpha_strike.rules import to_hit
from tests.browser import needs_browser
from tests.play.forces import roster_file, typed
from tests.play.replay_page import look_at

ODD_NAME = "</script><img src=x onerror=alert(1)> Götz"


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
    assert (header["format"], header["game"], header["number"]) == (2, "alpha-strike", 2)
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


def first_scene(lines, part):
    return next(line["scene"] for line in lines if part in line.get("scene", {}))


def rewrite(log, change):
    lines = lines_of(log)
    change(lines)
    log.write_text("\n".join(map(json.dumps, lines)))


def to_format_1(lines):
    """Leave only what the first release would have saved of this game."""
    lines[0]["format"] = 1
    del lines[0]["game_title"], lines[0]["attacker"], lines[-1]
    for line in lines:
        line.pop("scene", None)
        line.pop("marks", None)


def page_of(run, log):
    page = log.with_suffix(".html")
    assert run("replay", log, "-o", page).exit_code == 0
    return page.read_text(encoding="utf-8")


def test_a_log_ends_with_its_outcome_and_says_which_side_attacked(log):
    header, *lines = lines_of(log)
    outcome = lines[-1]["outcome"]
    assert header["attacker"] == "B"  # The forces change ends in even games.
    assert [len(side) for side in outcome["units"]] == [1, 2]
    assert outcome["winner"] == lines[-2]["facts"]["winner"]


def test_terrain_is_stored_once_and_a_unit_only_when_it_changes(log):
    scenes = [line["scene"] for line in lines_of(log) if "scene" in line]
    assert sum("areas" in scene for scene in scenes) == 1
    latest = {}
    for scene in scenes:
        for place, figure in scene.get("figures", ()):
            assert latest.get(place) != figure
            latest[place] = figure
    assert len(latest) == 3


def set_field(row, place, value):
    row[place] = value


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda lines: lines.pop(), "stops before the game ends"),
        (lambda lines: (to_format_1(lines), lines.pop()), "stops before the game ends"),
        (lambda lines: lines.append({"roll": [1]}), "goes on after"),
        (lambda lines: lines.remove(first(lines, "roll")), "and now has"),
        (lambda lines: lines.clear(), "not the log of a game"),
        (lambda lines: lines.insert(3, [1]), "not a roll, a choice or an event"),
        (lambda lines: lines.insert(3, {}), "not a roll, a choice or an event"),
        (lambda lines: lines[0].update(format=3), "upgrade MechForge"),
        (lambda lines: first(lines, "roll").update(roll=[7, 1]), "not a roll"),
        (lambda lines: lines[-1]["outcome"].update(winner=2), "`outcome` is damaged"),
        (lambda lines: set_field(first(lines, "marks")["marks"][0], 1, []), "`marks` is damaged"),
        (lambda lines: set_field(first(lines, "marks")["marks"][0], 0, 'a" b'), "`marks` is damaged"),
        (lambda lines: first_scene(lines, "size").update(size=[48, 48, 1e-9]), "`scene` is damaged"),
        (lambda lines: first_scene(lines, "size").update(size=[float("nan"), 1, 0]), "`scene` is damaged"),
        (lambda lines: first_scene(lines, "size").update(size=['"><img>', 1, 0]), "`scene` is damaged"),
        (
            lambda lines: set_field(first_scene(lines, "new_areas")["new_areas"][0], 5, "url(a.png)"),
            "`scene` is damaged",
        ),
        (lambda lines: first_scene(lines, "areas").update(areas=[[0, 10**9]]), "terrain that is not in"),
        (lambda lines: first_scene(lines, "figures").update(figure_count=10**9), "unit that is not in"),
        (lambda lines: first_scene(lines, "figures").update(figure_count=0), "unit that is not in"),
    ],
)
def test_a_damaged_log_gets_a_message_with_its_line(run, log, spoil, says):
    rewrite(log, spoil)
    result = run("replay", log)
    assert (result.exit_code, result.stdout) == (1, "")
    assert says in result.stderr
    assert re.search(r"game\.jsonl:\d+", result.stderr)


def test_a_log_cut_off_within_a_line_names_that_line(run, log):
    kept = log.read_text().splitlines()[:10]
    log.write_text("\n".join(kept)[:-3])
    result = run("replay", log)
    assert result.exit_code == 1
    assert "cut short" in result.stderr and "game.jsonl:10" in result.stderr


def test_the_check_passes_a_game_that_the_rules_repeat(run, log):
    result = run("replay", log, "--check")
    assert (result.exit_code, result.stdout) == (0, f"Today's rules repeat every line of {log}.\n")


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (lambda lines: lines[0].update(game="chess"), "cannot play `chess`"),
        (lambda lines: lines[0].update(setup={}), "cannot read the set-up"),
        (lambda lines: lines[0]["setup"].update(width=1e15), "set-up"),
        (lambda lines: lines[0]["setup"]["forces"][0].update(fighters=[]), "rules-differ"),
        (lambda lines: first(lines, "roll").update(roll=[6, 6]), "does not go as the log says"),
        (lambda lines: first(lines, "choice").update(decision="Renamed"), "that the log does not make"),
        (lambda lines: first(lines, "choice").update(choice="left"), "not of the kind"),
        (lambda lines: first(lines, "choice")["choice"][2].append([24, 24]), "the choice is illegal"),
    ],
)
@pytest.mark.parametrize("old", [False, True], ids=["format 2", "format 1"])
def test_a_game_that_the_rules_do_not_repeat_fails_the_check_and_is_still_shown(run, log, edit, says, old):
    account = run("replay", log).stdout.splitlines()[2:]
    if old:
        rewrite(log, to_format_1)
    rewrite(log, edit)
    checked = run("replay", log, "--check")
    assert (checked.exit_code, checked.stdout) == (1, "")
    assert says in checked.stderr and re.search(r"game\.jsonl:\d+", checked.stderr)
    assert run("replay", log).stdout.splitlines()[2:] == account
    assert ("The map cannot be drawn" in page_of(run, log)) == old


def test_the_check_compares_the_outcome(run, log):
    rewrite(log, lambda lines: lines[-1]["outcome"].update(turns=999))
    assert f"game.jsonl:{len(lines_of(log))}" in run("replay", log, "--check").stderr


def change_a_modifier(monkeypatch):
    """Every attack becomes harder by 1, however the attacker moved."""
    for mode, modifier in list(to_hit.ATTACKER_MOVEMENT.items()):
        monkeypatch.setitem(to_hit.ATTACKER_MOVEMENT, mode, modifier + 1)


def test_a_changed_modifier_leaves_the_text_and_the_page_as_they_were(run, log, monkeypatch):
    text, page = run("replay", log).stdout, page_of(run, log)
    change_a_modifier(monkeypatch)
    assert run("replay", log).stdout == text
    assert page_of(run, log) == page

    first_attack = next(n for n, line in enumerate(lines_of(log), 1) if "needs" in line.get("text", ""))
    checked = run("replay", log, "--check")
    assert checked.exit_code == 1
    assert re.search(rf"game\.jsonl:{first_attack}\b", checked.stderr)


def test_a_log_of_format_1_has_the_same_page_while_the_rules_repeat_it(run, log):
    page = page_of(run, log)
    rewrite(log, to_format_1)
    assert page_of(run, log) == page


def test_a_log_of_format_1_opens_when_the_rules_fail_on_it(run, log, monkeypatch):
    class FailingSetup(alpha_strike.GAME.setup_type):
        def play(self, table):
            raise AttributeError("a field that old set-ups lack")

    rewrite(log, to_format_1)
    monkeypatch.setattr(alpha_strike, "GAME", replace(alpha_strike.GAME, setup_type=FailingSetup))
    result = run("replay", log, "-o", log.with_suffix(".html"))
    assert result.exit_code == 0
    assert "map-not-drawn" in result.stderr


STEPS = """
const note = (name) => seen[name] = {
  now: document.querySelector("#log .now").textContent,
  where: document.getElementById("where").textContent,
  figures: all(".figure").map((figure) => figure.getAttribute("transform")),
};
note("start");
click("next"); note("next");
click("back"); note("back");
click("turn-next"); click("turn-next"); note("second turn");
document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"})); note("key");
goTo(lastStep); note("end");
seen.units = all("#units td:nth-child(2)").map((cell) => cell.textContent);
seen.terrain = all("#areas > :is(circle, polygon)").length;
seen.images = document.images.length;
seen.mapShown = document.getElementById("map").getBoundingClientRect().width > 0;
"""


def assert_steps_through_the_account(seen, log):
    texts = [line["text"] for line in lines_of(log) if "event" in line]
    assert seen["images"] == 0
    shown = [seen[step]["now"] for step in ("start", "next", "back", "end")]
    assert shown == [texts[0], texts[1], texts[0], texts[-1]]
    assert (seen["second turn"]["where"], seen["key"]["where"]) == ("Turn 2", "Turn 2, Initiative Phase")


@needs_browser
def test_the_page_steps_through_the_battle_in_a_browser(run, log):
    assert not re.search(r"https?:", page_of(run, log))
    seen = look_at(log.with_suffix(".html"), STEPS)
    assert_steps_through_the_account(seen, log)

    header, *lines = lines_of(log)
    first_moves = [line["choice"][2][-1] for line in lines if line.get("decision") == "ChooseMove"][:3]
    assert seen["mapShown"]
    assert seen["start"]["figures"] == []
    assert sorted(seen["second turn"]["figures"]) == sorted(
        f"translate({x:g} {-y:g})" for x, y in first_moves
    )
    assert seen["units"] == [ODD_NAME, "Trooper", "Trooper"]
    assert seen["terrain"] == 1 + len(header["setup"]["pieces"])  # The table is drawn too.


@needs_browser
def test_a_log_of_format_1_steps_through_its_account_once_a_modifier_changes(run, log, monkeypatch):
    rewrite(log, to_format_1)
    change_a_modifier(monkeypatch)
    assert "The map cannot be drawn" in page_of(run, log)
    seen = look_at(log.with_suffix(".html"), STEPS)
    assert_steps_through_the_account(seen, log)
    assert not seen["mapShown"]


@needs_browser
def test_markup_typed_into_a_scene_stays_text(run, log):
    markup = '"></title></text></svg></script><img class="typed" src=x>'

    def type_in(lines):
        lines[0].update(title=markup, game_title=markup, sides=[markup, markup])
        for line in lines:
            scene = line.get("scene", {})
            for area in scene.get("new_areas", ()):
                area[0] = area[3] = area[4] = markup
            for _, figure in scene.get("figures", ()):
                figure[0] = figure[1] = figure[6] = figure[5][0][0] = markup
            if scene:
                scene.update(score=markup, tokens=[["token", [[1, 1]], 1, markup]])
                line.update(event=markup, text=markup)

    rewrite(log, type_in)
    page_of(run, log)
    steps = """
    goTo(lastStep);
    seen.elements = all("img, .typed").length;
    seen.texts = ["#score", "#areas title", "#areas text", "#key span", "#tokens text", "#units td"].map(
      (selector) => document.querySelector(selector).textContent);
    """
    assert look_at(log.with_suffix(".html"), steps) == {"elements": 0, "texts": [markup] * 6}
