"""Placing, occupying and claiming objectives, and carrying off the target of an extraction.

Rulebook: "Objectives", "Extraction".
"""

from mechforge.engine.hexes import distance, hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import PickHex, PickUnit
from mechforge.games.battleforce2.rules.field import CLAIMED, OCCUPIED, Objective
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER, EXTRACTION
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

DEPTH = 5
"""A side's objectives go within this many rows of the enemy's home edge."""
SPACING = 5
"""The least distance in hexes between a side's two objectives."""


class ChooseObjective(PickHex):
    """Where one of the side's own objectives goes."""

    log_name = "ChooseObjective"


class ChooseHeadquarters(PickHex):
    """Where its headquarters goes, which the enemy may take."""

    log_name = "ChooseHeadquarters"


class ChooseExtractionTarget(PickHex):
    """Which objective is the secret target of the extraction."""

    log_name = "ChoosePrize"


class ChooseBearer(PickUnit):
    """The friend nearby to which the extraction target is passed. None keeps it."""

    log_name = "ChooseBearer"


def place_objectives(battle: Battle, first: int) -> Play[None]:
    """Place the objective and headquarters counters that the scenario uses. The sides take turns."""
    public = battle.public
    order = (first, 1 - first)
    if battle.mission.objectives:
        for side in (*order, *order):
            at = yield from ask(ChooseObjective(battle.view(side), _objective_hexes(battle, side)))
            _put(battle, Objective(side, at))
    for side in order:
        if battle.mission.headquarters[side]:
            at = yield from ask(ChooseHeadquarters(battle.view(side), battle.ground.edge(public.homes[side])))
            _put(battle, Objective(1 - side, at, headquarters=True))
    if battle.mission.name == EXTRACTION:
        by_hex = {each.at: each for each in public.objectives if each.taker == ATTACKER}
        at = yield from ask(ChooseExtractionTarget(battle.view(ATTACKER), by_hex))
        battle.notes[ATTACKER].extraction_target = by_hex[at]


def _put(battle: Battle, objective: Objective) -> None:
    battle.public.objectives.append(objective)
    battle.record("objective", f"A counter marks {_named(battle, objective)}.", at=hex_name(objective.at))


def _named(battle: Battle, objective: Objective) -> str:
    """An objective as the log names it."""
    if objective.headquarters:
        return f"the headquarters of {battle.letter(1 - objective.taker)} in {hex_name(objective.at)}"
    return f"the objective of {battle.letter(objective.taker)} in {hex_name(objective.at)}"


def _objective_hexes(battle: Battle, side: int) -> list[Hex]:
    """Where a side's next objective may go. On a small map the spacing shrinks to fit."""
    zone = battle.ground.edge(battle.public.homes[1 - side], DEPTH)
    placed = next((each.at for each in battle.public.objectives if each.taker == side), None)
    if placed is None:
        return list(zone)
    gap = min(SPACING, max(distance(at, placed) for at in zone))
    return [at for at in zone if distance(at, placed) >= gap]


def take_objectives(battle: Battle) -> None:
    """Settle the objectives in the End Phase.

    A side occupies one by standing on it, and claims it in the next End Phase if it is then alone there.
    """
    held = [{unit.at for unit in battle.on_ground(side)} for side in (ATTACKER, DEFENDER)]
    for objective in battle.public.objectives:
        if objective.removed or objective is battle.notes[ATTACKER].extraction_target:
            continue
        side = objective.taker
        there = objective.at in held[side]
        opposed = objective.at in held[1 - side]
        if objective.face_up and there and not opposed:
            objective.best = CLAIMED
            objective.removed = True
            deed = "claims"
        elif there and not objective.face_up:
            objective.best = OCCUPIED
            objective.face_up = True
            deed = "occupies"
        elif objective.face_up:
            objective.face_up = False
            deed = "loses its hold on"
        else:
            continue
        battle.record("objective", f"{battle.letter(side)} {deed} {_named(battle, objective)}.", deed=deed)


def bearer(battle: Battle) -> Unit | None:
    """The unit that has the extraction target, if any has."""
    holder = battle.public.extraction_target.holder
    if holder is None:
        return None
    side, number = holder
    return battle.units[side][number]


def move_extraction_target(battle: Battle) -> Play[None]:
    """In the End Phase, the target is dropped by a destroyed bearer, picked up, and perhaps passed on."""
    secret = battle.notes[ATTACKER].extraction_target
    if secret is None:
        return
    target = battle.public.extraction_target
    unit = bearer(battle)
    if unit and unit.fate == "destroyed":
        target.at = unit.at
        target.holder = None
        unit = None
        battle.record("prize", f"The target lies in {hex_name(target.at)}.", at=hex_name(target.at))
    if unit is None:
        if target.at:
            finders = battle.standing_in(target.at)
        else:
            # Until it is first picked up, only the attacker knows where it is.
            finders = [each for each in battle.standing_in(secret.at) if each.side == ATTACKER]
        if not finders:
            return
        unit = finders[0]
        secret.removed = True
        _hand_to(battle, unit)
    near = [each.number for each in battle.on_ground(unit.side) if distance(each.at, unit.at) == 1]
    if unit.where == "map" and near:
        number = yield from ask(ChooseBearer(battle.view(unit.side), [*near, None]))
        if number is not None:
            _hand_to(battle, battle.units[unit.side][number])


def _hand_to(battle: Battle, unit: Unit) -> None:
    battle.public.extraction_target.at = unit.at
    battle.public.extraction_target.holder = (unit.side, unit.number)
    battle.count(unit.side, "extraction target taken up")
    battle.record("prize", f"{unit.label} takes the extraction target.", unit=unit.label)
