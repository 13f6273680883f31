"""MekBay and Flechs Sheets links, and Tabletop Simulator codes. All of them are of our own writing."""

from urllib.parse import quote

import pytest

import mechforge
from mechforge.core.diagnostic import InputError
from mechforge.forces.identifying import mekbay_key
from tests.forces.rosters import ATLAS, LOCUST, TIMBER_WOLF, codes, load, put

ARCHER = "Archer ARC-2R"
UNITS = "Alpha;battle-lance~BMAtlas_AS7D:3:4,BMArcher_ARC2R|BMLocust_LCT1V"
LINK = f"https://mekbay.com/?gs=cbt&name=Anvil&factionId=29&eraId=256&units={UNITS}"


def warriors(roster):
    return [(unit.name, unit.pilot.gunnery, unit.pilot.piloting) for unit in roster.units]


def refusal(given):
    with pytest.raises(InputError) as error:
        load(given)
    return error.value.diagnostics[0]


def assert_is_anvil(roster):
    assert warriors(roster) == [(ATLAS, 3, 4), (ARCHER, 4, 5), (LOCUST, 4, 5)]
    groups = [(each.name, each.type) for each in roster.top.walk()]
    assert groups == [("Anvil", ""), ("Alpha", "battle"), ("Lance 1", "")]
    # The Renaissance ends in 3049.
    assert (roster.faction, roster.year) == ("Federated Suns", 3049)


@pytest.mark.parametrize(
    "link",
    [
        LINK,
        LINK.replace(UNITS, quote(UNITS, safe="").replace("~", "%7E")),
        LINK.replace("&", "&amp;"),
        LINK.replace("BMAtlas_AS7D", "bmatlas_as7d"),
        LINK.removeprefix("https://"),
        LINK.replace(f"units={UNITS}", "mul_ids=Alpha;battle-lance~140:3:4,74|1901"),
    ],
)
def test_a_link_gives_groups_skills_faction_and_year(link):
    roster = load(link)
    assert_is_anvil(roster)
    assert roster.diagnostics == ()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"\n{LINK}\n"),
        ("a.txt", f"Here is mine: {LINK} see you on Friday"),
        ("a.md", f"[Anvil]({LINK})"),
        ("a.txt", f"[url={LINK}]Anvil[/url]"),
        ("a.url", f"[InternetShortcut]\r\nURL={LINK}\r\nIconIndex=0\r\n"),
    ],
)
def test_a_link_in_a_file(tmp_path, name, text):
    assert_is_anvil(load(put(tmp_path, name, text)))


def test_text_beside_a_link_is_named_and_not_counted_twice(tmp_path):
    roster = load(put(tmp_path, "post.txt", f"{LINK}\n{ATLAS}\n"))
    assert len(roster.units) == 3
    assert [(found.code, found.line) for found in roster.diagnostics] == [("roster-not-read", 2)]


def test_keys_drop_all_but_letters_digits_and_single_underscores():
    assert mekbay_key("Elemental Battle Armor", "[Laser](Sqd5)") == "elementalbattlearmor_lasersqd5"
    assert mekbay_key("G\u00f9n_", "_A") == "gn_a"
    assert mekbay_key("Manticore Heavy Tank", "") == "manticoreheavytank"


def test_every_kind_of_unit_in_alpha_strike():
    keys = "BMMadCat_Prime:2,CVManticoreHeavyTank,BAElementalBattleArmor_LaserSqd5:5,PMCentaur_2"
    roster = load(f"https://mekbay.com/?gs=as&units={keys}")
    assert {unit.name: unit.pilot.alpha_strike_skill for unit in roster.units} == {
        TIMBER_WOLF: 2,
        "Manticore Heavy Tank": 4,
        "Elemental Battle Armor [Laser](Sqd5)": 5,
        "Centaur 2": 4,
    }


def test_a_crew_counts_as_its_first_member():
    roster = load("https://mekbay.com/?units=BMAtlas_AS7D:3:4:2:6")
    assert (warriors(roster), codes(roster.diagnostics)) == ([(ATLAS, 3, 4)], ["roster-passed-over"])


def test_one_shared_unit():
    assert warriors(load("web+mekbay://share?gs=cbt&shareUnit=BMAtlas_AS7D&tab=General")) == [(ATLAS, 4, 5)]


@pytest.mark.parametrize(
    ("formation", "taken_as"),
    [("light-recon-lance", "recon"), ("light-battle-lance", ""), ("pursuit-lance", "")],
)
def test_a_finer_formation_is_our_nearest_type_if_it_meets_that(formation, taken_as):
    roster = load(f"https://mekbay.com/?units=;{formation}~" + "BMLocust_LCT1V," * 4)
    assert roster.top.type == taken_as
    assert formation in roster.diagnostics[0].message


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("units=BMNightGyr_Prime", "Night Gyr Prime"),
        ("units=CVAtlas_AS7D", "CVAtlas_AS7D"),
        ("mul_ids=999999", "Master Unit List number 999999"),
    ],
)
def test_a_unit_that_the_library_lacks_is_named(query, name):
    [found] = load(f"https://mekbay.com/?{query}").diagnostics
    assert (found.code, found.severity) == ("unknown-design", "error")
    assert f"`{name}`" in found.message


def test_an_unknown_faction_or_era_is_named():
    roster = load("https://mekbay.com/?factionId=9999&eraId=8888&units=BMAtlas_AS7D")
    assert codes(roster.diagnostics) == ["roster-not-read"] * 2
    assert (roster.faction, roster.year) == ("", None)


@pytest.mark.parametrize(
    ("link", "remedy"),
    [
        ("https://mekbay.com/?instance=0a1b", "pristine"),
        ("https://mekbay.com/?operation=0a1b", "export"),
        ("https://mekbay.com/?gs=as", "quotes"),
        ("https://mekbay.com/?units=Alpha~", "pristine"),
        ("https://sheets.flechs.net/?s=,,", "names"),
        ("https://example.org/force/12", "names"),
    ],
)
def test_a_link_that_holds_no_units_says_so(link, remedy):
    found = refusal(link)
    assert found.code == "link-without-units"
    assert remedy in found.help


@pytest.mark.parametrize("query", ["units=BMAtlas_AS7D:3:", "units=BMAtlas_AS7D:3:4:5", "mul_ids=14O"])
def test_a_damaged_link_gets_its_line_and_cause(tmp_path, query):
    found = refusal(put(tmp_path, "link.txt", f"\nhttps://mekbay.com/?{query}"))
    assert (found.code, found.line) == ("bad-link", 2)
    assert query.partition("=")[2] in found.message


def test_a_flechs_link():
    roster = load("https://sheets.flechs.net/?s=Atlas AS7-D,,Archer%20ARC-2R,")
    assert warriors(roster) == [(ATLAS, 4, 5), (ARCHER, 4, 5)]


def test_a_tabletop_simulator_code(tmp_path):
    roster = load("{{140,3}, {74,4},}")
    assert [(unit.name, unit.pilot.alpha_strike_skill) for unit in roster.units] == [(ATLAS, 3), (ARCHER, 4)]
    assert "cut short" in refusal("{{140,3},{74,4}").message
    assert refusal(put(tmp_path, "code.txt", "{{140,3},\n{74,x}}")).line == 2


def test_commands_and_scenarios_take_a_link(run, tmp_path):
    # 1,897 x 1.32 for skills of 3/4, with 1,477 and 432.
    assert mechforge.validate(LINK)[0]["bv2"] == 2504 + 1477 + 432
    assert run("convert", LINK, "--to", "yaml", "-o", tmp_path).exit_code == 0
    assert_is_anvil(load(tmp_path / "Anvil.yaml"))
    put(tmp_path, "theirs.txt", f"2x {LOCUST}")
    text = f"game: alpha-strike\nattacker:\n  force: {LINK}\ndefender:\n  force: theirs.txt\n"
    result = run("playtest", put(tmp_path, "game.yaml", text), "--games", 1, "-j", 1)
    assert result.exit_code == 0, result.output
    assert "Anvil" in result.stdout
