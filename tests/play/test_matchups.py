"""A rolled scenario keeps to one year, and each faction in it fields its own."""

import pytest

import mechforge
from mechforge.games.battleforce2.scenario.random_forces import Army, bought_lances
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.matchup import Party
from mechforge.playtest.random_scenario import ROLLED
from mechforge.playtest.registry import GAMES
from mechforge.playtest.scenarios import read_scenario
from tests.forces.faction_tables import CLAN_MECHS, EVERYONES, OWN, usual_install

KEYS = {"Lyran Commonwealth": "LA", "Federated Suns": "FS", "Draconis Combine": "DC"}


@pytest.fixture
def megamek(tmp_path):
    return usual_install(tmp_path / "megamek")


def rolled(game, **wishes):
    """The result, its scenario's model, and both rosters."""
    result = mechforge.scenario(game, **wishes)
    scenario = read_scenario(result["text"], ROLLED)
    return result, scenario.model, scenario.forces(Settings())


def designs_of(roster):
    return {unit.design.name for unit in roster.units if unit.design}


@pytest.mark.parametrize("game", GAMES)
def test_each_side_has_the_faction_that_it_is_given(megamek, game):
    result, _, (a, b) = rolled(game, faction=("House Steiner", "kurita"), year=3055, library=megamek)
    assert (a.faction, a.year, b.faction, b.year) == ("Lyran Commonwealth", 3055, "Draconis Combine", 3055)
    assert designs_of(a) <= EVERYONES | {OWN["LA"]}
    assert designs_of(b) <= EVERYONES | {OWN["DC"]}
    assert "Lyran Commonwealth against Draconis Combine, in 3055." in " ".join(result["text"].split())


@pytest.mark.parametrize("seed", range(6))
def test_with_no_flag_the_sides_are_two_factions_of_one_year_with_their_own_designs(megamek, seed):
    _, _, (a, b) = rolled("battleforce2", seed=seed, type="stand-up fight", library=megamek)
    assert a.year == b.year and a.year in (3025, 3055)
    assert a.faction and b.faction and a.faction != b.faction
    for side in (a, b):
        own = {OWN[KEYS[side.faction]]} if side.faction in KEYS else set()
        assert designs_of(side) <= (CLAN_MECHS if side.organisation == "clan" else EVERYONES | own)


@pytest.mark.parametrize("game", GAMES)
def test_without_tables_a_scenario_keeps_to_a_year_and_names_no_house(game):
    result, _, (a, b) = rolled(game, seed=3)
    assert a.year == b.year and a.year in (3025, 3050)
    assert not a.faction and not b.faction and "House" not in a.name + b.name
    years = [unit.design.identity.year or 0 for unit in a.units + b.units if unit.design]
    assert all(year <= a.year for year in years)
    assert [each["code"] for each in result["diagnostics"]].count("no-faction-tables") == bool(years)


def test_a_faction_has_its_own_commands_and_a_clan_may_defend(megamek):
    _, model, (a, b) = rolled(
        "battleforce2", faction=("DC.SL", "Wolf"), type="stand-up fight", library=megamek
    )
    assert "kurita" in str(model.attacker.commands) and "wolf" in str(model.defender.commands)
    assert a.year == 3055
    assert len(a.units) == 2 * len(b.units)
    assert designs_of(b) <= CLAN_MECHS


def test_a_clan_whose_designs_are_dear_brings_fewer_stars():
    army = Army("Clan", Party(3050, "clan"), experience=1)
    # The two bundled Clan 'Mechs of that year cost over 15 points each, so 150 buy no second Star.
    assert [len(star) for star in bought_lances(army, 2, 150, 1, Library(Settings()))] == [5]


def test_before_the_invasion_a_clan_meets_another(megamek):
    _, _, (a, b) = rolled("acs", faction=("any", "Wolf"), year=3025, library=megamek)
    assert (a.faction[:5], b.faction) == ("Clan ", "Clan Wolf")
    assert all("Trinary" in unit.name for unit in a.units + b.units)


def test_an_era_is_its_last_year_in_which_both_exist(megamek):
    _, _, (a, _) = rolled("acs", faction=("Smoke Jaguar", "DC"), era="Clan Invasion", library=megamek)
    assert a.year == 3060


def test_the_inner_spheres_counters_suit_the_year():
    for year, tech in ((3025, "(IS)"), (3055, "(IU)")):
        text = mechforge.scenario("planetary-assault", type="assault", year=year, seed=2)["text"]
        assert {mark for mark in ("(IS)", "(IU)") if mark in text} == {tech}
        assert year > 3050 or "Battle armor" not in text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--faction", "FS"), "mechforge library add"),
        (("--faction", "FS", "--faction", "DC", "--faction", "LA"), "at most twice"),
        (("--year", 3025, "--era", "Jihad"), "not both"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(run, words, said):
    result = run("scenario", "--game", "alpha-strike", *words)
    assert result.exit_code and said in result.stderr
