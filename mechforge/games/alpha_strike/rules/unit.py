"""A unit in play. Damage is marked at once, but its effects wait for `Unit.apply_effects`."""

from collections import Counter
from math import ceil
from typing import Literal

from mechforge.engine.match import UnitResult
from mechforge.games.alpha_strike.rules.force import Combatant
from mechforge.games.alpha_strike.rules.profile import Profile
from mechforge.games.alpha_strike.rules.specials import Specials
from mechforge.games.alpha_strike.rules.terrain import Spot
from mechforge.units.card import MOVE_LOST_TO_MP_HIT, Damage, Slowing, halved, slowed
from mechforge.units.marks import CARD_CRITICALS, CardMarks
from mechforge.units.pilot_abilities import MOVE_LOST_TO_FEAR, SPEED_DEMON_MOVE, Ability, find_ability

Mode = Literal["standstill", "ground", "sprint", "jump"]
SHUTDOWN = 4
"""The heat at which a 'Mech shuts down."""
HEAT_THAT_LOWERS_TMM = 2
SPRINT_FACTOR = 1.5

# Inches of Move.
MOVE_LOST_PER_HEAT = 2
TSM_MOVE = 2
LEAST_MOVE_IN_FEAR = 2


def weakened(values: tuple[Damage, ...], hits: int) -> tuple[Damage, ...]:
    """Damage values after Weapon hits. One makes `0*` nothing."""
    return tuple([Damage(max(0, value.points - hits)) for value in values]) if hits else values


def halved_damage(values: tuple[Damage, ...]) -> tuple[Damage, ...]:
    """Damage values halved and rounded down, so that 1 and `0*` both become nothing."""
    return tuple([Damage(value.points // 2) for value in values])


def _slowed_by_fear(move: int) -> int:
    """An intimidated unit's Move. A Move that is already at the least, or under it, does not change."""
    if move <= LEAST_MOVE_IN_FEAR:
        return move
    return max(move - MOVE_LOST_TO_FEAR, LEAST_MOVE_IN_FEAR)


class Unit:
    """A unit in play: its card, its place, its damage and what it has done this turn.

    `profile` is what its card plays as, and `type`, `is_infantry` and `mobility` are the parts of that most
    asked for. Under the box set's rules they are a BattleMech's, whatever the card says.

    `move`, `jump`, `tmm` (the Target Movement Modifier), `jump_tmm`, `damage` and `rear` are the card's
    figures as they stand after damage and heat.
    """

    __slots__ = (
        *("number", "side", "tag", "card", "skill", "spot", "facing", "entered", "gone", "fate"),
        *("armor", "structure", "hits", "heat", "own_abilities", "abilities", "luck", "intuition_turn"),
        *("mode", "attacked", "fired", "overheat", "outside_heat", "ramming", "rammed"),
        *("move", "jump", "tmm", "jump_tmm", "damage", "rear", "fire_control", "immobile", "crippled"),
        *("heat_damage", "stealth", "feared", "feared_next_turn", "dealt", "kills", "_has_no_move"),
        *("specials", "spotting", "held_fire", "beacon", "armored_components"),
        *("_weapon_hits", "_damage_halved"),
        *("profile", "type", "mobility", "slowed_by", "stunned", "stunned_next_turn", "leaking_fuel"),
        *("carrier", "passengers", "rider", "may_sprint", "dismounted", "taken_earlier", "is_infantry"),
    )  # fmt: skip

    def __init__(
        self,
        number: int,
        side: int,
        tag: str,
        combatant: Combatant,
        spot: Spot,
        profile: Profile,
        specials: Specials,
    ) -> None:
        card = combatant.card
        self.number = number
        self.side = side
        self.tag = tag
        self.card = card
        self.profile = profile
        self.type = profile.type
        self.is_infantry = profile.type.is_infantry
        self.mobility = profile.mobility
        self.specials = specials
        self.skill = combatant.skill
        self.heat_damage: tuple[Damage, ...] = card.values("HT") if card.has("HT") else (Damage(),) * 3
        self.stealth = card.has("STL")

        self.spot = spot
        self.facing = 180.0 * side  # Toward the enemy's edge.
        self.entered = False
        self.gone = False  # It has left the game.
        self.fate = ""  # Why it is lost. This is set at once, before it is gone.

        self.armor = card.armor
        self.structure = card.structure
        self.heat = 0
        self.hits: Counter[str] = Counter()  # Its critical hits, by effect.
        self.beacon = False  # A Narc beacon is stuck to it.
        self.armored_components = "ARM" in specials  # They have yet to stop a critical hit roll.
        self.slowed_by: list[Slowing] = []  # A vehicle's motive and engine hits, in the order that they came.
        self.stunned = False
        self.stunned_next_turn = False
        self.leaking_fuel = False  # It has EE or FC, and had its engine hit in an earlier turn.

        self.carrier: Unit | None = None  # The transport that it is aboard.
        self.passengers: list[Unit] = []  # All that it carries, inside and outside.
        self.rider: Unit | None = None  # The passenger that rides on the outside.

        self.own_abilities: set[Ability] = set()
        self.abilities: set[Ability] = set()  # Its own, and any from its formation.
        self.luck = 0  # Its remaining uses of Lucky.
        self.intuition_turn = 1  # The first turn on which it may next use Combat Intuition.
        self.learn(combatant.abilities)
        self.feared: frozenset[int] = frozenset()  # The numbers of the enemies that intimidate it.
        self.feared_next_turn: frozenset[int] = frozenset()

        self.dealt = 0
        self.kills = 0
        self._mark_earlier_damage(combatant.marks)
        self.begin_turn()
        self.apply_effects()

    def __str__(self) -> str:
        return f"{self.tag} {self.card.name}"

    def _mark_earlier_damage(self, marks: CardMarks) -> None:
        self.armor -= marks.armor
        self.structure -= marks.structure
        self.taken_earlier = marks.armor + marks.structure
        self.heat = marks.heat
        self.hits.update(marks.criticals)
        self.hits.update("motive" for _ in marks.motive)
        self.slowed_by += marks.motive
        if self.engine_halves:
            self.slowed_by.append("engine")
        self.leaking_fuel = self.profile.fuelled and "engine" in self.hits

    def learn(self, names: tuple[str, ...]) -> None:
        """Give the pilot the abilities of these names, if the book has a rule for them."""
        for ability, uses in map(find_ability, names):
            if ability is Ability.LUCKY:
                self.luck += uses
            elif ability:
                self.own_abilities.add(ability)
        self.abilities |= self.own_abilities

    def begin_turn(self) -> None:
        """Forget what it did, and what was done to it, last turn."""
        self.mode: Mode | None = None  # None until it has moved.
        self.attacked = False
        self.fired = False
        self.held_fire = False  # It has given up its attack.
        self.spotting: int | None = None  # The target that it spots for indirect fire.
        self.overheat = 0
        self.outside_heat = 0  # Heat from enemies' HT attacks.
        self.ramming: int | None = None  # The target of its Charge or Death from Above.
        self.rammed = False  # It is the target of one.
        self.may_sprint = True  # False once it has been mounted, or has dismounted.
        self.dismounted = False

    def apply_effects(self) -> None:
        """Let critical hits, heat and abilities take effect. See "Critical Hit Effects" and "Heat"."""
        self.update_movement()
        self._update_weapons()
        self.crippled = self._is_crippled()

    def update_movement(self) -> None:
        """Set Move and TMM from the card: first its hits, then a rider, Speed Demon, heat and fear."""
        card = self.card
        mp_hits = self.hits.get("mp", 0)
        move = card.ground_move
        jump = card.jump_move
        tmm = card.tmm
        if mp_hits:
            move = halved(move, MOVE_LOST_TO_MP_HIT, mp_hits)
            jump = halved(jump, MOVE_LOST_TO_MP_HIT, mp_hits)
            tmm = halved(tmm, 1, mp_hits)
        for slowing in self.slowed_by:
            move = slowed(move, slowing, MOVE_LOST_TO_MP_HIT)
            jump = slowed(jump, slowing, MOVE_LOST_TO_MP_HIT)
            tmm = slowed(tmm, slowing, 1)
        jump_tmm = 0
        if jump:
            strong_jets = max(0, card.number("JMPS") - mp_hits)
            jump_tmm = tmm + 1 + strong_jets - card.number("JMPW")
        self._has_no_move = not move and not jump

        if self.rider:
            move = max(0, move - self.profile.rider_load)
            jump = max(0, jump - self.profile.rider_load)
        if move and Ability.SPEED_DEMON in self.abilities:
            move += SPEED_DEMON_MOVE
        move = max(0, move + self._move_from_heat()) if move else 0
        if self.heat >= HEAT_THAT_LOWERS_TMM:
            tmm -= 1
        if self.feared:
            move = _slowed_by_fear(move)
            jump = _slowed_by_fear(jump)
            tmm -= 1
            jump_tmm -= 1

        self.immobile = self._has_no_move or self.shutdown or self.stunned
        self.move = 0 if self.immobile else move
        self.jump = 0 if self.immobile else jump
        self.tmm = max(0, tmm)
        self.jump_tmm = max(0, jump_tmm)

    def _move_from_heat(self) -> int:
        """The inches that heat adds to its ground Move. That is a loss, unless its myomer is TSM."""
        lost = MOVE_LOST_PER_HEAT * self.heat
        if not self.myomer_is_hot:
            return -lost
        return TSM_MOVE if self.heat == 1 else TSM_MOVE - lost

    @property
    def myomer_is_hot(self) -> bool:
        """Whether it has triple-strength myomer (TSM), and the heat that makes it work."""
        return self.heat > 0 and "TSM" in self.specials

    @property
    def most_overheat(self) -> int:
        """The most by which it may overheat. A cold unit with TSM may always take 1, for no more damage."""
        if not self.type.heat_scale:
            return 0
        if not self.card.overheat and not self.heat and "TSM" in self.specials:
            return 1
        return self.card.overheat

    def _update_weapons(self) -> None:
        card = self.card
        self._weapon_hits = self.hits.get("weapon", 0)
        self._damage_halved = self.engine_halves
        self.damage = self.after_hits(card.damage)
        self.rear = self.after_hits(card.values("REAR")) if card.has("REAR") else ()
        if self.engine_halves:
            self.heat_damage = halved_damage(card.values("HT"))
        self.fire_control = self.hits.get("fire control", 0)

    def after_hits(self, values: tuple[Damage, ...]) -> tuple[Damage, ...]:
        """Any of its card's damage values, halved for a vehicle's Engine Hit and then less Weapon Hits.

        Only the hits that have taken effect count.
        """
        if self._damage_halved:
            values = halved_damage(values)
        return weakened(values, self._weapon_hits)

    def _is_crippled(self) -> bool:
        """Whether damage has brought it to one of the three conditions in "Crippled"."""
        card = self.card
        if not self.armor and self.structure <= ceil(card.structure / 2) and self.taken > 0:
            return True
        # The values after the first are those for medium and long range.
        if self.hits and any(card.damage[1:]) and not any(self.damage[1:]):
            return True
        return self._has_no_move and bool(card.ground_move or card.jump_move)

    @property
    def airborne(self) -> bool:
        """Whether it is a VTOL or a WiGE that is at least 1" above the ground."""
        return self.spot.altitude > 0

    @property
    def must_crash(self) -> bool:
        """Whether it is airborne with no Move left. A stunned crew does not bring it down."""
        return self.airborne and self._has_no_move

    @property
    def engine_halves(self) -> bool:
        """Whether it is a vehicle with an Engine Hit, which halves its Move, TMM and damage."""
        return "engine" in self.hits and self.type.arm == "vehicle"

    @property
    def shutdown(self) -> bool:
        return self.heat >= SHUTDOWN

    @property
    def taken(self) -> int:
        """The points of armor and structure that it has lost."""
        return self.card.armor + self.card.structure - self.armor - self.structure

    @property
    def can_act(self) -> bool:
        """Whether it may do anything this turn but move."""
        return self.entered and self.mode != "sprint" and self.heat < SHUTDOWN and not self.stunned

    def allowance(self, mode: Mode) -> int:
        """Inches of Move in a mode."""
        if mode == "sprint":
            return ceil(SPRINT_FACTOR * self.move) if self.may_sprint else 0
        return self.jump if mode == "jump" else self.move

    def result(self) -> UnitResult:
        taken = self.taken - self.taken_earlier
        return UnitResult(self.dealt, taken, self.kills, self.fate, aftermath=self._marks())

    def _marks(self) -> CardMarks:
        """What is marked on its card. Heat does not last beyond the game."""
        return CardMarks(
            armor=self.card.armor - self.armor,
            structure=self.card.structure - self.structure,
            criticals=tuple(hit for hit in CARD_CRITICALS for _ in range(self.hits[hit])),
            motive=tuple(hit for hit in self.slowed_by if hit != "engine"),
            destroyed=self.fate not in ("", "withdrew"),
        )
