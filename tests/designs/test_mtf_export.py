"""What an MTF file states that its design leaves unsaid, or says wrongly."""

import pytest

from mechforge.convert.cost import cost
from mechforge.kinds.mech.export import mtf_file
from mechforge.library.export import export
from mechforge.library.settings import Settings
from tests.designs.builder import RULESET, checked, load, mech
from tests.designs.foreign_files import MTF

PUBLISHED = (
    MTF.replace("rules level:1", "rules level:3\nmul id:77") + "\nuuid:abc\nbv:1234\nmanufacturer:Ours\n"
)
OWN_KEYS = {"mul id:77", "uuid:abc", "bv:1234"}
ARTEMIS = ["LRM 10", "Artemis IV"]


def lines_of(built):
    return mtf_file(built, RULESET).text.splitlines()


def value_of(key, built):
    [value] = [line.partition(":")[2] for line in lines_of(built) if line.startswith(f"{key}:")]
    return value


def as_yaml(folder, text):
    [result] = load(folder, "a.mtf", text)
    return export(result, Settings(), form="yaml").text


def test_a_plain_round_trip_keeps_what_identifies_the_unit(tmp_path):
    [result] = load(tmp_path, "a.yaml", as_yaml(tmp_path, PUBLISHED))
    file = mtf_file(result.mech, RULESET)
    assert OWN_KEYS | {"rules level:3", "era:3025"} <= set(file.text.splitlines())
    assert file.diagnostics == ()


@pytest.mark.parametrize(
    ("old", "new"), [("Flamer", "Small Laser"), ("model: ANV-1", "model: ANV-2"), ("head: 9", "head: 8")]
)
def test_an_edited_design_is_not_exported_as_its_original(tmp_path, old, new):
    [edited] = load(tmp_path, "a.yaml", as_yaml(tmp_path, PUBLISHED).replace(old, new))
    # Writing it as YAML again must not make it pass for the original.
    [result] = load(tmp_path, "b.yaml", export(edited, Settings(), form="yaml").text)
    file = mtf_file(result.mech, RULESET)
    lines = set(file.text.splitlines())
    assert (OWN_KEYS & lines, {"rules level:1", "manufacturer:Ours"} - lines) == (set(), set())
    assert "`mul id`, `uuid` and `bv`" in file.diagnostics[0].message


def test_a_variant_has_only_the_identifying_keys_that_it_states(tmp_path):
    load(tmp_path, "a.mtf", PUBLISHED)
    [result] = load(tmp_path, "b.yaml", "based_on: a.mtf\nmodel: ANV-2\nother: {uuid: mine}\n")
    lines = set(lines_of(result.mech))
    assert (OWN_KEYS & lines, {"uuid:mine", "manufacturer:Ours"} - lines) == (set(), set())


def test_configurations_do_not_share_one_uuid(tmp_path):
    text = "{chassis: A, tons: 50, walk: 4, other: {uuid: x}, configurations: {P: {}, Q: {other: {uuid: q}}}}"
    found = [dict(result.mech.identity.other) for result in load(tmp_path, "a.yaml", text)]
    assert found == [{}, {"uuid": "q"}]


@pytest.mark.parametrize(
    ("changes", "level"),
    [
        ({}, "1"),
        ({"rules_level": 1, "tech": "clan"}, "2"),
        ({"rules_level": 1, "mixed": True}, "2"),
        ({"rules_level": 2, "armor_type": "hardened"}, "3"),
        ({"rules_level": 0}, "1"),
        ({"rules_level": 9}, "1"),
        ({"rules_level": 5}, "5"),
    ],
)
def test_the_rules_level_is_never_too_low_nor_unknown_to_megamek(changes, level):
    assert value_of("rules level", mech(**changes)) == level


def test_the_year_is_the_stated_one_unless_a_part_is_newer():
    assert value_of("era", mech(year=3067, engine="light")) == "3067"
    first_year = str(RULESET.engines["light"].year)
    assert value_of("era", mech(engine="light")) == first_year
    assert value_of("era", checked(year=2750, engine="light").mech) == first_year


def test_an_imported_unit_keeps_its_year(tmp_path):
    [result] = load(tmp_path, "a.mtf", MTF.replace("era:3025", "era:2300"))
    assert value_of("era", result.mech) == "2300"


def test_plain_bins_of_an_artemis_launcher_get_its_load_and_the_design_keeps_its_cost():
    built = mech(RT=[*ARTEMIS, "LRM 10 Ammo x2", "LRM 10 Ammo (Swarm)"], year=3060)
    before = cost(built)
    file = mtf_file(built, RULESET)
    bins = [line for line in file.text.splitlines() if line.startswith("IS Ammo")]
    assert bins == ["IS Ammo LRM-10 Artemis-capable"] * 2 + ["IS Ammo LRM-10 Swarm"]
    # A ton of LRMs costs 30,000 C-bills, and twice that for Artemis.
    [note] = file.diagnostics
    assert "2 bins" in note.message and "60,000 C-bills" in note.message
    assert cost(built) == before < cost(file.mech)


def test_artemis_v_gets_its_own_load():
    built = mech(tech="clan", RT=["LRM 10", "Artemis V", "LRM 10 Ammo"])
    assert "Clan Ammo LRM-10 (Clan) Artemis V-capable" in lines_of(built)


def test_a_plain_bin_beside_an_artemis_bin_stays_plain():
    assert "IS Ammo LRM-10" in lines_of(
        mech(RT=[*ARTEMIS, "LRM 10 Ammo", "LRM 10 Ammo (Artemis IV-capable)"])
    )


def test_an_imported_units_plain_bins_stay_plain(tmp_path):
    text = MTF.replace("LRM 5\nIS Ammo LRM-5\n-Empty-", "LRM 5\nISArtemisIV\nIS Ammo LRM-5")
    [result] = load(tmp_path, "a.mtf", text)
    assert result.mech.has("artemis") and "IS Ammo LRM-5" in lines_of(result.mech)


def test_an_omnimechs_file_counts_the_sinks_in_its_engine(tmp_path):
    text = "{chassis: A, tons: 50, walk: 4, heat_sinks: 11, configurations: {P: {heat_sinks: 12}}}"
    [result] = load(tmp_path, "a.yaml", text)
    lines = lines_of(result.mech)
    # A 200-rated engine holds 8 of the 11 fixed sinks.
    assert "base chassis heat sinks:8" in lines
    assert [lines.count(line) for line in ("Heat Sink", "Heat Sink (OMNIPOD)")] == [3, 1]


def test_an_unclear_quirk_is_named_once():
    exported = export(checked(quirks=["Haunted"], year=3025), Settings(), form="mtf")
    assert [found.code for found in exported.diagnostics if found.severity == "warning"] == ["unclear-quirk"]


def test_a_configurations_jets_are_pods_and_the_bases_are_not(tmp_path):
    text = "{chassis: A, tons: 50, walk: 4, jump: 1, configurations: {P: {jump: 3}}}"
    [result] = load(tmp_path, "a.yaml", text)
    lines = lines_of(result.mech)
    assert (lines.count("Jump Jet"), lines.count("Jump Jet (OMNIPOD)")) == (1, 2)


def test_a_pod_heat_sink_inside_the_engine_is_named(tmp_path):
    text = "{chassis: A, tons: 75, walk: 4, year: 3060, configurations: {P: {heat_sinks: 11}}}"
    [result] = load(tmp_path, "a.yaml", text)
    file = mtf_file(result.mech, RULESET)
    assert "base chassis heat sinks:11" in file.text.splitlines()
    assert ["1 heat sink" in found.message for found in file.diagnostics] == [True]
