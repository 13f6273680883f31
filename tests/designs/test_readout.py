"""What `show` says of a design. Figures are published ones, or are summed by hand from the weapon tables."""

import json
import subprocess
import sys

import pytest

from mechforge.app.readout import readout
from mechforge.library.settings import Settings
from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record.readout import readout_of
from mechforge.units.force import Unit
from tests.designs.builder import RULESET, bundled, checked


def shown(**changes):
    return readout(checked(**changes), Settings())


def published(name):
    return readout(bundled(name), Settings())


def bands(found, *keys):
    return [tuple(band[key] for key in ("last_hex", *keys)) for band in found.row["by_range"]]


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"CT": ["MASC"]}, "4/6 [8]/0"),
        ({"CT": ["Supercharger"], "LT": ["MASC"]}, "4/6 [10]/0"),
        ({"myomer": "triple-strength"}, "4 [5]/6 [8]/0"),
        ({"jump": 4, "LA": ["Medium Shield"]}, "3/5/3"),
        ({"jump": 4, "LA": ["Large Shield"]}, "3/5/0"),
        ({"jump": 4, "LA": ["Modular Armor"]}, "3/5/3"),
        ({"armor_type": "hardened"}, "4/5/0"),
        ({"jump": 4, "LT": ["Partial Wing"]}, "4/6/6"),
        ({"jump_booster": 3}, "4/6/3"),
        ({"jump": 3, "jump_type": "umu"}, "4/6/0, underwater 3"),
    ],
)
def test_movement_is_the_record_sheets(changes, expected):
    found = shown(**changes)
    assert found.sections["design"]["Walk/run/jump"] == [expected]
    sheet = readout_of(
        UnitInForce(Unit("Testbed", found.checked.mech), "Testbed"), Job(PrintOptions(), RULESET)
    )
    for label, points, *_ in sheet.movement_tiles:
        assert found.row["movement"][label.lower()] == points


def test_a_unit_that_converts_has_its_other_modes():
    assert shown(body="lam", jump=4).row["movement"]["other_modes"] == [
        {"name": "AirMech", "cruise": 12, "flank": 18},
        {"name": "Fighter", "cruise": 4, "flank": 6},
    ]
    assert shown(body="quadvee", motive="wheels").sections["design"]["Vehicle mode"] == ["cruise 5, flank 8"]


def test_a_jump_that_modular_armor_shortens_makes_less_heat():
    assert shown(walk=5, jump=5, LA=["Modular Armor"]).row["heat"]["movement"] == 4


def test_the_weapon_table(run):
    lines = squeezed(run("show", "Atlas AS7-D").stdout)
    assert "WEAPONS Where Tons Slots Heat Damage Min Range Shots" in lines
    assert "1 LRM 20 LT 10 5 6 1/msl 6 7/14/21 12" in lines
    assert "2 Medium Laser CT (R) 1 1 3 5 - 3/6/9 -" in lines


def test_each_load_has_its_own_shots():
    [gun] = shown(RT=["LB 10-X AC", "LB 10-X AC ammo", "LB 10-X cluster ammo x2"]).row["weapons"]
    [cluster] = gun["other_loads"]
    assert (gun["shots"], gun["rack"], cluster["shots"], cluster["rack"]) == (10, 0, 20, 10)


def test_a_bin_with_ranges_of_its_own_is_not_a_weapon():
    assert [weapon["name"] for weapon in shown(RT=["MML 5", "MML 5 SRM ammo"]).row["weapons"]] == ["MML 5"]


def test_the_atlas_by_range():
    """An LRM 20 averages 12.7 and an SRM 6 averages 8, beside the AC/20 and two forward lasers."""
    keys = ("maximum", "average", "under_minimum", "rear", "heat", "net_heat_standing", "net_heat_moving")
    assert bands(published("Atlas AS7-D"), *keys) == [
        (6, 62, 50.7, 12.7, 10, 23, 3, 5),
        (9, 62, 50.7, 0, 10, 23, 3, 5),
        (21, 20, 12.7, 0, 0, 6, -14, -12),
    ]


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        # The second shot hits on 8 or more, which is 15 rolls in 36.
        (["Ultra AC/10", "Ultra AC/10 ammo"], [(18, 20, 14.2, 8)]),
        (["Rotary AC/5", "Rotary AC/5 ammo"], [(15, 30, 20, 6)]),
        (["Streak SRM 6", "Streak SRM 6 ammo"], [(9, 12, 12, 4)]),
        # With 2 added, the second missile hits on 6 or more, which is 26 rolls in 36.
        (["SRM 2", "Artemis IV FCS", "SRM 2 ammo"], [(9, 4, 3.4, 2)]),
        (["Snub-Nose PPC"], [(9, 10, 10, 10), (13, 8, 8, 10), (15, 5, 5, 10)]),
        (["ER PPC", "PPC Capacitor"], [(23, 15, 15, 20)]),
        (["Heavy Machine Gun", "Heavy Machine Gun ammo"], [(2, 3, 3, 0)]),
        (["LB 10-X AC", "LB 10-X cluster ammo"], [(18, 10, 6.3, 2)]),
        (["LB 10-X AC", "LB 10-X cluster ammo", "LB 10-X AC ammo"], [(18, 10, 10, 2)]),
        (["MML 5", "MML 5 SRM ammo"], [(9, 10, 6.3, 3)]),
        (["MML 5", "MML 5 SRM ammo", "MML 5 LRM ammo"], [(9, 10, 6.3, 3), (21, 5, 3.2, 3)]),
    ],
)
def test_how_a_weapon_is_counted(items, expected):
    assert bands(shown(RT=items), "maximum", "average", "heat") == expected


def test_one_shot_weapons_stand_apart():
    found = shown(RT=["Rocket Launcher 10", "Medium Laser"])
    assert bands(found, "average", "one_shot", "heat") == [(9, 5, 6.3, 3), (18, 0, 6.3, 0)]


def test_what_is_not_counted_is_named():
    found = shown(RT=["AC/5", "LRT 5", "LRT 5 ammo"], RA=["Hatchet"], armor_type="stealth")
    assert found.row["by_range"] == []
    assert found.row["by_range_notes"] == [
        "Not counted: LRT 5 (underwater only), AC/5 (no ammunition) and Hatchet (physical).",
        "The heat of stealth armor is left out.",
    ]


@pytest.mark.parametrize(
    ("name", "tons", "sinks"), [("Mad Cat Prime", 27.5, 15), ("Black Hawk Prime", 16, 14)]
)
def test_pod_space_is_the_published_figure(name, tons, sinks):
    pods = published(name).row["pod_space"]
    assert (pods["tons"], pods["fixed_heat_sinks"]) == (tons, sinks)


def test_pod_space_is_what_the_base_leaves():
    """The base weighs 5 + 8.5 + 2 + 3 tons, with 2 for heat sinks and 1 for its laser."""
    pods = {"A": {"heat_sinks": 15, "equipment": {"RA": ["PPC"]}}}
    found = shown(heat_sinks=12, HD=["Medium Laser"], configurations=pods).row["pod_space"]
    assert (found["tons"], found["used_tons"], found["fixed_heat_sinks"]) == (28.5, 10, 12)
    assert shown().row["pod_space"] is None


def test_the_technical_readout(run):
    text = run("show", "Atlas AS7-D", "--format", "tro").stdout
    assert text == published("Atlas AS7-D").row["technical_readout"]
    assert {
        "Power Plant: 300 Fusion",
        "Cruising Speed: 32.4 kph",
        "4 Medium Laser",
        "Battle Value: 1,897",
        "Cost: 9,626,000 C-bills",
        "Armor Factor 304 Standard 19",
        "Center Torso 31 47",
        "Center Torso (rear) 14",
        "AC/20 RT 10 7 14",
        "AC/20 Ammo (10) RT 2 - 2",
    } <= set(squeezed(text))


@pytest.mark.parametrize(
    "changes",
    [
        {"body": "lam", "jump": 4, "RA": ["PPC (armored)"]},
        {"engine": "ICE", "heat_sinks": 3, "RA": ["Large Laser"], "fractional": True},
        {"RA": ["PPC"], "anywhere": ["Smart Robotic Control System"]},
        {"walk": 7, "armor": "max", "RT": ["AC/20"]},
    ],
)
def test_the_mass_table_adds_up(changes):
    blocks = shown(**changes).row["technical_readout"].split("\n\n")

    def last_column(heading):
        [table] = [block for block in blocks if block.startswith(heading)]
        rows = [line for line in table.splitlines()[1:] if not line.startswith(" ")]
        return [(line.split("  ")[0], float(line.split()[-1])) for line in rows]

    masses = dict(last_column("Equipment "))
    assert masses.pop("Total") == 50 == pytest.approx(sum(masses.values()))
    assert sum(tons for _, tons in last_column("Weapons and Ammo")) == masses["Weapons and Equipment"]


def test_prose_is_plain_text_and_an_illegal_design_is_marked():
    prose = {"overview": "<html><p style='margin-top: 0'>Fast &amp; <i>cheap</i>.</p><p>Red \x1b[31m</p>"}
    text = shown(walk=9, prose=prose).row["technical_readout"]
    assert "Overview\nFast & cheap.\n\nRed \ufffd[31m\n" in text
    assert text.splitlines()[1].startswith("ILLEGAL")


def test_quirks_are_named_in_words():
    assert "Quirks: Command" in shown(quirks=["command_mech"]).row["technical_readout"]


def test_a_roster_gives_each_design_once(run, tmp_path):
    roster = tmp_path / "lance.csv"
    roster.write_text("unit\nAtlas AS7-D\nWasp WSP-1A\nAtlas AS7-D\n")
    lines = run("show", roster, "--format", "tro").stdout.splitlines()
    assert [line for line in lines if line.startswith("Mass:")] == ["Mass: 100 tons", "Mass: 20 tons"]


def test_an_unreadable_design_gives_a_message_and_no_text(run):
    result = run("show", "gone.mtf", "--format", "tro")
    assert (result.exit_code, result.stdout.strip()) == (1, "")
    assert "gone.mtf" in result.stderr


@pytest.mark.parametrize(
    "words",
    [["Atlas AS7-D"], ["Mad Cat (Timber Wolf) Prime", "Atlas AS7-D"], ["Mad Cat T", "--format", "tro"]],
)
def test_it_fits_80_columns(run, monkeypatch, words):
    monkeypatch.setenv("COLUMNS", "80")
    result = run("show", *words)
    assert result.exit_code == 0
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_showing_loads_nothing_that_prints():
    program = "import json, sys, mechforge; mechforge.show('Atlas AS7-D'); print(json.dumps([*sys.modules]))"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert not {"weasyprint", "jinja2", "mechforge.sheets"} & set(json.loads(ran.stdout))
