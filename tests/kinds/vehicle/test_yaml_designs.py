"""A vehicle's YAML design: what it may leave out, its faults, variants, OmniVehicles and the starter."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mechforge
from mechforge.core.files import bundled
from tests.kinds.vehicle.builder import MANTICORE, blk
from tests.kinds.vehicle.designing import BARE, designed, faults, items, load, yaml

MANUAL = Path(__file__).parents[3] / "docs" / "vehicles.md"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "bv2", "cost", "pv"),
    [("Manticore Heavy Tank", 993, 2_640_800, 28), ("Warrior Attack Helicopter H-7", 295, 570_350, 15)],
)
def test_bundled_vehicles_have_their_official_values(name, bv2, cost, pv):
    (row,) = mechforge.show(name)
    assert (row["bv2"], row["cost"], row["pv"], row["spare_tons"]) == (bv2, cost, pv, 0)


def test_the_designs_in_the_manual_are_legal():
    for number, text in enumerate(re.findall(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.S)):
        Path(f"{number}.yaml").write_text(text)
    assert [(each["name"], each["valid"]) for each in mechforge.validate(".")] == [
        (name, True)
        for name in ("Drover DRV-3", "Manticore Heavy Tank (Autocannon)", "Skimmer Prime", "Skimmer A")
    ]


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({"armor": {"front": 9, "Sides": 5, "left side": 7}}, [9, 5, 7, 0]),
        ({"armor": {"sides": 5, "turret": 3}, "tons": 120, "cruise": 1}, [0, 5, 5, 5, 5, 0, 3]),
        ({"armor": {"front_turret": 4, "turret": 3}}, [0, 0, 0, 0, 3, 4]),
        # 160 points in shares of 5, 4, 4 and 3.
        ({"armor": {"tons": 10}}, [50, 40, 40, 30]),
        # The 104 that are left, in shares of 5, 4 and 4.
        ({"armor": {"tons": 7, "rear": 8}}, [40, 32, 32, 8]),
        # 3.5 x 60 + 40 is 250 points, and 10 of them are given.
        ({"armor": {"max": True, "turret": 10}, "tons": 60}, [75, 60, 60, 45, 10]),
        # The rotor's 2 points come first.
        ({"armor": {"tons": 3, "front": 2}, "motive": "VTOL", "tons": 20}, [2, 16, 16, 12, 2]),
    ],
)
def test_armor(keys, points):
    assert list(designed(**keys).armor.values()) == points


def test_the_most_armor_is_legal_and_alike_on_both_sides():
    vehicle = designed(armor="max", equipment={"turret": ["PPC"]})
    assert (vehicle.total_armor, vehicle.armor["left"]) == (215, vehicle.armor["right"])


def test_a_weight_of_patchwork_is_not_exceeded():
    (checked,) = load(yaml(armor={"tons": 5}, patchwork={"sides": "hardened"}))
    assert (checked.valid, checked.design.masses_kg["armor"]) == (True, 5000)


def test_items_are_written_as_on_a_mech():
    equipment = {
        "TU": "2 ML, AC/5",
        "sides": ["MG (sponson)"],
        "left": ["Flamer"],
        "anywhere": ["AC/5 ammo (2 tons)", "MASH (3 theatres)", "Cargo (2.5 tons)", "Bulldozer"],
    }
    vehicle = designed(equipment=equipment, troop_space=3.5, cargo_bays=[2, {"tons": 1, "doors": 2}])
    assert items(vehicle) == [
        *("body: AC/5 Ammo", "body: AC/5 Ammo", "body: MASH", "body: Cargo", "front: Bulldozer"),
        *("right: Machine Gun", "left: Machine Gun", "left: Flamer"),
        *("turret: Medium Laser", "turret: Medium Laser", "turret: AC/5"),
    ]
    # A MASH is 3.5 tons, and a ton for each further theater. The turret holds 10 tons.
    masses = vehicle.masses_kg
    assert (masses["equipment"], masses["turret"], masses["sponsons"]) == (5500 + 2500 + 2000, 1000, 500)
    assert [bay[:3] for bay in vehicle.bays] == [("troops", 3500, 0), ("cargo", 2000, 1), ("cargo", 1000, 2)]


def test_jump_counts_the_jets_that_are_listed():
    assert designed(jump=3, equipment={"body": ["Jump Jet"]}).jump_mp == 3


def test_a_trailer_needs_no_speed():
    (checked,) = load(yaml(trailer=True, cruise=None, engine="none", controls=False))
    assert (checked.valid, checked.design.spare_kg) == (True, 45_000)


@pytest.mark.parametrize(
    ("lines", "code", "words"),
    [
        ("walk: 4", "unknown-key", "`cruise`"),
        ("heat_sinks: 12", "unknown-key", "that it needs"),
        ("troopspace: 3", "unknown-key", "`troop_space`"),
        ("format: 2", "newer-format", "upgrade"),
        ("engine: combustoin", "unknown-component", "`Combustion`"),
        ("armor: plenty", "bad-value", "`max`"),
        ("armor:\n  front: 9\n  turet: 4", "bad-location", "`turret`"),
        ("armor:\n  front: 9\n  rotor: 2", "bad-location", "no rotor"),
        ("armor:\n  front: 9\n  body: 2", "bad-location", "no armor"),
        ("armor:\n  right: 9\n  right side: 2", "bad-location", "twice"),
        ("armor:\n  front: 9\n  rear: -2", "bad-value", "`rear`"),
        ("armor:\n  front: 9\n  front_turret: 2", "bad-location", "`turrets: 2`"),
        ("armor:\n  front: 99\n  tons: 2", "armor-tonnage", "6.5 tons"),
        ("turrets: 0\nequipment:\n  turret: [PPC]", "bad-location", "no turret"),
        ("omni: true\nturret_tons: 1.2", "turret-contents", "1.5 tons"),
        ("turret_tons: 1", "bad-value", "OmniVehicle"),
        ("equipment:\n  front:\n  - PPC\n  - Medum Laser", "unknown-equipment", "`Medium Laser`"),
        ("equipment:\n  front:\n  - PPC\n  - AC/5", "no-ammunition", "AC/5"),
        ("equipment:\n  front:\n  - AC/5\n  - AC/5 ammo", "wrong-location", "body"),
        ("equipment:\n  front: [PPC (rear)]", "bad-value", "under `rear`"),
        ("equipment:\n  front: [PPC (turret)]", "bad-value", "under `turret`"),
        ("equipment:\n  sides: [PPC (armored)]", "bad-value", "'Mech"),
        ("equipment:\n  front: [PPC (3 tons)]", "bad-value", "remove the size"),
        ("equipment:\n  body: [MASH (3 tons)]", "bad-value", "(2 theaters)"),
        ("equipment:\n  body: [Infantry Compartment (3 tons)]", "bad-value", "`troop_space: 3`"),
        ("equipment:\n  body: [Ferro-Fibrous]", "bad-value", "`armor_type`"),
        ("equipment:\n  anywhere: [PPC]", "bad-location", "under a location"),
        ("equipment:\n  front: [PPC (pod)]", "omnivehicle", "not an OmniVehicle"),
        ("equipment:\n  front:\n" + "  - PPC x99\n" * 5 + "  - PPC x6", "bad-value", "500 items"),
        ("equipment: {body: [Jump Jet x3]}\njump: 2", "bad-value", "3 jump jets"),
        ("jump: 5", "too-many-jump-jets", "remove 1"),
        ("troop_space: {tons: 2, doors: 1}", "bad-value", "cargo bay"),
        ("troop_space: -2", "bad-value", "a number"),
        ("other:\n  tonnage: 5", "unknown-key", "`tonnage`"),
        ("other:\n  Front Equipment: PPC", "unknown-key", "`Front Equipment`"),
        ("weapon_quirks: ['Accurate Weapon:turret:PPC']", "unclear-quirk", "this vehicle"),
    ],
)
def test_one_slip_makes_one_message_at_its_own_line(lines, code, words):
    text = BARE + lines
    (fault,) = faults(load(text))
    assert (fault.code, fault.line) == (code, len(text.splitlines()))
    assert words in str(fault)


def test_a_slip_in_the_motive_type_makes_one_message():
    (fault,) = faults(load(yaml(motive="VTOLL", tons=20, armor={"rotor": 2})))
    assert (fault.line, fault.help) == (3, "did you mean `VTOL`?")


def test_missing_keys_are_named():
    assert [fault.message for fault in faults(load("kind: vehicle\nchassis: A\ntons: 5"))] == [
        "`motive` is missing",
        "`cruise` is missing",
    ]


def test_a_forgotten_kind_is_named():
    (fault,) = faults(load(yaml(kind=None)))
    assert "add `kind: vehicle`" in fault.help


EPONA = (bundled("designs") / "units" / "vehicle" / "Epona Pursuit Tank.yaml").read_text("utf-8")
SLIPS = [
    "",
    "0",
    "-1",
    "999",
    "1e9",
    "max",
    "[]",
    "{}",
    "[1]",
    "{tons: 9999}",
    "turret",
    "front_turret",
    "sides",
]


@given(st.sampled_from(list(re.finditer(r"[\w/-]+|[{\[].*", EPONA))), st.sampled_from(SLIPS))
def test_no_slip_gives_a_traceback(word, slip):
    results = load(EPONA[: word.start()] + slip + EPONA[word.end() :])
    assert all(checked.valid or checked.diagnostics for checked in results)


def variant(lines, base="base.blk", **blocks):
    Path("base.blk").write_text(blk(**MANTICORE | {"mul id:": 2021, "role": "Brawler"} | blocks))
    return load(f"kind: vehicle\nbased_on: {base}\n{lines}")


def test_a_variant_states_only_what_differs():
    (checked,) = variant("model: X\narmor: {sides: 30}\nequipment: {front: [], turret: [LRM 10, SRM 6]}")
    vehicle = checked.design
    assert (vehicle.name, vehicle.identity.mul_id, vehicle.identity.role) == (
        "Manticore Heavy Tank X",
        None,
        "",
    )
    assert list(vehicle.armor.values()) == [42, 30, 30, 26, 42]
    assert items(vehicle) == ["body: LRM 10 Ammo", "body: SRM 6 Ammo", "turret: LRM 10", "turret: SRM 6"]


def test_a_variant_of_a_variant_of_a_library_design():
    Path("first.yaml").write_text("kind: vehicle\nbased_on: Maxim Heavy Hover Transport\ntroop_space: 0\n")
    Path("second.yaml").write_text("kind: vehicle\nbased_on: first.yaml\ncargo_bays: 2\n")
    assert [row["spare_tons"] for row in mechforge.validate("first.yaml", "second.yaml")] == [3, 1]


def test_a_variant_may_add_a_turret_or_take_one_off():
    (two,) = variant("equipment: {front_turret: [Small Laser]}")
    assert (two.design.armor["rear turret"], items(two.design)[-2:]) == (
        42,
        ["rear turret: PPC", "front turret: Small Laser"],
    )
    (none,) = variant("turrets: 0\nequipment: {turret: [], body: []}")
    assert (none.valid, none.design.total_armor) == (True, 134)
    assert "armor there is left out" in " ".join(map(str, none.diagnostics))
    assert {fault.code for fault in faults(variant("turrets: 0"))} == {"wrong-location"}


def test_a_variants_jump_replaces_its_bases_pods():
    (checked,) = variant("jump: 1", omni=1, body=["VehicleJumpJet:OMNI"] * 3)
    assert checked.design.jump_mp == 1


def test_a_vehicle_cannot_be_based_on_a_mech():
    Path("a.yaml").write_text("kind: vehicle\nbased_on: Atlas AS7-D\n")
    assert [found["code"] for found in mechforge.validate("a.yaml")[0]["diagnostics"]] == ["bad-base"]


OMNI = f"""{BARE}jump: 1
troop_space: 1
equipment: {{front: [Small Laser]}}
configurations:
  Prime:
    equipment:
      turret: [PPC x2]
  A:
    jump: 3
    troop_space: 2
    equipment: {{front: [Medium Laser]}}
"""


def test_configurations_add_pods_to_the_base():
    _, checked = load(OMNI)
    vehicle = checked.design
    assert (checked.name, checked.valid, vehicle.omni) == ("Test A", True, True)
    # Three jets, and then the two lasers.
    assert [mount.pod for mount in vehicle.mounts] == [False, True, True, False, True]
    assert [(bay.mass_kg, bay.pod) for bay in vehicle.bays] == [(1000, False), (2000, True)]


def test_the_turret_is_built_for_the_heaviest_configuration():
    # Two PPCs weigh 14 tons.
    assert [checked.design.masses_kg["turret"] for checked in load(OMNI)] == [1500, 1500]


def test_every_configuration_respects_a_stated_turret():
    results = load(OMNI + "turret_tons: 1")
    (fault,) = faults(results)
    assert [checked.valid for checked in results] == [False, True]
    assert (fault.line, fault.message) == (
        12,
        "configuration Prime: the turret is built for 10 tons of equipment, and holds 14 tons",
    )


@pytest.mark.parametrize("slip", [("Small Laser", "Smal Laser"), ("jump: 1", "jump: 1\narmor: {front: 999}")])
def test_a_fault_of_the_base_is_said_once(slip):
    results = load(OMNI.replace(*slip))
    (fault,) = [each for each in faults(results) if each.code != "overweight"]
    assert not fault.message.startswith("configuration")
    assert not any(checked.valid for checked in results)


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        (("jump: 3", "jump: 0"), "bad-value"),
        (("front: [Medium Laser]", "body: [Environmental Sealing]"), "omnivehicle"),
        (("Medium Laser", "Medium Laser (fixed)"), "omnivehicle-fixed-mark"),
    ],
)
def test_a_configuration_cannot_change_the_base(slip, code):
    (fault,) = faults(load(OMNI.replace(*slip)))
    assert (fault.code, fault.message.startswith("configuration A: ")) == (code, True)


def test_one_configuration_is_named_after_the_file():
    Path("omni.yaml").write_text(OMNI)
    Path("mine.yaml").write_text("kind: vehicle\nbased_on: omni.yaml#A\nmodel: A2\n")
    Path("lance.yaml").write_text("units: [omni.yaml#A, mine.yaml]\n")
    first, second = mechforge.show("lance.yaml")
    assert (first["name"], second["name"], first["bv"]) == ("Test A", "Test A2", second["bv"])


def test_new_configurations_take_a_published_chassis_without_its_pods():
    Path("a.yaml").write_text(
        "kind: vehicle\nbased_on: Epona Pursuit Tank A\n"
        "configurations: {X: {equipment: {turret: [ER PPC]}}}\n"
    )
    (row,) = mechforge.show("a.yaml")
    # Of 17 tons of pod space, the PPC takes 6, and its heat sinks 5.
    assert (row["name"], row["spare_tons"]) == ("Epona Pursuit Tank X", 6)


def test_the_starter_is_commented_legal_and_of_full_weight(run):
    assert run("new", "Drover DRV-1", "--kind", "vehicle").exit_code == 0
    text = Path("Drover DRV-1.yaml").read_text("utf-8")
    (row,) = mechforge.validate("Drover DRV-1.yaml")
    assert (row["name"], row["kind"], row["diagnostics"]) == ("Drover DRV-1", "vehicle", [])
    assert "vehicle.schema.json\nformat: 1\n" in text
    # Each key that it offers is a real one.
    assert load(text.replace("#   ", ""))[0].design


def test_a_starter_may_copy_a_published_vehicle(run):
    assert run("new", "Mine", "--from", "Manticore Heavy Tank").exit_code == 0
    (row,) = mechforge.validate("Mine.yaml")
    assert (row["name"], row["bv2"]) == ("Mine", 993)
    assert "mul_id" not in Path("Mine.yaml").read_text("utf-8")
