"""What `show` says of a vehicle, and its Technical Readout."""

import re

import mechforge
from tests.kinds.vehicle.builder import MANTICORE, blk
from tests.kinds.vehicle.designing import yaml


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_manticores_readout(run):
    lines = squeezed(run("show", "Manticore Heavy Tank").stdout)
    expected = [
        *("Cruise/flank/jump 4/6/0", "Engine 240 Fusion", "Heat sinks 13, for 13 heat"),
        *("Engine 17.5", "Turret 1.5", "Total 176 of 250 (30)", "Free 11 of 17"),
        "1 PPC Turret 7 1 10 10 3 6/12/18 -",
    ]
    assert [line for line in expected if line not in lines] == []
    assert "POD SPACE" not in lines


def test_pod_space_holds_the_heat_sinks_and_amplifiers_that_pods_need(tmp_path):
    pods = {"equipment": {"turret": ["Large Laser"]}, "troop_space": 2}
    keys = {"engine": "combustion", "equipment": {"front": ["Small Laser"]}, "configurations": {"A": pods}}
    (tmp_path / "a.yaml").write_text(yaml(**keys))
    (row,) = mechforge.show(tmp_path / "a.yaml")
    # The base is 27 tons: 5 of structure, 17 of engine, 2.5 of controls, a heat sink, and half a ton each of
    # laser, amplifier and turret. The pods are 5 of laser, 8 of heat sinks,
    # 0.5 more of amplifier and 2 of troops.
    assert row["pod_space"] == {
        "tons": 23,
        "used_tons": 15.5,
        "slots": {"anywhere": 14},
        "fixed_heat_sinks": 1,
    }


def test_a_technical_readout_adds_up_and_names_its_makers(tmp_path, run):
    notes = {"systemManufacturers": "ENGINE:Pitban", "overview": "A tank.", "quirks": "trailer_hitch"}
    (tmp_path / "a.blk").write_text(blk(**MANTICORE, **notes))
    text = run("show", tmp_path / "a.blk", "--format", "tro").stdout
    expected = [
        *("Movement Type: Tracked", "Power Plant: 240 Fusion (Pitban)", "Maximum Speed: 64.8 kph", "A tank."),
        *("Battle Value: 993", "Right Side 6 33", "SRM 6 Ammo (15) Body - 1", "Quirks: Trailer Hitch"),
    ]
    assert [line for line in expected if line not in squeezed(text)] == []
    table = text[text.index("Internal Structure") : text.index("Total")]
    assert sum(map(float, re.findall(r"^\S.* ([\d.]+)$", table, re.M))) == 60


def test_a_roster_gives_the_technical_readouts_that_there_are(tmp_path, run):
    (tmp_path / "a.yaml").write_text("units: [Atlas AS7-D, Striker Light Tank, Striker Light Tank, Centaur]")
    result = run("show", tmp_path / "a.yaml", "--format", "tro")
    assert re.findall("^Mass: (.*)", result.stdout, re.M) == ["100 tons", "35 tons"]
    assert "no Technical Readout for Centaur" in result.stderr


def test_side_by_side_a_turret_comes_before_the_total(run):
    lines = squeezed(run("show", "Warrior Attack Helicopter H-7", "Manticore Heavy Tank").stdout)
    assert lines[lines.index("* Turret - 42 (6)") + 1] == "* Total 24 of 113 (15) 176 of 250 (30)"
