"""Artillery: shots at hexes that are mapsheets away, with their flight and scatter.

TAG (target acquisition gear) can guide Arrow IV missiles to one element. Thunder munitions, which lay
minefields, are fired in the same way as artillery.

Rulebook: "Artillery", "Thunder Munitions".
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mechforge.core.text import counted
from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, hex_name, neighbour
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.combat import evasion
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import Attacker, add_firing_heat, apply_damage, damage_units
from mechforge.games.battleforce2.rules.decisions import Listed, PickHex
from mechforge.games.battleforce2.rules.field import Field, Notes, Shell, View
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.sight import (
    LONG_RANGE,
    MEDIUM_RANGE,
    available_attack,
    has_a_rear,
    sees_hex,
)
from mechforge.games.battleforce2.rules.special import buildings, minefields
from mechforge.games.battleforce2.rules.special.concealment import identify
from mechforge.games.battleforce2.rules.special.support import Zone, sheet_of, zone_of
from mechforge.games.battleforce2.rules.special.task import Task, TaskType
from mechforge.games.battleforce2.rules.to_hit import base_number, hits, line_of_fire
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, INFANTRY, LONG, Member, Unit
from mechforge.units.hexmap import Hex

BASE_NUMBER = 11
"""The base to-hit number of an artillery shot."""
SAME_SHEET_HEXES = 16
"""A target within this many hexes counts as on the firer's own mapsheet."""
GUIDED_HIT_NUMBER = 4
"""The roll on which each Arrow IV missile hits an element that TAG has marked."""
BREACH_NUMBER = 5
"""The roll on which a hit clears the minefield that it was aimed at."""


class ChooseDesignatedHex(PickHex):
    """A designated target hex, which the side's artillery always hits."""

    log_name = "ChoosePreset"


class Designation(NamedTuple):
    """An `element` of `unit` points its TAG at the element `victim` of the enemy's unit `target`."""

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
    """Before the game, let a side designate one target hex for each of its artillery elements."""
    designated = battle.notes[side].designated_hexes
    guns = [member for unit in battle.units[side] for member in unit.alive if member.gun]
    for _ in guns:
        free = [at for at in battle.ground.kind if at not in designated]
        if free:
            at = yield from ask(ChooseDesignatedHex(battle.view(side), free))
            designated.add(at)


def range_to(field: Field, unit: Unit, at: Hex) -> int:
    """The range from a unit to a hex, in mapsheets."""
    sheets = zone_of(field, unit).steps_to(sheet_of(field, at))
    if unit.where == "support":
        return sheets
    return 0 if distance(unit.at, at) <= SAME_SHEET_HEXES else max(1, sheets)


def turns_in_flight(sheets: int) -> int:
    """How many turns after it is fired a shot lands.

    Rulebook: "Time in Flight".
    """
    return (sheets + 1) // 2


def _sheets(field: Field, unit: Unit, task: Task) -> int | None:
    """The range of a task's target in mapsheets, or None if artillery cannot be aimed at it."""
    if task.at:
        return range_to(field, unit, task.at) if task.target is None else None
    enemies = field.units[1 - unit.side]
    if task.kind != "shell" or task.target is None or not 0 <= task.target < len(enemies):
        return None
    target = enemies[task.target]
    grounded = target.where == "support" and not target.airborne
    return zone_of(field, unit).steps_to(zone_of(field, target)) if grounded else None


def _loaded(unit: Unit, kind: str) -> list[Member]:
    """A unit's elements that could fire a task of this kind now."""
    if unit.where not in ("map", "support") or unit.position in ("air", "submerged"):
        return []
    if kind == "thunder":
        return [member for member in unit.ready() if member.thunder]
    return [member for member in unit.ready() if member.gun and member.values[LONG]]


def gunners(field: Field, unit: Unit, task: Task) -> list[Member]:
    """The elements that would fire a task: those that are loaded for it and have the range."""
    sheets = _sheets(field, unit, task)
    if sheets is None:
        return []
    in_long_range = task.at is not None and unit.where == "map" and distance(unit.at, task.at) <= LONG_RANGE
    found = []
    for member in task.crew(_loaded(unit, task.kind)):
        # Thunder munitions in ordinary missile launchers reach only as far as long range.
        in_range = sheets <= field.tables.figures[f"range_{member.gun}"] if member.gun else in_long_range
        if in_range:
            found.append(member)
    return found


def shell_number(notes: Notes, member: Member, key: tuple[int, int, Hex], adjusted: int) -> int | None:
    """The roll that a shot at a hex needs, or None if it cannot miss. `key` is as in `Notes.observed`.

    Rulebook: "Adjusting Fire".
    """
    _, _, at = key
    if key in notes.zeroed or (member.gun and at in notes.designated_hexes):
        return None
    return BASE_NUMBER + member.skill - adjusted


def chance_on(notes: Notes, unit: Unit, member: Member, at: Hex) -> float:
    """The chance that an element's next shot at a hex lands in it."""
    key = (unit.number, member.number, at)
    number = shell_number(notes, member, key, notes.observed.get(key, 0))
    return 1 if number is None else ODDS[max(3, number)]


def _fire(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    """Put a task's shots in flight. They are rolled for when they land."""
    notes = battle.notes[unit.side]
    lands_in = battle.public.turn + turns_in_flight(_sheets(battle, unit, task) or 0)
    crew = gunners(battle, unit, task)
    identify(battle, unit)
    aim = hex_name(task.at) if task.at else battle.units[1 - unit.side][task.target or 0].label
    text = f"{unit.label} fires {counted(len(crew), 'shot')} at {aim}, to land in turn {lands_in}."
    battle.record(task.kind, text, unit=unit.label, aim=aim, lands_in=lands_in)
    for member in crew:
        overheat = task.heat_for(unit, member)
        shell = Shell(
            unit=unit.number,
            element=member.number,
            lands_in=lands_in,
            at=task.at,
            target=task.target,
            damage=member.values[LONG] + overheat,
            adjusted=notes.observed.get((unit.number, member.number, task.at), 0) if task.at else 0,
            purpose=task.kind,
        )
        notes.shells.append(shell)
        member.attacks_used = BOTH_ATTACKS
        add_firing_heat(battle, unit, member, overheat)
    yield from ()  # Every task is a generator, though this one asks nothing.


def shells_land(battle: Battle, side: int) -> Play[None]:
    """Land a side's shots that are due, at the end of its Combat Phase. TAG may first guide its Arrow IVs."""
    notes = battle.notes[side]
    due = [shell for shell in notes.shells if shell.lands_in <= battle.public.turn]
    if not due:
        return
    notes.shells = [shell for shell in notes.shells if shell.lands_in > battle.public.turn]
    missiles_by_sheet: dict[Zone, list[Shell]] = {}
    for shell in due:
        if shell.at and is_arrow_iv(battle, side, shell):
            missiles_by_sheet.setdefault(sheet_of(battle, shell.at), []).append(shell)
    for sheet, missiles in missiles_by_sheet.items():
        view = battle.view(side)
        options = [
            each for each in designations(view) if sheet_of(view, view.enemies[each.target].at) == sheet
        ]
        if not options:
            continue
        decision = ChooseDesignation(view, [*options, None])
        decision.shells = tuple(missiles)
        choice = yield from ask(decision)
        if choice:
            due = [shell for shell in due if shell not in missiles]
            yield from _guide(battle, side, choice, decision.shells)
    for shell in due:
        if shell.at is None:
            yield from _land_on_support_map(battle, side, shell)
        else:
            yield from _land(battle, side, shell, shell.at)


def is_arrow_iv(field: Field, side: int, shell: Shell) -> bool:
    """Whether a shot is an Arrow IV missile that TAG could guide."""
    arrow = field.units[side][shell.unit].members[shell.element].gun == "artA"
    return arrow and shell.purpose == "shell" and shell.at is not None


def has_tag(member: Member) -> bool:
    """Whether an element has TAG. A C3 master computer does the same job."""
    return "tag" in member.has or "c3m" in member.has


def designations(view: View) -> Iterator[Designation]:
    """Each way in which a side could use TAG now: within medium range, in sight, and not on infantry."""
    for unit in view.on_map(view.side):
        spotters = [member for member in unit.ready() if has_tag(member)]
        if not spotters or not unit.may_attack or unit.morale:
            continue
        for target in view.on_ground(1 - view.side):
            if distance(unit.at, target.at) > MEDIUM_RANGE:
                continue
            line = line_of_fire(view, unit, target)
            if line is None or not line.direct:
                continue
            victims = [victim for victim in target.alive if victim.kind not in INFANTRY]
            for member in spotters:
                if available_attack(member, line.angle, member.attacks_used):
                    for victim in victims:
                        yield Designation(unit.number, member.number, target.number, victim.number)


def _guide(battle: Battle, side: int, choice: Designation, shells: tuple[Shell, ...]) -> Play[None]:
    """Guide missiles by TAG. One roll marks the target for them all, and those that miss do not scatter.

    Rulebook: "TAG Spotting and Arrow IV Targeting".
    """
    unit = battle.units[side][choice.unit]
    spotter = unit.members[choice.element]
    target = battle.units[1 - side][choice.target]
    victim = target.members[choice.victim]
    spotter.attacks_used = BOTH_ATTACKS
    identify(battle, unit)
    yield from evasion(battle, target, unit)
    line = line_of_fire(battle, unit, target)
    assert line
    number = base_number(target, victim) + line.number_for(spotter)
    stake = sum(shell.damage for shell in shells)
    roll = yield from roll_with_luck(battle, "attack", number, roller=unit, against=target, stake=stake)
    marked = hits(roll, number) and victim.kind not in INFANTRY
    battle.count(side, "TAG designations")
    text = f"{unit.label} points its TAG at {target.label} {victim.name}: needs {number}, rolls {roll}."
    battle.record("tag", text, battle.mark("hit" if marked else "miss", (unit.at, target.at)), number=number)
    if not marked:
        return
    from_behind = line.rear and has_a_rear(victim)
    for shell in shells:
        if battle.roll() >= GUIDED_HIT_NUMBER:
            damage = shell.damage + 1 if from_behind else shell.damage
            yield from apply_damage(battle, target, victim, damage, "artillery", _firer(battle, side, shell))


def _firer(battle: Battle, side: int, shell: Shell) -> Attacker:
    unit = battle.units[side][shell.unit]
    return unit, unit.members[shell.element]


def _land_on_support_map(battle: Battle, side: int, shell: Shell) -> Play[None]:
    """Land a shot at a unit on the support map. It does not scatter."""
    unit, member = _firer(battle, side, shell)
    target = battle.units[1 - side][shell.target or 0]
    on_target = yield from _on_target(battle, unit, BASE_NUMBER + member.skill)
    hit = on_target and target.where == "support"
    battle.record(
        "impact", f"A shot from {unit.label} {'hits' if hit else 'misses'} {target.label}.", hit=hit
    )
    if hit and not target.airborne:
        yield from damage_units(battle, [target], shell.damage, "artillery", (unit, member))


def _land(battle: Battle, side: int, shell: Shell, at: Hex) -> Play[None]:
    """Land a shot that was aimed at a hex. It damages every element where it falls, friend or foe."""
    unit, member = _firer(battle, side, shell)
    notes = battle.notes[side]
    key = (shell.unit, shell.element, at)
    if any(not each.morale and sees_hex(battle.ground, each, at) for each in battle.on_map(side)):
        notes.observed[key] = notes.observed.get(key, 0) + 1
    hit = yield from _on_target(battle, unit, shell_number(notes, member, key, shell.adjusted))
    if hit:
        notes.zeroed.add(key)
    else:
        direction = battle.roll(1) - 1
        hexes = 1 if battle.roll(1) <= 3 else 2
        at = neighbour(at, direction, hexes)
    if at not in battle.ground.kind:
        battle.record("impact", f"A shot from {unit.label} scatters off the map.", hit=False)
        return
    text = f"A shot from {unit.label} {'lands in' if hit else 'scatters to'} {hex_name(at)}."
    battle.record("impact", text, battle.mark("blast", (at,), radius=1.5), hit=hit, at=hex_name(at))
    if shell.purpose == "thunder":
        minefields.add(battle, side, at, in_secret=False)
        return
    exposed = [each for each in battle.standing_in(at) if each.position != "submerged"]
    yield from damage_units(battle, exposed, shell.damage, "artillery", (unit, member))
    yield from buildings.damage_building(battle, at, shell.damage, "artillery", (unit, member))
    if shell.purpose == "breach" and hit and at in battle.mines and battle.roll() >= BREACH_NUMBER:
        minefields.remove(battle, side, at)


def _on_target(battle: Battle, unit: Unit, number: int | None) -> Play[bool]:
    """Roll for a shot, unless it cannot miss. A 2 always misses, but a 12 need not hit."""
    if number is None:
        return True
    roll = yield from roll_with_luck(battle, "attack", number, roller=unit)
    return roll != 2 and roll >= number


def _task_type(kind: str, counted_as: str, in_use: Callable[[Options], bool]) -> TaskType:
    """One of the three artillery tasks, which differ only in what the shots do when they land."""

    def offers(view: View, unit: Unit) -> Iterator[Task]:
        if kind == "breach":
            for at in sorted(view.notes.mines):
                yield Task(unit.number, kind, at)
            return
        for enemy in view.enemies:
            if enemy.where == "map":
                yield Task(unit.number, kind, enemy.at)
            elif enemy.where == "support":
                yield Task(unit.number, kind, target=enemy.number)

    def refusal(view: View, unit: Unit, task: Task) -> str | None:
        return None if gunners(view, unit, task) else "no element has that target in range"

    return TaskType(
        counted_as=counted_as,
        in_use=in_use,
        open=lambda _, unit: bool(_loaded(unit, kind)),
        offers=offers,
        refusal=refusal,
        carry_out=_fire,
    )


SHELL = _task_type("shell", "artillery missions", lambda options: options.artillery)
BREACH = _task_type(
    "breach", "artillery missions to clear mines", lambda options: options.artillery and options.minefields
)
THUNDER = _task_type("thunder", "Thunder missions", lambda options: options.minefields)
