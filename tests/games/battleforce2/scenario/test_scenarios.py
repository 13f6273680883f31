"""Scenario files, and what the bot makes of the assets that they give it."""

import json
from pathlib import Path

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.playtest.trials import Trial
from tests.play.forces import LINE, contest_of, roster_file

LANCE = f"{{formations: [{{name: Line, units: [{', '.join(LINE)}]}}]}}"
EVERYTHING = Path(__file__).parents[3] / "play" / "conformance" / "battleforce2.yaml"
LEGAL = [*["Ambush"] * 3, *["Careful Aim"] * 3, *["Charge!"] * 3, "Hello, HQ?"]


def scenario(folder, keys="", attacker="", defender="", forces=(LANCE, LANCE)):
    """`keys` starts on line 4. With one line of them, `attacker` is on line 7."""
    path = folder / "battle.yaml"
    sides = f"attacker:\n  force: {forces[0]}\n  {attacker}\ndefender:\n  force: {forces[1]}\n  {defender}\n"
    path.write_text(f"format: 1\ngame: battleforce2\nswap_sides: false\n{keys}\n{sides}", encoding="utf-8")
    return path


def faults(path):
    with pytest.raises(InputError) as refusal:
        contest_of(path)
    return [(each.line, each.message) for each in refusal.value.diagnostics]


def force(**units):
    """Each unit's name, and the generic element of which it has two."""
    listed = (f"{{name: {name}, units: [{{element: {kind}, count: 2}}]}}" for name, kind in units.items())
    return f"{{formations: [{{name: Line, units: [{', '.join(LINE)}]}}, {', '.join(listed)}]}}"


def undone(contest, deeds, games):
    """Those of the deeds that neither bot does in so many games."""
    trial, left = Trial.of(contest, 1, ("tactical", "tactical")), set(deeds)
    for number in range(games):
        left -= {deed for side in trial.play(number).counts for deed in side}
        if not left:
            break
    return left


@pytest.mark.rule("BF-CUSTOM")
def test_a_list_of_ten_with_three_alike_and_a_negative_command_is_played(tmp_path):
    contest = contest_of(scenario(tmp_path, attacker=f"commands: {json.dumps(LEGAL)}"))
    assert list(contest.setup.forces[0].commands) == LEGAL


@pytest.mark.rule("BF-CUSTOM")
@pytest.mark.parametrize(
    ("commands", "message"),
    [
        (LEGAL[1:], "has 9 commands"),
        ([*LEGAL, "Fall Back!"], "has 11 commands"),
        ([*LEGAL[:8], "Ambush", LEGAL[9]], "has Ambush 4 times"),
        ([*LEGAL[:9], "Fall Back!"], "no negative command"),
        (["Ambsuh", *LEGAL[1:]], "no command called `Ambsuh`"),
        ("davoin", "no command list called `davoin`"),
    ],
)
def test_an_illegal_command_list_is_refused_on_its_line(tmp_path, commands, message):
    [(line, said)] = faults(scenario(tmp_path, attacker=f"commands: {json.dumps(commands)}"))
    assert line == 7 and message in said


@pytest.mark.parametrize(
    ("faction", "fifth_and_sixth"),
    [
        ("FS", ("Evasive Action", "Fall Back!")),
        ("FS.DMM", ("Evasive Action", "Fall Back!")),
        ("Lyran Alliance", ("Stand and Shoot", "Hello, HQ?")),
        ("Clan Ghost Bear", ("Hello, HQ?", "Luck of the Fox")),
        ("Mercenary", ("Evasive Action", "Hello, HQ?")),
    ],
)
def test_a_side_that_names_no_list_has_its_factions(tmp_path, faction, fifth_and_sixth):
    own = LANCE.replace("{", f"{{faction: {faction}, ", 1)
    assert (
        contest_of(scenario(tmp_path, forces=(own, LANCE))).setup.forces[0].commands[4:6] == fifth_and_sixth
    )


@pytest.mark.rule("BF-CUSTOM")
@pytest.mark.parametrize("name", ["davion", "House Davion", "Com Guards"])
def test_a_printed_list_stands_without_a_negative_command(tmp_path, name):
    commands = contest_of(scenario(tmp_path, attacker=f"commands: {name}")).setup.forces[0].commands
    assert len(commands) == 10 and "Hello, HQ?" not in commands


@pytest.mark.parametrize(
    ("keys", "attacker", "line", "message"),
    [
        ("type: ambush", "", 4, "ambush"),
        ("options: {moral: true}", "", 4, "moral"),
        ("options: {drops: false}", "units: [{unit: Line, drop: 2}]", 4, "`drops` is off"),
        ("", "units: [{unit: Lime, hex: 0101}]", 7, "no unit called `Lime`"),
        ("", "units: [{unit: Line, hex: 4040}]", 7, "hex 4040 is off a map"),
        ("", "units: [{unit: Line, hex: 0101, drop: 2}]", 7, "both `hex` and `drop`"),
        ("", "units: [{unit: Line, bombs: inferno}]", 7, "not a fighter"),
        ("", "mines: [9999]", 7, "off a map"),
        ("", "emplacements: [0101]", 7, "only a fortress can be armed"),
    ],
)
def test_a_bad_scenario_is_refused_on_its_line(tmp_path, keys, attacker, line, message):
    [(found, said)] = faults(scenario(tmp_path, keys, attacker))
    assert found == line and message in said


def test_a_rule_comes_on_with_the_asset_that_needs_it(tmp_path):
    options = contest_of(scenario(tmp_path, defender="minefields: 2")).setup.options
    assert (options.minefields, options.aerospace, options.fire) == (True, False, False)


@pytest.mark.parametrize("name", ["Dusk Raid", "Hold the Gap", "Trial at Twin Bridges"])
def test_a_bundled_scenario_ends_by_its_own_conditions(name):
    assert "turn limit" not in Trial.of(contest_of(name), 1, ("tactical", "tactical")).play(0).reason


def test_two_rosters_play_and_the_result_is_by_element_and_by_unit(run, tmp_path):
    large, small = (
        roster_file(tmp_path, name, *LINE * count) for name, count in (("Large", 3), ("Small", 1))
    )
    words = ("--game", "battleforce2", "--games", 6, "--jobs", 1, "--format", "json")
    result = json.loads(run("playtest", large, small, *words).stdout)
    assert (len(result["units"]), len(result["findings"]["by_unit"]["rows"])) == (16, 4)
    assert result["win_rate"] > 0.8


def test_the_bot_brings_the_special_case_rules_into_play():
    deeds = {
        *("artillery missions", "TAG designations", "Thunder missions", "moves on the support map"),
        *("bombing runs", "striking attacks", "ground-to-air attacks", "air-to-air attacks", "landings"),
        *(
            "attacks on buildings",
            "buildings climbed",
            "emplacement attacks",
            "attacks to clear woods or ice",
        ),
        *("drops", "units hidden", "scans", "sheets read by probe", "fires put out", "turns of bulldozing"),
        *("minefields laid", "mines set off", "units broken", "units rallied", "units unloaded"),
        *("commands passed", "attacks on the support map"),
    }
    assert undone(contest_of(EVERYTHING), deeds, 60) == set()


def test_the_bot_launches_grounded_fighters_and_dives_its_submarines(tmp_path):
    keys = "map: {size: [20, 20], terrain: {water 2: [0301-0420]}}"
    own = force(Flight="Medium Fighter", Boats="Submarine")
    path = scenario(tmp_path, keys, "units: [{unit: Flight, box: 1, grounded: true}]", forces=(own, LANCE))
    assert undone(contest_of(path), {"launches", "dives"}, 10) == set()
