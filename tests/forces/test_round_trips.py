"""Every roster that we write reads back as the same force, or names what it could not keep."""

import json
import tempfile
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mechforge.forces.loading import read_roster
from mechforge.forces.saving import saved
from mechforge.forces.totals import networks
from mechforge.formats.embedded_design import pack
from mechforge.kinds.mech.export import mtf_file
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from tests.forces.rosters import (
    ATLAS,
    ELEMENTALS,
    FIGHTER,
    LOCUST,
    NOVA,
    PLATOON,
    RULES,
    TANK,
    design,
    load,
    outline,
    put,
)

LIBRARY = Library(Settings(), only_bundled=True)
DESIGNS = {
    "own.yaml": design(),
    "false atlas.yaml": design(chassis="Atlas", model="AS7-D", mul_id=140),
    "master.yaml": design(model="M", gear="C3 Master"),
    "slave.yaml": design(model="S", gear="C3 Slave"),
    "c3i.yaml": design(model="I", gear="Improved C3 Computer"),
    "console.yaml": design(model="C", cockpit="command console"),
    "quad.yaml": design(model="Q", body="quad"),
}
AWKWARD = [
    *("-", "--", "n/a", "2", "007", "1.0", "1,000", "null", "~", "true", "Total", "# 1", "Unnamed", "Design"),
    *("=1+1", '="x"', "'=x", "@A", "'", '"', 'Zo\u00eb "Z", Jr.', "a; b", "a: b", "a|b", "<&>", "a\\n", "(a"),
    *("a\nb", "a\n\nb", "a\r\nb", "a\tb", "a  b", "a\u00a0b", "a\u200bb", "a\x1bb", "a\u2028b", "\U0001f916"),
    *("{text: a}", "[a]", "*a", "```", "x" * 200),
]
SIZES = ["Fire Lance", "fire lance", "A Company", "First Battalion", "Alpha Star", "Trinary B", "Air Wing"]

any_text = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=6)
texts = st.sampled_from(AWKWARD) | any_text.map(str.strip).filter(bool)
skills = st.integers(0, 8)
damage = st.fixed_dictionaries(
    {},
    optional={
        "armor_left": st.dictionaries(st.sampled_from(["HD", "RT", "LL"]), st.integers(0, 3)),
        "rear_armor_left": st.just({"CT": 1}),
        "structure_left": st.dictionaries(st.sampled_from(["RA", "CT"]), st.integers(0, 2)),
        "destroyed": st.just(["RL"]),
        "slots_hit": st.sampled_from([{"CT": [1, 4]}, {"RT": [11]}]),
        "shots_left": st.sampled_from([{"RT": {11: 2}}, {"CT": {12: 0}}]),
    },
)
boxes = st.fixed_dictionaries({"armor": st.integers(0, 2), "criticals": st.just(["weapon", "leg"])})
mechs = st.builds(
    lambda name, state: {"design": name} | state,
    st.sampled_from([ATLAS, LOCUST, NOVA, *DESIGNS]),
    st.just({}) | st.fixed_dictionaries({"damage": damage}) | st.fixed_dictionaries({"boxes_marked": boxes}),
)
EMBEDDED = {"file": "a.mtf", "data": pack(mtf_file(LIBRARY.load(LOCUST).mech, RULES).text)}
others = st.sampled_from(
    [
        *(TANK, PLATOON, ELEMENTALS, FIGHTER),
        {"design": ATLAS, "card": TANK["card"] | {"specials": ["TUR(2/2/-,IF1)", "HT1/-/-"]}},
        {"design": ATLAS, "embedded": EMBEDDED},
        {"element": "Scout Car"},
        {"element": {"like": "Scout Car", "armor": 0, "specials": []}},
        {"counter": "Base"},
        {"counter": {"code": "AR", "mp": 0, "attack": 3, "defense": 4, "toughness": 6, "ranged": False}},
        {"combat_element": "Aerospace wing"},
        {"combat_element": {"mp": 4, "armor": 30, "damage": "9/6/0", "pv": 50}},
        {"chassis": "Rhino", "motive": "Tracked"},
        {"chassis": "Unheard", "model": "2"},
    ]
)
MEGAMEKS_KEYS = {
    "count": st.integers(1, 3) | st.just(7),
    "pilot": texts,
    "gunnery": skills,
    "piloting": skills,
    "hits": st.integers(0, 6),
    "commander": st.booleans(),
    "abilities": st.lists(st.sampled_from(["sniper", "weapon_specialist AC/20"]), max_size=2),
    "network": st.sampled_from(["red", "Red", "none"]),
}
ALL_KEYS = MEGAMEKS_KEYS | {
    "name": texts,
    "skill": skills,
    "experience": st.just("elite"),
    "abilities": st.lists(texts, max_size=2),
    "network": texts,
    "role": st.just("missile boat"),
    "picture": st.sampled_from(["art/a b.png", "-", "art/Zo\u00eb, 2.png"]),
}
FORMATION_KEYS = {
    "name": texts | st.sampled_from(SIZES),
    "level": st.sampled_from(["lance", "company", "battalion", "Trinary", "pack", "-"]),
    "type": st.sampled_from(["battle", "support"]),
    "supports": texts,
    "loyalty": st.sampled_from(["reliable", "fanatical"]),
    "gunnery": skills,
}
ROSTER_KEYS = {
    "organisation": st.sampled_from(["inner sphere", "clan", "com guard"]),
    "year": st.just(3150),
    "limits": st.just({"pv": 400, "units": 12}),
}


def joined(*parts):
    return st.tuples(*parts).map(lambda dicts: {key: value for each in dicts for key, value in each.items()})


def some_of(keys):
    return st.fixed_dictionaries({}, optional=keys)


def rosters(units, formation_keys, roster_keys):
    def formations(depth):
        parts = {"units": st.lists(units, max_size=3)}
        if depth:
            parts["formations"] = st.lists(formations(depth - 1), max_size=2)
        return joined(some_of(formation_keys), st.fixed_dictionaries(parts))

    def with_a_mech(roster):
        return roster | {"units": [*roster["units"], LOCUST]}

    return joined(st.integers(0, 3).flatmap(formations), some_of(roster_keys)).map(with_a_mech)


EVERY_ROSTER = rosters(joined(mechs | others, some_of(ALL_KEYS)), FORMATION_KEYS, ROSTER_KEYS)
OF_MECHS = rosters(joined(mechs, some_of(MEGAMEKS_KEYS)), {"name": st.sampled_from(SIZES) | texts}, {})


def there_and_back(tmp_path, data, form):
    """The force, the force as it reads back, and all that writing it said."""
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    for name, text in DESIGNS.items():
        put(folder, name, text)
    # YAML has no pairs of surrogates, which is how JSON escapes the rarer characters.
    text = "".join(c if c < "\x7f" else f"\\U{ord(c):08x}" for c in json.dumps(data, ensure_ascii=False))
    first = read_roster(put(folder, "force.yaml", text), LIBRARY)
    path = folder / "elsewhere" / f"copy.{form}"
    result = saved(first, LIBRARY.settings, form, path)
    for file, content in (result.designs | {path: result.text}).items():
        put(file.parent, file.name, content)
    return first, read_roster(path, LIBRARY), " ".join(found.message for found in result.diagnostics)


def loyalties(formation, above=""):
    own = formation.loyalty or above
    return own, [loyalties(child, own) for child in formation.formations]


@cache
def stated_in_full(mech):
    return mtf_file(mech, RULES).text


def built(roster):
    return [unit.mech and stated_in_full(unit.mech) for unit in roster.units]


def links(roster):
    return sorted(sorted(map(roster.units.index, network)) for network in networks(roster))


def shape(roster):
    return roster.organisation, [(each.name, each.level, len(each.units)) for each in roster.top.walk()]


def everything(roster):
    units = [
        (
            unit.network,
            unit.picture and unit.picture.resolve(),
            unit.entry.get("role"),
            unit.entry.get("motive"),
        )
        for unit in roster.units
    ]
    ranks = [formation.rank for formation in roster.top.walk()]
    return outline(roster), units, ranks, built(roster), loyalties(roster.top), roster.year, roster.limits


@pytest.mark.parametrize("form", ["yaml", "csv"])
def test_a_lance_that_is_still_empty_keeps_its_type(tmp_path, form):
    lances = [{"name": "One", "units": ["Locust LCT-1V"]}, {"name": "Two", "type": "fire", "units": []}]
    _, second, _ = there_and_back(tmp_path, {"name": "Ours", "formations": lances}, form)
    assert [lance.type for lance in second.top.formations] == ["", "fire"]


@pytest.mark.parametrize("form", ["yaml", "csv"])
@settings(max_examples=30)
@given(data=EVERY_ROSTER)
def test_any_roster_reads_back_equal(tmp_path, form, data):
    first, second, said = there_and_back(tmp_path, data, form)
    assert everything(second) == everything(first)
    assert said == ""


@pytest.mark.parametrize("form", ["yaml", "csv"])
def test_each_awkward_text_reads_back_in_each_place(tmp_path, form):
    lances = [
        {"name": text, "units": [{"design": LOCUST, "name": text, "pilot": text, "abilities": [text]}]}
        for text in AWKWARD
    ]
    first, second, _ = there_and_back(tmp_path, {"formations": lances}, form)
    assert [unit.pilot.name for unit in second.units] == AWKWARD
    assert everything(second) == everything(first)


@settings(max_examples=30)
@given(data=OF_MECHS | EVERY_ROSTER)
def test_a_unit_list_reads_back_equal_but_for_what_is_named(tmp_path, data):
    first, second, said = there_and_back(tmp_path, data, "mul")
    kept = [unit for unit in first.units if not (unit.counter or unit.combat_element)]
    assert len(kept) == len(first.units) or "`counter`" in said or "`combat_element`" in said
    if shape(second) != shape(first):
        causes = ("formation", "organisation", "`card`", "`element`", "`counter`", "`combat_element`")
        assert any(cause in said for cause in causes)
        # Its units are grouped afresh, which may change their order and their networks.
        assert sorted(filter(None, built(second))) == sorted(filter(None, built(first)))
        return
    assert (built(second), links(second)) == (built(first), links(first))
    for before, after in zip(kept, second.units, strict=True):
        assert (after.damage, after.commander) == (before.damage, before.commander)
        was, now = before.pilot, after.pilot
        differences = {
            "`name`": before.name != after.name,
            "`card`": before.card != after.card,
            "`element`": before.element != after.element,
            "`picture`": before.picture != after.picture,
            "Skill apart": was.alpha_strike_skill != now.alpha_strike_skill,
            "no ability called": was.abilities != now.abilities,
            "control characters": was.name != now.name,
        }
        if not before.mech and "control characters" in said:
            del differences["`name`"]
        assert [what for what, differs in differences.items() if differs and what not in said] == []
        assert replace(now, name=was.name, skill=was.skill, abilities=was.abilities) == was


@pytest.mark.parametrize("form", ["yaml", "csv", "mul"])
def test_a_bought_force_reads_back_with_the_players_own_designs(tmp_path, run, form):
    put(tmp_path, "false atlas.yaml", DESIGNS["false atlas.yaml"])
    owned = put(tmp_path, "owned.yaml", "units: [{design: false atlas.yaml, count: 4}]")
    run("convert", owned, "--to", "mul", "-o", tmp_path / "owned.mul")
    path = tmp_path / f"bought.{form}"
    name = '=1: "A",\nB'
    result = run("force", "--pv", 200, "--from", tmp_path / "owned.mul", "--name", name, "-o", path)
    assert result.exit_code == 0
    bought = load(path)
    assert (bought.name, {unit.mech.tons for unit in bought.units}) == (name, {50})


def test_designs_from_an_archive_are_found_again_without_a_library(tmp_path, run):
    with zipfile.ZipFile(tmp_path / "mine.zip", "w") as archive:
        archive.writestr("heavy/atlas.yaml", DESIGNS["false atlas.yaml"])
    run("convert", tmp_path / "mine.zip", "--to", "csv", "-o", tmp_path / "out" / "list.csv")
    assert [unit.mech.tons for unit in load(tmp_path / "out" / "list.csv").units] == [50]


def test_a_formation_is_one_however_the_letters_of_its_name_are_encoded(tmp_path):
    spellings = ["\u00c9lite", "E\u0301lite", "\u00c9\uff4cite"]
    roster = load(
        put(tmp_path, "a.csv", "Lance,Design\n" + "".join(f"{name},{LOCUST}\n" for name in spellings))
    )
    assert (roster.name, len(roster.top.units)) == ("\u00c9lite", 3)
    lances = [{"name": name, "units": [LOCUST]} for name in spellings]
    _, copy, _ = there_and_back(tmp_path, {"formations": lances}, "csv")
    assert [lance.name for lance in copy.top.formations] == spellings


def test_a_roster_too_deep_to_read_back_is_named(tmp_path):
    data = {"units": [{"design": LOCUST, "count": 8}]}
    for _ in range(12):
        data = {"formations": [data]}
    roster = read_roster(put(tmp_path, "deep.yaml", json.dumps(data)), LIBRARY)
    (found,) = saved(roster, LIBRARY.settings, "yaml").diagnostics
    assert "over 12 levels deep" in found.message
