"""The table of limits, and a user's overlays of it."""

import pytest

from mechforge.construction.inventory import mech_inventory
from mechforge.rulesets.limits import MECH_CLASSES, check_row
from tests.designs.builder import RULESET, checked

DESIGN = "chassis: Twin\ntons: 50\nwalk: 4\nengine: XL\nequipment:\n  LT: [{}]\n"


@pytest.fixture
def validate(run, tmp_path):
    """`validate(overlay, items)` checks a design with these items under this overlay of the table."""

    def with_overlay(overlay, items):
        (tmp_path / "mine").mkdir(exist_ok=True)
        (tmp_path / "mine" / "limits.csv").write_text(overlay)
        (tmp_path / "twin.yaml").write_text(DESIGN.format(items))
        return run("validate", tmp_path / "twin.yaml", "--tables", tmp_path / "mine")

    return with_overlay


def test_every_bundled_row_names_things_that_exist():
    for row in RULESET.table("limits"):
        assert check_row(row, RULESET) is None


def test_every_class_of_mech_fits_some_design():
    designs = [
        *({"body": body} for body in ("biped", "quad", "tripod", "lam", "quadvee")),
        {"structure": "industrial", "cockpit": "primitive industrial", "engine": "ICE"},
        {"tons": 105, "walk": 2, "tech": "clan", "omni": True, "cockpit": "torso-mounted"},
    ]
    terms = {term for design in designs for term in mech_inventory(checked(**design).mech, RULESET).terms}
    assert {term for term in terms if term.startswith("mech:")} == set(MECH_CLASSES)


def test_an_overlay_raises_a_limit(validate):
    assert validate("id,most\nc3i,2\n", "C3i x2").exit_code == 0
    assert "at most 2" in validate("id,most\nc3i,2\n", "C3i x3").output


def test_an_overlay_switches_a_limit_off(validate):
    assert validate("id,most\nc3i,any\n", "C3i x3").exit_code == 0


def test_an_overlay_makes_a_limit_a_warning(validate):
    result = validate("id,code\nc3i,doubtful-equipment\n", "C3i x2")
    assert (result.exit_code, "warning[doubtful-equipment]" in result.output) == (0, True)


@pytest.mark.parametrize(
    ("row", "inside", "outside", "words"),
    [
        ("ppc,1,", "PPC", "PPC, ER PPC", "there are 2 of PPC and ER PPC"),
        ("flamer,0,", "PPC", "Flamer", "a 'Mech cannot have Flamer"),
        ("gauss,0,engine:is-xl", "PPC", "Gauss Rifle, Gauss Rifle ammo", "same 'Mech as the XL engine"),
        ("load:inferno,0,mech:biped", "SRM 2, SRM 2 ammo", "SRM 2, SRM 2 ammo (inferno)", "a biped cannot"),
    ],
)
def test_an_overlay_adds_a_house_rule(validate, row, inside, outside, words):
    overlay = f"id,code,things,most,on\nhouse,equipment-limit,{row}\n"
    assert validate(overlay, inside).exit_code == 0
    result = validate(overlay, outside)
    assert (result.exit_code, words in result.output) == (1, True)


@pytest.mark.parametrize(
    ("overlay", "words"),
    [
        ("id,things\nc3i,superchargr\n", "did you mean `supercharger`"),
        ("id,things\nc3i,mech:lam\n", "cannot name `mech:lam`"),
        ("id,on\nc3i,mech:quads\n", "`mech:quad`"),
        ("id,code\nc3i,mine\n", "equipment-limit"),
        ("id,most\nc3i,-1\n", "from 0 to 999"),
        ("id,within\nc3i,arm\n", "location"),
    ],
)
def test_a_row_that_could_never_apply_is_refused(validate, overlay, words):
    result = validate(overlay, "PPC")
    assert result.exit_code != 0
    assert "limits.csv:2" in result.output
    assert words in result.output


def test_a_house_rule_says_what_an_item_needs(validate):
    overlay = "id,code,things,most,unless\nhouse,equipment-limit,ppc,0,mech:quad ecm\n"
    assert validate(overlay, "PPC, Guardian ECM").exit_code == 0
    assert "PPC needs a quad or `ecm`" in validate(overlay, "PPC").output
