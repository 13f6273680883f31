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
    modifier: int
    leadership: int
    formations: int
    concealment: int
    scouting: int


class Morale(NamedTuple):
    evade: int
    combat: int


class DropResult(NamedTuple):
    name: str
    least_margin: int
    combat: int
    damage: int


class Protection(NamedTuple):
    """Percentages, but for the `garrison`, which is in regiments."""

    ground: int
    air: int
    orbital: int
    infiltrated: int
    attack: int
    garrison: int


class Warhead(NamedTuple):
    standard_damage: int
    capital_half_levels: int
    brian_half_levels: int


class Zone(NamedTuple):
    """A ring of the approach map. Its steps cost `within` and `inward` half MP."""

    letter: str
    sectors: int
    north: int
    within: int
    inward: int
    defender: tuple[int, ...]
    jump_tn: int
    jump_initiative: int


class Organisation(NamedTuple):
    elements: int
    largest_formation: int


@dataclass(frozen=True)
class Tables:
    """`experience` goes by Skill, `morale` by step, and `drops` from the best result to the worst."""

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
        return next(zone for zone in self.zones if zone.letter == sector[0])


def read_tables(ruleset: Ruleset) -> Tables:
    play, experience, morale, drops, forts, weapons, nuclear, zones, sizes = map(ruleset.table, NAMES)
    rules, skills = [each.name for each in fields(Numbers)], [str(skill) for skill in range(8)]
    for table, keys in (play, rules), (experience, skills), (morale, MORALE), (zones, ZONES):
        _no_other_rows(table, list(keys))
    results = [DropResult(row.key, *_wholes(row, DropResult._fields[1:], -LARGEST)) for row in drops]
    return Tables(
        Numbers(*(_whole(play[rule], "value", *_RANGES.get(rule, (0, LARGEST))) for rule in rules)),
        tuple(_experience(experience[skill]) for skill in skills),
        tuple(Morale(*_wholes(morale[step], Morale._fields)) for step in MORALE),
        tuple(sorted(results, key=lambda result: -result.least_margin)),
        {row.key: _protection(row) for row in forts},
        {row.key: (_whole(row, "short"), _whole(row, "medium"), _whole(row, "long")) for row in weapons},
        {row.key: _warhead(row) for row in nuclear},
        tuple(_zone(zones[name]) for name in ZONES),
        {row.key: Organisation(*_wholes(row, Organisation._fields, 1)) for row in sizes},
    )


def _no_other_rows(table: Table, keys: list[str]) -> None:
    """A misspelt row would otherwise change nothing, and say nothing."""
    for row in table:
        if row.key not in keys:
            remedy = did_you_mean(row.key, keys, "`mechforge tables -o DIR` writes a copy to edit")
            raise InputError(BAD_TABLE(f"{table.name} has no row `{row.key}`", row.place, remedy))


def _whole(row: Row, column: str, least: int = 0, most: int = LARGEST) -> int:
    return row.between(column, least, most)


def _wholes(row: Row, columns: tuple[str, ...], least: int = 0, most: int = LARGEST) -> list[int]:
    return [_whole(row, column, least, most) for column in columns]


def _halves(row: Row, column: str, least: int = 0) -> int:
    halves = 2 * row.number(column)
    if halves % 1 or halves < least:
        raise row.refusal(column, f"a multiple of 0.5 that is {least / 2:g} or more")
    return int(halves)


def _experience(row: Row) -> Experience:
    return Experience(_whole(row, "modifier", -20, 20), *_wholes(row, Experience._fields[1:], 0, 50))


def _protection(row: Row) -> Protection:
    return Protection._make([*_wholes(row, Protection._fields[:5], 0, 100), _whole(row, "garrison")])


def _warhead(row: Row) -> Warhead:
    return Warhead(
        _whole(row, "standard_damage"), _halves(row, "capital_levels"), _halves(row, "brian_levels")
    )


def _zone(row: Row) -> Zone:
    sectors = _whole(row, "sectors", 3, 24)
    starts = row.numbers("defender")
    if not starts or any(start not in range(1, sectors + 1) for start in starts):
        raise row.refusal("defender", f"sectors from 1 to {sectors}, as in 1/2/3")
    return Zone(
        row.key[0].upper(),
        sectors,
        _whole(row, "north", 1, sectors),
        _halves(row, "within", 1),
        _halves(row, "inward", 1),
        tuple(map(int, starts)),
        _whole(row, "jump_tn"),
        _whole(row, "jump_initiative"),
    )
