"""`force`, `library` and `validate` with a faction."""

import json
from collections import Counter
from random import Random

import pytest

import mechforge
from mechforge.forces.builder.annealing import Offer, Slate, choose
from mechforge.forces.builder.in_service import out_of_service
from mechforge.forces.formation_types import Profile
from tests.forces.faction_tables import CLAN_MECHS, EVERYONES, OWN, library_of, usual_install, variant


@pytest.fixture
def megamek(tmp_path):
    return usual_install(tmp_path / "megamek")


def bought(**wishes):
    return {unit["name"] for unit in mechforge.force(**wishes)}


def test_a_force_holds_only_its_factions_designs_and_says_whose_it_is(run, megamek, tmp_path):
    path = tmp_path / "force.yaml"
    words = ("--faction", "Steiner", "--era", "Clan Invasion", "--units", 12, "--pv", 380, "--seed", 1)
    result = run("force", *words, "--library", megamek, "-o", path)
    assert "Drawn from the list for Lyran Commonwealth in 3061 (3055.xml)" in result.stderr
    assert "faction: Lyran Commonwealth\nyear: 3061\n" in path.read_text()
    assert {unit["name"] for unit in mechforge.show(path)} == EVERYONES | {OWN["LA"]}
    assert "not-listed" not in run("validate", path, "--library", megamek).output


def test_salvage_comes_only_when_it_is_asked_for(megamek):
    wishes = {"faction": "FS", "year": 3025, "units": 12, "pv": 350, "library": megamek}
    assert OWN["DC"] not in bought(**wishes)
    assert OWN["DC"] in bought(**wishes, salvage=True)


def test_every_kind_is_drawn_from_the_list(megamek):
    kinds = ("vehicle", "fighter", "infantry")
    names = bought(faction="FS", year=3025, kinds=kinds, library=megamek)
    assert names == {"Manticore Heavy Tank", "Corsair CSR-V12", "Foot Platoon (Rifle)"}


def test_a_clan_comes_in_stars_of_its_own_designs(megamek):
    units = mechforge.force(faction="Wolf", pv=300, library=megamek)
    assert {unit["name"] for unit in units} <= CLAN_MECHS
    assert {unit["gunnery"] for unit in units} == {3} and len(units) == 5


def test_a_design_is_drawn_in_proportion_to_its_weight():
    profile = Profile(1, 8, 0, 1, 1, "")
    offers = [
        Offer(10, profile, number, f"{number}", weight=weight) for number, weight in enumerate((16, 2, 2))
    ]
    draws = Counter(choose(offers, [9] * 3, [Slate("", 1)], 10, Random(seed))[0][0] for seed in range(1000))
    assert draws[0] == pytest.approx(800, abs=40)


def test_rarity_holds_while_the_search_fits_the_budget():
    profile = Profile(1, 8, 0, 1, 1, "")
    # Each price from 10 to 39 has a common design and one that is an eighth as common.
    offers = [Offer(10 + n // 2, profile, n, f"{n}", weight=1 if n % 2 else 8) for n in range(60)]
    forces = (choose(offers, [9] * 60, [Slate("", 4)], 100, Random(seed))[0] for seed in range(100))
    assert sum(number % 2 for force in forces for number in force) == pytest.approx(400 / 9, abs=20)


def test_a_year_without_a_faction_takes_only_what_some_house_fields(megamek):
    wishes = {"year": 3025, "units": 16, "pv": 480, "library": megamek}
    listed = EVERYONES | set(OWN.values())
    assert bought(**wishes) <= listed
    assert not bought(**wishes, faction="none") <= listed


def test_without_tables_dates_alone_put_designs_out_of_service_and_it_is_said(run):
    entries = library_of().entries
    atlas = next(entry for entry in entries if entry.name == "Atlas AS7-D")
    relic = atlas._replace(chassis="Relic", name="Relic 1", year=2440, primitive=True)
    old = [
        relic,
        relic._replace(name="Relic 2", year=2600, primitive=False),
        relic._replace(chassis="Wasp", name="W"),
    ]
    assert out_of_service([*entries, *old], 2500) == set()
    assert out_of_service([*entries, *old], 2700) == {"Relic 1", "W"}
    gone = out_of_service([*entries, *old], 3025)
    # The Locust LCT-7V has double heat sinks, which the Inner Sphere is without in 3025.
    assert gone >= {"Relic 1", "Relic 2", "W", "Locust LCT-7V"} and not gone & EVERYONES
    assert "by their dates alone" in run("force", "--year", 3025).stderr


def test_only_listed_miniatures_are_bought_though_the_library_lacks_their_designs(megamek, tmp_path):
    (box := tmp_path / "box").mkdir()
    variant(box, "AS7-X", lines="availability:FS:4")
    variant(box, "AS7-Y")
    assert bought(faction="FS", year=3025, collection=box, library=megamek) == {"Atlas AS7-X"}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--faction", "FS", "--pv", 40, "--units", 4), "Suns in 3025 offers 6 designs, the cheapest at 14"),
        (("--faction", "FS", "--type", "assault", "--pv", 100), "the assault formation falls short"),
        (("--faction", "LA", "--kind", "fighter"), "no fighter that is on offer is listed for Lyran"),
        (
            ("--faction", "Word of Blake", "--year", 3025),
            "does not exist in 3025; its years are 3052 to 3081",
        ),
        (("--faction", "Davian"), "did you mean `Davion` (FS)?"),
        (("--faction", "FS", "--rating", "Keshik"), "give F, D, C, B or A"),
        (("--salvage",), "--salvage needs --faction"),
    ],
)
def test_a_wish_that_cannot_be_met_says_what_was_lacking(run, megamek, words, said):
    result = run("force", *words, "--library", megamek, "--seed", 1)
    assert result.exit_code and said in " ".join(result.stderr.split())


@pytest.mark.parametrize("command", [("force",), ("library", "search")])
@pytest.mark.parametrize("faction", ["FS", "Taurian Concordat"])
def test_without_tables_a_faction_says_what_to_add(run, command, faction):
    result = run(*command, "--faction", faction)
    assert result.exit_code == 1
    assert "`mechforge library add` on your MegaMek folder" in " ".join(result.stderr.split())


def test_counters_take_their_side_from_the_faction(run, megamek):
    words = ("--game", "planetary-assault", "--faction", "Wolf", "--seed", 1, "-o", "-")
    text = run("force", *words, "--library", megamek).stdout
    assert "faction: Clan Wolf" in text and "(C" in text and "(IS)" not in text


def test_adding_and_listing_show_what_was_found(run, megamek):
    assert "2 faction tables, for 3025 to 3055; 12 factions" in run("library", "add", megamek).stdout
    first = json.loads(run("library", "list", "--format", "json").stdout)[0]
    assert (first["faction_tables"], first["factions"], first["unread"]) == (2, 12, 0)
    assert "DC.SL" in run("library", "factions", "sword").stdout


def test_adding_an_install_warns_of_a_damaged_table(run, megamek):
    (megamek / "data/forcegenerator/3055.xml").write_text("<ratgen>\n<units>\n")
    result = run("library", "add", megamek, "-j", 1)
    assert result.exit_code == 0 and "warning[xml-syntax]" in result.stderr and "3055.xml:3" in result.stderr


def test_a_search_gives_rarities_and_shares(run, megamek):
    words = ("--faction", "Davion", "--year", 3025, "--kind", "mech", "--sort", "rarity", "--format", "json")
    rows = json.loads(run("library", "search", *words, "--library", megamek).stdout)
    assert {row["name"] for row in rows} == EVERYONES | {OWN["FS"]}
    # Three designs weigh 16 and two weigh 8; the Atlas weighs 2.83.
    assert (rows[0]["rarity"], rows[0]["share"]) == ("common", pytest.approx(1600 / 66.83, abs=0.01))
    assert (rows[-1]["name"], rows[-1]["rarity"]) == ("Atlas AS7-D", "rare")


def test_a_search_by_era_alone_goes_by_the_year_of_introduction(run):
    rows = json.loads(run("library", "search", "atlas", "--era", "Jihad", "--format", "json").stdout)
    assert [row["name"] for row in rows] == ["Atlas AS7-D"]


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "guards.yaml"
    units = ("Dervish DV-6M", "Charger CGR-1A1", "{design: Flashman FLS-7K, count: 2}")
    path.write_text(
        "name: Guards\nfaction: Davion\nyear: 3025\nunits:\n" + "".join(f"  - {each}\n" for each in units)
    )
    return path


def warnings_of(path, **settings):
    (verdict,) = mechforge.validate(path, **settings)
    assert verdict["valid"]
    return [
        (each["line"], each["message"]) for each in verdict["diagnostics"] if each["severity"] == "warning"
    ]


def test_validate_names_what_is_not_listed_and_still_passes(megamek, roster):
    assert warnings_of(roster, library=megamek) == [
        (6, "Charger CGR-1A1 is not listed for Federated Suns in 3025, though it could be salvage"),
        (7, "Flashman FLS-7K is not listed for Federated Suns in 3025"),
    ]


def test_validate_says_when_it_could_not_check_the_faction(roster):
    ((line, message),) = warnings_of(roster)
    assert line == 2 and "not checked against its faction" in message
