"""Artillery: shots at hexes that are mapsheets away, their flight and scatter, TAG, and Thunder munitions."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.core.text import counted
from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, hex_name, neighbour
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.combat import evasion
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_firing_heat, apply_damage, damage_units
from mechforge.games.battleforce2.rules.decisions import Listed, PickHex
from mechforge.games.battleforce2.rules.field import Field, Notes, Shell, View
from mechforge.games.battleforce2.rules.sight import (
    LONG_RANGE,
    MEDIUM_RANGE,
    available_attack,
    has_a_rear,
    sees_hex,
)
from mechforge.games.battleforce2.rules.special import buildings, minefields
from mechforge.games.battleforce2.rules.special.concealment import identify
from mechforge.games.battleforce2.rules.special.support import sheet_of, zone_of
from mechforge.games.battleforce2.rules.special.task import Task, TaskType
from mechforge.games.battleforce2.rules.to_hit import base_number, hits, line_of_fire
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, INFANTRY, LONG, Member, Unit
from mechforge.units.hexmap import Hex

BASE = 11
SAME_SHEET_HEXES = 16
GUIDED_HIT_NUMBER = 4
BREACH_NUMBER = 5


class ChooseDesignatedHex(PickHex):
    """A designated target hex, which the side's artillery always hits."""

    log_name = "ChoosePreset"


class Designation(NamedTuple):
    """A unit and its element with TAG, and the enemy unit and element that it marks."""

    unit: int
    element: int
    target: int
    victim: int


class ChooseDesignation(Listed[Designation | None]):
    """Whether TAG guides the Arrow IV missiles landing on a mapsheet. None lets them fall as aimed."""

    log_name = "ChooseDesignation"
    choice_type = Designation | None
    shells: tuple[Shell, ...] = ()


def designate_targets(battle: Battle, side: int) -> Play[None]:
    designated_hexes = battle.notes[side].designated_hexes
    for _ in [member for unit in battle.units[side] for member in unit.alive if member.gun]:
        if free := [at for at in battle.ground.kind if at not in designated_hexes]:
            designated_hexes.add((yield from ask(ChooseDesignatedHex(battle.view(side), free))))


def range_to(field: Field, unit: Unit, at: Hex) -> int:
    """In mapsheets."""
    sheets = zone_of(field, unit).steps_to(sheet_of(field, at))
    if unit.where == "support":
        return sheets
    return 0 if distance(unit.at, at) <= SAME_SHEET_HEXES else max(1, sheets)


def turns_in_flight(sheets: int) -> int:
    return (sheets + 1) // 2


def _sheets(field: Field, unit: Unit, task: Task) -> int | None:
    """The range of a task's target, if it has a proper one."""
    if task.at:
        return range_to(field, unit, task.at) if task.target is None else None
    enemies = field.units[1 - unit.side]
    if task.kind != "shell" or task.target is None or not 0 <= task.target < len(enemies):
        return None
    target = enemies[task.target]
    grounded = target.where == "support" and not target.airborne
    return zone_of(field, unit).steps_to(zone_of(field, target)) if grounded else None


def _loaded(unit: Unit, kind: str) -> list[Member]:
    if unit.where not in ("map", "support") or unit.position in ("air", "submerged"):
        return []
    if kind == "thunder":
        return [member for member in unit.ready() if member.thunder]
    return [member for member in unit.ready() if member.gun and member.values[LONG]]


def gunners(field: Field, unit: Unit, task: Task) -> list[Member]:
    """The elements that would fire."""
    if (sheets := _sheets(field, unit, task)) is None:
        return []
    near = task.at is not None and unit.where == "map" and distance(unit.at, task.at) <= LONG_RANGE
    return [
        member
        for member in task.crew(_loaded(unit, task.kind))
        if (sheets <= field.tables.figures[f"range_{member.gun}"] if member.gun else near)
    ]


def shell_number(notes: Notes, member: Member, key: tuple[int, int, Hex], adjusted: int) -> int | None:
    """The roll that a shot at a hex needs, or None if it cannot miss."""
    sure = key in notes.zeroed or (key[2] in notes.designated_hexes and member.gun)
    return None if sure else BASE + member.skill - adjusted


def chance_on(notes: Notes, unit: Unit, member: Member, at: Hex) -> float:
    key = (unit.number, member.number, at)
    number = shell_number(notes, member, key, notes.observed.get(key, 0))
    return 1 if number is None else ODDS[max(3, number)]


def _fire(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    notes, flight = battle.notes[unit.side], turns_in_flight(_sheets(battle, unit, task) or 0)
    crew = gunners(battle, unit, task)
    identify(battle, unit)
    aim = hex_name(task.at) if task.at else battle.units[1 - unit.side][task.target or 0].label
    lands_in = battle.public.turn + flight
    text = f"{unit.label} fires {counted(len(crew), 'shot')} at {aim}, to land in turn {lands_in}."
    battle.record(task.kind, text, unit=unit.label, aim=aim, lands_in=lands_in)
    for member in crew:
        heat = task.heat_for(unit, member)
        adjusted = notes.observed.get((unit.number, member.number, task.at), 0) if task.at else 0
        damage = member.values[LONG] + heat
        notes.shells.append(
            Shell(unit.number, member.number, lands_in, task.at, task.target, damage, adjusted, task.kind)
        )
        member.attacks_used = BOTH_ATTACKS
        add_firing_heat(battle, unit, member, heat)
    yield from ()


def shells_land(battle: Battle, side: int) -> Play[None]:
    """At the end of the firer's Combat Phase."""
    notes = battle.notes[side]
    if not (due := [shell for shell in notes.shells if shell.lands_in <= battle.public.turn]):
        return
    notes.shells = [shell for shell in notes.shells if shell.lands_in > battle.public.turn]
    arrows = [shell for shell in due if is_arrow_iv(battle, side, shell)]
    for sheet in dict.fromkeys(sheet_of(battle, shell.at) for shell in arrows if shell.at):
        flock = tuple(shell for shell in arrows if shell.at and sheet_of(battle, shell.at) == sheet)
        view = battle.view(side)
        options = [
            each for each in designations(view) if sheet_of(view, view.enemies[each.target].at) == sheet
        ]
        decision = ChooseDesignation(view, [*options, None])
        decision.shells = flock
        if options and (choice := (yield from ask(decision))):
            due = [shell for shell in due if shell not in flock]
            yield from _guide(battle, side, choice, flock)
    for shell in due:
        yield from _land(battle, side, shell)


def is_arrow_iv(field: Field, side: int, shell: Shell) -> bool:
    arrow = field.units[side][shell.unit].members[shell.element].gun == "artA"
    return arrow and shell.purpose == "shell" and shell.at is not None


def has_tag(member: Member) -> bool:
    return "tag" in member.has or "c3m" in member.has


def designations(view: View) -> Iterator[Designation]:
    for unit in view.on_map(view.side):
        spotters = [member for member in unit.ready() if has_tag(member)]
        if not spotters or not unit.may_attack or unit.morale:
            continue
        for target in view.on_ground(1 - view.side):
            line = distance(unit.at, target.at) <= MEDIUM_RANGE and line_of_fire(view, unit, target)
            for member in spotters:
                if line and line.direct and available_attack(member, line.angle, member.attacks_used):
                    marks = (victim for victim in target.alive if victim.kind not in INFANTRY)
                    yield from (
                        Designation(unit.number, member.number, target.number, v.number) for v in marks
                    )


def _guide(battle: Battle, side: int, choice: Designation, shells: tuple[Shell, ...]) -> Play[None]:
    """One roll marks the target for all the missiles. Those that miss do not scatter."""
    unit, target = battle.units[side][choice.unit], battle.units[1 - side][choice.target]
    spotter, victim = unit.members[choice.element], target.members[choice.victim]
    spotter.attacks_used = BOTH_ATTACKS
    identify(battle, unit)
    yield from evasion(battle, target, unit)
    line = line_of_fire(battle, unit, target)
    assert line
    number = base_number(target, victim) + line.number_for(spotter)
    roll = yield from roll_with_luck(
        battle, "attack", number, unit, target, sum(each.damage for each in shells)
    )
    marked = hits(roll, number) and victim.kind not in INFANTRY
    battle.count(side, "TAG designations")
    text = f"{unit.label} points its TAG at {target.label} {victim.name}: needs {number}, rolls {roll}."
    battle.record("tag", text, battle.mark("hit" if marked else "miss", (unit.at, target.at)), number=number)
    for shell in shells if marked else ():
        gun = battle.units[side][shell.unit]
        if battle.roll() >= GUIDED_HIT_NUMBER:
            damage = shell.damage + (line.rear and has_a_rear(victim))
            yield from apply_damage(
                battle, target, victim, damage, "artillery", (gun, gun.members[shell.element])
            )


def _land(battle: Battle, side: int, shell: Shell) -> Play[None]:
    unit, notes = battle.units[side][shell.unit], battle.notes[side]
    member = unit.members[shell.element]
    if shell.at is None:
        target = battle.units[1 - side][shell.target or 0]
        hit = (yield from _on_target(battle, unit, BASE + member.skill)) and target.where == "support"
        battle.record(
            "impact", f"A shot from {unit.label} {'hits' if hit else 'misses'} {target.label}.", hit=hit
        )
        if hit and not target.airborne:
            yield from damage_units(battle, [target], shell.damage, "artillery", (unit, member))
        return

    at, key = shell.at, (shell.unit, shell.element, shell.at)
    if any(not each.morale and sees_hex(battle.ground, each, at) for each in battle.on_map(side)):
        notes.observed[key] = notes.observed.get(key, 0) + 1
    if hit := (yield from _on_target(battle, unit, shell_number(notes, member, key, shell.adjusted))):
        notes.zeroed.add(key)
    else:
        at = neighbour(at, battle.roll(1) - 1, 1 if battle.roll(1) <= 3 else 2)
    if at not in battle.ground.kind:
        battle.record("impact", f"A shot from {unit.label} scatters off the map.", hit=False)
        return
    text = f"A shot from {unit.label} {'lands in' if hit else 'scatters to'} {hex_name(at)}."
    battle.record("impact", text, battle.mark("blast", (at,), 1.5), hit=hit, at=hex_name(at))
    if shell.purpose == "thunder":
        minefields.add(battle, side, at, in_secret=False)
        return
    exposed = [each for each in battle.standing_in(at) if each.position != "submerged"]
    yield from damage_units(battle, exposed, shell.damage, "artillery", (unit, member))
    yield from buildings.damage_building(battle, at, shell.damage, "artillery", (unit, member))
    if shell.purpose == "breach" and hit and at in battle.mines and battle.roll() >= BREACH_NUMBER:
        minefields.remove(battle, side, at)


def _on_target(battle: Battle, unit: Unit, number: int | None) -> Play[bool]:
    """A 2 always misses, but a 12 need not hit."""
    if number is None:
        return True
    roll = yield from roll_with_luck(battle, "attack", number, unit, None)
    return roll != 2 and roll >= number


def _job(kind: str, counted_as: str) -> TaskType:
    def offers(view: View, unit: Unit) -> Iterator[Task]:
        if kind == "breach":
            return (Task(unit.number, kind, at) for at in sorted(view.notes.mines))
        return (
            Task(unit.number, kind, each.at)
            if each.where == "map"
            else Task(unit.number, kind, None, each.number)
            for each in view.enemies
            if each.where in ("map", "support")
        )

    return TaskType(
        counted_as,
        lambda options: (kind == "thunder" or options.artillery) and (kind == "shell" or options.minefields),
        lambda _, unit: bool(_loaded(unit, kind)),
        offers,
        lambda view, unit, task: None if gunners(view, unit, task) else "no element has that target in range",
        _fire,
    )


SHELL = _job("shell", "artillery missions")
BREACH = _job("breach", "artillery missions to clear mines")
THUNDER = _job("thunder", "Thunder missions")
