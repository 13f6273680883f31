"""The game's tables in typed form. A set-up carries them, so a log replays without the user's overlays."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.text import did_you_mean
from mechforge.games.acs.rules.numbers import Numbers
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import BAD_TABLE, Row, Table

NAMES = (
    "acs_play",
    "acs_experience",
    "acs_morale",
    "acs_drops",
    "acs_fortifications",
    "acs_fort_weapons",
    "acs_nuclear",
    "acs_zones",
    "acs_organisations",
)
MORALE = ("steady", "shaken", "unsteady", "wavering", "retreated")
ZONES = ("inner", "middle", "outer", "peripheral")
LONGEST_GAME = 200
LARGEST = 100_000
"""The largest number that any table may give."""
FEWEST_SECTORS = 3
MOST_SECTORS = 24

# The least and the most for some rows of `acs_play`. The others may be from 0 to LARGEST.
_RANGES = {
    "turn_limit": (1, LONGEST_GAME),
    "approach_turns": (0, LONGEST_GAME),
    "tactics_limit": (0, 20),
    "hunt_dice": (0, 10),
    "wound_percent": (1, 99),
    **dict.fromkeys(("wreck_percent", "salvage_percent", "crippled_percent"), (0, 100)),
    "fort_skill": (0, 7),
    "decisive_percent": (100, LARGEST),
    **dict.fromkeys(("fatigue_divisor", "transit_days", "hex_mp", "crowd_regiments"), (1, LARGEST)),
    **dict.fromkeys(("garrison_cards", "depot_points", "bombard_divisor"), (1, LARGEST)),
    **dict.fromkeys(("standard_fort_armor", "capital_fort_armor", "morale_step_margin"), (1, LARGEST)),
}


class Experience(NamedTuple):
    """The figures for one Skill. See "Experience Modifier Table".

    `modifier` is added to target numbers, and `leadership` is the Leadership Rating. `formations` is how
    many may be hidden at once, or adjusted in a turn. `concealment` is the base target number to hide, and
    `scouting` is added to scouting points.
    """

    modifier: int
    leadership: int
    formations: int
    concealment: int
    scouting: int


class Morale(NamedTuple):
    """What one step of morale adds to the target numbers to `evade`, and for `combat` and hiding."""

    evade: int
    combat: int


class DropResult(NamedTuple):
    """A result of a combat drop.

    `combat` is added to the troops' target number, and `damage` is a percentage added to the damage that
    they take.
    """

    name: str
    least_margin: int
    combat: int
    damage: int


class Protection(NamedTuple):
    """What a level of fortification does for its garrison. See "Fortifications Table".

    `ground`, `air` (which includes artillery) and `orbital` are percentages off the damage that the
    garrison takes. `infiltrated` replaces `ground` once the enemy is inside. `attack` is the percentage
    off the damage that the garrison deals, and `garrison` is its greatest size in regiments.
    """

    ground: int
    air: int
    orbital: int
    infiltrated: int
    attack: int
    garrison: int


class Warhead(NamedTuple):
    """A nuclear weapon's effect: damage to a standard fortification, and half levels off the other kinds."""

    standard_damage: int
    capital_half_levels: int
    brian_half_levels: int


class Zone(NamedTuple):
    """A ring of the approach map.

    `north` is the sector that lies due north, and `defender` lists those where the defender may start. A
    step costs `within` half MP along the ring, and `inward` half MP to or from the next ring in. A jump to
    the zone needs a roll of `jump_tn`, and adds `jump_initiative` to initiative.
    """

    letter: str
    sectors: int
    north: int
    within: int
    inward: int
    defender: tuple[int, ...]
    jump_tn: int
    jump_initiative: int


class Organisation(NamedTuple):
    """The `elements` in a regiment, Cluster or Level IV, and how many of those make the largest Formation."""

    elements: int
    largest_formation: int


@dataclass(frozen=True)
class Tables:
    """All the game's tables. `experience` goes by Skill, `morale` by step, and `drops` from best to worst."""

    numbers: Numbers
    experience: tuple[Experience, ...]
    morale: tuple[Morale, ...]
    drops: tuple[DropResult, ...]
    fortifications: dict[str, Protection]
    fort_weapons: dict[str, tuple[int, int, int]]
    nuclear: dict[str, Warhead]
    zones: tuple[Zone, ...]
    organisations: dict[str, Organisation]

    def zone(self, sector: str) -> Zone:
        """The zone that a sector is in. The zone's letter alone will also do."""
        return next(zone for zone in self.zones if zone.letter == sector[0])


def read_tables(ruleset: Ruleset) -> Tables:
    """Read and check the game's tables, with any overlays that the ruleset has."""
    play, experience, morale, drops, forts, weapons, nuclear, zones, organisations = map(ruleset.table, NAMES)
    rules = [field.name for field in fields(Numbers)]
    skills = [str(skill) for skill in range(8)]
    _no_other_rows(play, rules)
    _no_other_rows(experience, skills)
    _no_other_rows(morale, list(MORALE))
    _no_other_rows(zones, list(ZONES))
    drop_results = [_drop_result(row) for row in drops]
    return Tables(
        numbers=Numbers(**{rule: _number(play, rule) for rule in rules}),
        experience=tuple(_experience(experience[skill]) for skill in skills),
        morale=tuple(Morale(*_wholes(morale[step], Morale._fields)) for step in MORALE),
        drops=tuple(sorted(drop_results, key=lambda result: -result.least_margin)),
        fortifications={row.key: _protection(row) for row in forts},
        fort_weapons={row.key: _fort_weapons(row) for row in weapons},
        nuclear={row.key: _warhead(row) for row in nuclear},
        zones=tuple(_zone(zones[name]) for name in ZONES),
        organisations={row.key: _organisation(row) for row in organisations},
    )


def _no_other_rows(table: Table, keys: list[str]) -> None:
    """Refuse a table that has a row of any other name. A misspelt one would be ignored in silence."""
    for row in table:
        if row.key not in keys:
            remedy = did_you_mean(row.key, keys, "`mechforge tables -o DIR` writes a copy to edit")
            raise InputError(BAD_TABLE(f"{table.name} has no row `{row.key}`", row.place, remedy))


def _whole(row: Row, column: str, least: int = 0, most: int = LARGEST) -> int:
    return row.between(column, least, most)


def _wholes(row: Row, columns: tuple[str, ...], least: int = 0, most: int = LARGEST) -> list[int]:
    return [_whole(row, column, least, most) for column in columns]


def _halves(row: Row, column: str, least: int = 0) -> int:
    """A cell that holds a multiple of 0.5, as a count of halves."""
    halves = 2 * row.number(column)
    if halves % 1 or halves < least:
        raise row.refusal(column, f"a multiple of 0.5 that is {least / 2:g} or more")
    return int(halves)


def _number(play: Table, rule: str) -> int:
    least, most = _RANGES.get(rule, (0, LARGEST))
    return _whole(play[rule], "value", least, most)


def _experience(row: Row) -> Experience:
    modifier = _whole(row, "modifier", least=-20, most=20)
    others = _wholes(row, ("leadership", "formations", "concealment", "scouting"), most=50)
    return Experience(modifier, *others)


def _drop_result(row: Row) -> DropResult:
    return DropResult(row.key, *_wholes(row, ("least_margin", "combat", "damage"), least=-LARGEST))


def _fort_weapons(row: Row) -> tuple[int, int, int]:
    return _whole(row, "short"), _whole(row, "medium"), _whole(row, "long")


def _organisation(row: Row) -> Organisation:
    return Organisation(*_wholes(row, Organisation._fields, least=1))


def _protection(row: Row) -> Protection:
    percentages = _wholes(row, ("ground", "air", "orbital", "infiltrated", "attack"), most=100)
    return Protection._make([*percentages, _whole(row, "garrison")])


def _warhead(row: Row) -> Warhead:
    return Warhead(
        _whole(row, "standard_damage"), _halves(row, "capital_levels"), _halves(row, "brian_levels")
    )


def _zone(row: Row) -> Zone:
    sectors = _whole(row, "sectors", FEWEST_SECTORS, MOST_SECTORS)
    starts = row.numbers("defender")
    if not starts or any(start not in range(1, sectors + 1) for start in starts):
        raise row.refusal("defender", f"sectors from 1 to {sectors}, as in 1/2/3")
    return Zone(
        letter=row.key[0].upper(),
        sectors=sectors,
        north=_whole(row, "north", least=1, most=sectors),
        within=_halves(row, "within", least=1),
        inward=_halves(row, "inward", least=1),
        defender=tuple(map(int, starts)),
        jump_tn=_whole(row, "jump_tn"),
        jump_initiative=_whole(row, "jump_initiative"),
    )
