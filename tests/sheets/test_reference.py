"""Each game's reference page, and the bonuses and abilities on the cards' specials page."""

import pytest
from pypdf import PdfReader

import mechforge
from mechforge.app.kit import first_game, kit_job, reference_part
from mechforge.app.requests import RequestError
from mechforge.library.settings import Settings
from mechforge.playtest.reference import Chart, Rule, Topic, runs
from mechforge.playtest.registry import TITLES, find_game
from mechforge.playtest.scenarios import bundled_scenarios, load_scenario, read_scenario, stage
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.sheets.kit.reference import reference_pages
from mechforge.sheets.options import PAPERS, Job, PrintOptions
from mechforge.units.pilot_abilities import TypedFormation, bonus_in_words
from tests.designs.builder import RULESET
from tests.sheets.layout_check import page_faults

DUEL = "attacker: {force: [Locust LCT-1V]}\ndefender: {force: [Wasp WSP-1A]}\n"
LANCE = """format: 1
name: Guards
formations:
  - name: First Lance
    type: battle
    units:
      - {design: Atlas AS7-D, pilot: Kerr, abilities: [Sniper, Lucky 2, Sandblaster]}
      - {design: Marauder MAD-3R, count: 3}
"""


def game_of(source, ruleset=RULESET):
    """From a bundled scenario's name or path, or from a scenario's keys."""
    is_text = "\n" in str(source)
    scenario = read_scenario(f"format: 1\n{source}", "test.yaml") if is_text else load_scenario(source)
    rosters = scenario.forces(Settings())
    return first_game(stage(*rosters, scenario=scenario, ruleset=ruleset), rosters, ruleset, 1)


def entries(source, ruleset=RULESET):
    """The page's rules and table rows, each by its name."""
    game = game_of(source, ruleset)
    found = {}
    for topic in find_game(game.contest.game).reference(game):
        for part in topic.parts:
            if isinstance(part, Rule):
                found[part.name] = part.text
            else:
                found |= {row[0]: row[1:] for row in part.rows}
    return found


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


@pytest.mark.parametrize("name", sorted(bundled_scenarios()))
def test_a_bundled_scenario_has_one_clean_page_on_each_paper(name):
    game = game_of(name)
    for paper in PAPERS:
        [page] = reference_part(game, kit_job(game, PrintOptions(paper=paper)))()
        assert not list(page_faults(page))
        # Only the key and the footer are smaller.
        small = [text for text in page.texts if text.style.size < 7 and text.style.tone != "muted"]
        assert not small


def test_a_long_page_runs_on_and_drops_nothing():
    rules = [Rule(f"Rule {number}", "word " * 60 + f"end{number}") for number in range(60)]
    table = Chart(("Key", "Value"), tuple((f"row{number}", "1") for number in range(150)))
    pages = reference_pages([Topic("All", (*rules, table))], Job(PrintOptions(), RULESET, game="acs"))
    words = [word for page in pages for text in page.texts for word in text.text.split()]
    assert len(pages) > 1
    assert words.count("word") == 3600
    assert {"end59", "row149"} <= set(words)
    assert not [fault for page in pages for fault in page_faults(page)]


def test_neighbouring_rolls_with_one_result_share_a_row():
    assert runs({2: "a", 3: "a", 4: "b", 5: "a"}) == [("2\N{EN DASH}3", "a"), ("4", "b"), ("5", "a")]


def test_battletech_follows_its_edition():
    book = entries(f"game: battletech\nedition: book\n{DUEL}")
    modern = entries(f"game: battletech\nedition: modern\n{DUEL}")
    assert (book["Partial cover"], modern["Partial cover"]) == (("+3",), ("+1",))
    assert (book["Kick"][0], modern["Kick"][0]) == ("3", "Piloting \N{MINUS SIGN}2")
    assert "3. Reaction" in book
    assert "3. Reaction" not in modern
    assert book["Front, rear"] == ("CT", "RA", "RA", "RL", "RT", "CT", "LT", "LL", "LA", "LA", "HD")


def test_training_has_no_critical_hits_or_physical_attacks():
    assert not {"Critical hits", "Kick", "Shutdown"} & entries("First Sortie").keys()


def test_battleforce_gives_only_the_commands_and_options_in_play():
    sides = "".join(
        f"{side}: {{commands: clan, force: [{{element: Medium Tank, count: 4}}]}}\n"
        for side in ("attacker", "defender")
    )
    plain = entries(f"game: battleforce2\n{sides}")
    assert plain["Stand and Shoot"] == ("\N{MINUS SIGN}2 to hit. The unit cannot move.",)
    assert plain["Base number"] == ("4", "5", "6", "7", "8")
    assert plain["8"] == ("Turret", "+1 to its to-hit numbers")
    assert not {"Ambush", "Morale", "Heat", "Jumping", "Flying"} & plain.keys()
    assert "Morale" in entries(f"game: battleforce2\noptions: {{morale: true}}\n{sides}")


def test_a_lone_battle_has_its_own_terrain_and_no_rules_for_space():
    battle = entries(f"game: planetary-assault\ntype: battle\nterrain: mountains\n{DUEL}")
    assert battle["Mountains"] == ("3", "+3†")
    assert battle["Woods"] == ("2", "+2")
    assert battle["From the rear"] == ("\N{MINUS SIGN}2", "+4")
    assert not {"Desert", "Landing", "Supply"} & battle.keys()
    assert {"Landing", "Supply"} <= entries("Assault on Coranmont").keys()


def test_figures_come_from_a_users_tables(tmp_path):
    (tmp_path / "acs_play.csv").write_text("rule,value\nevade_tn,11\n")
    (tmp_path / "alpha_strike_critical_hits.csv").write_text("roll,effect\n7,destroyed\n")
    ruleset = load_ruleset(tmp_path)
    assert "roll 11 or more" in entries("Fall of Cinderhold", ruleset)["Evading†"]
    assert entries("Meet and Greet", ruleset)["7"] == ("Unit Destroyed",)
    assert entries("Meet and Greet")["7"] == ("MP Hit",)


def test_a_battleforce_sheets_critical_hits_agree_with_the_reference_page(tmp_path):
    tables = tmp_path / "tables"
    tables.mkdir()
    (tables / "battleforce2_critical_hits.csv").write_text("roll,effect\n7,arm\n")
    for sheet in ("battleforce2", "reference"):
        game = "battleforce2" if sheet == "reference" else None
        output = tmp_path / f"{sheet}.html"
        mechforge.print_sheets("Atlas AS7-D", sheet=sheet, game=game, tables=tables, output=output)
        assert "7\N{EN DASH}8" in output.read_text(encoding="utf-8")


def test_a_support_formation_has_half_the_bonus():
    battle = TypedFormation("Line", "battle", 5)
    assert "7 uses of Lucky" in bonus_in_words(battle)
    assert "4 uses of Lucky" in bonus_in_words(TypedFormation("Guns", "support", 4, battle))


@pytest.mark.parametrize("sheet", ["card", "reference"])
def test_a_forces_bonus_and_abilities_are_explained(tmp_path, sheet):
    (tmp_path / "guards.yaml").write_text(LANCE)
    mechforge.print_sheets(tmp_path / "guards.yaml", sheet=sheet, output=tmp_path / "out.pdf")
    text = text_of(tmp_path / "out.pdf")
    assert "First Lance: its units share 6 uses of Lucky" in text
    assert "range modifiers are halved" in text
    assert "(2 uses)" in text
    assert "Sandblaster" in text
    assert "Demoralizer" not in text


@pytest.mark.parametrize("game", TITLES)
def test_a_roster_alone_prints_any_games_page(tmp_path, game):
    result = mechforge.print_sheets("Anvil Company", sheet="reference", game=game, output=tmp_path / "a.html")
    assert result["pages"] == 1
    assert TITLES[game] in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_game_is_refused_where_it_would_be_ignored(tmp_path):
    with pytest.raises(RequestError, match="only for --sheet reference"):
        mechforge.print_sheets("Anvil Company", game="acs", output=tmp_path)
    with pytest.raises(RequestError, match="game is battleforce2"):
        mechforge.print_sheets("Dusk Raid", sheet="reference", game="acs", output=tmp_path)
