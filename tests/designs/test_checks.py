"""Every check, with a design just inside its limit and one just outside. One mistake gives one message."""

import pytest

from mechforge.construction.rules import RULES
from tests.designs.builder import checked, faults

ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]
LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
CORE = ["Engine x3", "Gyro x4", "Engine x3"]
HEAD = ["Life Support", "Sensors", "Cockpit", "Empty", "Sensors", "Life Support"]
BARE_SLOTS = {
    "HD": HEAD,
    "CT": CORE,
    "LT": ["Single Heat Sink x2"],
    "RT": [],
    "LA": ARM,
    "RA": ARM,
    "LL": LEG,
    "RL": LEG,
}
AC20 = ["AC/20", "AC/20 Ammo"]
LRM = ["LRM 5", "LRM 5 Ammo"]
ECM = {"RT": ["Guardian ECM"]}
NULL, VOID = "Null Signature System", "Void Signature System"
SUPERHEAVY = {"tons": 105, "walk": 2}
LAM = {"body": "lam", "jump": 3}
INDUSTRIAL = {"structure": "industrial"}
PRIMITIVE = {"cockpit": "primitive", "armor_type": "primitive"}
OMNI = {"omni": True}
TURRET = {"LT": ["Shoulder Turret", "ML (turret)"]}
OLD = {"rules": 1985}


def pinned(**locations):
    """Every slot pinned, so that nothing is placed to make up for a mistake."""
    return {"slots": BARE_SLOTS | locations}


def split(name, location, slots):
    return {"item": name, "split": {location: slots}}


# The code, what both designs share, then what the legal and the illegal one add, and words of the message.
CASES = [
    ("tonnage", {"walk": 1}, {"tons": 10}, {"tons": 5}, "10 to 200"),
    ("tonnage", {"walk": 1}, {"tons": 200}, {"tons": 205}, "205"),
    ("tonnage", {}, {"tons": 55}, {"tons": 56}, "steps of 5"),
    ("tonnage", OLD | {"walk": 1}, {"tons": 100}, {"tons": 105}, "10 to 100"),
    ("engine-rating", {}, {"walk": 1}, {"walk": 0}, "rated 0"),
    ("engine-rating", {"tons": 100, "engine": "XXL"}, {"walk": 4}, {"walk": 6}, "rated 600"),
    # 5 structure + 8.5 engine + 2 gyro + 3 cockpit leave 31.5 tons.
    (
        "overweight",
        {"LT": AC20, "RT": AC20},
        {"HD": ["Small Laser"], "LA": ["ML"]},
        {"LA": ["ML x2"]},
        "50.5 tons",
    ),
    ("location-overfull", {}, {"CT": ["ML x2"]}, {"CT": ["ML x3"]}, "needs 3 slots; it has 2 free"),
    ("location-overfull", {}, {"LL": ["ML x2"]}, {"LL": ["ML x3"]}, "left leg"),
    ("location-overfull", {}, {"LT": ["SL x12"]}, {"LT": ["SL x13"]}, "needs 13 slots; it has 12 free"),
    # 47 free slots, less 14 + 14 + 2 for structure, armor and sinks, leave 17.
    (
        "no-room",
        {"structure": "endo", "armor_type": "ferro", "LT": ["SL x12"]},
        {"RT": ["SL x5"]},
        {"RT": ["SL x6"]},
        "29 free slots",
    ),
    (
        "engine-slots",
        {},
        pinned(),
        pinned(CT=["Engine x3", "Gyro x4", "Engine x2"]),
        "6 Engine slots in the center torso, not 5",
    ),
    (
        "engine-slots",
        {"engine": "XL"},
        {"slots": {"LT": ["Engine x3"]}},
        {"slots": {"LT": ["Engine x2"]}},
        "3 Engine slots",
    ),
    ("gyro-slots", {}, pinned(), pinned(CT=["Engine x3", "Gyro x3", "Engine x3"]), "4 Gyro slots"),
    ("gyro-type", {"gyro": "none"}, {"cockpit": "interface"}, {}, "interface"),
    ("gyro-type", {"gyro": "superheavy", "walk": 2}, {"tons": 105}, {"tons": 100}, "100-ton"),
    ("gyro-type", {"gyro": "standard", "walk": 2}, {"tons": 100}, {"tons": 105}, "105-ton"),
    ("cockpit-slots", {}, pinned(), pinned(HD=HEAD[:-1]), "2 Life Support slots in the head, not 1"),
    ("cockpit-for-chassis", {"cockpit": "tripod"}, {"body": "tripod"}, {}, "Tripod cockpit"),
    ("cockpit-type", {"cockpit": "standard"}, {}, SUPERHEAVY, "Standard cockpit"),
    ("leg-actuators", {}, pinned(), pinned(LL=LEG[:3]), "Foot Actuator"),
    ("arm-actuators", {}, pinned(LA=ARM[:2]), pinned(LA=ARM[:1]), "Upper Arm"),
    ("arm-actuators", {}, pinned(LA=ARM[:3]), pinned(LA=[*ARM[:2], ARM[3]]), "Lower Arm"),
    (
        "conversion-slots",
        LAM,
        {"slots": {"LT": ["Landing Gear", "Avionics"]}},
        {"slots": {"LT": ["Landing Gear"]}},
        "Avionics",
    ),
    (
        "structure-slots",
        {"structure": "endo"},
        pinned(RT=["Endo Steel x12"], LL=[*LEG, "Endo Steel x2"]),
        pinned(RT=["Endo Steel x12"], LL=[*LEG, "Endo Steel"]),
        "takes 14 slots, but fills 13",
    ),
    (
        "armor-slots",
        {"armor_type": "light ferro"},
        {"RT": ["Light Ferro-Fibrous x7"]},
        {"RT": ["Light Ferro-Fibrous x8"]},
        "takes 7 slots, but fills 8",
    ),
    (
        "armor-slots",
        {"armor_type": "stealth", **ECM},
        {"LT": ["Stealth x2"]},
        {"LT": ["Stealth x3"]},
        "left torso, not 3",
    ),
    (
        "armor-slots",
        {"patchwork": {"LA": "ferro"}},
        {"LA": ["Ferro-Fibrous x2"]},
        {"RA": ["Ferro-Fibrous"]},
        "right arm, not 1",
    ),
    ("armor-over-maximum", {}, {"armor": {"HD": 9}}, {"armor": {"HD": 10}}, "the most it can carry is 9"),
    ("armor-over-maximum", SUPERHEAVY, {"armor": {"HD": 12}}, {"armor": {"HD": 13}}, "is 12"),
    ("armor-over-maximum", {}, {"armor": {"CT": [22, 10]}}, {"armor": {"CT": [22, 11]}}, "33 armor points"),
    ("armor-tonnage", {}, {"armor": {"tons": 2.5}}, {"armor": {"tons": 2.25}}, "half ton"),
    (
        "armor-tonnage",
        {},
        {"armor": {"tons": 1, "LA": 16}},
        {"armor": {"tons": 1, "LA": 16, "RA": 1}},
        "17 armor points",
    ),
    # A 50-ton 'Mech carries 169 points at most.
    ("armor-unplaced", {}, {"armor": {"tons": 10.5}}, {"armor": {"tons": 11}}, "7 unplaced"),
    ("too-few-heat-sinks", {}, {"heat_sinks": 10}, {"heat_sinks": 9}, "comes with 10"),
    ("too-few-heat-sinks", {"engine": "fission"}, {"heat_sinks": 5}, {"heat_sinks": 4}, "comes with 5"),
    ("heat-sink-slots", {}, pinned(), pinned(LT=["HS"]), "so the slots must hold 2, but they hold 1"),
    ("heat-sink-slots", {"LT": ["HS x3"]}, OMNI, {}, "they hold 3"),
    ("heat-sink-slots", OMNI, {"LT": ["HS x10"]}, {"LT": ["HS x11"]}, "they hold 11"),
    ("heat-sink-kind", {}, {"LT": ["Prototype Double Heat Sink"]}, {"LT": ["Double Heat Sink"]}, "single"),
    (
        "heat-sink-kind",
        {"heat_sinks": "10 double", "mixed": True},
        {"LT": ["Clan DHS"]},
        {"LT": ["HS"]},
        "double",
    ),
    ("too-many-jump-jets", {}, {"jump": 4}, {"jump": 5}, "walking MP of 4"),
    ("too-many-jump-jets", {"jump_type": "improved"}, {"jump": 6}, {"jump": 7}, "running MP of 6"),
    (
        "mixed-jump-gear",
        {"LT": ["Jump Jet"]},
        {"RT": ["Jump Jet"]},
        {"RT": ["Improved Jump Jet"]},
        "Improved",
    ),
    ("mixed-jump-gear", {"LT": ["UMU"]}, {"RT": ["UMU"]}, {"RT": ["Jump Jet"]}, "UMU"),
    ("mixed-jump-gear", {"anywhere": ["Partial Wing"]}, {"jump": 2}, {"jump_booster": 2}, "Booster"),
    ("jump-mismatch", {"LT": ["Jump Jet x3"]}, {"jump": 3}, {"jump": 2}, "gives 3"),
    ("unknown-equipment", {"RT": ["LRM 5 Ammo"]}, {"LT": ["lrm-5"]}, {"LT": ["LMR 5"]}, "LMR 5"),
    ("item-slots", {}, pinned(RT=["PPC x3"]), pinned(RT=["PPC x2"]), "takes 3 slots, but fills 2"),
    ("item-slots", {"LT": ["LRM 5", "LRM 5 Ammo | LRM 5 Ammo"]}, SUPERHEAVY, {}, "cannot share"),
    (
        "cannot-split",
        {},
        {"RA": [split("AC/20", "RT", 2), "AC/20 Ammo"], "actuators": {"RA": "no hand"}},
        {"RA": [split("AC/10", "RT", 2), "AC/10 Ammo"]},
        "AC/10",
    ),
    ("cannot-split", {"RA": [split("AC/10", "RT", 2), "AC/10 Ammo"]}, SUPERHEAVY, {}, "AC/10"),
    ("cannot-split", {}, pinned(RT=["MASC x3"]), pinned(RT=["MASC x2"], LA=[*ARM, "MASC"]), "MASC"),
    ("wrong-location", {}, {"LL": ["Jump Jet"]}, {"LA": ["Jump Jet"]}, "left arm"),
    (
        "wrong-location",
        {"LA": [split("Heavy Gauss", "LT", 3), "Heavy Gauss Ammo"], "actuators": {"LA": "no hand"}},
        SUPERHEAVY,
        {},
        "left arm",
    ),
    ("wrong-location", {"LT": ["Supercharger"]}, {"engine": "light"}, {}, "left torso"),
    ("slot-pattern", {}, {"LT": [NULL]}, {"HD": [NULL]}, "head, not 1"),
    ("slot-pattern", {}, {"LT": ["Partial Wing x4"]}, {"LT": ["Partial Wing x5"]}, "left torso, not 5"),
    ("actuators-for-item", {"RA": ["Hatchet"]}, {}, {"actuators": {"RA": "no hand"}}, "needs a hand"),
    (
        "actuators-for-item",
        {"RA": ["Lance"]},
        {"actuators": {"RA": "no hand"}},
        {"actuators": {"RA": "no lower arm"}},
        "lower arm",
    ),
    ("actuators-for-item", {"RA": ["Claw"]}, {}, {"actuators": {"RA": "full"}}, "no hand"),
    ("actuators-for-item", {"RA": ["Pile Driver"]}, {}, {"actuators": {"RA": "no hand"}}, "takes the place"),
    (
        "one-per-location",
        {},
        {"RA": ["Hatchet"], "LA": ["Sword"]},
        {"RA": ["Hatchet", "Sword"]},
        "physical weapon",
    ),
    (
        "one-per-location",
        {"LA": ["Small Shield"]},
        {"RA": ["Small Shield"]},
        {"LA": ["Small Shield x2"]},
        "shield",
    ),
    ("engine-for-item", {"jump": 2}, {"engine": "fission"}, {"engine": "fuel cell"}, "fusion or fission"),
    ("engine-for-item", {"RT": ["Taser", "Taser Ammo"]}, {}, {"engine": "fission"}, "needs a fusion engine"),
    ("engine-for-item", INDUSTRIAL | {"RT": ["Extended Fuel Tank"]}, {"engine": "ICE"}, {}, "combustion"),
    ("no-ammunition", {}, {"RT": ["LRM 5 x2", "LRM 5 Ammo"]}, {"RT": ["LRM 5 x2"]}, "LRM 5"),
    ("no-ammunition", {}, {"RT": ["SRM 2 (OS)"]}, {"RT": ["SRM 2", "SRM 4 Ammo"]}, "SRM 2"),
    ("no-weapon-for-ammunition", {}, {"RT": LRM}, {"RT": ["LRM 5 Ammo x2"]}, "LRM 5 Ammo"),
    (
        "idle-addon",
        {"RT": ["PPC"]},
        {"RT": ["PPC", "PPC Capacitor"]},
        {"LT": ["PPC Capacitor"]},
        "left torso",
    ),
    (
        "idle-addon",
        {},
        {"RT": ["MG Array", "MG x2", "MG Ammo"]},
        {"RT": ["MG Array", "MG", "MG Ammo"]},
        "1 gun",
    ),
    (
        "partial-fire-control",
        {"RT": [*LRM, "Artemis IV"]},
        {"LT": ["LRM 5", "Artemis IV"]},
        {"LT": ["LRM 5"]},
        "left torso",
    ),
    (
        "partial-fire-control",
        {"tech": "clan", "RT": [*LRM, "Artemis V"]},
        {"LT": ["LRM 5", "Artemis V"]},
        {"LT": ["LRM 5", "Artemis IV"]},
        "lacks",
    ),
    (
        "partial-fire-control",
        {"RT": ["MRM 10", "Apollo", "MRM 10 Ammo"]},
        {"LT": ["MRM 10", "Apollo"]},
        {"LT": ["MRM 10"]},
        "Apollo",
    ),
    ("mixed-technology", {"RT": ["Clan ER PPC x2"]}, {"mixed": True}, {}, "ER PPC is Clan"),
    ("mixed-technology", {"engine": "Clan XL"}, {"mixed": True}, {}, "XL engine"),
    ("myomer-conflict", {"myomer": "TSM"}, {"anywhere": ["Supercharger"]}, {"anywhere": ["MASC"]}, "MASC"),
    ("myomer-conflict", {"myomer": "TSM"}, {}, {"anywhere": ["Super-Cooled Myomer"]}, "Super-Cooled"),
    ("aes-conflict", {"RA": ["AES"]}, {"anywhere": ["Supercharger"]}, {"anywhere": ["MASC"]}, "MASC"),
    ("aes-conflict", {"LL": ["AES"]}, {"RL": ["AES"]}, {}, "right leg"),
    ("needs-ecm", {"armor_type": "stealth"}, ECM, {}, "stealth"),
    ("needs-ecm", {"anywhere": [VOID]}, ECM, {}, "Void"),
    (
        "signature-conflict",
        ECM,
        {"anywhere": [NULL, "Chameleon LPS"]},
        {"anywhere": [VOID, "Chameleon LPS"]},
        "Chameleon",
    ),
    ("signature-conflict", ECM, {"anywhere": [NULL]}, {"anywhere": [NULL, VOID]}, "Null"),
    (
        "network-conflict",
        {"anywhere": [NULL], "mixed": True},
        {"RT": ["Nova CEWS"]},
        {"RT": ["C3 Slave"]},
        "C3 Slave",
    ),
    ("network-conflict", {"RT": ["C3 Master"]}, {"LT": ["C3 Slave"]}, {"LT": ["C3i"]}, "Improved C3"),
    (
        "fitting-for-chassis",
        {"CT": ["Head Turret"], "gyro": "compact"},
        {"cockpit": "torso-mounted"},
        {},
        "torso-mounted",
    ),
    ("fitting-for-chassis", {"LT": ["Quad Turret"]}, {"body": "quad"}, {}, "four-legged"),
    ("fitting-for-chassis", {"LT": ["Shoulder Turret"]}, {}, {"body": "quad"}, "arms"),
    (
        "fitting-for-chassis",
        {"anywhere": ["Ram Plate"], "body": "quad"},
        {"structure": "reinforced"},
        {},
        "reinforced",
    ),
    (
        "fitting-for-chassis",
        {"full_head_ejection": True},
        {"cockpit": "small"},
        {"cockpit": "command console"},
        "ejection",
    ),
    ("no-turret", {}, {"LT": ["ML (turret)", "Shoulder Turret"]}, {"LT": ["ML (turret)"]}, "no turret"),
    ("turret-mount", TURRET, {}, {"RT": ["ML (turret)"]}, "right torso"),
    ("turret-contents", {}, TURRET, {"LT": ["Shoulder Turret", "Searchlight (turret)"]}, "Searchlight"),
    ("rear-facing", {}, {"LT": ["ML (rear)"]}, {"LA": ["ML (rear)"]}, "left arm"),
    ("component-armor", {}, {"LT": ["ML (armored)"]}, {"LT": ["CASE (armored)"]}, "CASE"),
    ("quirk-conflict", {"quirks": ["cramped_cockpit"]}, {}, {"cockpit": "interface"}, "cramped_cockpit"),
    ("doubtful-equipment", {"LT": ["Cargo Container"]}, INDUSTRIAL, {}, "by some sources"),
    ("equipment-limit", {}, {"LT": ["Lift Hoist x2"]}, {"LT": ["Lift Hoist x3"]}, "3 lift hoists"),
    (
        "equipment-limit",
        {"CT": ["RISC Emergency Coolant System"]},
        {},
        {"LT": ["Coolant Pod"]},
        "Coolant Pod",
    ),
    (
        "equipment-limit",
        {"tech": "clan", "LT": ["HarJel II"]},
        {"armor_type": "ferro"},
        {"armor_type": "reactive"},
        "Reactive",
    ),
    ("omnimech", {"LT": ["ML (pod) x2"]}, OMNI, {}, "not an OmniMech"),
    ("omnimech", OMNI, {"LT": ["MASC"]}, {"LT": ["MASC (pod)"]}, "MASC cannot be in a pod"),
    ("omnimech", OMNI | {"RA": ["PPC"]}, {}, {"actuators": {"RA": "no hand"}}, "PPC"),
    ("omnimech", {"armor_type": "hardened"}, {}, OMNI, "Hardened"),
    ("industrialmech", INDUSTRIAL, {"engine": "fission"}, {"engine": "light"}, "Light"),
    ("industrialmech", INDUSTRIAL, {}, {"gyro": "compact"}, "Compact"),
    ("industrialmech", INDUSTRIAL, {}, {"heat_sink_type": "double"}, "Double"),
    ("industrialmech", INDUSTRIAL, {"myomer": "industrial TSM"}, {"myomer": "TSM"}, "Triple-Strength"),
    ("industrialmech", {"anywhere": ["Environmental Sealing"]}, INDUSTRIAL, {}, "a BattleMech"),
    (
        "industrialmech",
        INDUSTRIAL | {"LT": ["C3 Slave"]},
        {"cockpit": "Industrial (AFC)"},
        {},
        "advanced fire control",
    ),
    ("primitive", PRIMITIVE, {}, OMNI, "OmniMech"),
    ("primitive", PRIMITIVE, {}, {"structure": "endo"}, "Endo Steel"),
    ("primitive", PRIMITIVE, {"engine": "ICE"}, {"engine": "XL"}, "XL"),
    ("primitive", PRIMITIVE, {}, {"myomer": "TSM"}, "Myomer"),
    ("primitive", PRIMITIVE | {"armor_type": "commercial"}, INDUSTRIAL, {}, "Commercial"),
    ("superheavy", {"walk": 2, "jump": 1}, {"tons": 100}, {"tons": 105}, "Jump Jet"),
    ("superheavy", SUPERHEAVY, {"LT": ["ML"]}, {"LT": ["ML (armored)"]}, "armored"),
    ("superheavy", SUPERHEAVY, {"structure": "endo"}, {"structure": "reinforced"}, "Reinforced"),
    ("lam", LAM, {"tons": 55}, {"tons": 60}, "55 tons"),
    ("lam", LAM, {}, {"jump": 2}, "3 jump jets"),
    ("lam", LAM, {}, OMNI, "OmniMech"),
    ("lam", LAM, {"engine": "compact"}, {"engine": "light"}, "Light"),
    ("lam", LAM | {"engine": "compact"}, {"gyro": "compact"}, {"gyro": "XL"}, "XL"),
    ("lam", LAM, {"structure": "composite"}, {"structure": "endo"}, "Endo Steel"),
    ("lam", LAM, {}, {"armor_type": "ferro"}, "Ferro"),
    ("lam", LAM, {"RA": ["ML"]}, {"RA": ["Hatchet"]}, "Hatchet"),
    ("lam", LAM, {"actuators": {"RA": "no hand"}}, {"actuators": {"RA": "no lower arm"}}, "right arm"),
    ("lam", {"LT": ["Bomb Bay"]}, LAM, {}, "Bomb Bay"),
    (
        "out-of-level",
        {"rules": "introductory", "body": "quad"},
        {"LT": ["ML"]},
        {"LT": ["ERML x2"]},
        "ER Medium Laser",
    ),
    (
        "out-of-level",
        {"held_to": "introductory"},
        {"tons": 20, "RA": ["Hatchet"]},
        {"tons": 15},
        "under 20 tons",
    ),
    (
        "out-of-level",
        {"engine": "XXL"},
        {"rules": "advanced"},
        {"rules": "advanced", "held_to": "standard"},
        "XXL engine",
    ),
    ("not-yet-invented", {"LT": ["ERML"]}, {"in_year": 3058}, {"in_year": 3057}, "dates from 3058"),
    ("not-in-1985", OLD, {"RT": ["AC/5", "AC/5 Ammo"]}, {"RT": ["AC/10", "AC/10 Ammo"]}, "AC/10"),
    ("not-in-1985", OLD, {"RT": ["MG", "MG Ammo"]}, {"RT": ["MG", "MG Ammo (half ton)"]}, "half ton"),
    ("not-in-1985", OLD, {"tons": 15}, {"body": "quad"}, "quad"),
    ("not-in-1985", OLD, {}, {"engine": "XL"}, "XL engine"),
]

TESTED_ON_FILES = {"engine-mismatch", "weapon-list", "unclear-quirk"}
# These are in test_omnimechs.py.
TESTED_ON_FILES |= {"industrial-omnimech", "omni-fixed-only", "omni-base-changed", "omni-no-shared-layout"}
TESTED_ON_FILES |= {"omni-fixed-jets", "omni-free-sinks", "omni-fixed-mark", "omni-engine-sinks"}
# These are in test_frankenmechs.py.
TESTED_ON_FILES |= {"frankenmech", "frankenmech-structure", "frankenmech-values"}


@pytest.mark.parametrize(
    ("code", "shared", "inside", "outside", "words"), CASES, ids=[case[0] for case in CASES]
)
def test_a_check_holds_at_its_limit(code, shared, inside, outside, words):
    assert faults(checked(**shared | inside)) == []
    broken = checked(**shared | outside)
    assert faults(broken) == [code]
    found = broken.diagnostics[0]
    assert words in found.message
    assert (found.file, bool(found.line), bool(found.help)) == ("test.yaml", True, True)


def test_every_check_has_a_case_and_an_explanation():
    codes = {rule.code.name for rule in RULES if rule.code.severity != "note"}
    codes -= {"design-year", "extinct-equipment"}  # They are tested in test_years.py.
    assert codes == {case[0] for case in CASES} | TESTED_ON_FILES
    assert all(rule.code.meaning for rule in RULES)


def test_every_fault_is_reported_at_once():
    broken = checked(jump=5, armor={"HD": 10}, heat_sinks=9, CT=["PPC"], LT=["LRM 5"])
    assert sorted(faults(broken)) == [
        "armor-over-maximum",
        "location-overfull",
        "no-ammunition",
        "too-few-heat-sinks",
        "too-many-jump-jets",
    ]


def test_a_bad_tonnage_does_not_hide_other_faults():
    assert faults(checked(tons=52, LT=["LRM 5"])) == ["tonnage", "no-ammunition"]


@pytest.mark.parametrize(
    ("slip", "found"),
    [("PCC", ["unknown-equipment", "no-ammunition"]), ("LRM 5 Amo", ["unknown-equipment"])],
)
def test_an_unknown_item_hides_a_lack_of_ammunition_only_if_it_may_be_that_ammunition(slip, found):
    assert sorted(faults(checked(LT=["LRM 5"], RT=[slip]))) == sorted(found)


def test_overweight_by_one_point_of_armor_says_so():
    # 18.5 tons of frame and 31 of weapons leave half a ton, which buys 8.96 points of ferro-fibrous.
    full = {"LT": AC20, "RT": AC20, "LA": ["ML"], "armor_type": "ferro"}
    assert faults(checked(armor={"HD": 8}, **full)) == []
    [found] = checked(armor={"HD": 9}, **full).diagnostics
    assert "shed 0.5 tons, such as 1 point of armor" in found.help


def test_spare_tons_and_slots_are_noted():
    [note] = checked().diagnostics
    assert (note.severity, note.message) == ("note", "31.5 tons and 45 slots are spare")
