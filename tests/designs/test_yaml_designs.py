"""Our own design format: what people type, configurations, variants, and mistakes."""

import pytest

from mechforge.convert.battle_value import battle_value
from mechforge.core.location import CT, FLL, LA, LT, RA, RT
from mechforge.rulesets.equipment import Tech
from tests.designs.builder import RULESET, checked, faults, load, mech, names_in
from tests.designs.foreign_files import MTF, SSW, YAML


def only(tmp_path, text, name="design.yaml"):
    [result] = load(tmp_path, name, text)
    return result


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("tons: 60", 'Tons:   "60"  ').replace("heat_sinks", "Heat Sinks"),
        lambda text: (
            text.replace("right_torso", "RT")
            .replace("center_torso", "Centre Torso")
            .replace("armor", "ARMOUR")
        ),
        lambda text: text.replace("LRM 5 ammo", "Ammo (lrm-5)").replace("[Medium Laser]", "ML"),
        lambda text: text.replace("[PPC, LRM 5, LRM 5 ammo]", "PPC, LRM 5, LRM 5 ammo (1 ton)"),
        lambda text: text.replace("[24, 11]", "{front: 24, rear: 11}").replace("[17, 7]", "17/7"),
        lambda text: text.replace("heat_sinks: 18", "heat_sinks: 18 single\nengine:").replace(
            "walk: 4", "walk: 4.0"
        ),
        lambda text: text.replace("  ", "\u00a0\u00a0").replace(": ", ":\u00a0"),
        lambda text: f"---\n{text}...\n".replace("format: 1\n", ""),
        lambda text: text.replace("left_arm: [Medium Laser]", "left_arm: &arm [ML]").replace(
            "[Medium Laser]", "*arm"
        ),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: f"# Caf\u00e9\n{text}".encode("cp1252"),
    ],
)
def test_a_design_as_people_type_and_save_it(tmp_path, retype):
    clean, typed = only(tmp_path, YAML), only(tmp_path, retype(YAML))
    assert {found.code for found in typed.diagnostics} <= {"not-unicode"}
    assert (typed.mech.slots, typed.mech.armor, typed.mech.rear_armor) == (
        clean.mech.slots,
        clean.mech.armor,
        clean.mech.rear_armor,
    )


@pytest.mark.parametrize("model", ["1E3", "0505", "no", "2.10"])
def test_a_model_that_looks_like_a_number_stays_as_typed(tmp_path, model):
    assert only(tmp_path, YAML.replace("ANV-1", model)).name == f"Anvilback {model}"


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("  head: 9", "\thead: 9", "yaml-tab", 9, "spaces"),
        ("jump: 4", "Walk: 4", "duplicate-key", 6, "line 5"),
        ("  left_arm: 15", "  RA: 15", "duplicate-key", 14, "line 13"),
        ("[24, 11]", "[24, 11", "yaml-syntax", 10, "close the bracket"),
        ("tons: 60", "tons: true", "bad-value", 4, "whole number"),
        ("tons: 60", "tonns: 60", "unknown-key", 4, "did you mean `tons`?"),
        ("tons: 60\n", "", "missing-key", 1, "`tons`"),
        ("format: 1", "format: 2", "newer-format", 1, "upgrade"),
        ("  head: 9", "  haed: 9", "bad-location", 9, "did you mean `head`?"),
        ("  head: 9", "  head: [9, 1]", "bad-location", 9, "no rear armor"),
        ("  head: 9", "  head: -1", "bad-value", 9, "greater than or equal to 0"),
        (
            "  left_arm: [Medium Laser]",
            "  center_leg: [Medium Laser]",
            "bad-location",
            20,
            "a biped has no center leg",
        ),
        ("  left_arm: [Medium Laser]", "  anywhere: [Medium Laser]", "bad-location", 20, "under a location"),
        ("[PPC,", "[Medum Laser,", "unknown-equipment", 18, "did you mean `Medium Laser`?"),
        ("jump: 4", "engine: Ligth", "unknown-component", 6, "did you mean `Light`?"),
        ("jump: 4", "tech: mixed", "bad-value", 6, "mixed: true"),
        (
            "  left_arm: 15\n  right_arm: 15",
            "  left_arm: 21\n  right_arm: 9",
            "armor-over-maximum",
            13,
            "remove 1",
        ),
    ],
)
def test_one_mistake_gives_one_message_at_its_line(tmp_path, old, new, code, line, words):
    result = only(tmp_path, YAML.replace(old, new))
    [found] = [each for each in result.diagnostics if each.severity != "note"]
    assert (found.code, found.line, result.valid) == (code, line, False)
    assert words in f"{found.message} {found.help}"


def test_counts_marks_and_munitions():
    built = mech(
        LT=["2 Medium Lasers", "ML (R) x2", {"item": "SL", "count": 2, "rear": True}],
        RT=["SRM 2", "SRM 2 ammo (inferno)"],
    )
    assert [mount.rear for mount in built.weapons[:6]] == [False, False, True, True, True, True]
    assert built.all("ammunition")[0].item.munition == "inferno"


def test_a_bare_name_means_the_chassis_own_make():
    built = mech(tech="clan", mixed=True, LT=["ER PPC", "IS ER PPC"])
    assert [mount.item.id for mount in built.weapons] == ["clan-er-ppc", "is-er-ppc"]


def test_a_quad_takes_a_bipeds_names_for_its_legs():
    assert "Medium Laser" in names_in(mech(body="quad", LA=["ML"]), FLL)


OMNI = """chassis: Turncoat
tech: clan
tons: 50
walk: 5
heat_sinks: 10 double
armor: max
equipment:
  CT: [Flamer]
configurations:
  Prime:
    equipment:
      RA: [ER PPC]
      CT: [ER Small Laser]
  A:
    jump: 5
    heat_sinks: 12
    equipment:
      LT: [LRM 20]
"""


def test_each_configuration_is_the_base_with_its_pods(tmp_path):
    prime, a = load(tmp_path, "omni.yaml", OMNI)
    assert (prime.name, prime.valid, prime.mech.frame.omni) == ("Turncoat Prime", True, True)
    assert [(m.item.name, m.pod) for m in prime.mech.weapons] == [
        ("Flamer", False),
        ("ER Small Laser", True),
        ("ER PPC", True),
    ]
    assert (a.name, a.mech.jump_mp, a.mech.dissipation, a.mech.frame.base_heat_sinks) == (
        "Turncoat A",
        5,
        24,
        10,
    )
    assert (faults(a), a.diagnostics[0].line) == (["no-ammunition"], 18)


VARIANT = "based_on: {}\nmodel: ANV-2\nheat_sinks: 17\narmor: {{head: 8}}\nequipment: {{left_arm: [ML x2]}}\n"


@pytest.mark.parametrize(("base", "text"), [("base.yaml", YAML), ("base.mtf", MTF), ("base.ssw", SSW)])
def test_a_variant_states_only_what_differs(tmp_path, base, text):
    (tmp_path / base).write_text(text)
    result = only(tmp_path, VARIANT.format(base))
    built = result.mech
    assert (result.name, result.diagnostics, built.total_armor, built.slotted_sinks) == (
        "Anvilback ANV-2",
        (),
        159,
        8,
    )
    assert (
        built.count(LA, "is-medium-laser"),
        built.count(RA, "is-medium-laser"),
        built.count(RT, "is-ppc"),
    ) == (2, 1, 3)


def test_a_variant_of_a_bundled_design_that_changes_nothing_has_its_value(tmp_path):
    result = only(tmp_path, "based_on: Mad Cat Prime\nmodel: Copy\n")
    assert (battle_value(result.mech), result.mech.identity.mul_id) == (2737, None)


def test_a_variant_of_one_configuration(tmp_path):
    (tmp_path / "omni.yaml").write_text(OMNI)
    result = only(tmp_path, "based_on: omni.yaml#Prime\nequipment: {CT: []}\n")
    assert (result.valid, names_in(result.mech, CT)[10:]) == (True, [None, None])
    assert "#Prime" in only(tmp_path, "based_on: omni.yaml\n").diagnostics[0].help


def test_a_base_that_is_missing_or_circular_is_refused(tmp_path):
    (tmp_path / "other.yaml").write_text("based_on: ./design.yaml\n")
    for name, words in (
        ("other.yaml", "leads back to itself"),
        ("gone.yaml", "cannot be used"),
        ("Nobody N-1", "no usable"),
    ):
        found = only(tmp_path, f"based_on: {name}\n").diagnostics[0]
        assert (found.code, words in found.message) == ("bad-base", True)


def test_a_chain_of_bases_may_be_ten_deep(tmp_path):
    (tmp_path / "0.yaml").write_text(YAML)
    for number in range(1, 12):
        (tmp_path / f"{number}.yaml").write_text(f"based_on: {number - 1}.yaml\n")
    assert only(tmp_path, "based_on: 9.yaml\n").valid
    assert "over 10 deep" in only(tmp_path, "based_on: 10.yaml\n").diagnostics[0].message


def test_a_location_is_either_listed_or_pinned():
    assert faults(checked(LT=["ML"], slots={"LT": ["ML"]})) == ["bad-location"]
    assert names_in(mech(slots={"LT": ["Empty x11", "ML"]}), LT) == [*[None] * 11, "Medium Laser"]


@pytest.mark.parametrize(
    ("typed", "slot", "load", "shots"),
    [
        ("LRM 20 ammo (swarm)", "IS Ammo LRM-20 Swarm", "swarm", 6),
        ("LRM 20 Swarm-I ammo", "Clan Ammo LRM-20 (Clan) Swarm-I", "swarm-i", 6),
        ("LRM 5 ammo (Thunder-Inferno)", "IS Ammo LRM-5 Thunder-Inferno", "thunder-inferno", 12),
        ("AC/10 ammo (caseless)", "Caseless AC/10 Ammo", "caseless", 20),
    ],
)
def test_special_loads_are_found_as_typed_and_as_megamek_writes_them(typed, slot, load, shots):
    catalogue = RULESET.catalogue
    for found in (catalogue.find(typed, Tech.INNER_SPHERE), catalogue.find_slot(slot)):
        assert (found.munition, found.shots) == (load, shots)
