"""The rules by which MegaMek's tables give a faction its list. Weights are 2 to the power of half a value."""

import zipfile

import pytest

from mechforge.core.diagnostic import InputError
from tests.forces.faction_tables import (
    EVERYONES,
    FACTIONS,
    chassis,
    install,
    library_of,
    list_of,
    reply,
    usual_install,
    variant,
    year_table,
)

ATLAS = "Atlas AS7-D"


def atlas_table(codes, models="AS7-D"):
    return year_table(chassis("Atlas", codes, models))


def test_the_federated_suns_atlas_is_82_percent_as7d(tmp_path):
    models = {"AS7-D": "General:8", "AS7-D-DC": "IS:1,MERC:0,DC:2", "AS7-RS": "IS:2", "AS7-A": "CC:2"}
    install(tmp_path, {3028: atlas_table("IS:3,FS:5", models)})
    for model in ("AS7-D-DC", "AS7-RS", "AS7-A"):
        variant(tmp_path / "data/mekfiles", model)
    library = library_of(tmp_path)
    fielded = list_of(library, "FS", 3028)
    shares = {name: round(share) for name, share in fielded.shares(library.entries).items()}
    assert shares == {ATLAS: 82, "Atlas AS7-RS": 10, "Atlas AS7-D-DC": 7}
    assert sum(map(fielded.weight, shares)) == pytest.approx(2**2.5)
    assert [fielded.rarities[name].word for name in (ATLAS, "Atlas AS7-RS")] == ["uncommon", "very rare"]


@pytest.mark.parametrize(
    ("codes", "faction", "year", "rating", "value"),
    [
        ("IS:4,FS:7", "FS", 3028, None, 7),
        ("IS:4,FS:7", "LA", 3028, None, 4),
        ("IS:4,FS:7", "DC.SL", 3028, None, 4),
        ("IS:4,MERC:0", "MERC", 3028, None, 0),
        ("IS:4", "TC", 3028, None, 0),
        ("General:6", "TC", 3028, None, 6),
        ("General:6", "DC.SL", 3028, None, 6),
        ("General:6,IS:2", "DC", 3028, None, 2),
        # Weights of 16 and 2 average 9, which is a value of 6.3.
        ("FS:8,LA:2", "FC", 3028, None, 6),
        ("FS:5,LA:5", "FC", 3028, None, 5),
        ("FS:7", "FC", 3028, None, 7),
        ("IS:4,DC:3:3035", "DC", 3034, None, 0),
        ("IS:4,DC:3-:3035", "DC", 3035, None, 3),
        ("FS:7+", "FS", 3028, None, 7),
        ("FS:7+", "FS", 3028, "a", 7),
        ("FS:7+", "FS", 3028, "D", 4),
        ("FS:7-", "FS", 3028, "F", 7),
        ("FS:7-", "FS", 3028, "B", 4),
        ("FS:3+", "FS", 3028, "F", 0),
        ("DC:7-", "DC.SL", 3028, None, 3),
        ("FS!A:3!B:4", "FS", 3028, None, 4),
        ("FS!A:3!B:4", "FS", 3028, "A", 3),
        ("IS:8,FS!A:3!B:4", "FS", 3028, "C", 0),
        (":0,Unheard:9,fs:9, IS:10,", "FS", 3028, None, 10),
    ],
)
def test_a_code_gives_its_value(tmp_path, codes, faction, year, rating, value):
    library = library_of(install(tmp_path, {3028: atlas_table(codes)}))
    fielded = list_of(library, faction, year, rating=rating)
    assert fielded.weight(ATLAS) == pytest.approx(2 ** (value / 2) if value else 0)
    assert not fielded.warnings


def test_a_design_needs_a_value_for_its_model_too(tmp_path):
    library = library_of(install(tmp_path, {3028: atlas_table("IS:5", {"AS7-D": "DC:8,FS:0"})}))
    assert [bool(list_of(library, key, 3028).rarities) for key in ("DC", "FS", "LA")] == [True, False, False]


@pytest.mark.parametrize(
    ("faction", "year", "value"),
    [("FS", 3010, 8), ("FS", 3020, 8), ("FS", 3025, 7), ("FS", 3040, 4), ("FS", 3050, 4), ("DC", 3030, 2)],
)
def test_a_value_moves_towards_the_next_files(tmp_path, faction, year, value):
    library = library_of(install(tmp_path, {3020: atlas_table("FS:8,DC:4"), 3040: atlas_table("FS:4")}))
    assert list_of(library, faction, year).weight(ATLAS) == pytest.approx(2 ** (value / 2))


def test_a_cached_table_gives_the_same_list_until_its_file_is_edited(tmp_path):
    usual_install(tmp_path)
    first, second = (list_of(library_of(tmp_path), "FS", 3030, salvage=True) for _ in range(2))
    assert second.rarities == first.rarities and first.weight("Charger CGR-1A1")
    install(tmp_path, {3025: atlas_table("FS:10")})
    assert list_of(library_of(tmp_path), "FS", 3025).weight(ATLAS) == 32


def test_a_design_newer_than_the_year_is_dropped_and_takes_no_share(tmp_path):
    table = atlas_table("IS:4", {"AS7-D": "General:2", "AS7-S4": "General:10"})
    fielded = list_of(library_of(install(tmp_path, {3028: table})), "FS", 3028)
    assert {name: rarity.weight for name, rarity in fielded.rarities.items()} == {ATLAS: 4}


def test_a_chassis_is_known_by_its_type_too(tmp_path):
    table = year_table(chassis("Atlas", "FS:8", "AS7-D", "Aero"), chassis("Atlas", "DC:8", "AS7-D"))
    library = library_of(install(tmp_path, {3028: table}))
    assert not list_of(library, "FS", 3028).rarities
    assert list_of(library, "DC", 3028).weight(ATLAS) == 16


def test_an_old_name_in_a_table_is_followed_through_the_renames(tmp_path):
    install(tmp_path, {3028: year_table(chassis("Titan", "IS:4", "T-1"))})
    (tmp_path / "data/mekfiles/name_changes.txt").write_text(f"Titan T-1|{ATLAS}\n")
    assert set(list_of(library_of(tmp_path), "FS", 3028).rarities) == {ATLAS}


def test_salvage_is_taken_only_if_asked_for_and_in_its_shares(tmp_path):
    salvage = "<faction key='FS'><salvage pct='20'>DC:3,LA:1</salvage></faction>"
    own = (
        chassis("Dervish", "FS:8", "DV-6M"),
        chassis("Zeus", "LA:2", "ZEU-6S"),
        chassis("Atlas", "DC:9", "AS7-D"),
    )
    library = library_of(install(tmp_path, {3028: year_table(*own, factions=salvage)}))
    assert set(list_of(library, "FS", 3028).rarities) == {"Dervish DV-6M"}
    shares = list_of(library, "FS", 3028, salvage=True).shares(library.entries)
    assert shares == pytest.approx({"Dervish DV-6M": 80, ATLAS: 15, "Zeus ZEU-6S": 5})


@pytest.mark.parametrize(
    "part", [".", "data", "data/mekfiles", "data/mekfiles/units.zip", "data/forcegenerator"]
)
def test_the_tables_are_found_from_any_part_of_an_install_and_userdata_wins(tmp_path, part):
    install(tmp_path, {3028: atlas_table("FS:2"), 3050: atlas_table("FS:4")})
    install(tmp_path / "userdata", {3028: atlas_table("FS:8")}, factions="")
    zipfile.ZipFile(tmp_path / "data/mekfiles/units.zip", "w").close()
    (tmp_path / "data/forcegenerator/faction_rules").mkdir()
    (tmp_path / "data/forcegenerator/faction_rules/3030.xml").write_text("<ruleset/>")
    library = library_of(tmp_path / part)
    assert library.factions.years == [3028, 3050]
    assert [list_of(library, "FS", year).weight(ATLAS) for year in (3028, 3050)] == [16, 4]


def test_the_tables_are_read_from_an_archive_of_an_install(tmp_path):
    with zipfile.ZipFile(tmp_path / "megamek.zip", "w") as archive:
        archive.writestr("MegaMek/data/forcegenerator/3028.xml", atlas_table("TC:4"))
        archive.writestr("MegaMek/data/forcegenerator/factions.xml", FACTIONS)
    assert list_of(library_of(tmp_path / "megamek.zip"), "Taurian Concordat", 3028).weight(ATLAS) == 4


def test_yaml_factions_come_before_the_xml_and_are_no_designs(tmp_path):
    install(tmp_path, {3028: atlas_table("FS:2,DC:8,OLD:6")})
    for folder in ("factions", "commands"):
        (tmp_path / "data/universe" / folder).mkdir(parents=True)
    (tmp_path / "data/universe/factions/TC.yml").write_text("key: TC\nname: Taurus\nfallBackFactions: [DC]\n")
    (tmp_path / "data/universe/commands/NEW.yml").write_text(
        "key: NEW\nname: New Guard\naliases: [OLD]\nnameChanges:\n  3040: Newer Guard\n"
        "yearsActive:\n  - start: 3000\n    end: 3030\n  - start: 3060\ntags: [CLAN]\n"
    )
    library_of(tmp_path).shelves  # noqa: B018 - the second library reads the factions from the index
    library = library_of(tmp_path)
    assert not library.shelves[0].unread
    assert list_of(library, "Taurus", 3028).weight(ATLAS) == 16
    for name in ("NEW", "old", "newer guard"):
        fielded = list_of(library, name, 3028)
        assert (fielded.name, fielded.organisation, fielded.weight(ATLAS)) == ("New Guard", "clan", 8)
    with pytest.raises(InputError, match="3000 to 3030 and from 3060"):
        list_of(library, "NEW", 3045)


def test_parents_in_a_circle_come_to_an_end(tmp_path):
    circle = "".join(
        f"<faction key='{key}'><parentFaction>{parent}</parentFaction></faction>"
        for key, parent in ("AB", "BA")
    )
    install(tmp_path, {3028: atlas_table("General:4")}, f"<factions>{circle}</factions>")
    assert list_of(library_of(tmp_path), "A", 3028).weight(ATLAS) == 4


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("fs", "FS"),
        ("House Steiner", "LA"),
        ("Davion", "FS"),
        ("kurita", "DC"),
        ("the Draconis Combine", "DC"),
        ("Lyran League", "LA"),
        ("Wolf", "CW"),
        ("dc.sl", "DC.SL"),
        ("mercenaries", "MERC"),
    ],
)
def test_a_faction_goes_by_its_key_and_its_names(tmp_path, typed, key):
    assert library_of(usual_install(tmp_path)).factions.find_faction(typed).key == key


@pytest.mark.parametrize(
    ("typed", "offered"), [("Stiener", "(LA)"), ("Taurian", "(TC)"), ("Clan Wulf", "(CW)")]
)
def test_an_unknown_faction_gets_suggestions(tmp_path, typed, offered):
    with pytest.raises(InputError, match="unknown-faction") as refusal:
        library_of(usual_install(tmp_path)).factions.find_faction(typed)
    assert offered in refusal.value.diagnostics[0].help


def test_an_era_is_taken_at_the_last_year_that_the_faction_sees(tmp_path):
    lists = library_of(usual_install(tmp_path)).factions
    assert lists.year_asked_for(None, "clan invasion") == 3061
    assert lists.year_asked_for(None, "Clan-Invasion", lists.find_faction("CSJ")) == 3060
    assert lists.year_asked_for(None, "Succession Wars") == 3049
    with pytest.raises(InputError, match="did you mean `Jihad`"):
        lists.year_asked_for(None, "Jihaad")


def test_an_installs_eras_come_first_and_end_is_the_last_year(tmp_path):
    (usual_install(tmp_path) / "data/universe").mkdir()
    (tmp_path / "data/universe/eras.xml").write_text(
        "<eras><era><code>NOW</code><name>Now</name></era>"
        "<era><code>LULL</code><name>The Lull</name><end>3040-01-01</end><mulid>256</mulid></era></eras>"
    )
    lists = library_of(tmp_path).factions
    assert [lists.year_asked_for(None, era) for era in ("lull", "Renaissance", "now")] == [3040, 3040, 3160]


def test_a_designs_own_lines_count(tmp_path):
    install(tmp_path, {3028: atlas_table("FS:6")})
    variant(tmp_path, "AS7-X", lines="availability:FS:8,LA:4\navailability:3040-3045 LA:0,DC:2")
    library = library_of(tmp_path)

    def weight(faction, year):
        return list_of(library, faction, year).weight("Atlas AS7-X")

    # The Suns' chassis weighs 8, and is shared between two models of value 8.
    assert [weight("FS", 3028), weight("LA", 3028), weight("DC", 3028)] == [4, 4, 0]
    assert [weight("FS", 3045), weight("LA", 3045), weight("DC", 3045), weight("DC", 3046)] == [4, 0, 2, 0]


def test_own_lines_serve_without_tables_and_a_damaged_one_has_its_line(tmp_path):
    path = variant(tmp_path, "AS7-X", lines="availability:IS:4,CW:lots")
    fielded = list_of(library_of(tmp_path), "Davion", 3028)
    assert set(fielded.rarities) == {"Atlas AS7-X"}
    assert [each.line for each in fielded.warnings] == [len(path.read_text().splitlines())]


def test_a_reply_is_its_factions_list_in_its_era_with_the_general_list(tmp_path):
    reply(tmp_path / "a.json", [ATLAS, "Atlas AS7-S4"], "?Factions=29&AvailableEras=256&Types=18")
    reply(tmp_path / "b.json", ["Locust LCT-1V"], "?Factions=55&AvailableEras=256")
    reply(tmp_path / "c.json", ["Zeus ZEU-6S"], "?Factions=60&AvailableEras=256")
    library = library_of(tmp_path)
    assert set(list_of(library, "Davion", 3025).rarities) == {ATLAS, "Locust LCT-1V"}
    with pytest.raises(InputError, match="its saved replies are for Renaissance"):
        list_of(library, "Davion", 3055)
    with pytest.raises(InputError, match="no-faction-list"):
        list_of(library, "Kurita", 3025)


@pytest.mark.parametrize(
    ("file", "search", "crumbs", "typed"),
    [
        ("Kurita.json", "", (), "DC"),
        ("House Kurita/heavies.json", "", (), "DC"),
        ("club list.json", "?Types=18", (), "Club List"),
        ("x.json", "?Factions=9999", [("Factions", "Far Traders")], "far traders"),
    ],
)
def test_a_reply_without_a_known_number_goes_by_its_words_or_its_file(tmp_path, file, search, crumbs, typed):
    reply(tmp_path / file, [ATLAS], search, crumbs)
    assert set(list_of(library_of(tmp_path), typed, 3025).rarities) == {ATLAS}


def test_a_reply_decides_the_kinds_that_it_holds_and_the_tables_give_rarity(tmp_path):
    reply(usual_install(tmp_path) / "suns.json", [ATLAS, "Locust LCT-1V"], "?Factions=29&Types=18")
    fielded = list_of(library_of(tmp_path), "FS", 3025)
    assert EVERYONES & set(fielded.rarities) == {ATLAS, "Locust LCT-1V"}
    assert fielded.weight("Locust LCT-1V") == 16
    assert fielded.weight("Manticore Heavy Tank") == 8


@pytest.mark.parametrize(
    ("file", "text", "line", "cause"),
    [
        ("forcegenerator/3028.xml", atlas_table("FS:5").replace("</model>", ""), 7, "mismatched tag"),
        (
            "forcegenerator/3028.xml",
            atlas_table("IS:3,FS:often"),
            5,
            "`FS:often` is not an availability code",
        ),
        ("forcegenerator/3028.xml", atlas_table("FS:11"), 5, "`FS:11`"),
        ("forcegenerator/3028.xml", atlas_table("FS:5").replace(" name='Atlas'", ""), 4, "has no `name`"),
        ("forcegenerator/3028.xml", "\n<html/>", 2, "not with <ratgen>"),
        ("forcegenerator/factions.xml", FACTIONS.replace("2317-", "long ago"), 6, "not a span of years"),
        ("universe/factions/FS.yml", "key: FS\nyearsActive:\n  - start: soon\n", 3, "`soon` is not a year"),
        ("universe/factions/FS.yml", "key: FS\nfallBackFactions: IS\n", 2, "not a list of names"),
        ("universe/factions/FS.yml", "name: Suns\n", 1, "no `key`"),
    ],
)
def test_a_damaged_table_gets_its_line_and_cause(tmp_path, file, text, line, cause):
    path = install(tmp_path, {}) / "data" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    with pytest.raises(InputError) as refusal:
        list_of(library_of(tmp_path), "FS", 3028)
    (fault,) = refusal.value.diagnostics
    assert (fault.file, fault.line) == (str(path), line)
    assert cause in fault.message


def test_damage_to_another_factions_code_is_only_a_warning(tmp_path):
    fielded = list_of(library_of(install(tmp_path, {3028: atlas_table("DC:x,FS:4")})), "FS", 3028)
    assert fielded.weight(ATLAS) == 4
    assert [(each.severity, each.line) for each in fielded.warnings] == [("warning", 5)]
