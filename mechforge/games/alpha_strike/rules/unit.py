"""A 'Mech in play. Damage is marked at once; its effects wait for `settle`."""

from collections import Counter
from math import ceil
from typing import Literal

from mechforge.engine.match import UnitResult
from mechforge.games.alpha_strike.rules.force import Ability, Fighter, find_ability
from mechforge.games.alpha_strike.rules.terrain import Spot
from mechforge.units.card import Damage

Mode = Literal["standstill", "ground", "sprint", "jump"]
SHUTDOWN = 4


def halved(value: int, least_loss: int, times: int) -> int:
    """A Move or a TMM after MP hits."""
    for _ in range(times):
        value = max(0, min(value // 2, value - least_loss))
    return value


def weakened(values: tuple[Damage, ...], hits: int) -> tuple[Damage, ...]:
    """Damage values after Weapon hits. One makes `0*` nothing."""
    return tuple([Damage(max(0, value.points - hits)) for value in values]) if hits else values


class Unit:
    """`fate` says why it is lost as soon as it is; `gone` is set once it has left the table."""

    __slots__ = (
        *("number", "side", "tag", "card", "skill", "spot", "facing", "entered", "gone", "fate"),
        *("armor", "structure", "hits", "heat", "own_abilities", "abilities", "luck", "intuition_turn"),
        *("mode", "attacked", "fired", "overheat", "outside_heat", "ramming", "rammed"),
        *("move", "jump", "tmm", "jump_tmm", "damage", "rear", "fire_control", "immobile", "crippled"),
        *("heat_damage", "stealth", "feared", "will_fear", "dealt", "kills"),
    )  # fmt: skip

    def __init__(self, number: int, side: int, tag: str, fighter: Fighter, spot: Spot) -> None:
        card = fighter.card
        self.number, self.side, self.tag, self.card, self.skill = number, side, tag, card, fighter.skill
        self.spot, self.facing = spot, 180.0 * side
        self.entered = self.gone = False
        self.fate = ""
        self.armor, self.structure, self.heat = card.armor, card.structure, 0
        self.hits: Counter[str] = Counter()
        self.heat_damage = card.values("HT") if card.has("HT") else (Damage(),) * 3
        self.stealth = card.has("STL")
        self.own_abilities: set[Ability] = set()
        self.abilities: set[Ability] = set()
        self.luck = 0
        self.intuition_turn = 1
        self.learn(fighter.abilities)
        self.feared: frozenset[int] = frozenset()
        self.will_fear: frozenset[int] = frozenset()
        self.dealt = self.kills = 0
        self.begin_turn()
        self.settle()

    def __str__(self) -> str:
        return f"{self.tag} {self.card.name}"

    def learn(self, names: tuple[str, ...]) -> None:
        for ability, uses in map(find_ability, names):
            if ability is Ability.LUCKY:
                self.luck += uses
            elif ability:
                self.own_abilities.add(ability)
        self.abilities |= self.own_abilities

    def begin_turn(self) -> None:
        self.mode: Mode | None = None
        self.attacked = self.fired = self.rammed = False
        self.overheat = self.outside_heat = 0
        self.ramming: int | None = None

    def settle(self) -> None:
        """Let critical hits, heat and abilities take effect on Move, TMM and weapons."""
        card, hits = self.card, self.hits
        lamed = hits.get("mp", 0)
        move, jump = halved(card.ground_move, 2, lamed), halved(card.jump_move, 2, lamed)
        tmm = halved(card.tmm, 1, lamed)
        jump_tmm = jump and tmm + 1 + max(0, card.number("JMPS") - lamed) - card.number("JMPW")
        stuck = not move and not jump
        if move and Ability.SPEED_DEMON in self.abilities:
            move += 2
        move = max(0, move - 2 * self.heat)
        tmm -= self.heat >= 2
        if self.feared:
            move, jump = max(move - 2, min(move, 2)), max(jump - 2, min(jump, 2))
            tmm, jump_tmm = tmm - 1, jump_tmm - 1
        self.immobile = stuck or self.shutdown
        self.move, self.jump = (0, 0) if self.immobile else (move, jump)
        self.tmm, self.jump_tmm = max(0, tmm), max(0, jump_tmm)

        disarmed = hits.get("weapon", 0)
        self.damage = weakened(card.damage, disarmed)
        self.rear = weakened(card.values("REAR"), disarmed) if card.has("REAR") else ()
        self.fire_control = hits.get("fire control", 0)
        self.crippled = (
            (not self.armor and self.structure <= ceil(card.structure / 2) and self.taken > 0)
            or (disarmed > 0 and any(card.damage[1:]) and not any(self.damage[1:]))
            or (stuck and lamed > 0)
        )

    @property
    def shutdown(self) -> bool:
        return self.heat >= SHUTDOWN

    @property
    def taken(self) -> int:
        return self.card.armor + self.card.structure - self.armor - self.structure

    @property
    def can_act(self) -> bool:
        """Whether it may do anything this turn but move."""
        return self.entered and self.mode != "sprint" and self.heat < SHUTDOWN

    def allowance(self, mode: Mode) -> int:
        """Inches of Move in a mode."""
        if mode == "sprint":
            return ceil(1.5 * self.move)
        return self.jump if mode == "jump" else self.move

    def result(self) -> UnitResult:
        return UnitResult(self.dealt, self.taken, self.kills, self.fate)
