"""Faction tables of our own writing, in MegaMek's forms. Their values are made up for the tests."""

import json

from mechforge.library.export import export
from mechforge.library.index import Library
from mechforge.library.settings import Settings

FACTIONS = """<?xml version='1.0' encoding='UTF-8'?>
<factions>
  <faction key='IS' name='Inner Sphere - General'>
    <years>-</years><ratingLevels>F,D,C,B,A</ratingLevels>
  </faction>
  <faction key='FS' name='Federated Suns'><years>2317-</years><parentFaction>IS</parentFaction></faction>
  <faction key='LA' name='Lyran Commonwealth'>
    <nameChange year='3058'>Lyran League</nameChange><years>2341-</years><parentFaction>IS</parentFaction>
  </faction>
  <faction key='DC' name='Draconis Combine'><years>2319-</years><parentFaction>IS</parentFaction></faction>
  <faction key='DC.SL' name='Sword of Light'>
    <years>2319-</years><ratingLevels>A</ratingLevels><parentFaction>DC</parentFaction>
  </faction>
  <faction key='FC' name='Joint Command'>
    <years>3028-3057</years><parentFaction>FS,LA</parentFaction>
  </faction>
  <faction key='MERC' name='Mercenary'><years>-</years><parentFaction>IS</parentFaction></faction>
  <faction key='WOB' name='Word of Blake'><years>3052-3081</years><parentFaction>IS</parentFaction></faction>
  <faction key='TC' name='Taurian Concordat' periphery='true'><years>2335-</years></faction>
  <faction key='CLAN' name='Clan - General' clan='true'><years>2807-</years></faction>
  <faction key='CW' name='Clan Wolf' clan='true'>
    <years>2807-</years><parentFaction>CLAN</parentFaction>
  </faction>
  <faction key='CSJ' name='Clan Smoke Jaguar' clan='true'>
    <years>2807-3060</years><parentFaction>CLAN</parentFaction>
  </faction>
</factions>
"""


def chassis(name, codes, models, unit_type="Mek"):
    """A chassis's lines. `models` gives each model's codes, or is one model that goes to everyone."""
    if isinstance(models, str):
        models = {models: "General:8"}
    lines = [f"<chassis name='{name}' unitType='{unit_type}'>", f"<availability>{codes}</availability>"]
    for model, own in models.items():
        lines.append(f"<model name='{model}'><availability>{own}</availability></model>")
    return "\n".join([*lines, "</chassis>"])


def year_table(*every_chassis, factions=""):
    return (
        f"<ratgen>\n<factions>{factions}</factions>\n<units>\n"
        + "\n".join(every_chassis)
        + "\n</units></ratgen>\n"
    )


def install(folder, tables, factions=FACTIONS):
    """A MegaMek folder with these tables, by their years."""
    generator = folder / "data/forcegenerator"
    generator.mkdir(parents=True, exist_ok=True)
    (folder / "data/mekfiles").mkdir(exist_ok=True)
    if factions:
        (generator / "factions.xml").write_text(factions)
    for year, text in tables.items():
        (generator / f"{year}.xml").write_text(text)
    return folder


SHARED = (
    chassis("Locust", "IS:8", "LCT-1V"),
    chassis("Wasp", "IS:8", "WSP-1A"),
    chassis("Griffin", "IS:6", "GRF-1N"),
    chassis("Archer", "IS:6", "ARC-2R"),
    chassis("Atlas", "IS:3", "AS7-D"),
    chassis("Zeus", "LA:8", "ZEU-6S"),
    chassis("Dervish", "FS:8", "DV-6M"),
    chassis("Charger", "DC:8", "CGR-1A1"),
    chassis("Manticore Heavy Tank", "IS:6", "(Standard)", "Tank"),
    chassis("Corsair", "FS:6", "CSR-V12", "Aero"),
    chassis("Foot Platoon", "IS:6", "(Rifle)", "Infantry"),
    chassis("Mad Cat (Timber Wolf)", "CLAN:7", "Prime"),
    chassis("Black Hawk (Nova)", "CLAN:7", "Prime"),
)
EVERYONES = {"Locust LCT-1V", "Wasp WSP-1A", "Griffin GRF-1N", "Archer ARC-2R", "Atlas AS7-D"}
OWN = {"LA": "Zeus ZEU-6S", "FS": "Dervish DV-6M", "DC": "Charger CGR-1A1"}
CLAN_MECHS = {"Mad Cat (Timber Wolf) Prime", "Black Hawk (Nova) Prime"}
SALVAGE = "<faction key='FS'><salvage pct='20'>DC:3,LA:1</salvage></faction>"


def usual_install(folder):
    """Each of three Houses has one 'Mech of its own, and the Word of Blake has the Flashman."""
    later = year_table(*SHARED, chassis("Flashman", "WOB:9", "FLS-7K"))
    return install(folder, {3025: year_table(*SHARED, factions=SALVAGE), 3055: later})


def library_of(*paths):
    return Library(Settings(libraries=paths), jobs=1)


def list_of(library, faction, year, **wishes):
    lists = library.factions
    return lists.list_for(lists.find_faction(faction), year, **wishes)


def variant(folder, model, year=2800, lines=""):
    """An Atlas of another model, as an .mtf file with any further lines."""
    library = library_of()
    text = export(library.load("Atlas AS7-D"), library.settings, form="mtf").text
    kept = [line for line in text.splitlines() if not line.lower().startswith(("model:", "era:", "mul id:"))]
    path = folder / f"Atlas {model}.mtf"
    path.write_text("\n".join([*kept, f"model:{model}", f"era:{year}", lines, ""]))
    return path


def reply(path, names, search="", crumbs=()):
    """A saved reply of the Master Unit List. With no `search`, it is the units alone."""
    units = [{"Id": 90_000 + number, "Name": name, "BFPointValue": 0} for number, name in enumerate(names)]
    whole = {
        "Units": units,
        "Search": search,
        "Crumbs": [{"Name": key, "Value": text} for key, text in crumbs],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(whole if search else units))
    return path
