"""The two rolls of an attack, with their modifiers and odds."""

from functools import lru_cache
from typing import NamedTuple

from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import LINES, Board, Piece
from mechforge.units.counter import Counter

MISSED, UNHARMED, DAMAGED, DESTROYED = "missed", "unharmed", "damaged", "destroyed"
FRONT, FLANK, REAR = 0, 1, 2
BOMBARDMENT_TARGET = 10
TRAP = Counter("Trap", "B", 0, 4, 0, 0, quality="green")

Terms = tuple[tuple[str, int], ...]
_WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}


class Shot(NamedTuple):
    """An attack before its dice. `hurts` is the chance of damage or worse, and `kills` of destruction."""

    target_number: int
    bonus: int
    toughness: int
    finishes: bool
    to_hit_terms: Terms
    damage_terms: Terms
    hurts: float = 0
    kills: float = 0

    def hits(self, roll: int) -> bool:
        return roll == 12 or (roll != 2 and roll >= self.target_number)

    def effect(self, roll: int) -> str:
        total = roll + self.bonus
        if roll == 2 or (total < self.toughness and roll != 12):
            return UNHARMED
        return DESTROYED if self.finishes or total >= 2 * self.toughness else DAMAGED


def _shot(to_hit: Terms, damage: Terms, toughness: int, finishes: bool) -> Shot:
    numbers = (sum(value for _, value in terms) for terms in (to_hit, damage))
    shot = Shot(next(numbers), next(numbers), toughness, finishes, to_hit, damage)
    hit = sum(ways for roll, ways in _WAYS.items() if shot.hits(roll)) / 36**2
    hurts = sum(ways for roll, ways in _WAYS.items() if shot.effect(roll) != UNHARMED)
    kills = sum(ways for roll, ways in _WAYS.items() if shot.effect(roll) == DESTROYED)
    return shot._replace(hurts=hit * hurts, kills=hit * kills)


@lru_cache(maxsize=1 << 15)
def _standard(
    attacker: tuple[int, int, bool, bool],
    target: tuple[int, int, bool, bool],
    cover: int,
    heat: int,
    position: int,
    harassers: int,
    helpers: int,
) -> Shot:
    """The To-Hit Modifiers Table and the Damage Roll Modifiers Table, side by side."""
    skill, attack, supplied, damaged = attacker
    defense, toughness, target_supplied, target_damaged = target
    rows = (
        ("quality", skill, 0),
        ("out of supply", 2 * (not supplied), -2 * (not supplied)),
        ("damaged", 2 * damaged, -2 * damaged),
        (("front", "flank", "rear")[position], -position, 2 * position),
        ("harassed", harassers, -harassers),
        ("heat", 0, heat),
        ("cover", cover, 0),
        ("target damaged", -2 * target_damaged, 2 * target_damaged),
        ("target out of supply", -(not target_supplied), int(not target_supplied)),
        ("target harassed", -helpers, helpers),
    )
    to_hit = (("Defense", defense), *((name, value) for name, value, _ in rows if value))
    damage = (("Attack", attack), *((name, value) for name, _, value in rows if value))
    return _shot(to_hit, damage, toughness, target_damaged)


def aim(
    attacker: Piece,
    target: Piece,
    cover: int = 0,
    heat: int = 0,
    position: int = FRONT,
    harassers: int = 0,
    helpers: int = 0,
) -> Shot:
    """`heat` is that of the attacker's terrain, which only a 'Mech feels."""
    return _standard(
        (attacker.skill, attacker.counter.attack, attacker.supplied, attacker.damaged),
        (target.counter.defense, target.toughness, target.supplied, target.damaged),
        cover,
        heat if attacker.arm == arms.MECH else 0,
        position,
        harassers,
        helpers,
    )


def bombardment(ship: Piece, target: Piece) -> Shot:
    to_hit = (("bombardment", BOMBARDMENT_TARGET), *[("quality", ship.skill)] * bool(ship.skill))
    return _shot(to_hit, aim(ship, target).damage_terms, target.toughness, target.damaged)


def trap(target: Counter) -> Shot:
    to_hit = (("Defense", target.defense), ("quality", TRAP.skill_modifier))
    return _shot(to_hit, (("Attack", TRAP.attack),), target.toughness, False)


def in_reach(attacker: Piece, box: int, facing: int | None, target_box: int) -> bool:
    """Whether the attacker, in `box` with `facing`, could attack into another box."""
    line = LINES[box].get(target_box)
    if line is None or not attacker.fights:
        return False
    return attacker.counter.ranged or (line[1] == 1 and (facing is None or line[0] != facing ^ 2))


def targets(board: Board, attacker: Piece) -> list[Piece]:
    box, facing = attacker.box, attacker.facing
    return [each for each in board.standing[1 - attacker.side] if in_reach(attacker, box, facing, each.box)]


def shot_from(board: Board, attacker: Piece, box: int, target: Piece) -> Shot:
    """The attack as it is, or as it would be if the attacker moved to `box`."""
    return shot_between(board, attacker, box, target, target.box, target.facing)


def shot_between(board: Board, attacker: Piece, box: int, target: Piece, at: int, facing: int | None) -> Shot:
    """The attack if the two were in these boxes, and the target had this facing."""
    direction = LINES[at][box][0]
    position = FRONT if facing is None else (FRONT, FLANK, REAR, FLANK)[direction - facing]
    harassers = board.near[target.side][box] - (target.fights and _touch(box, target.box))
    helpers = board.near[attacker.side][at] - _touch(at, attacker.box)
    return aim(attacker, target, board.cover(target, at), board.going[box].heat, position, harassers, helpers)


def _touch(box: int, other: int) -> bool:
    line = LINES[box].get(other)
    return line is not None and line[1] == 1


class Rolls(NamedTuple):
    """What the dice of an attack showed. `damage` is None after a miss."""

    shot: Shot
    to_hit: int
    damage: int | None
    effect: str

    def __str__(self) -> str:
        shot = self.shot
        needed = f"needs {shot.target_number} ({_spelt(shot.to_hit_terms)}), rolls {self.to_hit}"
        return f"{needed}: a miss" if self.damage is None else f"{needed}: a hit. {self.damage_text}"

    @property
    def damage_text(self) -> str:
        shot = self.shot
        roll = f"Damage Roll {self.damage} {shot.bonus:+} ({_spelt(shot.damage_terms)})"
        return f"{roll} against Toughness {shot.toughness}: {self.effect}"


def _spelt(terms: Terms) -> str:
    return ", ".join([f"{terms[0][0]} {terms[0][1]}", *(f"{name} {value:+}" for name, value in terms[1:])])


def roll_attack(table: Table, shot: Shot, *, lasting: bool = True) -> Rolls:
    """Away from the battle board damage is not `lasting`: the target is destroyed or unharmed."""
    to_hit = table.roll()
    if not shot.hits(to_hit):
        return Rolls(shot, to_hit, None, MISSED)
    damage = table.roll()
    effect = shot.effect(damage)
    return Rolls(shot, to_hit, damage, UNHARMED if effect == DAMAGED and not lasting else effect)


def roll_drop(table: Table, tag: str, toughness: int, modifier: int = 0) -> str:
    """A combat drop's risk: a roll that reaches the unit's Toughness damages it, and a second destroys it."""
    rolls = [table.roll() + modifier]
    if rolls[0] >= toughness:
        rolls.append(table.roll() + modifier)
    effect = (UNHARMED, DAMAGED, DESTROYED)[sum(roll >= toughness for roll in rolls)]
    shown = " and ".join(map(str, rolls)) + f" (with {modifier:+} from orbit)" * bool(modifier)
    table.record(
        "drop", f"{tag} drops: {shown} against Toughness {toughness}: {effect}", unit=tag, effect=effect
    )
    return effect
