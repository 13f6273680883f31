"""An attack's To-Hit Roll and Damage Roll, with their modifiers and their odds.

See "Attack Resolution" and "Damage Roll" in the rulebook.
"""

from functools import lru_cache
from typing import NamedTuple

from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import ADJACENT, LINES, OPPOSITE, Board, Piece
from mechforge.units.counter import Counter

MISSED = "missed"
UNHARMED = "unharmed"
DAMAGED = "damaged"
DESTROYED = "destroyed"

FRONT, FLANK, REAR = 0, 1, 2
"""The side of the target that is attacked. Each is also the number taken off the to-hit number."""
_POSITION_NAMES = ("front", "flank", "rear")
_POSITION_BY_QUARTER_TURNS = (FRONT, FLANK, REAR, FLANK)

BOMBARDMENT_TARGET = 10
"""The base to-hit number of an orbital bombardment."""
TRAP = Counter("Trap", "B", mp=0, attack=4, defense=0, toughness=0, quality="green")
"""The ratings with which a Last Stand's trap attacks."""


class Effect(NamedTuple):
    """What a circumstance adds to the to-hit number and to the Damage Roll."""

    to_hit: int
    damage: int

    def times(self, count: int) -> "Effect":
        return Effect(count * self.to_hit, count * self.damage)


OUT_OF_SUPPLY = Effect(+2, -2)
ATTACKER_DAMAGED = Effect(+2, -2)
TARGET_DAMAGED = Effect(-2, +2)
TARGET_OUT_OF_SUPPLY = Effect(-1, +1)
FROM_THE_FLANK = Effect(-1, +2)
"""An attack from the rear has twice this."""
HARASSED = Effect(+1, -1)
TARGET_HARASSED = Effect(-1, +1)
"""These two count once for each other enemy that is next to the unit."""

Modifiers = tuple[tuple[str, int], ...]
"""The named parts of a sum: first the base number, then each modifier."""

_WAYS_TO_ROLL = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""How many of the 36 throws of 2D6 give each total."""


class Shot(NamedTuple):
    """An attack before its dice are rolled.

    `bonus` is added to the Damage Roll. `damage_chance` is the chance that the target is damaged or
    destroyed, and `kill_chance` the chance that it is destroyed.
    """

    target_number: int
    bonus: int
    toughness: int
    target_damaged: bool
    to_hit_terms: Modifiers
    damage_terms: Modifiers
    damage_chance: float = 0
    kill_chance: float = 0

    def hits(self, roll: int) -> bool:
        """Whether a To-Hit Roll hits. A 12 always hits, and a 2 always misses."""
        return roll == 12 or (roll != 2 and roll >= self.target_number)

    def effect(self, roll: int) -> str:
        """What a Damage Roll does to the target.

        Reaching its Toughness damages it. Reaching twice that, or damaging it again, destroys it.
        A 2 never does harm, and a 12 always does.
        """
        total = roll + self.bonus
        if roll == 2 or (total < self.toughness and roll != 12):
            return UNHARMED
        if self.target_damaged or total >= 2 * self.toughness:
            return DESTROYED
        return DAMAGED


def _shot(to_hit: Modifiers, damage: Modifiers, toughness: int, *, target_damaged: bool) -> Shot:
    """The attack that has these modifiers, with its odds worked out."""
    shot = Shot(
        target_number=sum(value for _, value in to_hit),
        bonus=sum(value for _, value in damage),
        toughness=toughness,
        target_damaged=target_damaged,
        to_hit_terms=to_hit,
        damage_terms=damage,
    )
    hitting = sum(ways for roll, ways in _WAYS_TO_ROLL.items() if shot.hits(roll))
    harming = sum(ways for roll, ways in _WAYS_TO_ROLL.items() if shot.effect(roll) != UNHARMED)
    killing = sum(ways for roll, ways in _WAYS_TO_ROLL.items() if shot.effect(roll) == DESTROYED)
    # The chance of a hit followed by any one throw of the Damage Roll.
    each_throw = hitting / 36**2
    return shot._replace(damage_chance=each_throw * harming, kill_chance=each_throw * killing)


@lru_cache(maxsize=1 << 15)
def _ordinary_shot(
    attacker: tuple[int, int, bool, bool],
    target: tuple[int, int, bool, bool],
    cover: int,
    heat: int,
    position: int,
    harassing_attacker: int,
    harassing_target: int,
) -> Shot:
    """An attack by the To-Hit Modifiers Table and the Damage Roll Modifiers Table.

    The units are given as plain tuples of their ratings and state, so that the answer can be cached.
    """
    skill, attack, supplied, damaged = attacker
    defense, toughness, target_supplied, target_damaged = target

    # Each row has a name, its to-hit modifier and its Damage Roll modifier.
    rows = [("quality", skill, 0)]
    if not supplied:
        rows.append(("out of supply", *OUT_OF_SUPPLY))
    if damaged:
        rows.append(("damaged", *ATTACKER_DAMAGED))
    rows.append((_POSITION_NAMES[position], *FROM_THE_FLANK.times(position)))
    rows.append(("harassed", *HARASSED.times(harassing_attacker)))
    rows.append(("heat", 0, heat))
    rows.append(("cover", cover, 0))
    if target_damaged:
        rows.append(("target damaged", *TARGET_DAMAGED))
    if not target_supplied:
        rows.append(("target out of supply", *TARGET_OUT_OF_SUPPLY))
    rows.append(("target harassed", *TARGET_HARASSED.times(harassing_target)))

    to_hit = [(name, value) for name, value, _ in rows if value]
    damage = [(name, value) for name, _, value in rows if value]
    return _shot(
        (("Defense", defense), *to_hit),
        (("Attack", attack), *damage),
        toughness,
        target_damaged=target_damaged,
    )


def aim(
    attacker: Piece,
    target: Piece,
    cover: int = 0,
    heat: int = 0,
    position: int = FRONT,
    harassing_attacker: int = 0,
    harassing_target: int = 0,
) -> Shot:
    """One unit's attack on another.

    `heat` is the modifier of the attacker's terrain, which applies only to a 'Mech. The last two
    arguments count the other enemies that are next to each unit.
    """
    return _ordinary_shot(
        (attacker.skill, attacker.counter.attack, attacker.supplied, attacker.damaged),
        (target.counter.defense, target.toughness, target.supplied, target.damaged),
        cover,
        heat if attacker.arm == arms.MECH else 0,
        position,
        harassing_attacker,
        harassing_target,
    )


def bombardment(ship: Piece, target: Piece) -> Shot:
    """A WarShip's attack from orbit. Only its quality changes the to-hit number ("Orbital Bombardment")."""
    to_hit: Modifiers = (("bombardment", BOMBARDMENT_TARGET),)
    if ship.skill:
        to_hit += (("quality", ship.skill),)
    damage = aim(ship, target).damage_terms
    return _shot(to_hit, damage, target.toughness, target_damaged=target.damaged)


def trap(target: Counter) -> Shot:
    """A trap's attack on a unit that has entered its hex ("Last Stand")."""
    to_hit = (("Defense", target.defense), ("quality", TRAP.skill_modifier))
    damage = (("Attack", TRAP.attack),)
    return _shot(to_hit, damage, target.toughness, target_damaged=False)


def in_reach(attacker: Piece, box: int, facing: int | None, target_box: int) -> bool:
    """Whether the attacker, in `box` with `facing`, could attack into another box.

    A ranged unit fires along any straight line. Others attack an adjacent box that is not behind them.
    """
    line = LINES[box].get(target_box)
    if line is None or not attacker.fights:
        return False
    if attacker.counter.ranged:
        return True
    direction, distance = line
    return distance == 1 and (facing is None or direction != OPPOSITE[facing])


def targets(board: Board, attacker: Piece) -> list[Piece]:
    """The enemy units that a unit can attack from where it stands."""
    enemies = board.standing[1 - attacker.side]
    return [enemy for enemy in enemies if in_reach(attacker, attacker.box, attacker.facing, enemy.box)]


def shot_from(board: Board, attacker: Piece, box: int, target: Piece) -> Shot:
    """The attack as it is, or as it would be if the attacker moved to `box`."""
    return shot_between(board, attacker, box, target, target.box, target.facing)


def shot_between(
    board: Board, attacker: Piece, box: int, target: Piece, target_box: int, target_facing: int | None
) -> Shot:
    """The attack as it would be if the two were in these boxes, and the target had this facing."""
    if target_facing is None:
        position = FRONT
    else:
        direction, _ = LINES[target_box][box]
        position = _POSITION_BY_QUARTER_TURNS[direction - target_facing]

    # The board counts every adjacent enemy, but the attacker and target do not harass each other.
    harassing_attacker = board.near[target.side][box]
    if target.fights and target.box in ADJACENT[box]:
        harassing_attacker -= 1
    harassing_target = board.near[attacker.side][target_box]
    if attacker.box in ADJACENT[target_box]:
        harassing_target -= 1

    return aim(
        attacker,
        target,
        cover=board.cover(target, target_box),
        heat=board.effects[box].heat,
        position=position,
        harassing_attacker=harassing_attacker,
        harassing_target=harassing_target,
    )


class Rolls(NamedTuple):
    """What the dice of an attack showed. `damage` is None after a miss."""

    shot: Shot
    to_hit: int
    damage: int | None
    effect: str

    def __str__(self) -> str:
        shot = self.shot
        needed = f"needs {shot.target_number} ({_in_words(shot.to_hit_terms)}), rolls {self.to_hit}"
        if self.damage is None:
            return f"{needed}: a miss"
        return f"{needed}: a hit. {self.damage_text}"

    @property
    def damage_text(self) -> str:
        shot = self.shot
        roll = f"Damage Roll {self.damage} {shot.bonus:+} ({_in_words(shot.damage_terms)})"
        return f"{roll} against Toughness {shot.toughness}: {self.effect}"


def _in_words(terms: Modifiers) -> str:
    """A sum as a log shows it, such as `Defense 6, flank -1`."""
    base_name, base = terms[0]
    modifiers = [f"{name} {value:+}" for name, value in terms[1:]]
    return ", ".join([f"{base_name} {base}", *modifiers])


def roll_attack(table: Table, shot: Shot, *, lasting: bool = True) -> Rolls:
    """Roll to hit and, after a hit, for damage.

    Away from the battle board damage is not `lasting`: the target is either destroyed or unharmed.
    """
    to_hit = table.roll()
    if not shot.hits(to_hit):
        return Rolls(shot, to_hit, None, MISSED)
    damage = table.roll()
    effect = shot.effect(damage)
    if effect == DAMAGED and not lasting:
        effect = UNHARMED
    return Rolls(shot, to_hit, damage, effect)


def roll_drop(table: Table, tag: str, toughness: int, modifier: int = 0) -> str:
    """Roll for a combat drop, and return its effect on the unit ("Combat Drops").

    A roll that reaches the unit's Toughness damages it. It then rolls again, and a second destroys it.
    """
    effect = UNHARMED
    roll = table.roll() + modifier
    shown = str(roll)
    if roll >= toughness:
        second_roll = table.roll() + modifier
        shown += f" and {second_roll}"
        effect = DESTROYED if second_roll >= toughness else DAMAGED
    if modifier:
        shown += f" (with {modifier:+} from orbit)"
    text = f"{tag} drops: {shown} against Toughness {toughness}: {effect}"
    table.record("drop", text, unit=tag, effect=effect)
    return effect
