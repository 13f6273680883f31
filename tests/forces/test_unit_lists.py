"""MegaMek's .mul unit lists: embedded designs, crews, and what a round trip keeps."""

import base64
import gzip
import zipfile
from xml.etree.ElementTree import fromstring

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.core.files import MEGABYTE
from mechforge.core.location import RT
from mechforge.forces.saving import saved
from mechforge.formats.mul_abilities import ability_code
from mechforge.kinds.mech.export import mtf_file
from mechforge.library.settings import Settings
from mechforge.units.force import Pilot
from tests.forces.rosters import ATLAS, GRIFFIN, LOCUST, RULES, SETTING, codes, design, force, load, put

LIGHT_ATLAS = design(chassis="Atlas", model="AS7-D", mul_id=140)
"""An edited copy of a published design, of 50 tons, which still has its name and number."""


@pytest.fixture
def light_atlas(tmp_path):
    return mtf_file(load(put(tmp_path, "light.yaml", LIGHT_ATLAS)).units[0].mech, RULES).text


def packed(text):
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def atlas(data=None, inside="", file="Atlas AS7-D.mtf", moves="Biped"):
    if data is not None:
        inside += f'<construction_data filename="{file}">\t{data} </construction_data>'
    return f'<entity chassis="Atlas" model="AS7-D" type="{moves}">{inside}</entity>'


def unit_list(folder, *entities):
    """The first entity stands on line 2."""
    return put(folder, "list.mul", "<unit>\n" + "\n".join(entities) + "\n</unit>")


def as_mul(roster, settings=SETTING):
    result = saved(roster, settings, "mul")
    return fromstring(result.text), [found.message for found in result.diagnostics]


def tons(roster):
    return [unit.mech and unit.mech.tons for unit in roster.units]


def test_an_embedded_design_wins_over_the_librarys_for_its_own_unit_only(tmp_path, light_atlas):
    data = packed(light_atlas)
    roster = load(unit_list(tmp_path, atlas(), atlas(data), atlas(), atlas(data, moves="Tracked")))
    assert (tons(roster), roster.diagnostics) == ([100, 50, 100, 50], ())


def test_a_fault_in_an_embedded_design_names_the_list_its_line_and_the_unit(tmp_path, light_atlas):
    text = light_atlas.replace("mass:50", "mass:heavy")
    path = unit_list(tmp_path, atlas(), atlas(packed(text)))
    (found,) = load(path).diagnostics
    own_line = text.splitlines().index("mass:heavy") + 1
    assert (found.severity, found.file, found.line) == ("error", str(path), 3)
    assert f"embedded for `Atlas AS7-D`, line {own_line}:" in found.message


@pytest.mark.parametrize("data", ["", "not Base64!", "bm90IGd6aXA=", packed("x" * 99)[:24], "\u00e9"])
def test_a_damaged_design_is_not_swapped_for_the_librarys(tmp_path, data):
    roster = load(unit_list(tmp_path, atlas(data)))
    assert (tons(roster), codes(roster.diagnostics)) == ([None], ["embedded-damaged"])


@pytest.mark.parametrize(
    ("sizes", "line"), [([MEGABYTE + 1], 2), ([MEGABYTE - n for n in range(21)], 22)], ids=["one", "together"]
)
def test_designs_that_unpack_past_the_limit_are_refused(tmp_path, sizes, line):
    # Each is cut short as well, which must not hide its size.
    path = unit_list(tmp_path, *(atlas(packed(" " * size)[:-4]) for size in sizes))
    with pytest.raises(InputError) as caught:
        load(path)
    assert [(found.code, found.line) for found in caught.value.diagnostics] == [("embedded-too-large", line)]


@pytest.mark.parametrize("form", ["yaml", "csv", "mul"])
@pytest.mark.parametrize("to_a_file", [True, False])
def test_an_embedded_design_survives_any_conversion(tmp_path, run, light_atlas, form, to_a_file):
    tank = packed("<BlockVersion>\n1\n</BlockVersion>")
    path = unit_list(tmp_path, atlas(packed(light_atlas)), atlas(tank, file="a.blk", moves="Hover"))
    copy = tmp_path / "out" / f"copy.{form}"
    result = run("convert", path, "--to", form, "-o", copy if to_a_file else "-")
    if not to_a_file:
        put(copy.parent, copy.name, result.stdout)
    roster = load(copy)
    assert (tons(roster), codes(roster.diagnostics)) == ([50, None], ["not-a-mech"])
    carried = as_mul(roster)[0][1].find("construction_data")
    assert (carried.get("filename"), carried.text) == ("a.blk", tank)


def test_a_design_is_embedded_unless_megamek_has_that_very_one(tmp_path):
    put(tmp_path, "edited.yaml", LIGHT_ATLAS)
    put(tmp_path, "illegal.yaml", design(walk=7))
    for name, model in ("unit_files.zip", "Published"), ("mine.zip", "Edited"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("a.yaml", design(model=model, mul_id=9))
            archive.writestr("b.yaml", design(model=f"{model} fan"))
    settings = Settings(libraries=(tmp_path / "unit_files.zip", tmp_path / "mine.zip"))
    names = [
        ATLAS,
        "Tester Published",
        "edited.yaml",
        "illegal.yaml",
        "Tester Edited",
        "Tester Published fan",
    ]
    root, _ = as_mul(load(put(tmp_path, "a.yaml", f"units: {names}"), settings), settings)
    carried = [entity.find("construction_data") for entity in root]
    assert [each is not None for each in carried] == [False, False, True, True, True, True]
    assert carried[2].get("filename") == "Atlas AS7-D.mtf"
    assert "mass:50" in gzip.decompress(base64.b64decode(carried[2].text, validate=True)).decode()
    assert root.get("version")


PILOT = '<crewMember slot="0" name="Ada" gunnery="5" piloting="3"/>'
SECOND = '<crewMember slot="1" name="Bo" gunnery="2" piloting="6"/>'


@pytest.mark.parametrize(
    ("kind", "members", "gunnery"),
    [
        ("tripod", PILOT + SECOND, 2),
        ("superheavy_tripod", SECOND + PILOT, 2),
        ("QUADVEE", PILOT + SECOND, 2),
        ("dual", PILOT + SECOND, 2),
        ("command_console", PILOT + SECOND, 5),
        ("tripod", PILOT, 5),
        ("tripod", PILOT + SECOND.replace("/>", ' hits="Dead"/>'), 5),
    ],
)
def test_the_gunner_shoots_and_the_pilot_steers(tmp_path, kind, members, gunnery):
    (unit,) = load(unit_list(tmp_path, atlas(inside=f'<crew crewType="{kind}">{members}</crew>'))).units
    assert unit.pilot == Pilot("Ada", gunnery, 3)


@pytest.mark.parametrize(
    ("keys", "kind", "seats"),
    [
        ({"body": "tripod"}, "tripod", 2),
        ({"body": "tripod", "tons": 120, "walk": 2}, "superheavy_tripod", 3),
        ({"body": "quadvee", "tech": "clan"}, "quadvee", 2),
        ({"cockpit": "dual"}, "dual", 2),
        ({"cockpit": "command console"}, "command_console", 2),
    ],
)
def test_every_seat_of_a_crew_is_written(tmp_path, keys, kind, seats):
    put(tmp_path, "own.yaml", design(**keys))
    root, _ = as_mul(force(tmp_path, units=[{"design": "own.yaml", "gunnery": 2, "piloting": 6}]))
    crew = root.find("entity/crew")
    assert crew.get("crewType") == kind
    assert [(each.get("slot"), each.get("gunnery"), each.get("piloting")) for each in crew] == [
        (str(seat), "2", "6") for seat in range(seats)
    ]


@pytest.mark.parametrize(("more", "gunnery"), [("", 2), ('gunnery="6"', 6)])
def test_three_gunnery_skills_are_averaged_and_rounded_down(tmp_path, more, gunnery):
    pilot = f'<pilot gunneryL="2" gunneryM="3" gunneryB="3" piloting="1" {more}/>'
    assert load(unit_list(tmp_path, atlas(inside=pilot))).units[0].pilot == Pilot("", gunnery, 1)


def test_those_who_retreated_from_a_battle_are_the_enemys(tmp_path):
    enemy = '<entity chassis="Locust" model="LCT-1V"/>'
    text = f"<record><survivors>{atlas()}</survivors><retreated>{enemy}</retreated></record>"
    roster = load(put(tmp_path, "after.mul", text))
    assert [unit.name for unit in roster.units] == [ATLAS]
    assert "<retreated> (1 unit)" in roster.diagnostics[0].message


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("Jumping Jack", "jumping_jack"),
        ("Multi-Tasker", "multi_tasker"),
        ("Eagle's Eyes", "eagle_eyes"),
        ("Zweih\u00e4nder", "zweihander"),
        ("Terrain Master (Forest Ranger)", "tm_forest_ranger"),
        ("Weapon Specialist (Medium Laser)", "weapon_specialist Medium Laser"),
        ("Range Master: Long", "range_master Long"),
        ("weapon_specialist SRM 2 (OS)", "weapon_specialist SRM 2 (OS)"),
        ("Sniper Rifle", None),
    ],
)
def test_megameks_code_for_an_ability(typed, code):
    assert ability_code(typed) == code


def test_abilities_are_written_by_code_and_unknown_ones_named_once(tmp_path):
    root, said = as_mul(
        force(tmp_path, units=[{"design": LOCUST, "abilities": "Hot Dog, Lucky", "count": 2}])
    )
    assert root.find("entity/pilot").get("advantages") == "hot_dog::Lucky"
    assert said == ["MegaMek has no ability called `Lucky`, and will pass over it"]


def test_a_bin_that_is_hit_states_its_shots(tmp_path):
    root, _ = as_mul(force(tmp_path, units=[{"design": ATLAS, "damage": {"slots_hit": {"RT": [11]}}}]))
    slot = root.find("entity/location/slot")
    # A ton of AC/20 ammunition is 5 shots.
    assert (slot.get("index"), slot.get("isHit"), slot.get("shots")) == ("11", "true", "5")


@pytest.mark.parametrize("keys", [{"gear": "LRM 10, Artemis IV, LRM 10 ammo"}, {"rules": "1985"}])
def test_damage_follows_a_slot_that_the_embedded_design_changes(tmp_path, keys):
    path = put(tmp_path, "own.yaml", design(**{"gear": "SRM 2, SRM 2 ammo"} | keys))
    slots = load(path).units[0].mech.slots[RT]
    (number,) = [number for number, slot in enumerate(slots, 1) if slot and slot.item.is_ammunition]
    roster = force(tmp_path, units=[{"design": "own.yaml", "damage": {"shots_left": {"RT": {number: 3}}}}])
    (unit,) = load(put(tmp_path, "copy.mul", saved(roster, SETTING, "mul").text)).units
    (((location, index), shots),) = unit.damage.shots_left.items()
    assert (unit.mech.slots[location][index].item.is_ammunition, shots, unit.diagnostics) == (True, 3, ())


PLAYED = """\
<entity chassis="Griffin" model="GRF-1N" type="Biped" deploymentZone="3" hidden="false" quirks="rugged_1">
  <pilot name="Ada" gunneryL="1" gunneryM="2" gunneryB="3" piloting="4" edge="edge 2"/>
  <location index="4"> Right Arm <breached/><slot index="5" type="ISPPC" quirks="accurate"/></location>
  <Force force="Greycoats|7|Urban|grey.png||"/>
</entity>
<entity chassis="Burke" model="" type="Tracked" quirks="rugged_1">
  <pilot name="Bo" gunnery="3" piloting="4"/>
  <location index="5"> Turret <armor points="4"/></location><motive damage="1" penalty="2"/>
  <Force force="Greycoats|7|Urban|grey.png||"/>
</entity>"""


def test_a_round_trip_keeps_all_that_each_unit_held(tmp_path):
    def contents(root):
        return [(each.tag, each.attrib) for entity in root for each in entity.iter() if each.tag != "Force"]

    roster = load(path := unit_list(tmp_path, PLAYED))
    root, said = as_mul(roster)
    assert [unit.name for unit in roster.units] == [GRIFFIN, "Burke"]
    assert (contents(root), said) == (contents(fromstring(path.read_text())), [])
    assert root.find("entity/Force").get("force") == "Greycoats|0|Urban|grey.png||"


@pytest.mark.parametrize("form", ["yaml", "csv"])
def test_what_only_a_unit_list_holds_is_named_once(tmp_path, form):
    (found,) = saved(load(unit_list(tmp_path, PLAYED)), SETTING, form).diagnostics
    for part in ("`deploymentZone`", "`quirks`", "`edge`", "`gunneryL`", "`breached`", "`motive`", "damage"):
        assert found.message.count(part) == 1
    assert "hidden" not in found.message


def test_a_bin_is_named_as_in_the_embedded_design(tmp_path):
    launchers = {"RT": ["SRM 6", "Artemis IV", "SRM 6 Ammo"]}
    put(tmp_path, "mine.yaml", design(tech="clan", equipment=launchers))
    text = "units: [{design: mine.yaml, damage: {shots_left: {right_torso: {3: 4}}}}]"
    unit, _ = as_mul(load(put(tmp_path, "roster.yaml", text)))
    name = "Clan Ammo SRM-6 (Clan) Artemis-capable"
    assert [slot.get("type") for slot in unit.iter("slot")] == [name]
    assert name in gzip.decompress(base64.b64decode(unit.find(".//construction_data").text)).decode()
