"""Finding items by their many names, special loads, and the rarer equipment."""

import json
from decimal import Decimal

import pytest
from click.testing import CliRunner

from mechforge.cli import main
from mechforge.convert.alpha_strike import to_card
from mechforge.convert.battle_value import battle_value
from mechforge.convert.battleforce2 import to_element
from mechforge.convert.cost import cost
from mechforge.core.location import CT, HD
from mechforge.games.battletech.rules.from_design import prepare_design
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.sheets.record.inventory import lines_of
from mechforge.units.force import SavedDamage
from tests.designs.builder import RULESET, checked, faults, load, mech, names_in
from tests.designs.foreign_files import BLOCKS, MTF, mtf
from tests.designs.test_round_trips import through_mtf, through_yaml

CATALOGUE = RULESET.catalogue


def find(name, tech=Tech.INNER_SPHERE):
    return CATALOGUE.find(name, tech)


def specials(built):
    return to_card(built, RULESET).specials


@pytest.mark.parametrize(
    ("name", "item_id"),
    [
        ("CLMASS", "mechwarrior-aquatic-survival-system"),
        ("ISTSEMPOS", "is-tsemp-one-shot"),
        ("IS Ammo 5-X (CL)", "is-lb-5-x-cluster-ammo"),
        ("IS Ammo AC/5 Flak", "is-ac-5-ammo+flak"),
        ("IS Ammo AC/5 - Flak", "is-ac-5-ammo+flak"),
        ("ISAC5 Flak Ammo", "is-ac-5-ammo+flak"),
        ("IS Flak Ammo AC/5", "is-ac-5-ammo+flak"),
        ("ISMML7 LRM Artemis-capable Ammo", "is-mml-7-lrm-ammo+artemis"),
        ("Clan Ammo LRM-10 - (Clan) Swarm-I", "clan-lrm-10-ammo+swarm-i"),
        ("CLLRM10 (Clan) Artemis V-capable Ammo", "clan-lrm-10-ammo+artemis-v"),
        ("Clan (Clan) Inferno Ammo SRM-4", "srm-4-ammo+inferno"),
        ("IS Ammo LRM-10 Narc-capable w/ Incendiary", "is-lrm-10-ammo+narc+incendiary"),
        ("ISLRM10 Narc-capable w/ Incendiary Ammo", "is-lrm-10-ammo+narc+incendiary"),
        ("ISThunderbolt10 Thunder Ammo", "is-thunderbolt-10-ammo+thunder"),
        ("IS Ammo Arrow - Smoke", "is-arrow-iv-smoke-ammo"),
        ("CLArrowIVAmmo Thunder (FASCAM)", "clan-arrow-iv-fascam-ammo"),
        ("ISSniperAmmo Copperhead", "sniper-copperhead-ammo"),
    ],
)
def test_megamek_spellings(name, item_id):
    assert CATALOGUE.find_slot(name).id == item_id


def test_every_further_spelling_finds_its_item():
    for row in RULESET.table("spellings"):
        for name in row["slot_names"].split("|"):
            assert CATALOGUE.find_slot(name).id == row.key, name


def test_every_item_and_load_is_read_back_from_the_names_that_are_written():
    loaded = [CATALOGUE.special_bin(plain, load) for plain in CATALOGUE for load in CATALOGUE.munitions]
    for item in [*CATALOGUE, *filter(None, loaded)]:
        for tech in Tech:
            assert find(CATALOGUE.name_of(item, tech), tech) is item
        for name in item.slot_names:
            assert CATALOGUE.find_slot(name) is item, name


@pytest.mark.parametrize(
    ("name", "takes"),
    [
        ("Extended LRM 10 ammo (Artemis IV)", True),
        ("Extended LRM 10 ammo (swarm)", False),
        ("Rotary AC/5 ammo (caseless)", True),
        ("Rotary AC/5 ammo (precision)", False),
        ("Thunderbolt 5 ammo (semi-guided)", True),
        ("Thunderbolt 5 ammo (narc)", True),
        ("Thunderbolt 5 ammo (thunder)", False),
        ("Thunderbolt 10 ammo (thunder)", True),
        ("Improved AC/5 ammo (flak)", True),
        ("ProtoMech AC/4 ammo (armor-piercing)", True),
        ("ProtoMech AC/4 ammo (precision)", False),
        ("SRM 4 ammo (acid)", True),
        ("LRM 5 ammo (acid)", False),
        ("LRM 5 ammo (swarm) (smoke)", False),
    ],
)
def test_which_bins_take_which_loads(name, takes):
    assert (find(name) is not None) == takes


def test_a_load_in_the_wrong_bin_is_explained():
    [error] = [each for each in checked(RT=["SSRM 2", "SSRM 2 ammo (inferno)"]).diagnostics if each.help][:1]
    assert error.help.startswith("Streak SRM 2 Ammo takes no Inferno load")


@pytest.mark.parametrize(
    ("name", "shots", "value"),
    [
        ("SRM 6 ammo (acid)", 7, 14),
        ("SRM 6 ammo (tandem-charge)", 7, 14),
        ("LRM 15 ammo (dead-fire)", 8, 26),
        ("MML 9 SRM ammo (dead-fire)", 11, 15),
        ("LRM 20 ammo (thunder)", 6, 96),
        ("LRM 10 ammo (anti-radiation)", 12, "14.3"),
    ],
)
def test_a_loads_shots_and_battle_value(name, shots, value):
    assert (find(name).shots, find(name).bv) == (shots, Decimal(value))


@pytest.mark.parametrize(
    ("name", "item_id"),
    [
        ("SSRM 6 ammo", "is-streak-srm-6-ammo"),
        ("Clan SSRM-4", "clan-streak-srm-4"),
        ("SSRM2 (OS)", "is-streak-srm-2-os"),
        ("LBX 10", "is-lb-10-x-ac"),
        ("LB10X", "is-lb-10-x-ac"),
        ("LB-X 20 cluster ammo", "is-lb-20-x-cluster-ammo"),
        ("UAC/5", "is-ultra-ac-5"),
        ("RAC5 ammo (caseless)", "is-rotary-ac-5-ammo+caseless"),
        ("ERML", "is-er-medium-laser"),
        ("cERML", "clan-er-medium-laser"),
        ("cLPL", "clan-large-pulse-laser"),
        ("MPL", "is-medium-pulse-laser"),
        ("HGR ammo", "is-heavy-gauss-rifle-ammo"),
    ],
)
def test_short_names(name, item_id):
    assert find(name).id == item_id


def test_every_short_name_means_something():
    for row in RULESET.table("short_names"):
        assert len(CATALOGUE.meanings_of(row.key)) >= len(row["means"].split("|")), row.key


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("RAC", "`Rotary AC/2` or `Rotary AC/5`"),
        ("SSRM ammo", "`Streak SRM 2 Ammo`, `Streak SRM 4 Ammo` or `Streak SRM 6 Ammo`"),
        ("XPL", "`Small X-Pulse Laser`, `Medium X-Pulse Laser` or `Large X-Pulse Laser`"),
    ],
)
def test_an_ambiguous_short_name_is_refused_with_its_meanings(name, choices):
    result = checked(RT=[name])
    assert faults(result) == ["unknown-equipment"]
    assert result.diagnostics[0].help == f"`{name}` could mean {choices}: write which"


def test_prototype_triple_strength_myomer():
    plain = mech()
    strong = mech(myomer="prototype triple-strength")
    assert len(strong.all("myomer")[0].positions) == 6
    # Half of 50 tons more, times the speed factor of 1.12 for running 6. It is no faster.
    assert battle_value(strong) - battle_value(plain) == 28
    # 50 tons x (32,000 - 2,000) x 1.5.
    assert cost(strong) - cost(plain) == 2_250_000
    assert {"TSMX", "TSM"} & set(specials(strong)) == {"TSMX"}
    assert "prototype triple-strength myomer" in prepare_design(strong, RULESET).ignored
    assert not checked(myomer="prototype triple-strength", RT=["MASC"]).valid


def test_a_piloting_pod_is_a_torso_cockpit():
    pod = mech(cockpit="virtual reality piloting pod")
    torso = mech(cockpit="torso-mounted")
    assert [names_in(pod, where) for where in (HD, CT)] == [names_in(torso, where) for where in (HD, CT)]
    assert pod.masses_kg["cockpit"] == 3000
    assert battle_value(pod) == pytest.approx(battle_value(torso) / 0.95 * 1.4, abs=1.5)
    assert cost(pod) - cost(torso) == (1_250_000 - 750_000) * 1.5
    assert through_mtf(pod).mech.frame.cockpit is pod.frame.cockpit


@pytest.mark.parametrize(
    ("size", "count", "heats"), [("Light", 4, False), ("Light", 5, True), ("Heavy", 1, True)]
)
def test_plasma_rifles_heat_their_targets(size, count, heats):
    # A card needs 5 points of heat for HT1. A light rifle gives 1 and a heavy one 5.
    rifle = f"{size} Plasma Rifle"
    built = mech(tons=80, walk=3, RT=[f"{rifle} x{count}"], LT=[f"{rifle} ammo x3"])
    assert ("HT1/1/-" in specials(built)) == heats


def test_a_long_tom_is_artillery_at_every_scale():
    built = mech(tons=150, walk=2, RA=[{"item": "Long Tom", "split": {"RT": 7}}], LT=["Long Tom ammo"])
    assert "ARTLT-1" in specials(built)
    assert "artL" in to_element(built, RULESET).specials


def test_an_item_with_no_slots_counts_everywhere(tmp_path):
    plain = mech()
    robot = mech(anywhere=["Smart Robotic Control System"])
    assert robot.masses_kg["equipment"] == 2500
    assert cost(robot) - cost(plain) == (25_000 + 5_000) * 1.5
    assert "RBT" in specials(robot)
    assert "Smart Robotic Control System" in prepare_design(robot, RULESET).ignored
    assert "Smart Robotic Control System" in [line.name for line in lines_of(robot, SavedDamage(), RULESET)]
    for copy in (through_mtf(robot), through_yaml(robot), through_yaml(through_mtf(robot).mech)):
        assert len(copy.mech.all("robotic")) == 1
    [read] = load(tmp_path, "robot.mtf", f"{MTF}\nnocrit:ImprovedSRCS:None\n")
    assert read.mech.masses_kg["equipment"] == 4500  # 7% of 60 tons, rounded up.


@pytest.mark.parametrize(("lines", "kg"), [(["CommsGear:2"] * 2, 2000), (["Ladder:SIZE:60.0"], 300)])
def test_sizes_in_megamek_names(tmp_path, lines, kg):
    blocks = BLOCKS | {"Left Leg": BLOCKS["Left Leg"][:4] + lines}
    [read] = load(tmp_path, "sized.mtf", mtf(blocks=blocks))
    assert read.mech.masses_kg["equipment"] == kg


@pytest.mark.parametrize(
    ("weapon", "modifier", "printed"),
    [
        ("Heavy-Duty Pile Driver", 2, "+2"),
        ("Backhoe", 1, "+1"),
        ("Lance", 1, "+1"),
        ("Rock Cutter", 1, "+1"),
        ("Wrecking Ball", 1, "+1"),
        ("Flail", 0, ""),
        ("Chainsaw", 0, ""),
        ("Mining Drill", -1, "\u22121"),
        ("Combine", -2, "\u22122"),
        ("Large Vibroblade", -2, "\u22122"),
    ],
)
def test_a_physical_weapons_modifier_is_printed_and_played(weapon, modifier, printed):
    built = checked(RA=[weapon]).mech
    assert lines_of(built, SavedDamage(), RULESET)[0].to_hit == printed
    parts = prepare_design(built, RULESET).machine.parts
    assert [part.to_hit for part in parts if part.role == "melee"] == [modifier]


def test_a_sheet_gives_a_shields_modifier_and_only_the_rare_rounds_aboard():
    def lines(**equipment):
        return lines_of(mech(**equipment), SavedDamage(), RULESET)

    assert [(line.name, line.to_hit) for line in lines(LA=["Medium Shield"])] == [
        ("Medium Shield", "\u22123")
    ]
    assert [line.damage for line in lines(RT=["Narc Missile Beacon", "Narc Explosive Pods"])][1:] == ["4"]
    assert len(lines(RT=["Narc Missile Beacon", "Narc Pods"])) == 1


def test_what_is_not_played_or_not_confirmed_is_named():
    result = checked(tech="clan", RT=["iATM 3", "iATM 3 IMP ammo"])
    assert "the special effects of imp ammunition" in prepare_design(result.mech, RULESET).ignored
    assert "unconfirmed-figures" in [found.code for found in result.diagnostics]


def test_a_users_own_item_wins_over_a_bundled_one_of_its_name(tmp_path):
    row = "my-rifle,Heavy Plasma Rifle,IS,energy,8,3,no,200,1000"
    (tmp_path / "equipment.csv").write_text(f"id,name,tech,category,tons,slots,explosive,bv,cost\n{row}\n")
    assert load_ruleset(tmp_path).catalogue.find("Heavy Plasma Rifle", Tech.INNER_SPHERE).id == "my-rifle"


def search(*words):
    return json.loads(CliRunner().invoke(main, ["equipment", *words, "--format", "json"]).stdout)


def test_the_equipment_command_finds_loads_and_short_names():
    infernos = {item["name"]: item["fired_by"] for item in search("inferno")}
    assert infernos["MML 5 SRM Ammo (Inferno)"] == "MML 5"
    assert {item["name"] for item in search("SSRM", "6", "ammo")} == {"Streak SRM 6 Ammo"}
    assert {item["name"] for item in search("rac", "2", "caseless")} == {"Rotary AC/2 Ammo (Caseless)"}
    assert not any("+" in item["id"] for item in search("srm"))
    assert "[SRM 2 Ammo (Inferno)]" in CliRunner().invoke(main, ["equipment", "inferno"]).output
