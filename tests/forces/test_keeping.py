"""`force --keep` and `--fit-skills`. Prices are the Master Unit List's, with each game's skill table."""

import json

import pytest
from click.testing import CliRunner

import mechforge
from mechforge.cli import main
from mechforge.core.diagnostic import InputError
from mechforge.forces.builder.landing import Choice, land
from tests.forces.faction_tables import EVERYONES, OWN, usual_install
from tests.forces.rosters import ATLAS, LOCUST, TANK, TIMBER_WOLF, ZEUS, load, put, roster_file

ARCHER = "Archer ARC-2R"


def names(units):
    return [unit["name"] for unit in units]


def skills(units):
    return [(unit["gunnery"], unit["piloting"]) for unit in units]


def warnings_of(units):
    return [
        found["code"] for unit in units for found in unit["diagnostics"] if found["severity"] == "warning"
    ]


def test_the_way_that_spends_most_and_changes_least_is_taken():
    first = [Choice(10, 0), Choice(13, 1), Choice(16, 4)]
    second = [Choice(20, 0), Choice(23, 1), Choice(18, 1)]
    assert land([first, second], 36) == [1, 1]
    assert land([first, second], 35) == [2, 2]
    assert land([first, second], 5) == [0, 2]
    assert sum(first[number].price for number in land([first] * 40, 460)) == 460


@pytest.mark.parametrize(("measure", "budget"), [("pv", 250), ("bv", 6000), ("points", 70)])
def test_the_rest_is_filled_and_the_force_lands_on_its_budget(measure, budget):
    units = mechforge.force(keep=[ATLAS, LOCUST], **{measure: budget})
    assert names(units)[:2] == [ATLAS, LOCUST]
    assert len(units) > 2
    assert budget * 0.998 <= sum(unit[measure] for unit in units) <= budget


@pytest.mark.parametrize(
    ("budget", "wanted"),
    [
        # An Atlas is 52 PV and 10 more for each better Skill; a Locust is 18, and 4 more or 2 less.
        ({"pv": 84}, [(3, 4), (3, 4)]),
        ({"pv": 74}, [(4, 5), (3, 4)]),
        ({"pv": 68}, [(4, 5), (5, 6)]),
        # 1,897 x 1.32 for 3/4, and 432.
        ({"bv": 2936}, [(3, 4), (4, 5)]),
        # 16 x 1.25 for a Veteran, and 4.
        ({"points": 24}, [(3, 4), (4, 5)]),
    ],
)
def test_skills_alone_land_a_full_force(budget, wanted):
    assert skills(mechforge.force(keep=[ATLAS, LOCUST], units=2, **budget)) == wanted


def test_stated_skills_pilots_groups_and_damage_are_kept(tmp_path):
    ace = {"design": ATLAS, "pilot": "Ann", "gunnery": 2, "piloting": 5, "card_marked": {"armor": 3}}
    lances = [{"name": "Alpha", "units": [ace]}, {"name": "Guns", "type": "fire", "units": [ARCHER, TANK]}]
    mechforge.force(
        keep=roster_file(tmp_path, formations=lances), pv=330, units=8, output=tmp_path / "out.yaml"
    )
    roster = load(tmp_path / "out.yaml")
    alpha, guns = roster.top.formations
    assert (roster.name, alpha.name, guns.name, guns.type) == ("Test", "Alpha", "Guns", "fire")
    pilot = alpha.units[0].pilot
    assert (pilot.name, pilot.gunnery, pilot.piloting, alpha.units[0].card_marks.armor) == ("Ann", 2, 5, 3)
    assert [unit.name for unit in guns.units[:2]] == [ARCHER, "Field Tank"]
    [verdict] = mechforge.validate(tmp_path / "out.yaml")
    assert (verdict["valid"], verdict["pv"]) == (True, 330)


def test_an_export_that_states_every_skill_may_have_its_regulars_changed():
    assert skills(mechforge.force(keep=f"{ATLAS} 3/4\n{LOCUST} 4/5", units=2, pv=84)) == [(3, 4), (3, 4)]


def test_skills_are_left_alone_when_asked():
    assert set(skills(mechforge.force(keep=ATLAS, units=1, pv=100, fit_skills=False))) == {(4, 5)}
    assert set(skills(mechforge.force(keep=ATLAS, pv=200, skill=3))) == {(3, 4)}


def test_skills_can_be_fitted_without_keeping(tmp_path):
    shelf = put(tmp_path, "shelf.txt", f"4x {LOCUST}")
    assert skills(mechforge.force(collection=shelf, pv=88, fit_skills=True)) == [(3, 4)] * 4


def test_a_kept_unit_uses_up_its_miniature(tmp_path):
    shelf = put(tmp_path, "shelf.txt", f"Atlas\n{LOCUST}\n")
    assert names(mechforge.force(keep=ATLAS, collection=shelf, pv=300)) == [ATLAS, LOCUST]


def test_types_and_kinds_are_added_around_what_is_kept():
    units = mechforge.force(keep=ARCHER, types=["fire", "recon"], kinds=["mech", "vehicle"], pv=260)
    assert [unit["formation"] for unit in (units[0], units[-1])] == ["Fire Lance", "Recon Vehicle Lance"]


def test_a_clan_unit_makes_a_clan_force():
    units = mechforge.force(keep=TIMBER_WOLF, pv=240)
    assert (len(units), "Star" in units[0]["formation"]) == (5, True)


def test_the_rest_comes_from_the_factions_list(tmp_path):
    library = usual_install(tmp_path / "megamek")
    units = mechforge.force(keep=ZEUS, faction="Davion", year=3025, pv=250, library=library)
    assert names(units)[0] == ZEUS
    assert set(names(units)[1:]) <= {*EVERYONES, OWN["FS"]}
    assert "not-listed" in warnings_of(units)


def test_a_links_faction_and_era_hold_for_the_rest(tmp_path):
    link = "https://mekbay.com/?gs=as&factionId=27&eraId=256&units=BMAtlas_AS7D:3"
    saved = tmp_path / "list.yaml"
    units = mechforge.force(keep=link, pv=250, library=usual_install(tmp_path / "megamek"), output=saved)
    assert set(names(units)) <= {*EVERYONES, OWN["DC"]}
    assert (load(saved).faction, load(saved).year) == ("Draconis Combine", 3049)


@pytest.mark.parametrize(
    ("wishes", "words"),
    [
        ({"keep": f"{ATLAS} 3/4\n{ATLAS} 3/4", "pv": 100}, "costs 124"),
        ({"keep": ATLAS, "pv": 50, "fit_skills": False}, "costs 52"),
        ({"keep": [ATLAS, LOCUST], "units": 1}, "2 units cannot be kept"),
        ({"keep": LOCUST, "types": "assault"}, "above Size 1"),
        ({"keep": "Atlas AS9"}, "no design called"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_the_reason(wishes, words):
    with pytest.raises(InputError, match=words):
        mechforge.force(**wishes)


def test_a_card_cannot_be_kept_in_a_game_that_has_no_price_for_it(tmp_path):
    with pytest.raises(InputError, match="Field Tank"):
        mechforge.force(keep=roster_file(tmp_path, units=[TANK]), bv=5000)


def test_the_command_keeps_a_list_on_standard_input():
    words = ["force", "--pv", "150", "--keep", "-", "--format", "json"]
    result = CliRunner().invoke(main, words, input=f"2x {ARCHER}\n")
    assert names(json.loads(result.stdout))[:2] == [ARCHER] * 2


@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_planetary_assault_keeps_a_company_and_lands_by_quality(tmp_path, role):
    saved = tmp_path / "force.yaml"
    counters = mechforge.force(
        game="planetary-assault", role=role, points=200, keep="Anvil Company", output=saved
    )
    assert sum(counter["points"] for counter in counters) == 200
    assert "Anvil Company" in names(counters)
    assert sum(counter["points"] for counter in mechforge.convert_to("planetary-assault", saved)) == 200
