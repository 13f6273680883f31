"""Rosters and designs for the tests of forces. Figures of published units are the Master Unit List's."""

import json

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings

SETTING = Settings()
RULES = SETTING.ruleset

ZEUS, FLASHMAN, DERVISH, HERMES = "Zeus ZEU-6S", "Flashman FLS-7K", "Dervish DV-6M", "Hermes II HER-2S"
LOCUST, GRIFFIN, WARHAMMER, ATLAS = "Locust LCT-1V", "Griffin GRF-1N", "Warhammer WHM-6R", "Atlas AS7-D"
NOVA, TIMBER_WOLF = "Black Hawk (Nova) Prime", "Mad Cat (Timber Wolf) Prime"
BOOK_LANCE = [ZEUS, FLASHMAN, DERVISH, HERMES]

COMPANY_CSV = """\
Company,Lance,Design,Pilot,Gunnery,Piloting
Anvil Company,Command Lance,BattleMaster BLR-1G,Anvil One,3,4
Anvil Company,Command Lance,Warhammer WHM-6R,,4,5
Anvil Company,Command Lance,Marauder MAD-3R,,4,5
Anvil Company,Command Lance,Thunderbolt TDR-5S,,4,5
Anvil Company,Fire Lance,Archer ARC-2R,,4,5
Anvil Company,Fire Lance,Archer ARC-2R,,4,5
Anvil Company,Fire Lance,Rifleman RFL-3N,,4,5
Anvil Company,Fire Lance,Crusader CRD-3R,,4,5
Anvil Company,Recon Lance,Phoenix Hawk PXH-1,,4,5
Anvil Company,Recon Lance,Locust LCT-1V,,4,5
Anvil Company,Recon Lance,Wasp WSP-1A,,4,5
Anvil Company,Recon Lance,Stinger STG-3R,,4,5
"""

TANK = {
    "name": "Field Tank",
    "card": {"type": "CV", "size": 3, "move": '8"t', "armor": 5, "structure": 3, "damage": "3/3/1", "pv": 30},
    "element": {"mp": "4t", "structure": 6, "damage": "3/2/1", "weight_class": "heavy", "points": 8},
}
ELEMENTALS = {
    "name": "Elemental Point",
    "card": {"type": "BA", "size": 1, "move": "6j", "armor": 2, "structure": 2, "damage": "2/1/0", "pv": 19},
    "element": {"kind": "battle armor", "mp": "3J", "armor": 2, "damage": "2/1/-", "points": 3},
}
PLATOON = {
    "name": "Rifle Platoon",
    "card": {"type": "CI", "size": 1, "move": "2f", "armor": 2, "structure": 1, "damage": "1/1/0", "pv": 8},
    "element": {"kind": "infantry", "mp": "1", "armor": 1, "damage": "1/-/-", "points": 0.5},
}
FIGHTER = {
    "name": "Fighter",
    "card": {"type": "AF", "size": 2, "move": "7a", "armor": 5, "structure": 3, "damage": "3/3/1", "pv": 28},
    "element": {
        "kind": "fighter",
        "mp": "7",
        "armor": 4,
        "damage": "3/2/1",
        "weight_class": "medium",
        "points": 11,
    },
}

_GUILLOTINE = """\
chassis: Guillotine
tons: 70
walk: 4
jump: 4
armor: {HD: 9, CT: [27, 12], LT: [22, 8], RT: [22, 8], LA: 20, RA: 20, LL: 22, RL: 22}
"""
PUBLISHED = {
    "Orion ON1-VA": """\
chassis: Orion
model: ON1-VA
tons: 75
walk: 4
heat_sinks: 16
armor: {HD: 9, CT: [36, 10], LT: [22, 10], RT: [22, 10], LA: 24, RA: 24, LL: 32, RL: 32}
actuators: {LA: no hand, RA: no hand}
equipment:
  LA: [SRM 4, Medium Laser]
  RA: [SRM 4, Medium Laser]
  LT: [SRM 4 ammo x2]
  RT: [AC/10, AC/10 ammo x2]
""",
    "Guillotine GLT-4L": _GUILLOTINE
    + """\
model: GLT-4L
heat_sinks: 22
equipment:
  LA: [Large Laser]
  RA: [Medium Laser x2]
  LT: [Medium Laser]
  RT: [Medium Laser, SRM 6 ammo]
  CT: [SRM 6]
""",
    "Guillotine GLT-5M": _GUILLOTINE
    + """\
model: GLT-5M
heat_sinks: 25
structure: Endo Steel
equipment:
  LA: [ER Large Laser]
  RA: [Medium Laser x2]
  LT: [Medium Laser]
  RT: [Medium Laser, SRM 6 ammo, CASE]
  CT: [SRM 6]
""",
    "Highlander HGN-733C": """\
chassis: Highlander
model: HGN-733C
tons: 90
walk: 3
jump: 3
heat_sinks: 13
armor: {HD: 9, CT: [41, 17], LT: [28, 10], RT: [28, 10], LA: 30, RA: 30, LL: 38, RL: 38}
actuators: {RA: no lower arm}
equipment:
  LA: [SRM 6]
  RA: [AC/20]
  LT: [LRM 20, SRM 6 ammo, LRM 20 ammo x2]
  RT: [Medium Laser x2, AC/20 ammo x2]
""",
}


def design(chassis="Tester", model="T-1", gear="Medium Laser", **keys):
    """A legal 50-ton design with tons to spare."""
    data = {"format": 1, "chassis": chassis, "model": model, "tons": 50, "walk": 4, "armor": {"tons": 8}}
    return json.dumps(data | {"equipment": {"RT": gear.split(", ")}} | keys, indent=1)


def ssw_mech(*loadouts):
    """A 20-ton scout as an .ssw file has it. With loadouts, each (name, weapon), it is an OmniMech."""

    def gun(name):
        return f'<equipment><name>(IS) {name}</name><location index="0">RT</location></equipment>'

    armor = "".join(f"<{at}>4</{at}>" for at in ("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl"))
    sinks = "".join(f'<location index="{n}">{at}</location>' for at in ("LL", "RL") for n in (4, 5))
    return f"""<mech name="Skitter" model="SK-1" tons="20" omnimech="{str(bool(loadouts)).upper()}">
<ssw_savefile_version>3</ssw_savefile_version><rules_level>1</rules_level><year>3055</year>
<mech_type>BattleMech</mech_type><techbase>Inner Sphere</techbase><motive_type>Biped</motive_type>
<structure techbase="2"><type>Standard Structure</type></structure>
<engine rating="160" lsstart="-1" rsstart="-1" techbase="2">Fusion Engine</engine>
<gyro techbase="2">Standard Gyro</gyro><cockpit><type>Standard Cockpit</type></cockpit>
<armor techbase="2"><type>Standard Armor</type>{armor}<ctr>0</ctr><ltr>0</ltr><rtr>0</rtr></armor>
<baseloadout><actuators lla="TRUE" lh="TRUE" rla="TRUE" rh="TRUE"/>
<heatsinks number="10" techbase="2"><type>Single Heat Sink</type>{sinks}</heatsinks>
{"" if loadouts else gun("Medium Laser")}</baseloadout>
{"".join(f'<loadout name="{name}">{gun(weapon)}</loadout>' for name, weapon in loadouts)}</mech>"""


def put(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def roster_file(folder, **keys):
    return put(folder, "force.yaml", json.dumps({"format": 1, "name": "Test"} | keys, indent=1))


def load(path, settings=SETTING):
    return load_force([str(path)], settings)


def force(folder, **keys):
    return load(roster_file(folder, **keys))


def codes(diagnostics):
    return [found.code for found in diagnostics]


def shape(formation):
    """A lance as its number of units, and anything larger as (level, [its parts])."""
    if not formation.formations:
        return len(formation.units)
    return formation.level, [shape(child) for child in formation.formations]


def outline(roster):
    """All that a roster says, in a form that compares."""
    return roster.organisation, [
        (
            (formation.name, formation.level, formation.type, formation.supports),
            [
                (u.name, u.pilot, u.damage, u.commander, u.card, u.element, u.counter, u.combat_element)
                for u in formation.units
            ],
        )
        for formation in roster.top.walk()
    ]


def converted(run, path, scale, *more):
    return json.loads(run("convert", path, "--to", scale, "--format", "json", *more).stdout)
