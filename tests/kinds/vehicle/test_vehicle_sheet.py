"""A vehicle's record sheet: its diagram, lists, boxes and tables."""

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.plans import blank_plan
from mechforge.sheets.printing import pages_of
from mechforge.sheets.registry import OTHER_BODIES
from mechforge.units.force import Formation, Pilot, Roster, SavedDamage, Unit
from tests.kinds.vehicle.builder import MANTICORE, WARRIOR, blk, checked
from tests.sheets.laying_out import laid_out, pdf_text
from tests.sheets.layout_check import page_faults, pips, rows, words

DASH = "\N{EN DASH}"
# For each motive type, a usual tonnage and a superheavy one.
TONS = {
    "Tracked": (100, 200),
    "Wheeled": (80, 160),
    "Hover": (50, 100),
    "WiGE": (80, 160),
    "Naval": (100, 320),
    "Hydrofoil": (100,),
    "Submarine": (100, 320),
}


def sheet(blocks, marked=None, pilot=None, **options):
    result = checked(**blocks)
    damage = SavedDamage(marked=marked) if marked else None
    unit = Unit(result.name, result.design, pilot=pilot or Pilot(), damage=damage)
    return laid_out(Roster("", Formation("", units=(unit,), rank=1)), **options)


def table_rows(pages, name):
    """The rows that start with this name, each as one line."""
    return [" ".join(row) for row in rows(pages) if row[0] == name and len(row) > 7]


def shapes():
    for motive, weights in TONS.items():
        for tons, sides in zip(weights, (4, 6), strict=False):
            for turrets in range(3):
                yield {
                    "motion_type": motive,
                    "tonnage": tons,
                    "cruiseMP": 1,
                    "armor": [40] * (sides + turrets),
                }
    for tons in (30, 60):
        for turret in ([], [20]):
            yield WARRIOR | {"tonnage": tons, "cruiseMP": 5, "armor": [30, 30, 30, 25, 2, *turret]}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_shape_has_a_pip_for_each_point_on_one_clean_page(paper):
    for blocks in shapes():
        (page,) = sheet(blocks, paper=paper)
        drawn = pips([page])
        assert (page_faults(page), page.warnings) == ([], []), blocks
        assert sorted(n for tag, n in drawn.items() if tag.endswith("armor")) == sorted(blocks["armor"])
        structure = [n for tag, n in drawn.items() if tag.endswith("structure")]
        assert structure == [blocks["tonnage"] // 10] * len(blocks["armor"])


def test_the_manticores_sheet():
    pages = sheet(MANTICORE, pilot=Pilot(name="Iron Maiden", gunnery=3, piloting=4))
    drawn = pips(pages)
    assert [drawn[f"{side} armor"] for side in ("front", "left", "rear", "turret")] == [42, 33, 26, 42]
    assert (drawn["LRM 10 Ammo"], drawn["SRM 6 Ammo"]) == (12, 15)
    assert ["1", "PPC", "Turret", "10", "DE", "3", "6", "12", "18"] in rows(pages)
    assert ["1", "Medium Laser", "Front", "5", "DE", DASH, "3", "6", "9"] in rows(pages)
    # 993 at 1.32 for a 3/4 crew.
    for wanted in ("CRUISE 4 FLANK 6", "BASE BV 993 ADJUSTED 1,311", "4 aboard", "Iron Maiden", "DRIVING 4"):
        assert wanted in words(pages)
    assert "HEAT" not in words(pages)


def test_the_tables_of_a_tank_with_a_turret_and_a_fusion_engine():
    pages = sheet(MANTICORE)
    left = "Left Left C Left M Left M Front M Left Left Left C Rear M Turret Turret Turret C +2"
    assert left in table_rows(pages, "Left")
    side = "Side Cargo or infantry Weapon malfunction Crew stunned Stabilizer Weapon destroyed Engine Engine"
    assert table_rows(pages, "Side") == [side]
    assert "Half cruising MP, +3 driving" in words(pages)


def test_the_tables_of_a_hovercraft_with_no_turret_or_ammunition_and_a_fuel_tank():
    pages = sheet({"motion_type": "Hover", "engine_type": 1, "cruiseMP": 6})
    hits, criticals = table_rows(pages, "Rear")
    assert hits == "Rear Rear C Rear M Rear M Left M Rear Rear Rear Right M Rear Rear Rear C +4"
    assert criticals.endswith("Engine Weapon destroyed Fuel tank")
    assert "Turret" not in words(pages)


def test_a_vtol_has_a_rotor_and_an_elevation_in_place_of_motive_damage():
    pages = sheet(WARRIOR)
    hits, criticals = table_rows(pages, "Front")
    assert hits == "Front Front C Rotor Rotor Right Front Front Front Left Rotor Rotor Rotor C"
    assert criticals.startswith("Front Co-pilot")
    assert "Elevation" in words(pages)
    assert "MOTIVE" not in words(pages).upper()


def test_a_superheavy_has_six_sides():
    pages = sheet({"tonnage": 150, "cruiseMP": 2, "armor": [10] * 7})
    (row,) = table_rows(pages, "Rear left")
    assert row.startswith("Rear left Rear left C Rear M Rear left M Rear left Rear left")


def test_pips_that_a_plate_cannot_hold_are_listed_beside_it():
    pages = sheet({"motion_type": "Naval", "tonnage": 300, "cruiseMP": 1, "armor": [400, 300, 300, 90]})
    assert [fault for page in pages for fault in page_faults(page)] == []
    assert (pips(pages)["front armor"], pips(pages)["left structure"]) == (400, 30)
    assert "* FRONT ARMOR" in words(pages)


def test_sponsons_bays_and_a_boost_are_shown():
    blocks = {"left": ["Small Laser(ST)"], "body": ["Supercharger"], "transporters": ["troopspace:3.5"]}
    text = words(sheet(blocks))
    for wanted in ("Left (S)", "(S) sponson", "Troop space 3.5 tons", "FLANK 6 [8]"):
        assert wanted in text


def crossed(page):
    """The labels of the boxes that are crossed out, from the top left. A box with no label is ''."""
    strokes = [shape.points for shape in page.shapes if shape.ink == "heavy"]
    middles = sorted(((top + low) / 2, (a + b) / 2) for (a, top), (b, low) in strokes if a < b and top < low)
    return ["".join(t.text for t in page.texts if t.box.center == pytest.approx((x, y))) for y, x in middles]


def test_saved_damage_is_crossed_off():
    lost = {"front armor": 12, "left structure": 2, "LRM 10 Ammo": 5}
    hits = {"sensors": 2, "driving modifier": 4, "cruising MP": 2, "rear stabilizer": 1, "engine": 1}
    (page,) = sheet(MANTICORE, lost | hits | {"turret PPC": 1})
    assert pips([page], spent=True) == lost
    assert "FRONT 30/42" in words([page])
    assert "7 of 12" in words([page])
    assert crossed(page) == ["+1", "+2", "+1", "+3", "", "4/6", "3/5", "Rear"]
    struck = {shape.points[0][1] for shape in page.shapes if shape.ink == "heavy"}
    names = [text for text in page.texts if text.text in ("PPC", "Medium Laser")]
    assert [text.text for text in names if text.box.center[1] in struck] == ["PPC"]
    assert page_faults(page, struck=True) == []


def test_a_vehicle_that_has_lost_a_location_is_called_destroyed():
    assert "Destroyed:" in words(sheet(MANTICORE, {"rear structure": 6}))
    assert "Destroyed:" not in words(sheet(MANTICORE, {"rear structure": 5}))


def test_the_tables_can_be_left_out():
    assert "HIT LOCATION" not in words(sheet(MANTICORE, reference=False))


def test_an_overlay_changes_the_table_and_a_bad_one_is_named(tmp_path):
    overlay = tmp_path / "vehicle_hit_locations.csv"
    overlay.write_text("attack,7\nground front,Turret m\n", encoding="utf-8")
    pages = sheet(MANTICORE, ruleset=load_ruleset(tmp_path))
    assert "Right M Front Turret M Front" in table_rows(pages, "Front")[0]

    other = tmp_path / "other"
    other.mkdir()
    (other / overlay.name).write_text("attack,7\nground front,rotor\n", encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        sheet(MANTICORE, ruleset=load_ruleset(other))
    assert refusal.value.diagnostics[0].code == "bad-table"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_blank_sheet_is_one_clean_page(paper):
    for body in OTHER_BODIES:
        job = Job(PrintOptions(paper=paper), load_ruleset())
        (page,) = pages_of(blank_plan("record", body, job).parts, job)
        assert page_faults(page) == [], body
        assert "*" not in words([page]), body
        assert pips([page])["turret armor"] >= 30


def test_the_command_prints_a_vehicle_and_a_blank(run, tmp_path):
    (tmp_path / "tank.blk").write_text(blk(**MANTICORE), encoding="utf-8")
    run("print", tmp_path / "tank.blk", "-o", tmp_path / "tank.pdf")
    (text,) = pdf_text(tmp_path / "tank.pdf")
    assert "Manticore Heavy Tank" in text
    run("print", "--blank", "--body", "submarine", "-o", tmp_path / "blank.html")
    assert "Depth" in (tmp_path / "blank.html").read_text("utf-8")
