"""Today's limits on equipment, each with a design just inside it and one just outside."""

import pytest

from mechforge.construction.check import check
from mechforge.formats.mtf import read_mtf
from mechforge.formats.mtf_writer import write_mtf
from tests.designs import foreign_files
from tests.designs.builder import RULESET, checked, faults, load

MIXED = {"mixed": True}
CLAN = {"tech": "clan"}
QUAD = {"body": "quad"}
QUADVEE = {"body": "quadvee", **MIXED}
TRIPOD = {"body": "tripod"}
LAM = {"body": "lam", "tons": 55, "walk": 3, "jump": 3}
SUPERHEAVY = {"tons": 105, "walk": 2}
HUNDRED_TONS = {"tons": 100, "walk": 2}
INDUSTRIAL = {"structure": "industrial"}
PRIMITIVE = {"cockpit": "primitive", "armor_type": "primitive"}
TORSO_COCKPIT = {"cockpit": "torso-mounted", "gyro": "compact"}
POD = "virtual reality piloting pod"
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
BRIDGES = ["Light Bridge Layer", "Medium Bridge Layer", "Heavy Bridge Layer"]
HEAVY_GAUSS = ["Heavy Gauss Rifle", "Improved Heavy Gauss Rifle"]
each = pytest.mark.parametrize


def as_mtf(result):
    return check(read_mtf(write_mtf(result.mech, RULESET), "test.mtf", RULESET), RULESET)


def legal(design):
    result = checked(**design)
    assert faults(result) == []
    assert faults(as_mtf(result)) == []
    return result.mech


def breaks(code, words, design, severity="error"):
    """The design has this one fault, with a line and a remedy, both as YAML and as an MTF file."""
    result = checked(**design)
    for each_form in (result, as_mtf(result)):
        assert faults(each_form) == [code]
        found = each_form.diagnostics[0]
        assert words in found.message
        assert (found.severity, bool(found.line), bool(found.help)) == (severity, True, True)


def doubted(words, design):
    breaks("doubtful-equipment", words, design, "warning")


def loaded(weapon, load_name=None):
    return [weapon, f"{weapon} ammo ({load_name})" if load_name else f"{weapon} ammo"]


# Counts


@pytest.mark.rule("CON-QUAD_TURRET_COUNT")
@each("body", [QUAD, QUADVEE])
def test_one_quad_turret(body):
    legal(body | {"LT": ["Quad Turret"]})
    breaks("equipment-limit", "2 quad turrets", body | {"LT": ["Quad Turret"], "RT": ["Quad Turret"]})


@pytest.mark.rule("CON-SHOULDER_TURRET_COUNT")
def test_one_shoulder_turret_in_each_side_torso():
    legal({"LT": ["Shoulder Turret"], "RT": ["Shoulder Turret"]})
    breaks("equipment-limit", "right torso has 2 shoulder turrets", {"RT": ["Shoulder Turret x2"]})


@pytest.mark.rule("CON-HEAD_TURRET_COUNT")
def test_one_head_turret():
    legal(TORSO_COCKPIT | {"CT": ["Head Turret"]})
    breaks("equipment-limit", "2 head turrets", TORSO_COCKPIT | {"CT": ["Head Turret x2"]})


@pytest.mark.rule("CON-MODULAR_ARMOR_COUNT")
def test_one_modular_armor_on_each_facing():
    front, rear = "Modular Armor", "Modular Armor (rear)"
    legal({"RA": [front], "LL": [front], "CT": [front, rear], "LT": [front, rear]})
    breaks("equipment-limit", "right arm has 2", {"RA": [front, front]})
    breaks("equipment-limit", "front of the left torso has 2", {"LT": [front, front, rear]})
    breaks("equipment-limit", "rear of the center torso has 2", {"CT": [rear, rear]})


@pytest.mark.rule("CON-HARJEL_COUNT")
@each("harjel", ["HarJel", "HarJel II", "HarJel III"])
def test_one_harjel_in_a_location(harjel):
    legal(CLAN | {"LT": [harjel], "RT": [harjel]})
    breaks("equipment-limit", "left torso has 2 HarJel", CLAN | {"LT": [harjel, harjel]})


@pytest.mark.rule("CON-AES_COUNT")
def test_one_actuator_enhancement_system_in_a_limb():
    light = {"tons": 35}
    legal(light | {"LA": ["AES"], "RA": ["AES"], "LL": ["AES"], "RL": ["AES"]})
    breaks("equipment-limit", "right arm has 2", {"RA": ["AES x2"]})
    breaks("equipment-limit", "left leg has 2", light | {"LL": ["AES x2"], "RL": ["AES"]})


@pytest.mark.rule("CON-BRIDGE_LAYER_COUNT")
@each("other", BRIDGES[:2])
def test_one_bridge_layer_in_a_location(other):
    legal(QUAD | {"LT": [BRIDGES[0]], "RT": [other]})
    breaks("equipment-limit", "left torso has 2 bridge layers", QUAD | {"LT": [BRIDGES[0], other]})


@pytest.mark.rule("CON-BRIDGE_LAYER_COUNT")
def test_a_heavy_bridge_layer_counts_too():
    # Only a superheavy has room for it beside another.
    breaks("equipment-limit", "2 bridge layers", QUAD | SUPERHEAVY | {"LT": [BRIDGES[0], BRIDGES[2]]})


@pytest.mark.rule("CON-BRIDGE_LAYER_COUNT")
def test_bridge_layers_are_placed_apart():
    legal(QUAD | {"anywhere": ["Light Bridge Layer x3"]})
    legal(QUAD | {"LT": [BRIDGES[0]], "anywhere": [BRIDGES[1]]})


@pytest.mark.rule("CON-EMERGENCY_COOLANT_COUNT")
def test_one_emergency_coolant_system():
    system = "RISC Emergency Coolant System"
    legal({"CT": [system]})
    breaks("equipment-limit", "2 RISC emergency", {"engine": "XL", "CT": [system], "LT": [system]})


@pytest.mark.rule("CON-NETWORK_COUNT")
@each("computer", ["C3i", "Nova CEWS"])
def test_one_c3i_or_nova_but_any_number_of_masters(computer):
    legal(MIXED | {"LT": [computer]})
    legal({"LT": ["C3 Master"], "RT": ["C3 Master"]})
    breaks("equipment-limit", f"2 {computer}", MIXED | {"LT": [computer], "RT": [computer]})


@pytest.mark.rule("CON-RADICAL_SINK_COUNT")
def test_one_radical_heat_sink_system():
    system = ["Radical Heat Sink System"]
    legal({"LT": system})
    breaks("equipment-limit", "2 radical", {"LT": system, "RT": system})


@pytest.mark.rule("CON-VIRAL_JAMMER_COUNT")
@each("first", ["decoy", "homing"])
@each("second", ["decoy", "homing"])
def test_one_viral_jammer_of_either_kind(first, second):
    one = {"LT": [RULESET.catalogue[f"is-risc-viral-jammer-{first}"].name]}
    legal(one)
    two = one | {"RT": [RULESET.catalogue[f"is-risc-viral-jammer-{second}"].name]}
    breaks("equipment-limit", "2 viral jammers", two)


@pytest.mark.rule("CON-AQUATIC_SURVIVAL_COUNT")
def test_one_aquatic_survival_system():
    system = "MechWarrior Aquatic Survival System"
    legal({"cockpit": "small", "HD": [system]})
    breaks("equipment-limit", "2 aquatic", {"cockpit": "small", "HD": [system, system]})


@pytest.mark.rule("CON-ONE_OF_A_SYSTEM")
def test_one_supercharger():
    legal({"CT": ["Supercharger"], "LT": ["MASC"]})
    breaks("equipment-limit", "2 superchargers", {"CT": ["Supercharger x2"]})


@pytest.mark.rule("CON-ONE_OF_A_SYSTEM")
@each("system", ["MASC", "Targeting Computer", "Partial Wing"])
def test_one_of_a_system_counting_both_makes(system):
    armed = MIXED | {"RA": ["Large Laser"]}
    legal(armed | {"anywhere": [f"IS {system}"]})
    legal(armed | {"anywhere": [f"Clan {system}"]})
    breaks("equipment-limit", "there are 2", armed | {"anywhere": [f"IS {system}", f"Clan {system}"]})


@pytest.mark.rule("CON-ONE_OF_A_SYSTEM")
@each("system", ["MASC", "Targeting Computer"])
def test_a_system_twice_in_one_make(system):
    armed = {"RA": ["Large Laser"]}
    breaks("item-slots", "enough for 2", armed | {"LT": [system, system]})
    breaks("item-slots", "enough for 2", armed | {"LT": [system], "RT": [system]})


@pytest.mark.rule("CON-ROBOTIC_COUNT")
def test_one_robotic_control_system():
    plain, improved = "Smart Robotic Control System", "Improved Smart Robotic Control System"
    for first, second in ((plain, plain), (plain, improved), (improved, improved)):
        legal({"anywhere": [second]})
        breaks("equipment-limit", "2 robotic", {"anywhere": [first, second]})


@pytest.mark.rule("CON-UMU_COUNT")
def test_umus_number_at_most_the_walking_mp():
    legal({"jump_type": "umu", "jump": 4})
    breaks("too-many-jump-jets", "5 UMUs", {"jump_type": "umu", "jump": 5})
    breaks("too-many-jump-jets", "5 UMUs", {"LT": ["UMU x5"]})


# Pairings


@pytest.mark.rule("CON-HARJEL_MIX")
def test_harjel_ii_and_iii_do_not_mix():
    legal(CLAN | {"LT": ["HarJel II"], "RT": ["HarJel II"]})
    breaks("equipment-limit", "HarJel III", CLAN | {"LT": ["HarJel II"], "RT": ["HarJel III"]})


@pytest.mark.rule("CON-VOID_NOVA")
def test_void_signature_excludes_nova_cews():
    nova = MIXED | {"RT": ["Nova CEWS"]}
    legal(nova | {"anywhere": ["Null Signature System"]})
    breaks("network-conflict", "Nova CEWS", nova | {"anywhere": ["Void Signature System"]})


@pytest.mark.rule("CON-DRONE_CONSOLE")
def test_a_drone_console_excludes_a_command_console():
    console = {"HD": ["Remote Drone Command Console"]}
    legal(console | {"cockpit": "small"})
    breaks("equipment-limit", "Command Console cockpit", console | {"cockpit": "small command console"})
    # These cockpits fill the head, so that is a second fault.
    for chassis in ({"cockpit": "command console"}, SUPERHEAVY | {"cockpit": "superheavy command console"}):
        assert "equipment-limit" in faults(checked(**console | chassis))


@pytest.mark.rule("CON-CLAN_MUNITION")
@each("launcher", ["LRM 5", "LRM 20"])
def test_clan_bins_have_no_semi_guided_load(launcher):
    legal({"LT": loaded(launcher, "semi-guided")})
    legal(CLAN | {"LT": loaded(launcher, "swarm")})
    legal(CLAN | MIXED | {"LT": loaded(f"IS {launcher}", "semi-guided")})
    for tech in (CLAN, MIXED):
        result = checked(**tech, LT=loaded(f"Clan {launcher}", "semi-guided"))
        assert faults(result) == ["equipment-limit"]
        assert "a Clan bin cannot have" in result.diagnostics[0].message


@pytest.mark.rule("CON-CLAN_MUNITION")
def test_an_mtf_file_cannot_give_a_clan_bin_a_semi_guided_load():
    text = write_mtf(legal(CLAN | {"LT": loaded("LRM 5")}), RULESET)
    text = text.replace("Clan Ammo LRM-5", "Clan Ammo LRM-5 (Clan) Semi-guided")
    assert faults(check(read_mtf(text, "test.mtf", RULESET), RULESET)) == ["equipment-limit"]


# Bodies


@pytest.mark.rule("CON-BRIDGE_LAYER_BODY")
@each("layer", BRIDGES)
def test_only_a_quad_carries_a_bridge_layer(layer):
    for body in (QUAD, QUADVEE):
        legal(body | {"LT": [layer]})
    for body in ({}, TRIPOD):
        breaks("fitting-for-chassis", "four-legged", body | {"LT": [layer]})


@pytest.mark.rule("CON-WHEELS_BODY")
def test_only_a_quadvee_has_wheels():
    legal(QUADVEE | {"motive": "wheels"})
    legal(QUAD | {"anywhere": ["Tracks"]})
    for body in ({}, QUAD, TRIPOD):
        breaks("fitting-for-chassis", "needs a QuadVee", body | MIXED | {"anywhere": ["QuadVee Wheels"]})


@pytest.mark.rule("CON-WHEELS_BODY")
@each(("item", "right", "wrong"), [("Tracks", "tracks", "wheels"), ("QuadVee Wheels", "wheels", "tracks")])
def test_a_quadvees_legs_match_its_motive(item, right, wrong):
    legs = {"slots": dict.fromkeys(("FLL", "FRL", "RLL", "RRL"), (*LEG, "Conversion Gear", item))}
    legal(QUADVEE | legs | {"motive": right})
    breaks("conversion-slots", f"`motive` is {wrong}", QUADVEE | legs | {"motive": wrong})


@pytest.mark.rule("CON-CHAIN_DRAPE_BODY")
@each("style", ["apron", "poncho"])
@each("chassis", [QUAD, QUADVEE, TORSO_COCKPIT, {"cockpit": POD}])
def test_some_chassis_wear_a_chain_drape_only_as_a_cape(chassis, style):
    drape = RULESET.catalogue[f"chain-drape-{style}"].name
    legal({"anywhere": [drape]})
    legal(chassis | {"anywhere": [RULESET.catalogue["chain-drape-cape"].name]})
    breaks("fitting-for-chassis", drape, chassis | {"anywhere": [drape]})


# Turrets, facing and component armor


@pytest.mark.rule("CON-TURRET_HEAVY_GAUSS")
@each("rifle", HEAVY_GAUSS)
@each("weight", [HUNDRED_TONS, SUPERHEAVY])
def test_no_heavy_gauss_rifle_in_a_turret(rifle, weight):
    base = weight | {"LT": [f"{rifle} ammo"]}
    legal(base | {"RT": ["Shoulder Turret", rifle]})
    breaks("turret-mount", "cannot go in", base | {"RT": ["Shoulder Turret", f"{rifle} (turret)"]})


@pytest.mark.rule("CON-TURRET_LOCATION")
@each(
    ("chassis", "turret", "home"),
    [({}, "Shoulder Turret", "LT"), (QUAD, "Quad Turret", "LT"), (TORSO_COCKPIT, "Head Turret", "HD")],
)
def test_a_turret_holds_only_what_lies_with_it(chassis, turret, home):
    def with_laser_in(location):
        design = chassis | {"CT" if home == "HD" else home: [turret]}
        return design | {location: [*design.get(location, []), "Medium Laser (turret)"]}

    legal(with_laser_in(home))
    for location in {"HD", "CT", "LT", "RT", "RA", "LL"} - {home}:
        breaks("turret-mount", "no turret serves", with_laser_in(location))


@pytest.mark.rule("CON-TURRET_LOCATION")
def test_a_turret_mounted_item_is_placed_with_its_turret():
    assert (
        legal({"RT": ["Shoulder Turret"], "anywhere": ["TAG (turret)"]}).all("tag")[0].location.code == "RT"
    )
    legal(TORSO_COCKPIT | {"CT": ["Head Turret"], "anywhere": ["TAG (turret)"]})


@pytest.mark.rule("CON-TURRET_CONTENTS")
def test_a_turret_holds_weapons_and_their_addons():
    legal({"LT": ["Shoulder Turret", "LRM 5 (turret)", "Artemis IV (turret)", "LRM 5 ammo", "TAG (turret)"]})
    for item in ("Guardian ECM", "LRM 5 Ammo"):
        design = {"LT": ["Shoulder Turret", f"{item} (turret)", *loaded("LRM 5")]}
        breaks("turret-contents", item, design, "warning")


@pytest.mark.rule("CON-REAR_FACING")
@each("item", ["Medium Laser", "Searchlight"])
def test_nothing_in_an_arm_faces_the_rear(item):
    rear = [f"{item} (rear)"]
    legal({"HD": rear, "LT": rear, "LL": rear})
    legal(QUAD | {"FLL": rear})
    for body in ({}, TRIPOD, LAM):
        breaks("rear-facing", "left arm", body | {"LA": rear})


@pytest.mark.rule("CON-REAR_FACING")
def test_modular_armor_faces_the_rear_only_in_a_torso():
    rear = ["Modular Armor (rear)"]
    legal({"RT": rear})
    breaks("rear-facing", "left leg", {"LL": rear})
    breaks("rear-facing", "front left leg", QUAD | {"FLL": rear})


@pytest.mark.rule("CON-REAR_FACING")
def test_a_rear_facing_item_is_not_placed_in_an_arm():
    legal({"LT": ["SL x12"], "RT": ["SL x12"], "anywhere": ["Searchlight (rear)"]})


@pytest.mark.rule("CON-ARMORED_UNHITTABLE")
@each(
    ("chassis", "item"),
    [
        ({}, "CASE"),
        ({}, "CASE II"),
        ({}, "Prototype CASE"),
        (CLAN, "CASE II"),
        ({"structure": "endo"}, "Endo Steel"),
        ({"armor_type": "ferro"}, "Ferro-Fibrous"),
        ({}, "Triple-Strength Myomer"),
        ({}, "Prototype Triple-Strength Myomer"),
        (INDUSTRIAL, "Industrial Triple-Strength Myomer"),
    ],
)
def test_a_slot_that_takes_no_hits_cannot_be_armored(chassis, item):
    legal(chassis | {"LT": [item]})
    breaks("component-armor", "critical hit", chassis | {"LT": [f"{item} (armored)"]})


@pytest.mark.rule("CON-ARMORED_UNHITTABLE")
def test_super_cooled_myomer_can_be_armored():
    legal({"anywhere": ["Super-Cooled Myomer (armored)"]})


@pytest.mark.rule("CON-ARMORED_AMMUNITION")
def test_a_bin_cannot_be_armored_but_a_coolant_pod_can():
    legal({"LT": ["SRM 2 (armored)", "SRM 2 ammo", "Coolant Pod (armored)"]})
    breaks("component-armor", "ammunition", {"LT": ["SRM 2", "SRM 2 ammo (armored)"]})


@pytest.mark.rule("CON-ARMORED_IN_PART")
def test_an_item_is_armored_in_all_its_slots_or_none():
    legal({"slots": {"LT": ["PPC (armored) x3"]}})
    breaks("component-armor", "1 of its 3 slots", {"slots": {"LT": ["PPC (armored)", "PPC x2"]}})
    breaks("component-armor", "2 of its 3 slots", {"slots": {"LT": ["PPC", "PPC (armored) x2"]}})


@pytest.mark.rule("CON-ARMORED_IN_PART")
def test_an_engine_or_gyro_is_armored_in_all_its_slots_or_none():
    engine = {"slots": {"CT": ["Engine (armored) x3", "Gyro x4", "Engine (armored) x3"]}}
    legal(engine)
    breaks("component-armor", "6 of its 12 slots", engine | {"engine": "XL"})
    legal({"slots": {"CT": ["Engine x3", "Gyro (armored) x4", "Engine x3"]}})
    gyro = ["Engine x3", "Gyro (armored) x3", "Gyro", "Engine x3"]
    breaks("component-armor", "3 of its 4 slots", {"slots": {"CT": gyro}})


# Cockpits and engines


@pytest.mark.rule("CON-INTERFACE_COCKPIT")
def test_an_interface_cockpit_is_not_armored():
    head = {"slots": {"HD": ["Life Support", "Sensors", "Cockpit (armored) x2", "Sensors", "Life Support"]}}
    legal(head | {"cockpit": "dual"})
    breaks("component-armor", "interface cockpit", head | {"cockpit": "interface"})


@pytest.mark.rule("CON-INTERFACE_COCKPIT")
@each("quirk", ["cramped_cockpit", "Cramped Cockpit"])
def test_an_interface_cockpit_is_not_cramped(quirk):
    legal({"quirks": [quirk]})
    legal({"cockpit": "interface", "quirks": ["rumble_seat"]})
    breaks("quirk-conflict", "Interface cockpit", {"cockpit": "interface", "quirks": [quirk]})


@pytest.mark.rule("CON-PILOTING_POD_QUIRKS")
@each("quirk", ["cramped_cockpit", "rumble_seat"])
def test_a_piloting_pod_excludes_two_quirks(quirk):
    legal({"cockpit": "torso-mounted", "quirks": [quirk]})
    legal({"cockpit": POD, "quirks": ["easy_maintain"]})
    breaks("quirk-conflict", quirk, {"cockpit": POD, "quirks": [quirk]})


@pytest.mark.rule("CON-COMPACT_LARGE_ENGINE")
def test_a_compact_engine_is_rated_at_most_400():
    legal({"engine": "compact", "tons": 200, "walk": 2})
    legal({"tons": 135, "walk": 3})
    breaks("engine-rating", "rated 405", {"engine": "compact", "tons": 135, "walk": 3})


@pytest.mark.rule("CON-COCKPIT_BODY")
@each(
    ("chassis", "allowed", "refused"),
    [
        ({}, ["standard"], ["tripod", "quadvee", "superheavy", "superheavy command console"]),
        (QUAD, ["small"], ["tripod", "quadvee", "superheavy tripod"]),
        (TRIPOD, ["tripod"], ["standard", "small", "quadvee", "superheavy tripod"]),
        (TRIPOD | INDUSTRIAL, ["tripod", "tripod industrial"], ["industrial", "standard"]),
        (HUNDRED_TONS | INDUSTRIAL, ["industrial"], ["superheavy industrial", "tripod industrial"]),
        (SUPERHEAVY, ["superheavy"], ["superheavy tripod", "tripod", "quadvee"]),
        (SUPERHEAVY | TRIPOD, ["superheavy tripod"], ["superheavy", "standard"]),
    ],
)
def test_a_cockpit_suits_the_body(chassis, allowed, refused):
    for cockpit in allowed:
        legal(chassis | {"cockpit": cockpit})
    for cockpit in refused:
        breaks("cockpit-for-chassis", "cannot take", chassis | {"cockpit": cockpit})


@pytest.mark.rule("CON-COCKPIT_BODY")
def test_a_quadvee_has_its_own_cockpit():
    legal(QUADVEE)
    for cockpit in ("standard", "command console", "tripod"):
        breaks("cockpit-for-chassis", "cannot take", QUADVEE | {"cockpit": cockpit})


@pytest.mark.rule("CON-COCKPIT_BODY")
def test_a_superheavy_with_an_ordinary_cockpit_is_only_warned():
    breaks("cockpit-type", "Standard cockpit", SUPERHEAVY | {"cockpit": "standard"}, "warning")
    breaks("cockpit-type", "Tripod cockpit", SUPERHEAVY | TRIPOD | {"cockpit": "tripod"}, "warning")


@pytest.mark.rule("CON-COCKPIT_CLASS")
@each(
    "chassis",
    [
        {"cockpit": "industrial"},
        {"cockpit": "Industrial (AFC)"},
        TRIPOD | {"cockpit": "tripod industrial"},
        SUPERHEAVY | {"cockpit": "superheavy industrial"},
        SUPERHEAVY | TRIPOD | {"cockpit": "superheavy tripod industrial"},
    ],
)
def test_only_an_industrialmech_has_an_industrial_cockpit(chassis):
    legal(chassis | INDUSTRIAL)
    breaks("cockpit-for-chassis", "needs an IndustrialMech", chassis)


@pytest.mark.rule("CON-COCKPIT_CLASS")
def test_only_an_industrialmech_has_a_primitive_industrial_cockpit():
    cockpit = {"cockpit": "primitive industrial"}
    legal(cockpit | INDUSTRIAL | {"armor_type": "commercial"})
    breaks("cockpit-for-chassis", "needs an IndustrialMech", cockpit | {"armor_type": "primitive"})


@pytest.mark.rule("CON-COCKPIT_CLASS")
def test_an_industrialmech_cannot_have_some_cockpits():
    for cockpit in ("standard", "command console", "torso-mounted"):
        legal(INDUSTRIAL | {"cockpit": cockpit})
    for cockpit in ("small", "small command console", "dual", "interface", POD):
        legal({"cockpit": cockpit})
        breaks("cockpit-for-chassis", "an IndustrialMech cannot", INDUSTRIAL | {"cockpit": cockpit})


# Superheavies, IndustrialMechs and primitives


@pytest.mark.rule("CON-SUPERHEAVY_GEAR")
@each(
    ("gear", "words"),
    [
        ({"anywhere": ["Partial Wing"]}, "Partial Wing"),
        (CLAN | {"anywhere": ["Partial Wing"]}, "Partial Wing"),
        ({"jump_type": "umu", "jump": 1}, "UMU"),
        ({"jump_booster": 1}, "Booster"),
    ],
)
def test_a_superheavy_has_no_wing_umus_or_boosters(gear, words):
    legal(HUNDRED_TONS | gear)
    breaks("superheavy", words, SUPERHEAVY | gear)


@pytest.mark.rule("CON-SUPERHEAVY_ENGINE")
@each("engine", ["Combustion", "Fuel Cell", "Fission"])
@each("structure", [{}, INDUSTRIAL])
def test_a_superheavy_has_a_fusion_engine(engine, structure):
    legal(HUNDRED_TONS | structure | {"engine": engine})
    legal(SUPERHEAVY | structure)
    breaks("superheavy", engine, SUPERHEAVY | structure | {"engine": engine})


@pytest.mark.rule("CON-SUPERHEAVY_STRUCTURE")
@each("structure", ["Endo Steel", "Endo-Composite"])
def test_a_superheavys_structure_is_not_the_clan_make(structure):
    legal(HUNDRED_TONS | CLAN | {"structure": structure})
    legal(SUPERHEAVY | CLAN | MIXED | {"structure": f"IS {structure}"})
    breaks("superheavy", f"Clan {structure}", SUPERHEAVY | CLAN | {"structure": structure})
    breaks("superheavy", f"Clan {structure}", SUPERHEAVY | MIXED | {"structure": f"Clan {structure}"})


@pytest.mark.rule("CON-SUPERHEAVY_QUADVEE")
def test_a_quadvee_weighs_at_most_100_tons():
    legal(QUADVEE | HUNDRED_TONS)
    legal(QUAD | SUPERHEAVY)
    breaks("superheavy", "at most 100 tons, not 105", QUADVEE | SUPERHEAVY)


@pytest.mark.rule("CON-INDUSTRIAL_HEAT_SINK")
@each("sink_id", ["is-prototype-double-heat-sink", "is-freezer-heat-sink"])
def test_an_industrialmechs_heat_sinks_are_singles(sink_id):
    sink = RULESET.catalogue[sink_id].name
    legal({"LT": [sink]})
    legal(INDUSTRIAL | {"LT": ["Single Heat Sink"]})
    breaks("industrialmech", sink, INDUSTRIAL | {"LT": [sink]})


@pytest.mark.rule("CON-INDUSTRIAL_HARJEL")
@each("harjel", ["HarJel II", "HarJel III"])
def test_an_industrialmech_has_only_plain_harjel(harjel):
    legal(INDUSTRIAL | CLAN | {"LT": ["HarJel"]})
    breaks("industrialmech", harjel, INDUSTRIAL | CLAN | {"LT": [harjel]})


@pytest.mark.rule("CON-INDUSTRIAL_MYOMER")
@each("myomer", ["super-cooled", "prototype triple-strength"])
def test_an_industrialmech_has_only_the_industrial_myomer(myomer):
    legal({"myomer": myomer})
    legal(INDUSTRIAL | {"myomer": "industrial triple-strength"})
    breaks("industrialmech", "Myomer", INDUSTRIAL | {"myomer": myomer})


@pytest.mark.rule("CON-PRIMITIVE_ENGINE")
def test_a_primitive_engine_is_rated_at_most_400():
    # 330 x 1.2 is 396, which rounds up to 400. 340 x 1.2 is 408, which rounds up to 410.
    fastest = checked(**PRIMITIVE, tons=55, walk=6)
    assert (fastest.mech.frame.rating, faults(fastest)) == (400, ["overweight"])
    legal({"tons": 85, "walk": 4})
    breaks("engine-rating", "rated 410", PRIMITIVE | {"tons": 85, "walk": 4})


@pytest.mark.rule("CON-PRIMITIVE_ARMOR")
@each("armor", ["Primitive", "Industrial", "Heavy Industrial", "Standard"])
@each("cockpit", ["primitive", "primitive industrial"])
def test_a_primitive_industrialmech_has_commercial_armor(cockpit, armor):
    chassis = INDUSTRIAL | {"cockpit": cockpit, "armor_type": "commercial"}
    legal(chassis)
    breaks("primitive", f"{armor} armor", chassis | {"armor_type": armor})
    breaks("primitive", f"{armor} armor", chassis | {"patchwork": {"LA": armor}})


@pytest.mark.rule("CON-PRIMITIVE_PARTS")
@each(
    ("part", "words"),
    [
        ({"gyro": "XL"}, "XL gyro"),
        ({"gyro": "compact"}, "Compact gyro"),
        ({"gyro": "heavy duty"}, "Heavy Duty gyro"),
        ({"LT": ["MASC"]}, "MASC"),
    ],
)
def test_a_primitive_has_the_standard_gyro_and_no_masc(part, words):
    legal(part)
    legal(PRIMITIVE)
    breaks("primitive", words, PRIMITIVE | part)


# Land-Air 'Mechs


@pytest.mark.rule("CON-LAM_GEAR")
@each(
    ("location", "item"),
    [
        ("CT", "Supercharger"),
        ("LT", "Modular Armor"),
        ("anywhere", "Partial Wing"),
        ("LT", "Dumper"),
        ("LA", "Small Shield"),
        ("LA", "Medium Shield"),
        ("LA", "Large Shield"),
    ],
)
def test_a_lam_cannot_carry_some_gear(location, item):
    assert checked(**LAM | {"body": "biped", location: [item]}).valid
    breaks("lam", f"a LAM cannot have {item}", LAM | {location: [item]})


@pytest.mark.rule("CON-LAM_GEAR")
@each("gear", [{"jump_booster": 1}, *({"LT": [layer]} for layer in BRIDGES)])
def test_a_lam_has_no_jump_booster_or_bridge_layer(gear):
    legal(LAM)
    messages = [found.message for found in checked(**LAM | gear).diagnostics if found.code == "lam"]
    assert [message.startswith("a LAM cannot have") for message in messages] == [True]


@pytest.mark.rule("CON-LAM_WEAPONS")
@each("weapon", [*HEAVY_GAUSS, "Arrow IV", "Prototype Arrow IV", "Thumper", "Sniper", "Long Tom"])
def test_a_lam_has_no_heavy_gauss_rifle_or_artillery(weapon):
    legal(LAM | {"LT": loaded("Thumper Cannon"), "RT": loaded("Light Gauss Rifle")})
    # None of them fits in one of a LAM's torsos, so that is a second fault.
    found = checked(**LAM, LT=loaded(weapon)).diagnostics
    assert [each.message for each in found if each.code == "lam"] == [f"a LAM cannot have {weapon}"]


@pytest.mark.rule("CON-LAM_ARMOR")
def test_a_lam_has_no_hardened_armor():
    legal(LAM | {"patchwork": {"LA": "heavy industrial"}})
    breaks("lam", "Hardened", LAM | {"armor_type": "hardened"})
    breaks("lam", "Hardened", LAM | {"patchwork": {"LA": "hardened"}})


@pytest.mark.rule("CON-LAM_COCKPIT")
@each("cockpit", ["torso-mounted", "primitive", "command console", "small command", "dual", "interface", POD])
def test_a_lam_has_the_standard_or_small_cockpit(cockpit):
    legal(LAM | {"cockpit": "standard"})
    legal(LAM | {"cockpit": "small"})
    # The compact gyro leaves room for a cockpit in the center torso.
    chassis = PRIMITIVE if cockpit == "primitive" else {"cockpit": cockpit, "gyro": "compact"}
    breaks("lam", "cockpit", LAM | chassis)


@pytest.mark.rule("CON-LAM_ONE_LOCATION")
def test_each_item_of_a_lam_lies_in_one_location():
    legal(LAM | {"RT": ["AC/20"], "LT": ["AC/20 ammo"]})
    split = {"item": "AC/20", "split": {"RT": 2}}
    breaks("lam", "right torso and right arm", LAM | {"RA": [split], "LT": ["AC/20 ammo"]})
    breaks("lam", "Null Signature", LAM | {"anywhere": ["Null Signature System"]})
    breaks("lam", "Myomer", LAM | {"LT": ["TSM x3"], "RT": ["TSM x3"]})


@pytest.mark.rule("CON-LAM_ONE_LOCATION")
@each("myomer", ["triple-strength", "prototype triple-strength", "super-cooled"])
def test_a_lams_myomer_is_placed_in_one_location(myomer):
    legal(LAM | {"myomer": myomer})
    begun = legal(LAM | {"RA": [f"{myomer} myomer"]})
    assert [location.code for location, _ in begun.all("myomer")[0].positions] == ["RA"] * 6


@pytest.mark.rule("CON-LAM_BOMB_BAYS")
def test_a_lam_has_at_most_20_bomb_bays():
    twenty = LAM | {"LT": ["Bomb Bay x10"], "RT": ["Bomb Bay x10"]}
    legal(twenty)
    breaks("lam", "21 bomb bays; a LAM can carry at most 20", twenty | {"CT": ["Bomb Bay"]})


# Limits that the sources leave in doubt


@pytest.mark.rule("CON-SHIELD_AND_WEAPON")
@each("shield", ["Small Shield", "Medium Shield"])
def test_a_shield_does_not_share_an_arm_with_a_physical_weapon(shield):
    legal({"LA": [shield], "RA": ["Small Vibroblade"]})
    doubted("share the right arm", {"LA": [shield], "RA": ["Small Vibroblade", shield]})


@pytest.mark.rule("CON-COMBINE_HAND")
def test_a_combine_replaces_the_hand():
    legal({"RA": ["Combine"], "actuators": {"RA": "no hand"}})
    legal(QUAD | {"LT": ["Combine"]})
    for actuators in ("full", "no lower arm"):
        doubted("no hand", {"RA": ["Combine"], "actuators": {"RA": actuators}})


@pytest.mark.rule("CON-DOUBTFUL_PAIRS")
@each(
    ("first", "second"),
    [
        ("Radical Heat Sink System", "Coolant Pod"),
        ("HarJel", "HarJel II"),
        ("HarJel", "HarJel III"),
        ("Prototype Jump Jet", "Jump Jet"),
        ("Prototype Improved Jump Jet", "Improved Jump Jet"),
    ],
)
def test_doubtful_pairs(first, second):
    legal(MIXED | {"LT": [first]})
    legal(MIXED | {"RT": [second]})
    doubted(f"{first} cannot be on the same 'Mech as {second}", MIXED | {"LT": [first], "RT": [second]})


@pytest.mark.rule("CON-DOUBTFUL_ENGINES")
def test_doubtful_engines():
    legal({"anywhere": ["Ground Mobile HPG"]})
    doubted("needs a fusion engine", {"engine": "fission", "anywhere": ["Ground Mobile HPG"]})
    for cannon in ("TSEMP Cannon", "RISC Repeating TSEMP"):
        legal({"engine": "fission", "LT": [cannon]})
        doubted("fusion or fission", {"engine": "fuel cell", "LT": [cannon]})
    legal({"engine": "fuel cell", "LT": [RULESET.catalogue["is-tsemp-one-shot"].name]})
    legal(CLAN | MIXED | {"engine": "fission"})
    doubted("Fission", CLAN | {"engine": "fission"})


@pytest.mark.rule("CON-DOUBTFUL_MUNITIONS")
@each(
    ("launcher", "load_name"),
    [
        *(("SRM 4", name) for name in ("tandem-charge", "anti-TSM", "listen-kill", "acid", "dead-fire")),
        *(("LRM 5", name) for name in ("anti-TSM", "listen-kill", "mine clearance", "magnetic pulse")),
    ],
)
def test_doubtful_clan_loads(launcher, load_name):
    legal({"LT": loaded(launcher, load_name)})
    legal(CLAN | {"LT": loaded(launcher, "smoke")})
    result = checked(**CLAN, LT=loaded(launcher, load_name))
    assert (result.valid, faults(result)) == (True, ["doubtful-equipment"])


@pytest.mark.rule("CON-CLASS_DOUBTS")
def test_doubtful_classes():
    for body in (LAM | {"cockpit": "standard"}, QUADVEE):
        legal(body)
        doubted("Industrial structure", body | INDUSTRIAL)
    legal(INDUSTRIAL | {"LT": ["Cargo Container"]})
    doubted("needs an IndustrialMech", {"LT": ["Cargo Container"]})


@pytest.mark.rule("CON-POINT_DEFENSE_CONTROL")
def test_advanced_point_defense_needs_advanced_fire_control():
    armed = INDUSTRIAL | {"LT": loaded("RISC Advanced Point Defense System")}
    legal(armed | {"cockpit": "Industrial (AFC)"})
    doubted("without advanced fire control", armed | {"cockpit": "industrial"})


# The table's other rows, what is not limited, and where a fault points


@each(
    ("code", "chassis", "item"),
    [
        ("aes-conflict", {"RA": ["AES"]}, "Triple-Strength Myomer"),
        ("aes-conflict", {"RA": ["AES"]}, "Targeting Computer"),
        ("network-conflict", {"anywhere": ["Null Signature System"]}, "Targeting Computer"),
        ("network-conflict", {"anywhere": ["Void Signature System", "Guardian ECM"]}, "C3 Slave"),
        ("industrialmech", INDUSTRIAL, "Targeting Computer"),
        ("industrialmech", INDUSTRIAL, "Beagle Active Probe"),
        ("industrialmech", INDUSTRIAL, "Artemis IV"),
        ("industrialmech", INDUSTRIAL, "Improved Jump Jet"),
        ("industrialmech", INDUSTRIAL, "MASC"),
        ("superheavy", SUPERHEAVY, "MASC"),
        ("superheavy", SUPERHEAVY | {"engine": "XL"}, "Supercharger"),
        ("superheavy", SUPERHEAVY, "Triple-Strength Myomer"),
        ("superheavy", SUPERHEAVY, "Modular Armor"),
    ],
)
def test_a_chassis_or_system_excludes_an_item(code, chassis, item):
    weapons = ["Medium Laser", *loaded("LRM 5")]
    legal(chassis | {"LT": weapons})
    breaks(code, item, chassis | {"LT": [*weapons, item]})


def test_a_superheavy_has_no_actuator_enhancement():
    legal(HUNDRED_TONS | {"RA": ["AES"]})
    breaks("superheavy", "Actuator Enhancement", SUPERHEAVY | {"RA": ["AES"]})


def test_a_ram_plate_needs_four_legs():
    rammer = {"structure": "reinforced", "anywhere": ["Ram Plate"]}
    legal(QUAD | rammer)
    breaks("fitting-for-chassis", "four-legged", rammer)


def test_what_published_designs_do_is_legal():
    legal({"LT": ["CASE", "CASE II"], "RT": ["Lift Hoist (rear)", "Dumper (rear)"]})
    legal(QUAD | {"LT": ["Wrecking Ball"]})
    legal(LAM | {"CT": ["Bomb Bay"]})
    legal(CLAN | {"omni": True, "LT": ["HarJel (pod)", "Modular Armor (pod)"], "CT": ["Supercharger (pod)"]})


def test_a_fault_points_at_the_first_item_too_many(tmp_path):
    text = "chassis: Twin\ntons: 50\nwalk: 4\nequipment:\n  LT: [C3i]\n  RT: [C3i]\n  LA: [C3i]\n"
    [result] = load(tmp_path, "twin.yaml", text)
    found = result.diagnostics[0]
    assert (found.line, found.help) == (6, "remove 2 of them")
    assert found.message == "there are 3 C3i computers; a 'Mech can carry at most 1"


@each(
    ("items", "code"),
    [
        ([("(R) (IS) Medium Laser", "LA", 4)], "rear-facing"),
        ([("Modular Armor", "LA", 4), ("Modular Armor", "LA", 5)], "equipment-limit"),
        ([("Light Bridge Layer", "LT", 5)], "fitting-for-chassis"),
    ],
)
def test_the_limits_hold_for_an_ssw_file(tmp_path, items, code):
    text = foreign_files.ssw("".join(foreign_files.item(*item) for item in items))
    [result] = load(tmp_path, "anvilback.ssw", text.replace("<year>3025", "<year>3100"))
    assert faults(result) == [code]
    assert items[-1][0].split(") ")[-1] in text.splitlines()[result.diagnostics[0].line - 1]
