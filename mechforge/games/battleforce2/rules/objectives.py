"""Placing, occupying and claiming objectives, and carrying off the target of an extraction."""

from mechforge.engine.hexes import distance, hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import PickHex, PickUnit
from mechforge.games.battleforce2.rules.field import CLAIMED, OCCUPIED, Objective
from mechforge.games.battleforce2.rules.missions import EXTRACTION
from mechforge.games.battleforce2.rules.unit import Unit

DEPTH = SPACING = 5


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
    """On a map too small for the spacing, the second goes as far from the first as it can."""
    public, ground = battle.public, battle.ground
    for side in (first, 1 - first) * 2 * battle.mission.objectives:
        own = [each.at for each in public.objectives if each.taker == side]
        zone = ground.edge(public.homes[1 - side], DEPTH)
        gap = min(SPACING, max(distance(at, own[0]) for at in zone)) if own else 0
        options = [at for at in zone if not own or distance(at, own[0]) >= gap]
        _put(battle, Objective(side, (yield from ask(ChooseObjective(battle.view(side), options)))))
    for side in (first, 1 - first):
        if battle.mission.headquarters[side]:
            at = yield from ask(ChooseHeadquarters(battle.view(side), ground.edge(public.homes[side])))
            _put(battle, Objective(1 - side, at, headquarters=True))
    if battle.mission.name == EXTRACTION:
        wanted = {each.at: each for each in public.objectives if each.taker == 0}
        battle.notes[0].extraction_target = wanted[
            (yield from ask(ChooseExtractionTarget(battle.view(0), wanted)))
        ]


def _put(battle: Battle, objective: Objective) -> None:
    battle.public.objectives.append(objective)
    battle.record("objective", f"A counter marks {_named(battle, objective)}.", at=hex_name(objective.at))


def _named(battle: Battle, objective: Objective) -> str:
    if objective.headquarters:
        return f"the headquarters of {battle.letter(1 - objective.taker)} in {hex_name(objective.at)}"
    return f"the objective of {battle.letter(objective.taker)} in {hex_name(objective.at)}"


def take_objectives(battle: Battle) -> None:
    """In the End Phase. One turned face-up is claimed in the next, if its taker is then alone with it."""
    held = [{unit.at for unit in battle.on_ground(side)} for side in (0, 1)]
    for objective in battle.public.objectives:
        if objective.removed or objective is battle.notes[0].extraction_target:
            continue
        side = objective.taker
        there, opposed = objective.at in held[side], objective.at in held[1 - side]
        if objective.face_up and there and not opposed:
            objective.best, objective.removed, deed = CLAIMED, True, "claims"
        elif there and not objective.face_up:
            objective.best, objective.face_up, deed = OCCUPIED, True, "occupies"
        elif objective.face_up:
            objective.face_up, deed = False, "loses its hold on"
        else:
            continue
        battle.record("objective", f"{battle.letter(side)} {deed} {_named(battle, objective)}.", deed=deed)


def bearer(battle: Battle) -> Unit | None:
    holder = battle.public.extraction_target.holder
    return battle.units[holder[0]][holder[1]] if holder else None


def move_extraction_target(battle: Battle) -> Play[None]:
    """In the End Phase the target is dropped by a destroyed bearer, picked up, and passed on."""
    extraction_target, secret, unit = (
        battle.public.extraction_target,
        battle.notes[0].extraction_target,
        bearer(battle),
    )
    if secret is None:
        return
    if unit and unit.fate == "destroyed":
        extraction_target.at, extraction_target.holder, unit = unit.at, None, None
        battle.record(
            "prize",
            f"The target lies in {hex_name(extraction_target.at)}.",
            at=hex_name(extraction_target.at),
        )
    if unit is None:
        there = [
            each
            for each in battle.standing_in(extraction_target.at or secret.at)
            if extraction_target.at or each.side == 0
        ]
        if not there:
            return
        unit, secret.removed = there[0], True
        _hand_to(battle, unit)
    near = [each.number for each in battle.on_ground(unit.side) if distance(each.at, unit.at) == 1]
    if unit.where == "map" and near:
        number = yield from ask(ChooseBearer(battle.view(unit.side), [*near, None]))
        if number is not None:
            _hand_to(battle, battle.units[unit.side][number])


def _hand_to(battle: Battle, unit: Unit) -> None:
    battle.public.extraction_target.at, battle.public.extraction_target.holder = (
        unit.at,
        (unit.side, unit.number),
    )
    battle.count(unit.side, "extraction target taken up")
    battle.record("prize", f"{unit.label} takes the extraction target.", unit=unit.label)
