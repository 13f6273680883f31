"""A design that is written and read again is the same design."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.construction.check import check
from mechforge.construction.describe import design_yaml
from mechforge.core.files import bundled
from mechforge.formats.design_yaml import read_design_yaml
from mechforge.formats.megamek_names import name_for_tech
from mechforge.formats.mtf import read_mtf
from mechforge.formats.mtf_writer import write_mtf
from mechforge.formats.yaml_file import read_yaml
from mechforge.library.batch import one_design
from mechforge.library.settings import Settings
from mechforge.rulesets.equipment import Tech
from tests.designs.builder import RULESET, checked, faults, mech
from tests.designs.foreign_files import MTF
from tests.designs.test_checks import CASES

CATALOGUE = RULESET.catalogue


def through_yaml(built):
    return check(
        read_design_yaml(read_yaml(design_yaml(built, RULESET), "a.yaml"), RULESET, None)[0], RULESET
    )


def through_mtf(built):
    return check(read_mtf(write_mtf(built, RULESET), "a.mtf", RULESET), RULESET)


def essence(built):
    return built.name, built.frame, built.slots, built.armor, built.rear_armor, built.masses_kg


@pytest.mark.parametrize("path", sorted((bundled("designs") / "mechs").iterdir()), ids=lambda path: path.stem)
def test_every_bundled_design_is_legal_and_survives_both_formats(path):
    result = one_design(str(path), Settings())
    built = result.mech
    assert (result.diagnostics, path.stem) == ((), result.name)
    assert essence(through_yaml(built).mech) == essence(through_mtf(built).mech) == essence(built)


@pytest.mark.parametrize("case", CASES, ids=[case[0] for case in CASES])
def test_unusual_and_illegal_designs_keep_their_slots_and_verdicts(case):
    _, shared, inside, outside, _ = case
    legal, illegal = mech(**shared | inside), checked(**shared | outside).mech
    assert essence(through_yaml(legal).mech) == essence(legal)
    again = through_mtf(legal)
    assert (again.mech.slots, again.valid or legal.rules == "1985") == (legal.slots, True)
    assert write_mtf(again.mech, RULESET) == write_mtf(legal, RULESET)
    assert illegal is None or through_yaml(illegal).mech.slots == illegal.slots


@pytest.mark.parametrize("tech", Tech)
def test_every_item_is_read_back_by_the_name_that_is_written(tech):
    for item in CATALOGUE:
        assert CATALOGUE.find(CATALOGUE.name_of(item, tech), tech) is item
        assert CATALOGUE.find_slot(name_for_tech(item, tech, RULESET).text) is item


def test_quirks_prose_comments_and_unknown_keys_survive():
    extras = (
        "quirk:stable\nweaponquirk:jettison_capable:RA:4:Medium Laser\nhistory:Old: <b>very</"
        "b>\u00a0old\nuuid:7\nnocrit:Standard:None\n"
    )
    first = check(read_mtf(f"# A licence: ours\n{MTF}\n{extras}", "a.mtf", RULESET), RULESET).mech
    last = through_mtf(through_yaml(first).mech).mech
    assert sorted(last.identity.other) == [("nocrit", "Standard:None"), ("uuid", "7")]
    for part in ("quirks", "weapon_quirks", "prose", "comments"):
        assert getattr(last.identity, part) == getattr(first.identity, part) != ()


NAMES = st.text(
    st.characters(categories=("L", "N", "P", "S", "Zs"), max_codepoint=0xFFFF), min_size=1, max_size=20
)


@given(NAMES.filter(str.strip), NAMES)
def test_any_name_survives(chassis, model):
    built = mech(chassis=chassis, model=model)
    assert through_yaml(built).name == through_mtf(built).name == built.name


def test_written_yaml_states_choices_and_nothing_that_follows_from_them():
    built = mech(
        jump=2,
        heat_sinks="12 double",
        structure="endo",
        RA=["PPC"],
        CT=["ML (rear) x2"],
        armor={"CT": [8, 2]},
    )
    text = design_yaml(built, RULESET)
    assert text.endswith("equipment:\n  center_torso: [Medium Laser (rear) x2]\n  right_arm: [PPC]\n")
    assert "  center_torso: [8, 2]\n" in text
    assert faults(through_yaml(built)) == []
