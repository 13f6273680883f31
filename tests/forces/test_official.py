"""`--official`: cards and Battle Values from saved replies of the Master Unit List.

The replies here are made up. The Atlas AS7-D's real figures are 52 PV and a Battle Value of 1,897.
"""

import json
import zipfile
from pathlib import Path

import pytest

import mechforge

ATLAS = {
    "Id": 140,
    "Name": "Atlas AS7-D ",
    "Class": "Atlas",
    "Variant": "AS7-D",
    "BattleValue": 2000,
    "Role": {"Id": 108, "Name": "Juggernaut"},
    "BFType": "BM",
    "BFSize": 4,
    "BFMove": '6"',
    "BFArmor": 10,
    "BFStructure": 8,
    "BFDamageShort": 5,
    "BFDamageMedium": 5,
    "BFDamageLong": 0,
    "BFDamageLongMin": True,
    "BFPointValue": 50,
    "BFAbilities": "AC2/2/-, IF1,LRM1/1/1,SRCH",
}
TRUCK = {
    "Id": 90001,
    "Name": "Dray Truck (Standard)",
    "BattleValue": 100,
    "BFType": "sv",
    "BFSize": 2,
    "BFMove": '10"w',
    "BFArmor": 1,
    "BFStructure": 2,
    "BFPointValue": 6,
    "BFAbilities": "CT8,TUR(0*/-/-,AMS)",
}
KITE = TRUCK | {"Id": 90002, "Name": "Kite K-1", "BFType": "AF", "BFMove": "10a", "BFThreshold": 1}
NO_FIGURES = {"Id": 90003, "Name": "Wasp WSP-1A", "BattleValue": 0, "BFType": None, "BFPointValue": 0}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_reply(ATLAS, TRUCK, KITE, NO_FIGURES)


def save_reply(*units, name="reply.json"):
    Path(name).write_text(json.dumps({"Units": units, "Search": {}}, indent=1))


def cards(*units, **keywords):
    Path("lance.yaml").write_text(json.dumps({"units": units}))
    keywords = {"official": True, "library": "reply.json"} | keywords
    return mechforge.convert_to("alpha-strike", "lance.yaml", **keywords)


def said(row):
    return {found["code"]: found["message"] for found in row["diagnostics"]}


def test_a_listed_unit_takes_its_card_and_each_difference_is_named():
    [card] = cards("Atlas AS7-D")
    assert (card["pv"], card["long"], card["tmm"]) == (50, "0*", 1)
    assert said(card) == {
        "official-differs": "`Atlas AS7-D` officially has Long damage 0* (ours 2), PV 50 (ours 52), "
        "specials SRCH (ours REAR1/1/-) and Battle Value 2,000 (ours 1,897)"
    }
    assert "Master Unit List" in card["notes"][0]


def test_without_the_flag_a_reply_changes_nothing():
    [card] = cards("Atlas AS7-D", official=False)
    assert (card["pv"], card["diagnostics"]) == (52, [])


def test_skills_are_priced_on_the_official_figures():
    """Skills of 3/4 multiply by 1.32, and Skill 3 adds a fifth of 50."""
    Path("lance.yaml").write_text("units: [{design: Atlas AS7-D, gunnery: 3}, Dray Truck]\nlimits: {pv: 66}")
    [verdict] = mechforge.validate("lance.yaml", official=True, library="reply.json")
    assert (verdict["valid"], verdict["bv2"], verdict["pv"]) == (True, 2640 + 100, 60 + 6)


def test_a_design_is_matched_by_its_number_before_its_name():
    save_reply(ATLAS | {"Name": "Atlas AS7-D (Renamed)"}, ATLAS | {"Id": 5, "BFPointValue": 9})
    [card] = cards("Atlas AS7-D")
    assert card["pv"] == 50
    assert "listed as `Atlas AS7-D (Renamed)`" in said(card)["official-differs"]


def test_a_unit_that_we_cannot_build_is_fielded_by_name():
    truck, kite = cards("dray truck", "Kite K-1")
    assert (truck["name"], truck["type"], truck["tmm"]) == ("Dray Truck (Standard)", "SV", 2)
    assert truck["specials"] == ["CT8", "TUR(0*/-/-,AMS)"]
    assert list(said(truck)) == ["official-only"]
    assert (kite["tmm"], kite["threshold"], kite["extreme"], truck["threshold"]) == (0, 1, "0", None)


def test_a_clan_unit_is_fielded_by_either_name():
    save_reply(ATLAS | {"Id": 7, "Name": "Pike (Lancer) A", "Class": "Pike (Lancer)", "Variant": "A"})
    assert [card["pv"] for card in cards("Pike A", "Lancer A")] == [50, 50]


def test_an_illegal_design_is_fielded_by_its_name_but_never_by_its_file():
    Path("own").mkdir()
    Path("own/kite.yaml").write_text("based_on: Wasp WSP-1A\nchassis: Kite\nmodel: K-1\nheat_sinks: 40\n")
    by_name, by_file = cards("Kite K-1", "own/kite.yaml", library=["reply.json", "own"])
    assert (by_name["pv"], by_name["legal"], by_file["pv"]) == (6, True, None)


@pytest.mark.parametrize("name", ["Locust LCT-1V", "Wasp WSP-1A"])
def test_a_unit_with_no_official_figures_keeps_ours_with_a_warning(name):
    [card] = cards(name)
    assert card["pv"] == cards(name, official=False)[0]["pv"]
    assert list(said(card)) == ["not-official"]


def test_a_variant_does_not_take_its_bases_card():
    Path("mine.yaml").write_text("based_on: Atlas AS7-D\nmodel: AS7-Mine\n")
    [card] = mechforge.convert_to("alpha-strike", "mine.yaml", official=True, library="reply.json")
    assert (card["pv"], list(said(card))) == (52, ["not-official"])


def test_a_typed_in_card_is_kept():
    typed = {"size": 4, "move": 6, "armor": 9, "structure": 8, "damage": "4/4/1", "pv": 44}
    assert cards({"design": "Atlas AS7-D", "card": typed})[0]["pv"] == 44


def test_a_force_is_bought_from_listed_designs_at_official_prices():
    units = mechforge.force(pv=200, units=4, official=True, library="reply.json")
    assert [(unit["name"], unit["pv"]) for unit in units] == [("Atlas AS7-D", 50)] * 4


def test_replies_are_found_in_a_saved_archive_among_other_json(run):
    with zipfile.ZipFile("saved.zip", "w") as archive:
        archive.writestr("lists/units.json", json.dumps([ATLAS]).encode("utf-8-sig"))
        archive.writestr("lists/settings.json", "{}")
    assert "1 file of official figures" in run("library", "add", "saved.zip").stdout
    [unit] = json.loads(run("show", "Atlas AS7-D", "--official", "--format", "json").stdout)
    assert (unit["base_bv"], unit["base_pv"]) == (2000, 50)


def test_with_no_reply_the_message_says_what_to_add(run):
    result = run("print", "Atlas AS7-D", "--official")
    assert (result.exit_code, "no library holds a reply" in result.stderr) == (1, True)


def test_a_damaged_reply_is_refused_with_its_line(run):
    whole = Path("reply.json").read_text()
    Path("reply.json").write_text("\n".join(whole.splitlines()[:30]))
    assert "reply.json:30" in run("library", "add", "reply.json").stderr

    Path("reply.json").write_text(whole.replace('"BFArmor": 10', '"BFArmor": "ten"'))
    [fault] = cards("Atlas AS7-D")[0]["diagnostics"]
    assert (fault["line"], "unit 1 of the reply: `BFArmor`" in fault["message"]) == (5, True)
