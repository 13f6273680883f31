"""A side's `units` in a scenario: where and how each starts, and whether the rules allow it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.text import counted, did_you_mean, listed, match_key
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battleforce2.rules.air_and_artillery.drops import DROPPERS
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.force import Posting
from mechforge.games.battleforce2.rules.movement import may_climb
from mechforge.games.battleforce2.rules.special.environment import AIRTIGHT
from mechforge.games.battleforce2.rules.special.hiding import may_hide
from mechforge.games.battleforce2.rules.transport import fits, load
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.games.battleforce2.scenario.conditions import off_the_map
from mechforge.games.battleforce2.scenario.model import BattleForceSide, PostingEntry
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.units.hexmap import FACINGS, Hex, hex_name

MOST_CHOICES_NAMED = 12
Fault = tuple[str, str, str]
"""The key at fault, the cause and the remedy."""


def apply_entries(
    postings: Sequence[Posting], side: BattleForceSide, file: YamlFile, role: str, found: list[Diagnostic]
) -> tuple[tuple[Posting, ...], dict[int, int]]:
    """The postings with the side's `units` applied, and for each one named there, its place in that list."""
    result = list(postings)
    lines: dict[int, int] = {}

    def find(typed: str, line: int, key: str) -> int | None:
        """The number of the one unit with that ID or name. If there is not just one, that is a fault."""
        matches = _matching(postings, typed)
        if len(matches) == 1:
            return matches[0]
        units = [postings[number].unit for number in matches or range(len(postings))]
        choices = [f"{unit.id} ({unit.name})" for unit in units[:MOST_CHOICES_NAMED]]
        remedy = f"write the ID of {listed(choices, 'or')}"
        if matches:
            message = f"the {role} has {len(matches)} units called `{typed}`"
        else:
            message = f"the {role} has no unit called `{typed}`"
            remedy = did_you_mean(typed, [unit.name for unit in units], remedy)
        found.append(BAD_SCENARIO(message, file.place(role, "units", line, key), remedy))
        return None

    for line, entry in enumerate(side.units):
        if (number := find(entry.unit, line, "unit")) is None:
            continue
        if number in lines:
            message = f"`{entry.unit}` is listed twice"
            found.append(BAD_SCENARIO(message, file.place(role, "units", line), "make the two entries one"))
        lines[number] = line
        found += [
            BAD_SCENARIO(cause, file.place(role, "units", line, key), remedy)
            for key, cause, remedy in _clashes(entry)
        ]
        result[number] = replace(
            postings[number],
            at=entry.hex,
            facing=FACINGS.index(entry.facing) if entry.facing else None,
            box=entry.box or 0,
            hidden=entry.hidden,
            climbed=entry.climbed,
            grounded=entry.grounded,
            drop=entry.drop or 0,
            aboard=find(entry.aboard, line, "aboard") if entry.aboard else None,
            bombs=tuple(entry.bombs),
            thunder=entry.thunder,
        )
    return tuple(result), lines


def _matching(postings: Sequence[Posting], typed: str) -> list[int]:
    """The numbers of the units with that ID, or else of those with that name."""
    wanted = match_key(typed)
    by_id = [number for number, each in enumerate(postings) if match_key(each.unit.id) == wanted]
    return by_id or [number for number, each in enumerate(postings) if match_key(each.unit.name) == wanted]


def _clashes(entry: PostingEntry) -> Iterator[Fault]:
    """The keys of an entry that cannot go together."""
    places = [key for key in ("hex", "box", "aboard", "drop") if getattr(entry, key)]
    if len(places) > 1:
        yield places[1], f"a unit cannot have both `{places[0]}` and `{places[1]}`", "remove one"
    for key in ("facing", "climbed"):
        if getattr(entry, key) and not entry.hex:
            yield key, f"`{key}` needs a hex", "add `hex:`, or remove it"
    if entry.hidden and (entry.aboard or entry.drop):
        yield "hidden", "a unit that rides or drops cannot also be hidden", "remove `hidden`"


def faults_in_play(
    battle: Battle, side: int, lines: dict[int, int], file: YamlFile, role: str, taken: set[Hex]
) -> Iterator[Diagnostic]:
    """What the rules refuse of a side's start. The `battle` is a trial one, and is of no use afterwards."""
    force = battle.forces[side]
    ground = battle.ground
    units = battle.fielded(side)
    for number, line in lines.items():
        unit = units[number]
        posting = force.postings[number]
        if posting.at and posting.at not in ground.kind:
            yield off_the_map(posting.at, ground.board, file, (role, "units", line, "hex"))
        elif unit.alive:
            faults = (*_in_its_hex(battle, unit, posting, taken), *_of_its_kind(battle, unit, posting))
            for key, cause, remedy in faults:
                yield BAD_SCENARIO(f"{unit.name} {cause}", file.place(role, "units", line, key), remedy)
    for line, gun in enumerate(force.emplacements):
        if gun.at not in ground.kind:
            yield off_the_map(gun.at, ground.board, file, (role, "emplacements", line))
        elif ground.kind[gun.at] != "fortress":
            message = f"only a fortress can be armed, and hex {hex_name(gun.at)} is {ground.kind[gun.at]}"
            remedy = f"add `heavy building 2: {hex_name(gun.at)}` to the map's terrain"
            yield BAD_SCENARIO(message, file.place(role, "emplacements", line), remedy)
    if battle.options.environment.vacuum:
        for unit in units:
            if any(member.kind not in AIRTIGHT for member in unit.members):
                message = f"{unit.name} cannot fight in a vacuum, as only 'Mechs and battle armor can"
                yield BAD_SCENARIO(message, file.place("environment", "vacuum"), "take it out of the force")
    if not any(unit.alive for unit in units):
        yield BAD_SCENARIO(
            f"by its saved damage, all of {force.name} is destroyed", file.place(role, "force"), "repair it"
        )


def _in_its_hex(battle: Battle, unit: Unit, posting: Posting, taken: set[Hex]) -> Iterator[Fault]:
    """What is wrong with a unit's starting hex. The hex is added to `taken`."""
    if not (at := posting.at):
        return
    ground = battle.ground
    name = hex_name(at)
    if unit.kind in AEROSPACE and not posting.grounded:
        return
    if at in taken:
        yield "hex", f"starts in hex {name}, and so does another unit", "move one of them"
    taken.add(at)
    spheroid_can_land = "sph" in unit.has and ground.kind[at] not in ("water", "heavy woods")
    if not (spheroid_can_land or ground.holds(unit.movement_type, at)):
        yield "hex", f"cannot stand in hex {name}, which is {ground.kind[at]}", "move it, or change the map"
    elif posting.climbed and not may_climb(ground, unit, at):
        yield "climbed", f"has no building that bears it in hex {name}", "remove `climbed`, or move it"
    elif posting.hidden and unit.kind not in AEROSPACE and not may_hide(battle, unit, at):
        yield "hidden", f"cannot hide in hex {name}, which is {ground.kind[at]}", "move it into cover"


def _of_its_kind(battle: Battle, unit: Unit, posting: Posting) -> Iterator[Fault]:
    """What an entry asks that this kind of unit cannot do."""
    flies = unit.kind in AEROSPACE
    if posting.grounded and not flies:
        yield "grounded", "is not an aerospace unit", "remove `grounded`"
    if posting.hidden and flies:
        yield "hidden", "is an aerospace unit, and cannot hide", "remove `hidden`"
    if posting.drop and any(member.kind not in DROPPERS for member in unit.members):
        yield "drop", "cannot drop: only 'Mechs and battle armor can", "remove `drop`"
    if posting.thunder and not any(member.thunder for member in unit.members):
        yield "thunder", "has no element with indirect fire or a Clan Arrow IV", "remove `thunder`"
    if posting.bombs and unit.kind != "fighter":
        yield "bombs", "is not a fighter unit", "remove `bombs`"
    elif posting.bombs:
        weight = min(member.element.weight_value for member in unit.members)
        most = battle.tables.figures[f"bombs_{('light', 'medium', 'heavy')[min(weight, 3) - 1]}"]
        if len(posting.bombs) > most:
            yield (
                "bombs",
                f"has {len(posting.bombs)} bombs on each fighter",
                f"keep to {counted(most, 'bomb')}",
            )
    if posting.aboard is not None:
        carrier = battle.units[unit.side][posting.aboard]
        if battle.forces[unit.side].postings[posting.aboard].aboard is None and fits(carrier, unit):
            load(carrier, unit)
        else:
            remedy = (
                "a carrier needs the `tran` for its `car`, or an OmniMech for each element of battle armor"
            )
            yield "aboard", f"does not fit aboard {carrier.name}", remedy
