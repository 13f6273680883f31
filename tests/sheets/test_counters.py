"""The counters of the three larger scales, and what their sheets say of sides, formations and damage."""

import json
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from mechforge.core.progress import no_progress
from mechforge.sheets.options import PrintOptions
from mechforge.sheets.page import Box
from mechforge.sheets.plans import plan
from mechforge.sheets.printing import print_plan
from tests.sheets.laying_out import force, laid_out, roster_file, side_jobs, sides_laid_out
from tests.sheets.layout_check import page_faults, pips, rows, words

GAMES = ("battleforce2", "planetary-assault", "acs")
SCENARIOS = Path(__file__).parents[2] / "designs" / "scenarios"
OLD_TEMPLATES = Path(__file__).parent / "format_1_templates"
LONG = "The Third Provisional Regiment of the Grand Duchy of Upper and Lower Götterdämmerung"


def faces(pages):
    """The texts on the front and on the back of each counter."""
    found = []
    for page in pages:
        if page.texts and "Counters" in [text.text for text in page.texts]:
            for (x, y), *_ in (
                shape.points for shape in page.shapes if shape.ink == "frame" and shape.closed
            ):
                found.append(tuple(_words_in(page, Box(left, y, 25.4, 25.4)) for left in (x, x + 25.4)))
    return found


def _words_in(page, box):
    return " ".join(t.text for t in page.texts if box.x < t.x < box.right and box.y < t.baseline < box.bottom)


def commands(pages):
    return [front for front, back in faces(pages) if "COMMAND" in back]


def scenario(
    folder, game, attacker=(), defender=(), units=({"design": "Griffin GRF-1N", "count": 12},), **keys
):
    def side(name, more):
        return {"force": {"name": name, "units": list(units)}} | dict(more)

    sides = {"attacker": side("Reds", attacker), "defender": side("Blues", defender)}
    path = folder / "game.yaml"
    path.write_text(json.dumps({"format": 1, "game": game} | keys | sides, indent=1), encoding="utf-8")
    return path


def battalion(folder, name="1st Battalion", **more):
    lances = [
        {"name": f"{kind} Lance", "units": ["Wasp WSP-1A"] * 4} for kind in ("Command", "Fire", "Recon")
    ]
    companies = [
        {"name": f"{letter} Company", "formations": lances} for letter in ("Alpha", "Bravo", "Charlie")
    ]
    formations = [{"name": name, "formations": companies}, {"name": "2nd Battalion", "formations": companies}]
    return force(roster_file(folder, formations=formations, **more))


@pytest.mark.parametrize("game", GAMES)
def test_both_faces_of_every_counter_show_its_side(tmp_path, game):
    _, (a, b) = sides_laid_out(scenario(tmp_path, game))
    for pages, band, colour in ((a, "A Reds", "blue"), (b, "B Blues", "orange")):
        both = [face for counter in faces(pages) for face in counter]
        assert both and all(face.startswith(band) for face in both)
        assert sum(shape.ink == colour for page in pages for shape in page.shapes) == len(both)


@pytest.mark.parametrize("game", GAMES)
def test_a_force_printed_alone_has_its_name_on_both_faces(game):
    both = [face for counter in faces(laid_out(force("Anvil Company"), game)) for face in counter]
    assert both and all(face.startswith("Anvil Company") for face in both)


@pytest.mark.parametrize("templates", [None, OLD_TEMPLATES])
def test_in_grey_one_sides_band_is_dark_and_the_others_pale(tmp_path, templates):
    _, rosters, jobs = side_jobs(scenario(tmp_path, "acs"), PrintOptions(templates=templates))
    greys = []
    for roster, job in zip(rosters, jobs, strict=True):
        planned = plan(roster, "acs", job)
        counters = planned.parts[-1]
        print_plan(planned._replace(parts=[counters]), job, tmp_path / "side.pdf", "pdf", 1, no_progress)
        x, y = next(shape for shape in counters()[0].shapes if shape.ink in ("blue", "orange")).points[0]
        image = pypdfium2.PdfDocument(tmp_path / "side.pdf")[0].render(scale=2, grayscale=True).to_pil()
        greys.append(image.convert("L").getpixel((int((x + 0.5) * 144 / 25.4), int((y + 2) * 144 / 25.4))))
    assert greys[0] < 90 and greys[1] > 180


def test_a_battleforce2_counter_has_its_play_test_id_in_front_and_hides_it_behind(tmp_path):
    units = ["Atlas AS7-D"] * 4 + ["Wasp WSP-1A"] * 4
    contest, (a, _) = sides_laid_out(scenario(tmp_path, "battleforce2", units=units))
    assert [each.tag for each in contest.sides[0].units][::4] == ["A-MA1.1", "A-ML1.1"]
    hidden = "A Reds 'MECH UNIT"
    assert faces(a)[:2] == [("A Reds A-MA1", hidden), ("A Reds A-ML1", hidden)]
    assert "under A-MA1" in words(a)


def test_each_house_gets_the_commands_that_it_plays_with(tmp_path):
    path = scenario(tmp_path, "battleforce2", {"commands": "steiner"}, {"commands": "marik"})
    contest, sides = sides_laid_out(path)
    steiner, marik = map(commands, sides)
    assert [sum("Hello, HQ?" in each for each in side) for side in (steiner, marik)] == [2, 1]
    assert marik[1] == "B Blues 12 Marik Stand and Shoot"
    for printed, played in zip((steiner, marik), contest.setup.forces, strict=True):
        assert all(face.endswith(command) for face, command in zip(printed, played.commands, strict=True))
    assert len({back for _, back in faces(sides[0]) if "COMMAND" in back}) == 1


def test_a_side_that_plays_without_commands_gets_none(tmp_path):
    _, (a, b) = sides_laid_out(scenario(tmp_path, "battleforce2", {"commands": "none"}))
    assert (len(commands(a)), len(commands(b))) == (0, 10)


def test_a_rosters_faction_chooses_its_commands(tmp_path):
    printed = commands(laid_out(force(roster_file(tmp_path, ["Wasp WSP-1A"], faction="FS")), "battleforce2"))
    assert printed[5] == "Test Force 6 Davion Fall Back!"


def test_battleforce2_markers_follow_the_scenario(tmp_path):
    options = {"fire": True, "morale": True}
    _, (a, b) = sides_laid_out(scenario(tmp_path, "battleforce2", type="hold the line", options=options))
    assert [words(side).count("HEADQUARTERS") for side in (a, b)] == [0, 2]
    assert faces(a).count(("A Reds OBJECTIVE OCCUPIED", "A Reds OBJECTIVE")) == 2
    assert {("FIRE", "SMOKE"), ("A Reds BROKEN", "A Reds ROUTED")} <= set(faces(a))


def test_planetary_assault_prints_the_counters_of_the_scenarios_scale(tmp_path):
    units = [{"design": "Griffin GRF-1N", "count": 36}]
    _, (a, _) = sides_laid_out(
        scenario(tmp_path, "planetary-assault", units=units, options={"scale": "large"})
    )
    [(front, back)] = faces(a)
    assert "A1" in front.split() and back == "A Reds ? UNSCOUTED OR DAMAGED"


def test_planetary_assault_units_of_every_kind_have_the_same_back(tmp_path):
    kinds = ("Heavy company (IS)", "Infantry battalion", "Medium DropShip group")
    _, page, _ = laid_out(
        force(roster_file(tmp_path, [{"counter": kind} for kind in kinds])), "planetary-assault"
    )
    backs = set()
    for (x, y), *_ in [shape.points for shape in page.shapes if shape.ink == "frame"][: len(kinds)]:
        on_back = [
            s
            for s in page.shapes
            if all(x + 25 < a < x + 51 and y - 0.01 < b < y + 25.41 for a, b in s.points)
        ]
        backs.add(tuple((round(a - x, 2), round(b - y, 2)) for shape in on_back for a, b in shape.points))
    assert len(backs) == 1 and backs != {()}


def test_an_extractions_target_and_decoys_look_alike_from_behind():
    contest, (a, b) = sides_laid_out(SCENARIOS / "extraction-from-verevik.yaml")
    sites = [(front.split()[-1], back) for front, back in faces(b) if "UNKNOWN SITE" in back]
    assert [front for front, _ in sites] == ["HEADQUARTERS", "DECOY", "DECOY"]
    assert len({back for _, back in sites}) == 1
    assert "DECOY" not in words(a)
    for lineup, pages in zip(contest.sides, (a, b), strict=True):
        assert all(
            each.tag in front.split() for each, (front, _) in zip(lineup.units, faces(pages), strict=False)
        )
        assert [page_faults(page) for page in pages] == [[]] * len(pages)


def test_an_acs_army_has_its_play_tests_tags_and_a_counter_for_each_formation():
    contest, sides = sides_laid_out(SCENARIOS / "fall-of-cinderhold.yaml")
    for army, pages in zip(contest.setup.forces, sides, strict=True):
        for number, element in enumerate(army.elements, 1):
            assert f"{army.letter}{number} · {element.name}" in words(pages)
        assert faces(pages)[0][1].endswith(f"{army.letter}F1 UNSCOUTED")
        assert [page_faults(page) for page in pages] == [[]] * len(pages)


def test_each_command_lance_is_under_the_name_of_its_company(tmp_path):
    first, *_ = laid_out(battalion(tmp_path), "battleforce2")
    for company in ("Alpha", "Bravo", "Charlie"):
        assert f"1st Battalion \u203a {company} Company Command Lance" in words([first])


def test_the_larger_scales_name_the_formations_above_and_within_a_piece(tmp_path):
    roster = battalion(tmp_path)
    table = rows(laid_out(roster, "planetary-assault")[:1])
    assert table[table.index(["2nd Battalion"]) + 1][:2] == ["ML4", "Alpha Company"]
    assert "Bravo Company \u203a Command Lance" in words(laid_out(roster, "planetary-assault"))
    assert "Bravo Company: 12 \u00d7 Wasp WSP-1A" in words(laid_out(roster, "acs"))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", GAMES)
def test_long_names_fit(tmp_path, game, paper):
    roster = battalion(tmp_path, LONG)
    pages = laid_out(replace(roster, name=f"{LONG} Guards"), game, paper=paper)
    assert [page_faults(page) for page in pages] == [[]] * len(pages)
    assert faces(pages)[0][0].startswith("The Third Provisional Regiment of")


@pytest.mark.parametrize("lances", range(5, 11))
def test_many_small_units_fit_within_the_widest_margins(tmp_path, lances):
    unit = {"design": "Wasp WSP-1A", "pilot": "Sergeant Major Wilhelmina Featherstonehaugh"}
    company = {
        "name": "Alpha",
        "formations": [{"name": f"Lance {n}", "units": [unit]} for n in range(lances)],
    }
    roster = force(roster_file(tmp_path, formations=[company]))
    for paper in ("a4", "letter"):
        pages = laid_out(roster, "battleforce2", paper=paper, margin=13)
        assert [page_faults(page, 13) for page in pages] == [[], []]


@pytest.mark.parametrize(
    ("unit", "boxes"),
    [
        ("Atlas AS7-D", "123SAALLLWWWEE"),
        ("Locust LCT-1V", "123SAALLLWEE"),  # It has only 1 damage to lose.
        ({"element": "Heavy Tank"}, "TTMMMWWWEE"),
        ("Centaur", "AALLLWEE"),
        ("Corsair CSR-V12", "123S"),
        ("Foot Platoon (Rifle)", ""),
    ],
)
def test_each_kind_of_element_has_its_own_boxes_for_heat_and_critical_hits(tmp_path, unit, boxes):
    sheet, _ = laid_out(force(roster_file(tmp_path, [unit])), "battleforce2", reference=False)
    assert (
        "".join(t.text for t in sheet.texts if len(t.text) == 1 and t.style[1:3] == ("regular", "muted"))
        == boxes
    )


def test_a_protomechs_counter_does_not_show_a_battlemech(tmp_path):
    def outlines_in_front(unit):
        _, page = laid_out(force(roster_file(tmp_path, [unit])), "battleforce2")
        x, y = next(shape for shape in page.shapes if shape.ink == "frame").points[0]
        return [s.points for s in page.shapes if s.points[0][0] < x + 25 and y < s.points[0][1] < y + 25]

    assert outlines_in_front("Wasp WSP-1A") == outlines_in_front("Locust LCT-1V")
    assert outlines_in_front("Wasp WSP-1A") != outlines_in_front("Centaur")


def test_saved_damage_is_marked_on_a_battleforce2_sheet_and_on_the_front_of_the_counter(tmp_path):
    marks = {"armor": 5, "structure": 2, "criticals": ["arm", "arm", "arm", "engine"], "heat": 1}
    units = [
        {"design": "Zeus ZEU-6S", "boxes_marked": marks},
        {"design": "Wasp WSP-1A", "boxes_marked": {"criticals": ["head"]}},
    ]
    sheet, counters = laid_out(force(roster_file(tmp_path, units)), "battleforce2")
    spent = pips([sheet], spent=True)
    assert (spent["armor MM1.0"], spent["structure MM1.0"], spent["element destroyed"]) == (5, 2, 1)
    # The masthead's rule, and two strokes for each of two arm boxes, an engine box and a heat box.
    assert sum(shape.ink == "heavy" for shape in sheet.shapes) == 1 + 2 * 4
    assert "3 A hits in all" in words([sheet])
    assert faces([counters])[0] == ("Test Force MM1 1 of 2 damaged", "Test Force 'MECH UNIT")
    assert page_faults(sheet, struck=True) == page_faults(counters) == []


def test_saved_damage_is_marked_at_the_two_largest_scales(tmp_path):
    typed = {"type": "BM", "size": 3, "mp": 5, "tmm": 3, "armor": 40, "damage": "12/9/6", "pv": 120}
    units = [
        {"counter": "Light company (IS)", "percent_lost": 40},
        {"counter": "Heavy company (IS)", "percent_lost": 100},
        {"name": "First", "combat_element": typed, "percent_lost": 25},
    ]
    roster = force(roster_file(tmp_path, units))
    sheet, counters, _ = laid_out(roster, "planetary-assault")
    assert [pip.spent for pip in sheet.pips] == [True, False, True, True]
    assert faces([counters])[0][0].endswith("60% damaged")
    assert "MH1" not in words([counters])
    sheet, counters = laid_out(roster, "acs")
    assert pips([sheet], spent=True)["armor First"] == 10
    assert "DAMAGED PV 90" in words([sheet])
    assert faces([counters])[0][0].endswith("75% damaged")
