"""The exports of MekBay and of Jeff's BattleTech Tools. All of them are of our own writing."""

import csv
import io
import json

import pytest
from openpyxl import Workbook

from mechforge.core.diagnostic import InputError
from tests.forces.rosters import ATLAS, LOCUST, codes, load, put

ARCHER = "Archer ARC-2R"
ALPHA_STRIKE_CSV = """\
group,chassis,model,pilot,skill,adjustedPV,armorDamage,structureDamage,destroyed,mul_id,year,PV,cost,level,\
techBase,techRating,source,publishedRS,tags,role,SZ,usesOV,OV,MV,TMM,usesTh,Th,Str,TP,Arm,usesE,dmgS,dmgM,dmgL,\
dmgE,specials,usesArcs,frontArc STD
Alpha - Battle Lance,Atlas Renamed,AS7-D,Ann,3,62,4,0,FALSE,140,,,,,,,,,,Juggernaut,,,,,,,,,,,,,,,,,,
Left - Right,Kite,K-1,,4,21,0,0,FALSE,,,21,,,,,,,,Undetermined,2,TRUE,1,"10""/6""j",2,,,3,BM,4,,2,2,0*,0,\
"ENE, TUR(1/1/-, IF1)",,
"""
CLASSIC_CSV = """\
group,chassis,model,pilot,gunnery,piloting,wounds,BV,tagBV,C3BV,pilotBV,totalBV,armorDamage,internalDamage,\
destroyed,mul_id,year,cost,tonnage,weightClass,level,techBase,type,subtype,omni,engine,engineRating,armorType,\
structureType,armor,armorPer,structure,heat,dissipation,moveType,walk,maxWalk,jump,c3,components,quirks,cargo
Eyes - Recon (Invalid Formation),Locust,LCT-1V,Bo,2,3,1,432,0,0,0,432,5,0,FALSE,1901
"""
ANN = {
    "mulID": 140,
    "name": "Atlas AS7-D",
    "class": "Atlas",
    "variant": "AS7-D",
    "customName": "",
    "currentSkill": 3,
    "pilot": {"name": "Ann", "gunnery": 3, "piloting": 4, "wounds": 0},
}
KITE = {
    "mulID": 0,
    "name": "Kite K-1",
    "variant": None,
    "currentSkill": 4,
    "type": "BM",
    "size": 2,
    "move": [{"move": 10, "currentMove": 10, "type": ""}, {"move": 6, "currentMove": 6, "type": "j"}],
    "armor": 4,
    "structure": 3,
    "damage": {"short": 2, "medium": 2, "long": 0, "extreme": 0, "longMinimal": True},
    "overheat": 1,
    "abilities": ["ENE", "TUR(1/1/-", "IF1)"],
    "role": "Not Specified",
    "basePoints": 21,
}
ALPHA = {"name": "Alpha", "groupLabel": "Lance", "formationBonus": "Battle Lance", "members": [ANN, KITE]}
BO = {
    "name": "Locust",
    "model": "LCT-1V",
    "nickname": "Flea",
    "tonnage": 20,
    "pilot": {"gunnery": 2, "piloting": 6},
}
CLASSIC = {"name": "Bravo", "groupLabel": "Lance", "units": [BO]}


def exported(folder, data, part=""):
    return load(f"{put(folder, 'export.json', json.dumps(data, indent=1))}{part}")


def as_workbook(text):
    book = Workbook()
    for row in csv.reader(io.StringIO(text)):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def assert_is_the_kite(unit):
    card = unit.card
    assert (unit.name, unit.design, card.pv) == ("Kite K-1", None, 21)
    assert (card.size, card.move, card.armor, card.structure, card.overheat) == (2, '10"/6"j', 4, 3, 1)
    assert [str(each) for each in (card.short, card.medium, card.long)] == ["2", "2", "0*"]
    assert card.specials == ("ENE", "TUR(1/1/-,IF1)")
    [warning] = unit.diagnostics
    assert (warning.severity, "Kite K-1" in warning.message) == ("warning", True)


@pytest.mark.parametrize("name", ["force.csv", "force.xlsx"])
def test_mekbays_alpha_strike_export(tmp_path, name):
    content = ALPHA_STRIKE_CSV if name.endswith("csv") else as_workbook(ALPHA_STRIKE_CSV)
    roster = load(put(tmp_path, name, content))
    atlas, kite = roster.units
    assert [(each.name, each.type) for each in roster.top.formations] == [
        ("Alpha", "battle"),
        ("Left - Right", ""),
    ]
    assert (atlas.name, atlas.pilot.name, atlas.pilot.alpha_strike_skill) == (ATLAS, "Ann", 3)
    assert atlas.card_marks.armor == 4
    assert_is_the_kite(kite)
    assert {"column-unread", "unknown-role"}.isdisjoint(codes(roster.diagnostics))


def test_an_export_that_a_spreadsheet_program_has_saved_again(tmp_path):
    text = ALPHA_STRIKE_CSV.replace("Alpha - ", "Alpha \u2013 ").replace(",2,2,0*", ",2.0,2.0,0*")
    roster = load(put(tmp_path, "force.csv", text))
    assert roster.top.formations[0].type == "battle"
    assert_is_the_kite(roster.units[1])


def test_mekbays_classic_export(tmp_path):
    roster = load(put(tmp_path, "force.csv", CLASSIC_CSV))
    [locust] = roster.units
    assert (roster.name, roster.top.type) == ("Eyes", "recon")
    assert (locust.name, locust.pilot.gunnery, locust.pilot.piloting, locust.pilot.hits) == (LOCUST, 2, 3, 1)
    [damage] = [found for found in roster.diagnostics if found.severity != "note"]
    assert (damage.line, ".mul" in damage.help) == (2, True)


def test_a_name_and_a_number_that_disagree_are_both_named(tmp_path):
    roster = load(put(tmp_path, "force.csv", "group,chassis,model,mul_id\nA,Archer,ARC-2R,140\n"))
    assert roster.units[0].name == ARCHER
    assert ATLAS in roster.diagnostics[0].message


def test_jeffs_alpha_strike_group(tmp_path):
    roster = exported(tmp_path, ALPHA)
    atlas, kite = roster.units
    assert (roster.name, roster.top.type) == ("Alpha", "battle")
    assert (atlas.design.name, atlas.card, atlas.pilot.name, atlas.pilot.gunnery) == (ATLAS, None, "Ann", 3)
    assert_is_the_kite(kite)


def test_a_member_is_found_by_its_number_and_keeps_its_marks(tmp_path):
    marks = {"currentArmor": [True, True, False], "weaponHits": [True], "currentHeat": 1}
    member = ANN | marks | {"name": "Atlas of Old", "customName": "Skull"}
    roster = exported(tmp_path, ALPHA | {"formationBonus": "None", "members": [member]})
    [unit] = roster.units
    assert (unit.name, unit.design.name, roster.top.type) == ("Skull", ATLAS, "")
    assert (unit.card_marks.armor, unit.card_marks.criticals, unit.card_marks.heat) == (2, ("weapon",), 1)


def test_a_card_is_checked_only_if_it_is_needed(tmp_path):
    roster = exported(tmp_path, ALPHA | {"members": [ANN | {"size": 0}, KITE | {"size": 0}]})
    assert codes(roster.diagnostics) == ["roster-not-read", "unknown-design"]


def test_an_old_group_of_master_unit_list_records(tmp_path):
    figures = {
        "BFType": "BM",
        "BFSize": 2,
        "BFMove": '10"/6"j',
        "BFArmor": 4,
        "BFStructure": 3,
        "BFOverheat": 1,
    }
    figures |= {"BFDamageShort": 2, "BFDamageMedium": 2, "BFDamageLong": 0, "BFDamageLongMin": True}
    kite = {
        "Id": 99999,
        "Name": "Kite K-1 ",
        "BFPointValue": 21,
        "BFAbilities": "ENE,TUR(1/1/-,IF1)",
    } | figures
    roster = exported(tmp_path, {"name": "Old", "units": [{"Id": 74, "Name": "Archer", "Skill": 0}, kite]})
    assert (roster.units[0].name, roster.units[0].pilot.gunnery) == (ARCHER, 4)
    assert_is_the_kite(roster.units[1])


def test_jeffs_classic_group_is_matched_by_name(tmp_path):
    [unit] = exported(tmp_path, CLASSIC).units
    assert (unit.name, unit.design.name, unit.pilot.gunnery, unit.pilot.piloting) == ("Flea", LOCUST, 2, 6)
    altered = exported(tmp_path, CLASSIC | {"units": [BO | {"tonnage": 25}]})
    assert "export-differs" in codes(altered.diagnostics)


def test_a_backup_gives_its_first_force_and_names_the_others(tmp_path):
    backup = {
        "currentASForce": {"groups": [ALPHA, ALPHA]},
        "currentCBTForce": {"groups": [CLASSIC]},
        "favoriteASGroups": [ALPHA],
        "favoriteCBTGroups": [],
        "battleMechSaves": [BO, BO, BO],
    }
    roster = exported(tmp_path, backup)
    assert [len(each.units) for each in roster.top.formations] == [2, 2]
    assert "`classic`, `Alpha` or `designs`" in roster.diagnostics[0].message
    assert [len(exported(tmp_path, backup, part).units) for part in ("#classic", "#alpha", "#designs")] == [
        1,
        2,
        3,
    ]
    assert exported(tmp_path, backup | {"currentASForce": None}).name == "Bravo"
    with pytest.raises(InputError, match="no force called `other`"):
        exported(tmp_path, backup, "#other")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{"members": [\n{"name": "Atlas AS7-D"},\n{"name": "Arch', 3, "cut short"),
        ('{"members": [\n{"name": "Atlas AS7-D"}\n{"name": "Archer"}]}', 3, "expecting ','"),
        ('{"members": [\n{"name": "{Atlas}"},\n{"name": "Archer", "currentSkill": "x"}]}', 3, "currentSkill"),
        ('{"members": [\n\n{"name": "Atlas AS7-D", "currentSkill": 12}]}', 3, "`12`"),
        ('{"members": [\n{"pilot": null}]}', 2, "no `name`"),
        ('{"members": 7}', 1, "not a list"),
        ('{"members": []}', 1, "no units"),
        ('{"Units": []}', 1, "no group or backup"),
        ("[" * 100_000, 1, "too deep"),
    ],
    ids=range(9),
)
def test_a_damaged_export_gets_its_line_and_cause(tmp_path, text, line, cause):
    with pytest.raises(InputError) as refusal:
        load(put(tmp_path, "export.json", text))
    [found] = refusal.value.diagnostics
    assert found.line == line
    assert cause in found.message
