"""What a record sheet says. Figures are the rulebooks', or sums done by hand."""

import pytest

from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.force import Pilot
from tests.designs.builder import bundled, checked
from tests.sheets.hard_cases import hard_case
from tests.sheets.laying_out import alone, laid_out, sheet_of
from tests.sheets.layout_check import ink, pips, rows, words

DASH, MINUS = "\N{EN DASH}", "\N{MINUS SIGN}"


def has_row(pages, *cells):
    """Whether some row has these cells side by side."""
    return any(row[at : at + len(cells)] == list(cells) for row in rows(pages) for at in range(len(row)))


def hits(pages, side):
    return " ".join(next(row for row in rows(pages) if row[0] == side)[1:])


def slots(pages):
    return [text.text.replace("\N{FIGURE SPACE}", " ") for text in pages[0].texts]


@pytest.fixture(scope="module")
def warhammer():
    return laid_out(alone(bundled("Warhammer WHM-6R"), pilot=Pilot("Ines Okafor", 3, 5)))


@pytest.mark.rule("BT-SHEET")
def test_the_detailed_sheet_has_general_information_two_diagrams_and_equipment_charts(warhammer):
    assert "70-ton" in words(warhammer)
    assert has_row(warhammer, "WALK", "RUN", "JUMP")
    assert has_row(warhammer, "4", "6", "0")
    assert has_row(warhammer, "NAME", "Ines Okafor", "GUNNERY", "3", "PILOTING", "5")
    drawn = pips(warhammer)
    assert [drawn[f"structure {code}"] for code in ("HD", "CT", "LT", "LA", "LL")] == [3, 22, 15, 11, 15]
    assert sum(count for tag, count in drawn.items() if tag.startswith(("armor", "rear"))) == 160
    assert drawn["heat sink"] == 18
    numbered = [
        text for text in slots(warhammer) if text[0] in "123456" and text[1:2] == " " and text[2].isalpha()
    ]
    assert len(numbered) == 5 * 12 + 3 * 6
    assert {"1 Life Support", "3 Cockpit", "1 Shoulder", "4 Foot Actuator"} < set(numbered)


@pytest.mark.rule("BT-SHEET")
def test_each_heat_effect_begins_under_its_box(warhammer):
    [page] = warhammer
    last = next(text for text in page.texts if text.text == "30" and text.baseline > 240)
    boxes = {int(text.text): text.box for text in page.texts if text.box.y == last.box.y}
    assert sorted(boxes) == list(range(31))
    begins = sorted(
        (heat, text.text)
        for text in page.texts
        for heat, box in boxes.items()
        if text.style.size == 7 and text.baseline > box.bottom and box.x <= ink(text).x < box.right
    )
    assert begins == sorted(
        [(heat, f"{MINUS}{heat // 5} MP") for heat in (5, 10, 15, 20, 25)]
        + [(8, "+1 to hit"), (13, "+2 to hit"), (17, "+3 to hit"), (24, "+4 to hit"), (30, "off")]
        + [
            (heat, f"avoid on {roll}+")
            for heat, roll in {14: 4, 18: 6, 22: 8, 26: 10, 19: 4, 23: 6, 28: 8}.items()
        ]
    )


@pytest.mark.rule("BT-SHEET")
def test_the_training_sheet_has_armor_equipment_and_sinks_but_no_structure_or_heat_scale():
    pages = laid_out(alone(bundled("Chameleon TRC-4B")), "training")
    drawn = pips(pages)
    assert (drawn["heat sink"], drawn["armor HD"], drawn["structure CT"]) == (10, 9, 0)
    assert has_row(pages, "Right arm", "Large Laser, Medium Laser")
    assert has_row(pages, "6", "9", "6")
    assert "avoid on" not in words(pages)


def test_it_has_the_hit_table_and_only_its_own_cluster_columns(warhammer):
    assert hits(warhammer, "Front, rear") == "CT* RA RA RL RT CT LT LL LA LA HD"
    assert hits(warhammer, "Left side") == "LT* LL LA LA LL LT CT RT RA RL HD"
    assert has_row(warhammer, "SRM 6", *"22334445566")
    assert "Cluster" not in words(warhammer)
    assert "HIT LOCATION" not in words(laid_out(alone(bundled("Warhammer WHM-6R")), reference=False))


def test_a_quad_is_hit_in_its_four_legs_and_a_tripod_in_its_three():
    quad = laid_out(alone(hard_case("a quad")))
    assert hits(quad, "Front, rear") == "CT* FRL FRL RRL RT CT LT RLL FLL FLL HD"
    assert "ARM" not in words(quad).split()
    tripod = laid_out(alone(hard_case("three crew and many rows")))
    assert pips(tripod)["structure CL"] == 28
    assert {"PILOT", "GUNNER", "TECHNICIAN"} < set(words(tripod).split())
    assert words(tripod).count("Dead") == 3


def test_a_weapon_has_a_row_for_each_mode():
    pages = laid_out(alone(hard_case("every kind of mode")))
    assert has_row(pages, "MML 7 (LRM)", "LA", "4", "1/msl", "M,C5", "6", "7", "14", "21")
    assert has_row(pages, "SRM ammunition", "4", "2/msl", "M,C2", DASH, "3", "6", "9")
    assert has_row(pages, "ER ammunition", "4", "1/msl", "M,C5", "4", "9", "18", "27")
    assert has_row(pages, "HE ammunition", "4", "3/msl", "M,C5", DASH, "3", "6", "9")
    assert has_row(
        pages, "cluster ammunition", "2", "1/pellet", "DB,C1,F", f"{MINUS}1", DASH, "6", "12", "18"
    )
    assert has_row(pages, "with Artemis IV FCS", "+2 on the cluster roll")
    assert has_row(pages, "Snub-Nose PPC", "RT", "10", "10/8/5")
    assert f"{MINUS}3/{MINUS}2/{MINUS}1" in words(pages)
    assert [count for tag, count in pips(pages).items() if tag.startswith("shield")] == [10]


def test_all_weapons_heat_counts_every_shot():
    pages = sheet_of(
        tons=80, RA=["Ultra AC/10", "Ultra AC/10 Ammo"], LA=["Medium Laser"], heat_sink_type="double"
    )
    assert "10 double sinks shed 20 · all weapons build 11" in words(pages)  # 2 x 4 + 3


def test_one_shot_weapons_are_tallied():
    drawn = pips(laid_out(alone(hard_case("26 one-shot launchers"))))
    assert sum(count for tag, count in drawn.items() if tag.startswith("one-shot")) == 26


@pytest.mark.parametrize(
    ("design", "figures"),
    [
        ({"LT": ["MASC"]}, ["4", "6", "[8]", "0"]),
        ({"LT": ["MASC"], "CT": ["Supercharger"]}, ["4", "6", "[10]", "0"]),
        ({"myomer": "Triple-Strength Myomer"}, ["4", "[5]", "6", "[8]", "0"]),
        ({"armor_type": "Hardened", "jump": 2}, ["4", "5", "2"]),
    ],
)
def test_boosted_movement_is_in_brackets(design, figures):
    assert has_row(sheet_of(**design), *figures)


def test_physical_attacks_have_their_damage():
    pages = sheet_of(tons=45, RA=["Hatchet"], actuators={"LA": "no lower arm"})
    assert has_row(pages, "Hatchet", "RA", DASH, "9", f"{MINUS}1")
    assert "Punch LA 2, RA 5 · Kick 9" in words(pages)


def test_one_bracket_spans_each_item_of_several_slots():
    def brackets(**design):
        shapes = sheet_of(**design)[0].shapes
        spans = [s.points[2][1] - s.points[1][1] for s in shapes if not s.closed and len(s.points) == 4]
        return sorted(round(span / 3 + 0.4) for span in spans)

    assert brackets(walk=5) == [3, 3, 4]  # The engine's two parts, and the gyro.
    assert brackets(walk=5, LT=["Large Laser x2", "Medium Laser x2"]) == [2, 2, 3, 3, 4]


def test_free_and_unhittable_slots_are_lighter_and_armored_ones_are_marked():
    pages = sheet_of(structure="Endo Steel", RA=[{"item": "Large Laser", "armored": True}])
    tones = {text.text[2:]: text.style.tone for text in pages[0].texts}
    assert (tones["Endo Steel"], tones["Roll again"], tones["Large Laser"]) == ("muted", "muted", "ink")
    assert pips(pages)["armored slot"] == 2


def test_a_split_weapon_and_patchwork_name_their_locations():
    assert has_row(laid_out(alone(hard_case("a split weapon"))), "AC/20", "LT/LA")
    assert "Reactive LA" in words(laid_out(alone(hard_case("patchwork"))))


def test_custom_and_illegal_designs_are_marked(warhammer):
    assert not {"CUSTOM", "ILLEGAL"} & set(words(warhammer).split())
    assert "CUSTOM" in words(sheet_of())
    overweight = alone(checked(tons=20, RA=["PPC x2"], LA=["PPC"]))
    for kind in ("record", "training", "card", "battleforce2", "roster"):
        assert "ILLEGAL" in words(laid_out(overweight, kind))
    assert "Illegal: " in words(laid_out(overweight))


def test_house_tables_are_used_and_marked(tmp_path):
    (tmp_path / "cluster_hits.csv").write_text("rack,2\n6,1\n")
    pages = laid_out(alone(bundled("Warhammer WHM-6R")), ruleset=load_ruleset(tmp_path))
    assert has_row(pages, "SRM 6", *"12334445566")
    assert "HOUSE TABLES: cluster_hits" in words(pages)


def test_quirks_and_cost_are_options():
    roster = alone(checked(quirks=["battle_fists_la"]))
    assert "Quirks" not in words(laid_out(roster))
    assert "Quirks: Battle Fists (LA)" in words(laid_out(roster, quirks=True))
    assert "9,626,000 C-bills" in words(laid_out(alone(bundled("Atlas AS7-D")), cost=True))
