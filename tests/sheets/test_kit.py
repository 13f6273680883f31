"""A scenario's kit: its briefing, its IDs, and its maps at playing size."""

import base64
import re
from html import unescape
from itertools import pairwise
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

import mechforge
from mechforge.app.kit import first_game, kit_job, plan_kit, plan_map
from mechforge.engine.scene import Window
from mechforge.library.settings import Settings
from mechforge.playtest.registry import find_game
from mechforge.playtest.scenarios import bundled_scenarios, load_scenario, read_scenario, stage
from mechforge.playtest.trials import Trial
from mechforge.sheets.kit.tiling import tiling_of
from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.printing import pages_of
from mechforge.units.hexmap import HexMap
from tests.designs.builder import RULESET

DUEL = "attacker: {force: [Locust LCT-1V, Locust LCT-1V]}\ndefender: {force: [Wasp WSP-1A]}\n"
LANCE = "[{element: Medium Tank, count: 4}]"


def game_of(source, seed=1):
    """From a bundled scenario's name or path, or from a scenario's text."""
    scenario = read_scenario(source, "test.yaml") if "\n" in str(source) else load_scenario(source)
    rosters = scenario.forces(Settings())
    return first_game(stage(*rosters, scenario=scenario, ruleset=RULESET), rosters, RULESET, seed)


def kit_of(game, **chosen):
    """The kit's pages, by the title of the outermost bookmark that they are under."""
    options = PrintOptions(**chosen)
    parts = {}
    title = ""
    for page in pages_of(plan_kit(game, options).parts, kit_job(game, options)):
        title = page.bookmarks[0][0] if page.bookmarks else title
        parts.setdefault(title, []).append(page)
    return parts


def words(pages):
    return " ".join(text.text for page in pages for text in page.texts)


def briefing_of(source, seed=1):
    return words(kit_of(game_of(source, seed), playing_size=False)["Briefing"])


def svg_of(page):
    return base64.b64decode(page.pictures[-1].source.partition(",")[2]).decode()


def labels_on(pages):
    return {unescape(label) for page in pages for label in re.findall(r">([^<>]+)</text>", svg_of(page))}


def on_paper(page):
    """A function from a point of the page's picture to millimetres on the page."""
    west, top, width, _ = map(float, re.search(r'viewBox="(.*?)"', svg_of(page))[1].split())
    box = page.pictures[-1].box
    return lambda x, y: (box.x + (x - west) * box.w / width, box.y + (y - top) * box.w / width)


def widest_hex(page):
    """Across its flats, in millimetres."""
    place = on_paper(page)
    widths = []
    for found in re.findall(r'<polygon points="(.*?)"', svg_of(page)):
        corners = [place(*map(float, pair.split(","))) for pair in found.split()]
        if len(corners) == 6:
            widths.append(min(max(axis) - min(axis) for axis in zip(*corners, strict=True)))
    return max(widths)


@pytest.mark.parametrize("path", bundled_scenarios(), ids=lambda path: path.stem)
def test_every_piece_has_one_id_in_the_briefing_and_on_its_sides_sheets(path):
    game = game_of(path)
    kit = kit_of(game, paper="a4", playing_size=False)
    briefing = words(kit["Briefing"])
    for letter, lineup in zip("AB", game.contest.sides, strict=True):
        own = words(kit[f"Side {letter}: {lineup.name}"])
        for entrant in lineup.units:
            tag = re.compile(rf"\b{entrant.tag.partition('.')[0]}\b")
            assert tag.search(briefing)
            assert tag.search(own)
    assert not any(page.texts_cut_short for page in kit["Briefing"] + kit["Map"])
    assert len(re.findall("house or fitted values|house values", briefing.lower())) == 1
    if game.contest.terms[-1].startswith("Odds:"):
        assert "Odds: between" in briefing


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize(
    ("scenario", "title"),
    [
        ("Hold the Gap", "Kessel Gap"),
        ("Assault on Coranmont", "Coranmont"),
        ("Assault on Coranmont", "System Diagram"),
    ],
)
def test_an_inch_counter_fits_in_a_hex_and_tiles_keep_within_the_margins(scenario, title, paper):
    _key, *tiles = kit_of(game_of(scenario), paper=paper, margin=13)[title]
    # The largest square in a hex is 0.732 of its width, so an inch needs 34.7 mm.
    assert max(map(widest_hex, tiles)) == pytest.approx(25.4 / (sqrt(3) - 1), abs=0.2)
    for page in tiles:
        box = page.pictures[-1].box
        assert min(box.x, box.y, page.width - box.right, page.height - box.bottom) >= 13


def test_the_tiles_have_every_hex_and_neighbours_share_their_joining_marks():
    job = Job(PrintOptions(playing_size=True), RULESET, "Plain")
    _overview, key, *tiles = pages_of(plan_map(HexMap.of(16, 17, name="Plain"), job).parts, job)
    # It is 491 by 607 mm, and a landscape Letter page adds 256 by 182 mm to its neighbours.
    assert len(tiles) == 2 * 4
    assert labels_on([key]) == set("12345678")
    assert labels_on(tiles) == {f"{column:02}{row:02}" for column in range(1, 17) for row in range(1, 18)}
    marks = [set(re.findall(r'<polyline points="([^"]*)"[^>]*"#000000"', svg_of(page))) for page in tiles]
    strokes_of_two_crosses = 4
    assert len(marks[0] & marks[1]) == len(marks[0] & marks[2]) == strokes_of_two_crosses
    assert not marks[0] & marks[3]
    assert "north 2 · west 3 · south 6" in words([tiles[3]])


@given(st.floats(5, 100), st.floats(5, 100), st.floats(150, 280), st.floats(150, 280))
def test_tiles_cover_the_map_fit_their_pages_and_overlap_by_a_centimetre(width, depth, across, down):
    tiling = tiling_of(Window(0, 0, width, depth), 10, (across, down), landscape=False)
    windows = [tile.window for tile in tiling.tiles()]
    assert (windows[0].west, windows[0].north) == (0, depth)
    assert (windows[-1].east, windows[-1].south) == pytest.approx((width, 0), abs=1e-6)
    assert windows[0].width * 10 <= across + 1e-6
    assert windows[0].depth * 10 <= down + 1e-6
    for left, right in pairwise(windows[: tiling.across]):
        assert (left.east - right.west) * 10 == pytest.approx(10)


def test_an_invasion_has_its_planet_with_the_cities_and_both_diagrams():
    game = game_of("Assault on Coranmont")
    kit = kit_of(game)
    assert {"A1", "H25", "P1", "B1 Talergard", "orbit zone 10"} <= labels_on(kit["Coranmont"])
    assert {f"Zone {zone}" for zone in range(1, 11)} <= labels_on(kit["Orbit diagram"])
    assert {"zenith", "nadir", "pirate point", "arrive on 9+"} <= labels_on(kit["System Diagram"])
    assert {"Talergard", "B1", "Z 4", "N 4", "P 9"} <= labels_on(kit["Map"])
    assert "hex I11" in words(kit["Briefing"])
    assert f"share {2 * game.contest.sides[1].points} more points" in words(kit["Briefing"])


def test_battleforce_has_support_maps_only_if_it_uses_them():
    kit = kit_of(game_of("Hold the Gap"))
    assert {"Box 1", "Box 8", "space 40"} <= labels_on(kit["Support map behind side B"])
    # The heavy building is a fortress in this game's terrain table.
    assert "fortress" in labels_on(kit["Kessel Gap"])
    assert "Hv1" not in labels_on(kit["Kessel Gap"] + kit["Map"])
    briefing = words(kit["Briefing"])
    assert "Home edge: north. Command list: Steiner. Support: 4 minefields." in briefing
    assert "support box 1" in briefing
    plain = game_of(f"game: battleforce2\nattacker: {{force: {LANCE}}}\ndefender: {{force: {LANCE}}}\n")
    assert not [title for title in kit_of(plain) if "Support" in title]


@pytest.mark.parametrize("game", ["battletech", "battleforce2", "alpha-strike", "planetary-assault"])
def test_the_seed_chooses_the_first_game_of_that_play_test(game):
    text = f"game: {game}\n{DUEL}"
    printed = [game_of(text, seed) for seed in range(1, 6)]
    for each in printed:
        assert each.setup == Trial.of(each.contest, each.seed, ("tactical", "tactical")).set_up(0)
    assert len({find_game(game).briefing(each).overview.scene for each in printed}) > 1
    assert "first game of a play-test with seed 5" in briefing_of(text, 5)


def test_a_scenario_that_rolls_nothing_names_no_seed():
    assert "seed" not in briefing_of(f"game: battletech\nmap: Miller's Ford\n{DUEL}")


def test_secrets_are_on_their_sides_page_alone():
    game = game_of(
        f"game: battleforce2\nmap: kessel gap\nswap_sides: false\nattacker: {{force: {LANCE}}}\n"
        "defender:\n  mines: ['0808']\n  units: [{unit: Tanks, hex: '0203', hidden: true}]\n"
        f"  force: {{name: Guard, formations: [{{name: Tanks, units: {LANCE}}}]}}\n"
    )
    kit = kit_of(game, playing_size=False)
    for secret in ("0808", "0203"):
        assert secret not in words(kit["Briefing"])
        assert secret in words(kit["Side B: Guard"][:1])
    assert "B-GM1" not in labels_on(kit["Map"])


def test_alpha_strike_has_a_measured_plan():
    terrain = "terrain: [{kind: water, at: [20, 30], size: [12, 3]}]\nlayout: open\n"
    plan, legend = kit_of(game_of(terrain + DUEL))["Map"]
    assert {"1", '6"', '42"', "A", "B"} <= labels_on([plan])
    assert '1 water 20" 30" 12" by 3", lying west to east' in words([legend])


def test_a_kit_has_no_sheet_for_a_unit_that_does_not_play():
    text = "game: battletech\n" + DUEL.replace("Locust LCT-1V,", "Maxim Heavy Hover Transport,")
    kit = kit_of(game_of(text), playing_size=False)
    assert "Left out: Maxim" in words(kit["Briefing"])
    assert "Maxim" not in words(kit["Side A: Attacker"])
    assert "LCT-1V [A1]" in words(kit["Side A: Attacker"])


def test_a_very_large_map_is_tiled_only_on_request():
    game = game_of(f"game: battletech\nmap: {{size: [64, 51]}}\n{DUEL}")
    unasked = plan_kit(game, PrintOptions())
    assert [found.code for found in unasked.diagnostics] == ["map-not-tiled"]
    assert len(plan_kit(game, PrintOptions(playing_size=True)).parts) > len(unasked.parts) + 48


def test_the_kit_is_one_bookmarked_file(tmp_path):
    scenario = tmp_path / "duel.yaml"
    scenario.write_text(f"game: battleforce2\nmap: {{name: Yard, size: [7, 6]}}\n{DUEL}")
    (path,) = mechforge.print_sheets(scenario, output=tmp_path / "kit.pdf", seed=3, reference=False)["files"]
    titles = [entry.title for entry in PdfReader(path).outline if not isinstance(entry, list)]
    assert titles == ["Briefing", "Map", "Side A: Attacker", "Side B: Defender", "Yard"]


def test_only_an_attacker_who_comes_from_space_is_lent_ships():
    army = "{force: [{combat_element: Medium 'Mech battalion}]}"
    text = f"game: acs\nattacker: {army}\ndefender: {army}\n"
    landed = kit_of(game_of(f"{text}approach: false\n"), playing_size=False)
    approaching = kit_of(game_of(f"{text}approach: true\n"), playing_size=False)
    assert "A2 · Transport squadron 1" in words(approaching["Side A: Attacker"])
    assert "Transport squadron" not in words(approaching["Side B: Defender"] + landed["Side A: Attacker"])


def test_an_acs_briefing_gives_leadership_and_says_which_rules_are_ours():
    briefing = briefing_of("Fall of Cinderhold")
    assert "Leadership Rating by its best Formation" in briefing
    assert "damage, morale, fatigue, salvage and victory" in briefing


def test_miniatures_have_stand_ins_and_an_objective_has_its_tokens():
    kit = kit_of(game_of(f"objective: hold the fort\n{DUEL}"))
    counters = words(kit["Side A: Attacker"][-1:]).split()
    assert (counters.count("A1"), counters.count("A2"), counters.count("TOKEN")) == (2, 2, 2)
    assert 'Side A places 2 tokens on the table, at least 12" from its home edge' in words(kit["Briefing"])


def test_a_full_battalion_sheet_still_has_its_chain_of_command():
    battalion = "[{element: Medium Tank, count: 40}]"
    game = game_of(f"game: battleforce2\nattacker: {{force: {battalion}}}\ndefender: {{force: {LANCE}}}\n")
    assert "CHAIN OF COMMAND" in words(kit_of(game, playing_size=False)["Side A: Attacker"])


def test_a_large_scale_scenario_prints_the_counters_that_it_plays():
    force = "{force: [{element: Medium Tank, count: 72}]}"
    game = game_of(
        f"game: planetary-assault\noptions: {{scale: large}}\nattacker: {force}\ndefender: {force}\n"
    )
    sheets = words(kit_of(game)["Side A: Attacker"])
    # 72 vehicles are two battalions, which would be six counters at the usual scale.
    assert "UNITS 2 " in sheets


@pytest.mark.parametrize(
    ("kind", "phrases"),
    [
        ("stand-up fight", ["two objective counters", "1 for an objective occupied, or 5 if claimed"]),
        ("general", ["Side A puts its headquarters", "2 for the enemy headquarters occupied, or 10"]),
        ("hide and seek", ["Side B hides all", "Support: 1 minefield", "10 for each enemy unit destroyed"]),
        ("hold the line", ["Side B may not leave", "destroying 1 of side A's units"]),
        # Four Medium Tanks are worth 6 points each.
        ("extraction", ["1 for the enemy headquarters occupied", "24 for extracting the target"]),
        ("break through", ["Side B places its units anywhere", "Side A takes the south or north edge"]),
        ("the chase", ["Movement Phase of turn 2", "Side A scores the points of enemy elements"]),
    ],
)
def test_each_type_of_battleforce_scenario_has_its_own_set_up_and_scores(kind, phrases):
    sides = f"attacker: {{force: {LANCE}}}\ndefender: {{force: {LANCE}}}\n"
    briefing = briefing_of(f"game: battleforce2\ntype: {kind}\nmap: kessel gap\n{sides}")
    assert [phrase for phrase in phrases if phrase not in briefing] == []


@pytest.mark.parametrize("rolled", [False, True])
def test_record_sheets_have_the_usual_skills_unless_they_are_rolled(rolled):
    game = game_of(f"game: battletech\noptions: {{variable_skills: {rolled}}}\n{DUEL}")
    sheet = kit_of(game, playing_size=False)["Side B: Defender"][:1]
    assert ("GUNNERY 4 PILOTING 5" in words(sheet)) != rolled


def test_a_free_jumpship_has_the_same_id_on_its_counter_as_in_the_briefing():
    game = game_of("Raid on Osimont")
    kit = kit_of(game, playing_size=False)
    raiders = game.contest.sides[0]
    tag = f"A{len(raiders.units) + 1}"
    assert f"{tag} JumpShip" in words(kit["Briefing"])
    assert tag in words(kit[f"Side A: {raiders.name}"]).split()
