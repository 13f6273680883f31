import json
from itertools import combinations
from math import dist
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from mechforge.core.diagnostic import InputError
from mechforge.engine.table import Event
from mechforge.engine.tabletop import gap_between
from mechforge.playtest.registry import find_game
from mechforge.playtest.scenarios import bundled_scenarios
from mechforge.playtest.trials import Trial
from tests.play.forces import contest_of, roster_file, typed

BOTS = ("tactical", "tactical")
SIDES = f"attacker:\n  force: [{typed()}, {typed('Second')}]\ndefender:\n  force: [{typed()}]\n"


def scenario(tmp_path, text):
    path = tmp_path / "scenario.yaml"
    path.write_text(text, encoding="utf-8")
    return path


def first_game(name):
    trial, entries = Trial.of(contest_of(name), 1, BOTS), []
    outcome = trial.play(0, entries.append)
    placed = [entry for entry in entries if getattr(entry, "decision", "") == "Deploy"]
    return trial.set_up(0), outcome, placed, [entry for entry in entries if isinstance(entry, Event)]


def warriors(force):
    return [(fighter.card.name.split()[-1], fighter.skill) for fighter in force.fighters]


@pytest.mark.rule("AS-MEET")
def test_meet_and_greet_is_played_as_the_book_sets_it():
    setup, outcome, placed, _ = first_game("Meet and Greet")
    assert warriors(setup.forces[0]) == [("T", 2), ("T", 3)]
    assert warriors(setup.forces[1]) == [("BJ-5", 3), ("PXH-4M", 3), ("WSP-5A", 4), ("LCT-7V", 4)]
    assert [entry.side for entry in placed] == [1, 1, 0, 1, 1, 0]
    assert all(abs(entry.choice.at[1] - 24) - 0.625 >= 19.99 for entry in placed)
    assert (setup.objectives, setup.options.forced_withdrawal) == (("cripple", "cripple"), True)
    assert "turn limit" not in outcome.reason

    trees = [piece.shape for piece in setup.pieces if piece.kind == "tree"]
    assert (len(trees), len(setup.pieces)) == (8, 10)
    assert sum(gap_between(*pair) <= 4 for pair in combinations(trees, 2)) == 2 * 3
    assert all(dist(tree.center, (24, 24)) <= 24 for tree in trees)


@pytest.mark.rule("AS-CLASH")
def test_clash_of_steel_is_played_as_the_book_sets_it():
    setup, outcome, placed, events = first_game("clash-of-steel")
    assert [skill for _, skill in warriors(setup.forces[0])] == [1, 2, 2, 2, 2]
    assert [skill for _, skill in warriors(setup.forces[1])] == [3] * 8
    assert [entry.side for entry in placed] == [0, 1, 1] * 4 + [0]
    assert all(abs(entry.choice.at[1] - 24) > 23.3 for entry in placed)
    assert [[lance.type for lance in force.lances] for force in setup.forces] == [
        ["battle"],
        ["command", "recon"],
    ]
    assert setup.forces[1].fighters[setup.forces[1].lances[0].commander].card.name == "Atlas AS7-S4"
    assert [force.support_points for force in setup.forces] == [5, 5]
    assert "Battle Star has 7 uses of Lucky." in [event.text for event in events]
    kinds = [piece.type or piece.kind for piece in setup.pieces if piece.kind != "woods"]
    assert sorted(kinds) == ["heavy"] * 6 + ["medium"] * 6 + ["tree"] * 6
    assert setup.options.forced_withdrawal and "turn limit" not in outcome.reason


@pytest.mark.parametrize("path", bundled_scenarios(), ids=lambda path: path.stem)
def test_bundled_scenarios_fit_the_schema_and_load_without_remark(path):
    data = YAML(typ="safe").load(path)
    Draft202012Validator(find_game(data["game"]).scenario_model.model_json_schema()).validate(data)
    # Balancing these two left them with formations that are under strength.
    notes = {"dusk-raid": ["odd-size"] * 2, "trial-at-twin-bridges": ["odd-size"] * 2}
    assert [found.code for found in contest_of(path).diagnostics] == notes.get(path.stem, [])


def test_a_force_is_a_path_from_the_scenario_a_name_a_list_or_a_roster(tmp_path):
    (tmp_path / "forces").mkdir()
    roster_file(tmp_path / "forces", "Reds", typed(), typed())
    for force, count in (
        ("forces/Reds.yaml", 2),
        ("Locust LCT-1V", 1),
        ("Tongs Lance", 4),
        ("{units: [Wasp WSP-1A]}", 1),
    ):
        path = scenario(tmp_path, f"attacker: {{force: {force}}}\ndefender: {{force: [Wasp WSP-1A]}}")
        assert len(contest_of(path).sides[0].units) == count


def test_fixed_positions_turn_about_with_the_sides(tmp_path):
    text = SIDES + "  positions: [{unit: trooper, at: [10, 40], facing: 90}]\n"
    trial = Trial.of(contest_of(scenario(tmp_path, text)), 1, BOTS)
    assert trial.set_up(0).forces[1].fighters[0].start == (10, 40, 90)
    assert trial.set_up(1).forces[0].fighters[0].start == (38, 8, 270)
    fixed = Trial.of(contest_of(scenario(tmp_path, text + "swap_sides: no")), 1, BOTS)
    assert fixed.set_up(1).forces[1].fighters[0].start == (10, 40, 90)


def test_a_scenario_reads_the_same_as_people_type_it(tmp_path):
    clean = (
        SIDES + "objective: hold the fort\nterrain:\n  - {kind: hill, at: [9, 9], size: [4, 6], height: 2}\n"
    )
    loose = (
        SIDES
        + "Objective: Hold-the-Fort\r\nTerrain:\r\n- Kind: HILL\r\n"
        + '  at: 9, 9\r\n  size: 4" x 6"\r\n  height: 2"\r\n'
    )
    assert (
        contest_of(scenario(tmp_path, clean)).setup == contest_of(scenario(tmp_path, "\ufeff" + loose)).setup
    )


WALL = "terrain: [{kind: building, at: [10, 10], size: [4, 4], height: 3, type: light}]\n"


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (SIDES + "  positions: [{unit: 1, at: [50, 10]}]", 5, "Trooper at [50, 10] is off the table"),
        (SIDES + "  positions: [{unit: 1, at: [0.2, 10]}]", 5, 'a base is 1.25" wide'),
        (SIDES + "  positions: [{unit: Troper, at: [5, 5]}]", 5, "did you mean `Trooper`"),
        (
            SIDES + "  positions:\n  - {unit: 1, at: [5, 5]}\n  - {unit: 1, at: [9, 9]}",
            7,
            "already has a position",
        ),
        (SIDES + "  positions: [{unit: 1, at: [10, 12.3]}]\n" + WALL, 5, "may not stop in a building"),
        (SIDES + "  positions: [{unit: 1, at: [38, 35.7]}]\n" + WALL, 5, "when the sides swap ends"),
        (SIDES + "  positions: [{unit: 1, at: [5]}]", 5, "two numbers"),
        ("attacker:\n  force: []\ndefender:\n  force: Wasp WSP-1A", 2, "lists no units"),
        ("attacker:\n  force: [{counter: Base}]\ndefender:\n  force: Wasp WSP-1A", 2, "has no unit"),
        ("attacker:\n  force: Wasp WSP-1A\ndefender: {}", 3, "no force for the defender"),
        ("attacker:\n  force: Wasp WSP-1A\ndefender:\n  force: nowhere.yaml", 4, "nowhere.yaml"),
        ("attacker:\n  force: Wasp WSP-1A\ndefender:\n  force: Wisp WSP-1Z", 4, "did you mean"),
        (
            "attacker:\n  force: Wasp WSP-1A\ndefender:\n  force: [Wasp WSP-1A, Wisp]",
            4,
            "no design called `Wisp`",
        ),
        ("attacker:\n  force: {unist: []}", 2, "did you mean `units`"),
        (
            "attacker:\n  force: [{design: Wasp WSP-1A, count: 151}]\ndefender: {force: Wasp WSP-1A}",
            2,
            "the most is 150",
        ),
        (SIDES + "options: {forced_withdrawl: true}", 5, "did you mean `forced_withdrawal`"),
        (SIDES + "options: {support_points: lots}", 5, "or `roll`"),
        (SIDES + "objective: hold the fart", 5, "did you mean `hold the fort`"),
        (SIDES + "objective: find the target\nlayout: open", 5, "needs 3 buildings"),
        (SIDES + "objective: raid\ntable: {width: 24, depth: 24}", 5, "needs 3 places"),
        (SIDES + "table: {width: 4000}", 5, "144"),
        (SIDES + "deployment: {zone: 30}", 5, "past the middle"),
        (SIDES + "terrain: [{kind: woods, at: [60, 5], diameter: 4}]", 5, "is off the table"),
        (SIDES + "terrain: [{kind: woods, at: [6, 5]}]", 5, "needs one shape"),
        (SIDES + "terrain: [{kind: lava, at: [6, 5], diameter: 4}]", 5, "`lava` is not one of the choices"),
        (SIDES + "terrain: [{kind: hill, corners: [[0, 0], [9, 0], [2, 2], [0, 9]]}]", 5, "convex"),
        (SIDES + "terrain: [{kind: hill, corners: [[0, 0], [9, 0]]}]", 5, "convex"),
        (SIDES + "terrain: [{kind: building, at: [6, 5], size: [2, 2], cf: 9}]", 5, "a CF of 2 to 8"),
        (SIDES + "  support: [heavy bombing, sniper]\n  support_points: 5", 5, "costs 7 points"),
        (SIDES + "  support: [nuke]", 5, "light strike"),
        (SIDES + "  grants: {Nobody: battle}", 5, "`Nobody` is not one of the choices"),
        (SIDES + "  mechwarriors: [{name: Ace, unit: 1, skill: 2, cost: 2}]", 5, "both sides need"),
        (SIDES.replace("pv: 22", "specials: HT99999/-/-", 1), 2, "HT value over 999"),
        (SIDES.replace("pv: 22", "specials: IF99999", 1) + "edition: modern\n", 2, "IF value over 999"),
        (
            SIDES.replace("size: 2", "size: 3") + "  positions: [{unit: 1, at: [10, 10]}]\n" + WALL,
            5,
            "cannot bear",
        ),
        (SIDES + "game: chess", 5, "cannot play `chess`"),
        (SIDES + "format: 2", 5, "upgrade MechForge"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_line_before_any_game(tmp_path, run, text, line, says):
    result = run("playtest", scenario(tmp_path, text), "--games", 10**6)
    assert (result.exit_code, result.stdout) == (1, "")
    assert says in result.stderr
    assert f"scenario.yaml:{line}" in result.stderr
    assert "help: " in result.stderr


def test_every_fault_is_reported_at_once(tmp_path):
    text = (
        SIDES
        + "  support: [nuke]\nterrain: [{kind: woods, at: [60, 5], diameter: 4}]\ndeployment: {zone: 30}"
    )
    with pytest.raises(InputError) as refusal:
        contest_of(scenario(tmp_path, text))
    assert [found.line for found in refusal.value.diagnostics] == [5, 6, 7]


def test_one_force_alone_is_not_a_scenario(tmp_path, run):
    for lone in roster_file(tmp_path, "Reds", typed()), "Wasp WSP-1A":
        result = run("playtest", lone)
        assert result.exit_code == 1
        assert "give two forces" in result.stderr


_inches = st.floats(0, 48).map(lambda value: round(value, 1))
_pieces = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["woods", "tree", "hill", "building"]),
        "at": st.tuples(_inches, _inches),
        "size": st.tuples(st.integers(1, 50), st.integers(1, 12)),
        "turned": st.sampled_from([0, 30, 90]),
        "height": st.integers(1, 6),
    }
)


@settings(max_examples=25, phases=[Phase.generate])
@given(
    st.lists(_pieces, max_size=6),
    st.sampled_from(["pickup", "raid", "breakthrough", "hold the fort", "control the field"]),
    st.sampled_from([{}, {"deployment": {"zone": 2}}]),
)
def test_any_terrain_is_refused_or_played_to_an_end(tmp_path_factory, terrain, objective, deployment):
    keys = {"terrain": terrain, "objective": objective, "options": {"turn_limit": 5}} | deployment
    text = SIDES + "".join(f"{key}: {json.dumps(value)}\n" for key, value in keys.items())
    try:
        contest = contest_of(scenario(tmp_path_factory.mktemp("any"), text))
    except InputError as refusal:
        assert "for the" in str(refusal) and "tokens" in str(refusal)
    else:
        assert Trial.of(contest, 1, BOTS).play(0).turns <= 5


def test_the_manuals_scenario_plays(tmp_path, run):
    manual = Path(__file__).parents[4] / "docs" / "alpha-strike.md"
    example = manual.read_text(encoding="utf-8").split("```yaml")[1].split("```")[0]
    result = run("playtest", scenario(tmp_path, example), "--games", 1, "--jobs", 1)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("The ford: 1 game")
