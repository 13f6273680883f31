"""The game as a player meets it: rosters, scenario files, overlays and the commands."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.engine.table import Event
from mechforge.games.acs.rules.force import Facility, Fortification, Plan
from mechforge.playtest.trials import Trial
from tests.play.forces import contest_of, roster_file, typed

ARMY = """force:
    formations:
      - name: Guards
        units: [{name: First, combat_element: Heavy 'Mech battalion}, {combat_element: Armor battalion}]
      - name: Horde
        units: [{name: First, combat_element: Medium 'Mech battalion, count: 14}]
      - name: Fleet
        units:
          - {name: Wing, combat_element: Aerospace wing}
          - {name: Ships, combat_element: DropShip squadron}"""
FATES = ("destroyed", "captured", "damaged", "intact")
QUICK = ("--jobs", 1, "--format", "json")


def scenario(tmp_path, top="", attacker="", defender="", army=ARMY):
    """`top` is line 3, `attacker` line 5 and `defender` line 17."""
    path = tmp_path / "war.yaml"
    text = (
        f"format: 1\ngame: acs\n{top}\nattacker:\n  {attacker}\n  {army}\ndefender:\n  {defender}\n  {army}\n"
    )
    path.write_text(text, encoding="utf-8")
    return path


def played(run, *words):
    result = run("playtest", *words, *QUICK)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def battalions(tmp_path, name="Line", count=2):
    return roster_file(tmp_path, name, f'{{combat_element: "Heavy \'Mech battalion", count: {count}}}')


@pytest.mark.parametrize(
    ("top", "attacker", "defender", "line", "said"),
    [
        ("", "formations: [{elements: [Guards, Horde]}]", "", 5, "16 Elements; the most is 15 (5 regiments)"),
        ("", "", "mercenaries: Horde\n  formations: [Horde]", 18, "count as 28 since some are mercenaries"),
        ("", "formations: [{elements: [Guards, Wing]}]", "", 5, "it mixes ground troops and fighters"),
        ("", "formations: [{elements: [Gaurds]}]", "", 5, "did you mean `Guards`?"),
        ("", "formations: [{elements: [First]}]", "", 5, "say which, as in `Guards / First`"),
        ("", "formations: [Guards, {elements: [A2]}]", "", 5, "`A2` is already in a Formation"),
        ("", "formations: [{}]", "", 5, "the Formation has no Element"),
        ("", "formations: [{name: Guards, recon: true}, {name: Horde, recon: yes}]", "", 5, "are on recon"),
        ("", "formations: [{name: Guards, orders: drop}]", "", 5, "battle armor can drop"),
        ("", "formations: [{name: Horde, orders: drop}]", "", 5, "at most 3 can drop"),
        ("", "", "formations: [{name: Guards, orders: drop}]", 17, "write defend, assault or patrol"),
        ("", "", "formations: [{name: Guards, orders: patrol}]", 17, "that is for aerospace"),
        ("", "formations: [{name: Guards, at: 3}]", "", 5, "add `approach: false`"),
        ("", "formations: [{name: Guards, hidden: true}]", "", 5, "cannot hide"),
        ("", "formations: [{name: Guards, carrier: Wing}, Wing]", "", 5, "cannot be carried by Wing"),
        ("", "formations: [{name: Ships, at: M3}]", "", 5, "it can start in sectors P1 to P6"),
        ("approach: no", *["formations: [{name: Guards, at: 3}]"] * 2, 17, "hexes 1 to 2 or hexes 4 to 19"),
        ("world: {air_bases: 4}", "", "formations: [{name: Wing, at: 3}]", 17, "in hex 4, sectors I1 to I6"),
        ("", "nuclear_weapons: Type V", "", 5, "there is no weapon called `Type V`"),
        ("approach: false", "jump_point: middle", "", 5, "counts only on the approach"),
        ("objective: take the facilities", "", "", 3, "there are no facilities to take"),
        ("world: {fortifications: [{hex: 20}]}", "", "", 3, "write a number from 1 to 19"),
        ("world: {fortifications: [{hex: 1}, {hex: 01}]}", "", "", 3, "already has a fortification"),
        ("world: {fortifications: [{hex: 1, level: 5}]}", "", "", 3, "has no level 5"),
        ("world: {fortifications: [{hex: 1, weapons: 4}]}", "", "", 3, "write 1, 2 or 3"),
        ("world: {fortifications: [{hex: 1, surface_to_orbit: 1}]}", "", "", 3, "cannot mount"),
        (
            "world: {facilities: [{hex: 1, type: depot, inside: true}]}",
            "",
            "",
            3,
            "no fortification to be inside",
        ),
        ("options: {base_scale: regiment, largest_formation: 2}", "", "", 3, "Horde cannot be one Formation"),
    ],
)
def test_a_mistake_in_a_scenario_gets_its_line_its_cause_and_a_remedy(
    tmp_path, top, attacker, defender, line, said
):
    with pytest.raises(InputError) as refusal:
        contest_of(scenario(tmp_path, top, attacker, defender))
    fault = refusal.value.diagnostics[0]
    assert said in f"{fault.message} {fault.help}"
    assert fault.line == line and fault.help


@pytest.mark.rule("ACS-FACILITY")
def test_skyes_capital_industry_and_depot_fill_five_regiments_of_space(tmp_path):
    """The book's example, with house values: 2 + 2 + 1."""
    works = ", ".join(
        f"{{hex: 1, inside: true, type: {kind}}}"
        for kind in ("Major Capital", "major industrial facility", "supply dump, supply_points: 100")
    )
    top = f"world: {{facilities: [{works}], fortifications: [{{hex: 1, type: capital, level: %d}}]}}"
    assert contest_of(scenario(tmp_path, top % 3)).setup.battle().world.forts["H1"].room == (6 - 5) * 132
    with pytest.raises(InputError, match="has room for 4 regiments, and its facilities fill 5"):
        contest_of(scenario(tmp_path, top % 2))


def test_a_scenarios_keys_reach_the_game(tmp_path):
    top = (
        "world: {transit_days: 19, facilities: [{hex: hex 4, type: depot, supply_points: 50}], "
        "fortifications: [{hex: 2, type: Castle Brian, level: 5, surface_to_orbit: 2, sabotaged: true}]}"
    )
    attacker = (
        "jump_point: outer\n  nuclear_weapons: [Santa Ana, type iv]\n  doctrine: superior\n  technology: b\n"
        "  formations: [{name: Van, elements: [Guards / First, 3], orders: drop, carrier: Ships}, Ships]"
    )
    setup = contest_of(scenario(tmp_path, top, attacker, "mercenaries: Guards\n  supply: none")).setup
    invasion, (red, blue) = setup.invasion, setup.forces
    assert (invasion.approach, invasion.jump, invasion.transit_days) == (True, "O", 19)
    assert invasion.nuclear_weapons == ("Type III", "Type IV")
    assert invasion.fortifications == (Fortification("H2", "castle brian", 5, 0, 2, True),)
    assert invasion.facilities == (Facility("H4", "supply depot", 66),)
    assert red.plans == (Plan("Van", (0, 2), orders="drop", carrier=2), Plan("Ships", (17,)))
    assert (red.doctrine, {each.tech for each in red.elements}) == (1, {"B"})
    assert (blue.mercenaries, blue.supply) == ((0, 1), "none")


@pytest.mark.rule("ACS-SCALE")
def test_a_roster_plays_as_battalions_with_a_command_company_folded_in(tmp_path):
    card = typed()[:-1] + ", count: %d}"
    army = f"""force:
    formations:
      - {{name: Command Company, units: [{card % 8}]}}
      - {{name: 1st Battalion, experience: elite, loyalty: fanatical, units: [{card % 36}]}}
      - {{name: 2nd Battalion, units: [{card % 28}]}}"""
    elements = contest_of(scenario(tmp_path, army=army)).setup.forces[0].elements
    assert [(each.name, each.cards, each.skill, each.loyalty) for each in elements] == [
        ("1st Battalion", 36, 2, "fanatical"),
        ("2nd Battalion", 36, 4, "reliable"),
    ]


def test_a_side_without_ground_troops_or_with_too_many_is_refused(run, tmp_path):
    wings = roster_file(tmp_path, "Wings", "{combat_element: Aerospace wing}")
    result = run("playtest", wings, battalions(tmp_path, count=301), "--game", "acs")
    assert result.exit_code == 1
    assert "no Combat Element of ground troops" in result.output
    assert "301 Combat Elements; the most is 300" in result.output


def test_two_rosters_fight_on_the_ground_and_every_mech_is_counted_once(run, tmp_path):
    line = roster_file(
        tmp_path, "Line", "{design: Griffin GRF-1N, count: 40}", "{design: Atlas AS7-D, count: 32}"
    )
    log = tmp_path / "game.jsonl"
    result = played(run, line, line, "--game", "acs", "--games", 1, "--log", log)
    assert "house values" in result["notes"][0]
    rows = {key: finding["rows"] for key, finding in result["findings"].items()}
    assert len(rows["losses_by_mech"]) == 144
    assert all(sorted(row[fate] for fate in FATES) == [0, 0, 0, 1] for row in rows["losses_by_mech"])
    tables = ("losses_by_army", "losses_by_battalion", "losses_by_design", "losses_by_mech")
    (totals,) = {tuple(sum(row[fate] for row in rows[table]) for fate in FATES) for table in tables}
    assert sum(totals) == 144 and totals[0] > 0
    assert Counter(row["fate"] for row in rows["casualties"]) == Counter(
        dict(zip(FATES[:3], totals, strict=False))
    )

    text = run("replay", log).stdout
    assert "Ground: combat" in text and "Approach" not in text
    for row in rows["losses_by_battalion"]:
        assert f"{row['tag']} {row['name']} has {row['destroyed']:.0f} of 36 destroyed." in text


def test_the_sample_invasion_plays_both_maps():
    trial, entries = Trial.of(contest_of("Fall of Cinderhold"), 1, ("tactical", "tactical")), []
    winners = {trial.play(number, entries.append).winner for number in range(8)}
    kinds = {entry.kind for entry in entries if isinstance(entry, Event)}
    assert winners == {0, 1}
    assert kinds >= {
        "hide",
        "scouted",
        "evade",
        "drop",
        "land",
        "pounce",
        "orbital",
        "fort",
        "taken",
        "salvage",
    }


def test_the_manuals_army_and_scenario_play(run, tmp_path):
    manual = (Path(__file__).parents[4] / "docs/acs.md").read_text(encoding="utf-8")
    paths = tmp_path / "army.yaml", tmp_path / "raid.yaml"
    for path, text in zip(paths, re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL), strict=True):
        path.write_text(text, encoding="utf-8")
    mirror = played(run, paths[0], paths[0], "--game", "acs", "--games", 2)
    assert [unit["points"] for unit in mirror["units"][:3]] == [173, 173, 45]
    assert played(run, paths[1], "--games", 2)["scenario"] == "Raid on Tallow"


def test_the_report_and_the_replay_page_say_what_was_lost_and_keep_names_as_text(run, tmp_path):
    army = "force: [{name: <b>Reds</b>, combat_element: Armor battalion}]"
    report, log, page = (tmp_path / name for name in ("report.html", "game.jsonl", "game.html"))
    result = played(run, scenario(tmp_path, army=army), "--games", 2, "--report", report, "--log", log)
    assert any("is lent unarmed ones" in note for note in result["notes"])
    assert run("replay", log, "-o", page).exit_code == 0
    report, page = (path.read_text(encoding="utf-8") for path in (report, page))
    assert "Losses by battalion" in report and "house values" in report and "sector P1" in page
    assert "<b>Reds" not in report + page


@pytest.mark.parametrize("kind", ["invasion", "siege", "battle"])
def test_a_rolled_scenario_comes_near_its_points_and_plays(run, tmp_path, kind):
    path = tmp_path / "rolled.yaml"
    assert (
        run("scenario", "--game", "acs", "--type", kind, "--points", 800, "--seed", 3, "-o", path).exit_code
        == 0
    )
    result = played(run, path, "--games", 2)
    assert abs(result["sides"][0]["points"] - 800) < 80 and sum(result["wins"]) == 2


def overlaid(run, tmp_path, table, text, *more):
    folder = tmp_path / "tables"
    folder.mkdir()
    (folder / f"{table}.csv").write_text(text, encoding="utf-8")
    line = battalions(tmp_path)
    return run("playtest", line, line, "--game", "acs", "--games", 2, "--tables", folder, *QUICK, *more)


def test_an_overlay_changes_the_game_is_named_and_travels_in_the_log(run, tmp_path):
    log = tmp_path / "game.jsonl"
    result = overlaid(run, tmp_path, "acs_play", "rule;value\ncombat_tn;6\nsalvage_percent;0\n", "--log", log)
    result = json.loads(result.stdout)
    assert "your own acs_play table is in use, for combat_tn and salvage_percent" in result["notes"]
    assert [row["salvage"] for row in result["findings"]["losses_by_army"]["rows"]] == [0, 0]
    assert "(base 6, experience +1, range +2)" in run("replay", log).stdout


@pytest.mark.parametrize(
    ("table", "text", "said"),
    [
        ("acs_play", "rule,value\ncombat_nt,5\n", "did you mean `combat_tn`"),
        ("acs_play", "rule,value\nfatigue_divisor,0\n", "from 1 to"),
        ("acs_play", "rule,value\nsalvage_percent,12.5\n", "a whole number"),
        ("acs_morale", "morale,evade,combat\nrouted,1,1\n", "has no row `routed`"),
        ("acs_fortifications", "fortification,ground\ncapital 1,120\n", "from 0 to 100"),
        ("acs_zones", "zone,defender\nouter,13\n", "sectors from 1 to 12"),
        ("acs_zones", "zone,within\ninner,0.3\n", "a multiple of 0.5"),
    ],
)
def test_a_bad_overlay_is_refused_at_its_line(run, tmp_path, table, text, said):
    result = overlaid(run, tmp_path, table, text)
    assert result.exit_code == 1
    assert said in result.output and f"{table}.csv:2" in result.output
