"""Lists of names, as people type and copy them."""

import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import mechforge
from mechforge.cli import main
from mechforge.core.diagnostic import InputError
from mechforge.forces.loading import load_force
from mechforge.formats.detect import FileText
from mechforge.library.index import Library
from tests.forces.rosters import ATLAS, COMPANY_CSV, LOCUST, SETTING, TIMBER_WOLF, codes, put

ARCHER = "Archer ARC-2R"
LIBRARY = Library(SETTING)


def pasted(text):
    return load_force([FileText("list.txt", text)], SETTING, library=LIBRARY)


def warriors(roster):
    return [(unit.name, unit.pilot.gunnery, unit.pilot.piloting, unit.pilot.name) for unit in roster.units]


def groups(roster):
    return [(each.name, each.type, len(each.units)) for each in roster.top.walk()]


def serious(roster):
    return [found.code for found in roster.diagnostics if found.severity != "note"]


@pytest.mark.parametrize(
    "line",
    [
        "Atlas AS7-D",
        "- Atlas AS7-D",
        "\u2022\tatlas as7-d",
        "12. Atlas AS7-D",
        "1) **Atlas AS7\u2011D**",
        "#1 Atlas\u00a0AS7-D",
        "[*] Atlas AS7-D",
        "> * `Atlas AS7-D`",
        "AS7-D Atlas",
        "Atlas\tAS7-D\t100\t1897",
        "1x Atlas AS7-D",
        "Atlas AS7-D 52",
        "Atlas AS7-D (52)",
        "Atlas AS7-D - 52 PV",
        "Atlas AS7-D [1,897 BV]",
        "Atlas AS7-D BV: 1897",
        "Atlas AS7-D ........ 52pts",
        "Atlas AS7-D, 100 tons, Juggernaut",
        "Atlas AS7-D 100t 1897 BV 52 PV",
        "Atlas AS7-D,",
        "100 tons - Atlas AS7-D",
        '"Atlas AS7-D"',
    ],
)
def test_a_name_is_found_among_bullets_and_points(line):
    roster = pasted(line)
    assert (warriors(roster), serious(roster)) == ([(ATLAS, 4, 5, "")], [])


@pytest.mark.parametrize(
    ("line", "skills", "pilot"),
    [
        ("Atlas AS7-D (3/4)", (3, 4), ""),
        ("Atlas AS7-D 2/5 2,656", (2, 5), ""),
        ("Atlas AS7-D [G3/P5]", (3, 5), ""),
        ("Atlas AS7-D, Gunnery 2, Piloting 4", (2, 4), ""),
        ("Atlas AS7-D Skill 3", (3, 4), ""),
        ("Atlas AS7-D (Skill: 2, PV: 72)", (2, 3), ""),
        ("Atlas AS7-D Skill 3 62 PV", (3, 4), ""),
        ("* **Atlas AS7-D** \u2014 *Skill 3*", (3, 4), ""),
        ("Atlas AS7-D 3-5", (3, 5), ""),
        ("Atlas AS7-D (Veteran)", (3, 4), ""),
        ("Atlas AS7-D - Ann Vale (3/4) - 2504 BV", (3, 4), "Ann Vale"),
        ("Ann Vale: Atlas AS7-D 3/4", (3, 4), "Ann Vale"),
        ("Atlas AS7-D \u201cHammer\u201d 3/4", (3, 4), "Hammer"),
        ("Atlas AS7-D (pilot: Zo\u00eb, 3/4)", (3, 4), "Zo\u00eb"),
        ("Atlas AS7-D\n  Pilot: Ann (1/2)", (1, 2), "Ann"),
    ],
)
def test_skills_and_pilots(line, skills, pilot):
    roster = pasted(line)
    assert (warriors(roster), serious(roster)) == ([(ATLAS, *skills, pilot)], [])


@pytest.mark.parametrize(
    "line",
    ["2x {}", "2 x {}", "2\u00d7{}", "2 {}", "{} x2", "{} (x2)", "- 2X {}", "3. 2x {} 36 PV", "{0}, {0}"],
)
def test_counts(line):
    assert [unit.name for unit in pasted(line.format(LOCUST)).units] == [LOCUST] * 2


@pytest.mark.parametrize(
    "name",
    [
        "Centaur 2",
        TIMBER_WOLF,
        "Foot Platoon (SRM)",
        "Elemental Battle Armor [Laser](Sqd5)",
        "Striker Light Tank",
    ],
)
def test_a_names_own_numbers_and_brackets_stay_in_it(name):
    assert warriors(pasted(f"1. {name} (3/4) - 20 PV")) == [(name, 3, 4, "")]


def test_a_forum_post():
    roster = pasted(f"""```
**Anvil's Raiders** (250 PV)
Faction: Davion
Era: Clan Invasion
=====

Alpha (Battle Lance) - 160 PV
- {ATLAS} (Skill 3) 62
- 2x {ARCHER}
Subtotal: 140

Scouts:
- {LOCUST} x2

Total: 250/250 PV
5 units
```""")
    assert groups(roster) == [("Anvil's Raiders", "", 0), ("Alpha", "battle", 3), ("Scouts", "", 2)]
    assert (roster.faction, roster.year, serious(roster)) == ("Davion", 3061, [])


def test_headings_nest_by_their_sizes_and_pass_on_their_skills():
    roster = pasted(
        f"First Company\nLance 1 (Elite)\n{ATLAS}\nLance 2: {ARCHER}, {LOCUST} (5/6)\n"
        f"Second Company\n## Lance 3\n{LOCUST}"
    )
    companies = [(each.name, [lance.name for lance in each.formations]) for each in roster.top.formations]
    assert companies == [("First Company", ["Lance 1", "Lance 2"]), ("Second Company", ["Lance 3"])]
    assert [unit.pilot.gunnery for unit in roster.units] == [2, 4, 5, 4]


def test_a_lance_that_is_called_after_a_type_has_it_only_if_it_qualifies():
    roster = pasted(f"Fire Lance\n4x {ARCHER}\nAssault Lance\n4x {LOCUST}")
    assert groups(roster)[1:] == [("Fire Lance", "fire", 4), ("Assault Lance", "", 4)]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("- Atlas AS9-Z (3/4) 52 PV", "Atlas AS9-Z"),
        ("Night Star NSR-9J 2399", "Night Star NSR-9J"),
        ("Daishi (Dire Wolf) Prime - Skill 3", "Daishi (Dire Wolf) Prime"),
        ("Foot Platoon (Flamer)", "Foot Platoon (Flamer)"),
        ("Demolisher Heavy Tank", "Demolisher Heavy Tank"),
        ("Atlas", "Atlas"),
        ("Nova", "Nova"),
        ("Hetzer Wheeled Assault Gun (Merlin)", "Hetzer Wheeled Assault Gun (Merlin)"),
    ],
)
def test_a_unit_that_the_library_lacks_is_named_with_its_line(line, name):
    roster = pasted(f"{LOCUST}\n{line}\n{ARCHER}")
    [fault] = [found for found in roster.diagnostics if found.severity == "error"]
    assert [unit.name for unit in roster.units] == [LOCUST, name, ARCHER]
    assert (fault.code, fault.line) == ("unknown-design", 2)


@pytest.mark.parametrize(
    ("text", "units", "words"),
    [
        (f"{ATLAS} (3)", [(ATLAS, 3, 4, "")], "skill"),
        (f"{ATLAS} (Danielle)", [(ATLAS, 4, 5, "Danielle")], "warrior's name"),
        (f"Friday night\n{ATLAS}", [(ATLAS, 4, 5, "")], "heading"),
        (f"1 {ATLAS}\n2 {ATLAS}\n3 {ATLAS}", [(ATLAS, 4, 5, "")] * 3, "numbering"),
        (f"20 {LOCUST}", [(LOCUST, 4, 5, "")] * 20, "count"),
    ],
)
def test_a_guess_is_named(text, units, words):
    roster = pasted(text)
    [guess] = [found for found in roster.diagnostics if found.code == "list-guessed"]
    assert warriors(roster) == units
    assert words in guess.message


def test_a_number_after_a_whole_model_is_no_part_of_it():
    # The library has an Atlas AS7-S4, and no AS7-S.
    assert pasted("Atlas AS7-S 4").units[0].design is None
    assert pasted("Atlas AS7-S Skill 3 4,100").units[0].design is None


def test_what_is_not_read_is_named():
    roster = pasted(f"{ATLAS} - Ann - painted red - 52 PV\nPlayer: Bo\nReserve Lance\n")
    messages = " ".join(found.message for found in roster.diagnostics)
    assert all(
        words in messages for words in ("`painted red`", "`Player: Bo`", "`Reserve Lance`", "own points")
    )


def test_a_skill_that_is_out_of_range_is_refused_at_its_line():
    with pytest.raises(InputError) as refusal:
        pasted(f"{LOCUST}\n{ATLAS} Skill 12")
    assert [(found.code, found.line) for found in refusal.value.diagnostics] == [("bad-value", 2)]


@pytest.mark.parametrize("text", ["", "Total: 250 PV", "Atlas " * 500, "chassis:Atlas\nmodel:AS7-D"])
def test_text_with_no_list_is_refused(text):
    with pytest.raises(InputError) as refusal:
        pasted(text)
    assert codes(refusal.value.diagnostics) == ["not-a-roster"]


@pytest.mark.parametrize(
    "text",
    [
        f"{ATLAS} 3/4\n",
        f"| Unit | Skills |\n|---|---|\n| {ATLAS} | 3/4 |\n",
        f"Mech\tGunnery\n{ATLAS}\t3\n",
        f"format: 1\nunits:\n  - {{design: {ATLAS}, gunnery: 3}}\n",
        "https://mekbay.com/?units=BMAtlas_AS7D:3:4\n",
    ],
)
def test_standard_input_takes_a_force_in_any_form(text):
    result = CliRunner().invoke(main, ["show", "-", "--format", "json"], input=text.encode("utf-16"))
    assert [(unit["name"], unit["gunnery"]) for unit in json.loads(result.stdout)] == [(ATLAS, 3)]


def test_the_python_functions_take_the_text_of_a_list():
    assert [unit["name"] for unit in mechforge.show(f"{ATLAS}\n{LOCUST}")] == [ATLAS, LOCUST]
    assert len(mechforge.show(COMPANY_CSV)) == 12


def test_a_text_file_converts_to_a_roster(run, tmp_path):
    path = put(tmp_path, "Friday.txt", f"{ATLAS} - Ann (3/4)\r\n".encode("utf-8-sig"))
    assert (
        "{design: Atlas AS7-D, pilot: Ann, gunnery: 3"
        in run("convert", path, "--to", "yaml", "-o", "-").stdout
    )


PIECES = [
    ATLAS,
    "Lance",
    "Total",
    "Skill",
    "PV",
    "x2",
    "3/4",
    "2",
    "Pilot:",
    "Formation:",
    *'\n\t ()[]:,-#*"|.{}',
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_force_or_a_message(text):
    try:
        assert pasted(text).units
    except InputError as error:
        assert error.diagnostics[0].help
