"""The search that the library screen and the chooser share, and the comparison of two units."""

import pytest

from mechforge.app import library
from mechforge.app.browsing import Browser, Search
from mechforge.app.factions import FactionWish
from mechforge.app.fielded_by import fielded_by
from mechforge.app.filter_choices import filter_choices
from mechforge.app.folder import Folder
from mechforge.app.holdings import Holdings
from mechforge.app.library import Filter
from mechforge.app.name_search import Typed, spelling_of
from mechforge.app.requests import SILENT
from mechforge.app.side_by_side import Line
from mechforge.app.unit_details import compared, unit_details
from mechforge.app.workspace import Workspace
from tests.forces import faction_tables


class Searcher:
    """A folder that is searched with the bundled units and any other libraries."""

    def __init__(self, folder, *libraries):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.workspace = Workspace(libraries=libraries)
        self.browser = Browser(Holdings(Folder(folder)))

    def results(self, *given, **wishes):
        self.workspace.refresh(SILENT)
        return self.browser.search(self.workspace, Search(*given, **wishes))

    def inputs(self, *given, **wishes):
        return [unit.input for unit in self.results(*given, **wishes).units]

    def choices(self):
        return filter_choices(self.browser.catalog(self.workspace))


@pytest.fixture
def searcher(tmp_path):
    return Searcher(tmp_path / "own")


@pytest.fixture
def megamek(tmp_path):
    return faction_tables.usual_install(tmp_path / "MegaMek")


@pytest.mark.parametrize(
    "typed",
    [
        "Mad Cat (Timber Wolf) Prime",
        "madcat prime",
        "MADCATPRIME",
        "timberwolf-prime",
        "Timber Wolf (Mad Cat) Prime",
        "  prime   mad  ",
        "tímber wolf p",
    ],
)
def test_a_name_is_found_however_it_is_typed(searcher, typed):
    assert searcher.inputs(typed) == ["Mad Cat (Timber Wolf) Prime"]


@pytest.mark.parametrize(
    ("typed", "likelier", "other"),
    [
        ("atlas as7-d", ("Atlas", "AS7-D"), ("Atlas", "AS7-D-DC")),
        ("hammer", ("Hammer", "HMR-3M"), ("Hammerhands", "HMH-3D")),
        ("hammer", ("Hammerhands", "HMH-3D"), ("Warhammer", "WHM-6R")),
        ("atlas d", ("Atlas", "AS7-D"), ("Atlas", "AS7-Dr")),
        ("haw", ("Shadow Hawk", "SHD-2H"), ("Sparrowhawk", "SPR-H5")),
        ("a", ("Archer", "ARC-2R"), ("Pouncer", "A")),
    ],
)
def test_the_likelier_name_fits_better(typed, likelier, other):
    first, second = (Typed(typed).fit(spelling_of([chassis], model)) for chassis, model in (likelier, other))
    assert first < second


def test_the_start_of_a_name_comes_before_a_later_word_and_that_before_the_middle(searcher):
    found = searcher.inputs("h")
    order = ["Hunchback HBK-4G", "Hydra", "Shadow Hawk SHD-2H", "Archer ARC-2R"]
    assert [name for name in found if name in order] == order


def test_a_misspelt_chassis_is_taken_as_the_nearest(searcher):
    results = searcher.results("warhamer")
    assert results.taken_as == "Warhammer"
    assert [unit.input for unit in results.units] == ["Warhammer WHM-6R", "Warhammer WHM-8R"]
    assert searcher.inputs("qqqqqq") == []


def test_own_designs_come_first_and_follow_their_files(searcher):
    file = searcher.folder / "mine.yaml"
    file.write_text("based_on: Locust LCT-1V\nmodel: LCT-9Z\n")
    assert searcher.inputs("locust") == ["mine.yaml", "Locust LCT-1V", "Locust LCT-7V"]
    assert searcher.inputs(only_own=True) == ["mine.yaml"]
    file.write_text("based_on: [")
    assert searcher.inputs("9z") == []
    assert searcher.results().left_out.unreadable == 1


def test_an_illegal_design_has_no_value_so_it_is_last_either_way(searcher):
    (searcher.folder / "mine.yaml").write_text("based_on: Atlas AS7-D\nmodel: AS7-X\ntons: 90\n")
    assert searcher.inputs("atlas", sort="bv") == ["Atlas AS7-D", "Atlas AS7-S4", "mine.yaml"]
    assert searcher.inputs("atlas", sort="bv", descending=True) == [
        "Atlas AS7-S4",
        "Atlas AS7-D",
        "mine.yaml",
    ]
    assert "mine.yaml" not in searcher.inputs("atlas", only_legal=True)


@pytest.mark.parametrize(
    ("wanted", "faction", "era"),
    [
        (Filter(tons=range(50, 56), tech="clan"), None, None),
        (Filter(roles=("missile-boat",), bv=range(1400, 2500)), None, None),
        (Filter(kinds=("vehicle",), pv=range(30), years=range(2700, 3000)), None, None),
        (Filter(), None, "Star League"),
        (Filter(), "FS", "Clan Invasion"),
    ],
)
def test_the_filters_find_what_the_command_finds(tmp_path, megamek, wanted, faction, era):
    searcher = Searcher(tmp_path / "own", megamek)
    by_command = library.search(searcher.workspace, library.SearchRequest(wanted, faction=faction, era=era))
    found = searcher.inputs(wanted=wanted, wish=FactionWish(faction, era=era))
    assert found
    assert set(found) == {each.entry.name for each in by_command}


def test_a_factions_units_are_sorted_by_how_common_they_are(tmp_path, megamek):
    searcher = Searcher(tmp_path / "own", megamek)
    found = searcher.inputs(wanted=Filter(kinds=("mech",)), wish=FactionWish("LA", 3025), sort="rarity")
    # The table gives the first three an availability of 8, the next two 6, and the Atlas 3.
    assert [name.split()[0] for name in found] == ["Locust", "Wasp", "Zeus", "Archer", "Griffin", "Atlas"]


def test_a_unit_is_fielded_by_the_factions_whose_lists_have_it(tmp_path, megamek):
    searcher = Searcher(tmp_path / "own", megamek)
    [zeus] = searcher.results("zeus zeu-6s").units
    found = fielded_by(searcher.browser.catalog(searcher.workspace), searcher.workspace, zeus.entry, "")
    owners = {owner.faction.key for owner in found.owners}
    assert found.era.first_year <= 3025 <= found.era.last_year
    assert "LA" in owners
    assert "CJF" in {faction.key for faction in found.others}
    for key in owners:
        assert searcher.inputs("zeus zeu-6s", wish=FactionWish(key, era=found.era.name))


def test_a_cards_figures_and_the_rules_level_are_filters(searcher):
    # The Atlas's published card has 5/5/2 damage, 10 armor and a Move of 6 inches.
    figures = {"short": 5, "medium": 5, "long": 2, "armor": 10, "structure": 8, "move": 6, "jump": 0}
    assert searcher.inputs("as7-d", least=figures) == ["Atlas AS7-D"]
    for name, figure in figures.items():
        assert searcher.inputs("as7-d", least={name: figure + 1}) == []
    assert searcher.inputs("atlas", level=1) == ["Atlas AS7-D"]


def test_own_designs_are_found_by_what_they_carry_even_if_illegal(searcher):
    (searcher.folder / "mine.yaml").write_text("based_on: Atlas AS7-D\nmodel: AS7-X\ntons: 90\n")
    assert searcher.inputs("atlas", equipment="4 medium laser, ac20") == ["mine.yaml", "Atlas AS7-D"]
    assert searcher.inputs("atlas", equipment="5 medium laser, ac20") == []
    assert "mine.yaml" not in searcher.inputs("atlas", specials="no ENE")


def test_factions_are_offered_only_with_their_tables(tmp_path, searcher, megamek):
    assert searcher.choices().best_known_factions == {}
    choices = Searcher(tmp_path / "own", megamek).choices()
    assert choices.best_known_factions["FS"] == "Federated Suns"
    assert choices.other_factions["DC.SL"] == "Sword of Light"


def test_a_design_that_is_added_to_a_library_is_found(tmp_path, megamek):
    searcher = Searcher(tmp_path / "own", megamek)
    assert searcher.inputs("as7-q") == []
    assert searcher.choices().has_only_bundled
    faction_tables.variant(megamek / "data/mekfiles", "AS7-Q")
    assert searcher.inputs("as7-q") == ["Atlas AS7-Q"]
    assert not searcher.choices().has_only_bundled


def test_a_comparison_gives_the_differences():
    workspace = Workspace()
    sections = compared(unit_details(workspace, "Atlas AS7-D"), unit_details(workspace, "Archer ARC-2R"))
    lines = {(title, line.label): line for title, section in sections.items() for line in section}
    assert lines["value", "Battle Value 2"].change == "-420"  # They are published as 1,897 and 1,477.
    assert lines["weapons", "AC/20"].cells == [["1 in RT"], ["-"]]
    assert lines["weapons", "AC/20"].differs
    assert not lines["weapons", "Medium Laser"].differs


@pytest.mark.parametrize(
    ("first", "second", "change"),
    [("9,000", "10,000", "+1,000"), ("1.5", "0.5", "-1"), ("+3", "-2", "-5"), ("-", "4", ""), ("4", "4", "")],
)
def test_a_change_is_given_only_between_two_numbers(first, second, change):
    assert Line("", [[first], [second]]).change == change
