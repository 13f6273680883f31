"""FrankenMechs, whose locations come from different 'Mechs."""

import pytest

from mechforge.construction.describe import design_yaml
from mechforge.convert.battle_value import battle_value
from mechforge.core.location import CT, LA, RA
from mechforge.library.export import export
from mechforge.library.settings import Settings
from tests.designs.builder import RULESET, checked, faults, load, mech
from tests.designs.foreign_files import BLOCKS, HEADER, MTF, mtf

UNCONFIRMED = ["frankenmech-values"]
HYBRID = "structure:Hybrid\nLA structure:IS Endo Steel:45\nRA structure:Standard:70"


@pytest.mark.rule("CON-FRANKEN_CHASSIS")
@pytest.mark.parametrize(
    ("inside", "outside"),
    [
        ({"donors": {"LL": 50}}, {"donors": {"LL": 45}}),
        ({"donors": {"CT": 45, "LL": 45}}, {"donors": {"CT": 55, "LL": 55}}),
        ({"donors": {"LA": 100}}, {"donors": {"LA": 105}}),
        ({"donors": {"LA": 10}}, {"donors": {"LA": 12}}),
        ({"donors": {"LA": 30}}, {"donors": {"LA": 30}, "omni": True}),
        ({"donors": {"FLL": 50}, "body": "quad"}, {"donors": {"FLL": 45}, "body": "quad"}),
        (
            {"tons": 105, "walk": 2, "donors": {"LA": 110}},
            {"tons": 100, "walk": 2, "donors": {"LA": 110}},
        ),
    ],
)
def test_which_donors_go_together(inside, outside):
    assert faults(checked(**inside)) == UNCONFIRMED
    assert faults(checked(**outside)) == ["frankenmech", *UNCONFIRMED]


@pytest.mark.rule("CON-FRANKEN_LOCATIONS")
def test_a_location_takes_its_structure_and_armor_limit_from_its_donor():
    # An arm has 5 structure points at 30 tons, and 8 at 50.
    built = mech(donors={"LA": 30}, armor="max")
    assert (built.structure[LA], built.armor[LA], built.armor[RA]) == (5, 10, 16)
    assert built.level.label == "experimental"
    assert checked(donors={"LA": 30}, armor={"LA": 10}).valid
    assert faults(checked(donors={"LA": 30}, armor={"LA": 11}))[0] == "armor-over-maximum"


@pytest.mark.rule("CON-FRANKEN_LOCATIONS")
def test_structure_slots_are_of_their_locations_type():
    donors = {"LA": {"structure": "endo steel"}}
    assert checked(donors=donors).valid
    assert checked(donors=donors, LA=["Endo Steel x3"]).valid
    assert faults(checked(donors=donors, RA=["Endo Steel"]))[0] == "frankenmech-structure"


def test_the_structure_is_weighed_and_valued_by_location():
    assert mech(donors={"LA": 50}).masses_kg["structure"] == 5000
    # 10 tons x 0.15 for the torso, 10 x 0.1 for the arm and 5 x 0.75 for the rest make 6.25, rounded up.
    assert mech(donors={"LT": 100, "LA": 100}).masses_kg["structure"] == 6500
    # Reinforcing an arm of 8 points adds 8 x 1.5, times 1.2 for running 6.
    reinforced = mech(donors={"LA": {"structure": "reinforced"}})
    assert battle_value(reinforced) - battle_value(mech()) in (14, 15)


def test_a_jet_in_a_lighter_location_gives_part_of_an_mp():
    built = mech(tons=60, donors={"LT": 55}, LT=["Jump Jet x3"], RT=["Jump Jet"])
    assert (built.masses_kg["jump jets"], built.jump_mp) == (2500, 2)


@pytest.mark.parametrize(
    "text",
    [
        MTF.replace("Config:Biped", "Config:Biped FrankenMek"),
        MTF.replace("myomer:", "LA structure:60\nmyomer:"),
        MTF.replace("structure:IS Standard", "structure:Hybrid"),
        MTF.replace("Left Arm:\nShoulder\n", "Left Arm:\nShoulder\ndonor: Ostsol OTL-4D\ndonor type: Mek\n"),
    ],
)
def test_every_sign_of_a_frankenmech_is_seen(tmp_path, text):
    [result] = load(tmp_path, "a.mtf", text)
    assert faults(result) == UNCONFIRMED
    assert result.mech.count(LA, "hand-actuator") == 1


@pytest.mark.parametrize("line", ["LA structure:heavy", "LA structure:Balsa:40", "CL structure:60"])
def test_a_structure_line_that_cannot_be_read_is_an_error_at_that_line(tmp_path, line):
    [result] = load(tmp_path, "a.mtf", MTF.replace("myomer:", f"{line}\nmyomer:"))
    assert not result.valid
    assert result.diagnostics[0].excerpt == line


def test_a_frankenmech_survives_yaml_and_mtf(tmp_path):
    header = HEADER.replace("structure:IS Standard", HYBRID).replace("LA armor:15", "LA armor:14")
    blocks = BLOCKS | {"Left Arm": [*BLOCKS["Left Arm"], "IS Endo Steel", "donor: Hawk", "donor type: Mek"]}
    [first] = load(tmp_path, "a.mtf", mtf(header, blocks))
    [as_yaml] = load(tmp_path, "b.yaml", design_yaml(first.mech, RULESET))
    [again] = load(tmp_path, "c.mtf", export(as_yaml, Settings(), form="mtf").text)
    [variant] = load(tmp_path, "d.yaml", "based_on: a.mtf\nmodel: X")
    for result in (first, as_yaml, again, variant):
        donors = result.mech.frame.donors
        assert result.valid
        assert (donors[LA].tons, donors[LA].structure.id, donors[LA].name) == (45, "is-endo-steel", "Hawk")
        assert (donors[RA].tons, donors[CT].tons, donors[LA].kind) == (70, 60, "Mek")
        assert result.mech.count(LA, "endo-steel") == 1


def test_a_frankenmechs_lines_under_other_are_refused():
    assert faults(checked(other={"la structure": "30"})) == ["key-under-other"]
    assert not checked(other={"la structure": "30"}).valid
