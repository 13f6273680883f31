"""Declaring weapon fire: which shots are legal, and what each needs to hit.

Rulebook: Weapon Combat.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.core.location import HD, LEGS, Location
from mechforge.engine.hexes import distance, in_arc, within
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import FORWARD_ARC_DEGREES, bears
from mechforge.games.battletech.rules.battle import Battle, unit_named_by
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.heat import heat_to_spare
from mechforge.games.battletech.rules.to_hit import (
    AT_THE_HEAD,
    RANGE_MODIFIERS,
    Aim,
    Terms,
    aim_at,
    shot_terms,
)
from mechforge.games.battletech.rules.unit import STILL, WALK, Unit
from mechforge.units.hexmap import Hex


class Shot(NamedTuple):
    """One weapon's fire: at a `target` 'Mech, or `at` a woods hex for a `purpose` from `fire`.

    `weapon` is the weapon's number among the 'Mech's parts, and `mode` the number of its firing mode. `aim`
    is the location of an aimed shot.
    """

    weapon: int
    mode: int = 0
    target: int | None = None
    aim: Location | None = None
    at: Hex | None = None
    purpose: str = ""


class Volley(NamedTuple):
    """All of one 'Mech's fire in a turn. It may `unjam` its rotary autocannons instead of firing."""

    unit: int
    shots: tuple[Shot, ...] = ()
    unjam: bool = False


def can_fire(unit: Unit) -> bool:
    """Whether a 'Mech may fire this turn.

    A prone 'Mech needs both arms, or both front legs if it is a quad, and in Training it cannot fire at all.
    """
    if not unit.can_act or unit.ramming or not unit.condition.weapons:
        return False
    if not unit.prone:
        return True
    return not unit.training and unit.condition.lost.isdisjoint(propping_limbs(unit))


def propping_limbs(unit: Unit) -> tuple[Location, ...]:
    """The limbs on which a prone 'Mech props itself to fire: its arms, or a quad's front legs."""
    return unit.machine.arms or unit.machine.legs[:2]


def legs_are_behind_cover(battle: Battle, unit: Unit, target_at: Hex, target_prone: bool) -> bool:
    """Whether a 'Mech's own partial cover keeps the weapons in its legs from firing at a target."""
    if not battle.edition.weapons.cover_blocks_leg_weapons:
        return False
    sight_back = battle.ground.sight(target_at, unit.at, target_prone, unit.prone)
    return bool(sight_back and sight_back.covered)


def can_unjam(unit: Unit) -> bool:
    """Whether a 'Mech has a jammed rotary autocannon, and has moved slowly enough to clear it."""
    if unit.mode not in (STILL, WALK):
        return False
    weapons = unit.condition.weapons
    return any(
        number in weapons and "rotary" in weapons[number].part.traits for number in unit.jammed_or_spent
    )


def prone_refusal(unit: Unit, weapons: list[Weapon]) -> str | None:
    """Why a prone 'Mech may not fire these weapons together, or None if it may.

    One arm props it up. Rulebook: Prone 'Mechs And Weapons Fire.
    """
    if not unit.prone or unit.condition.fires_freely_prone:
        return None
    arms = propping_limbs(unit)
    in_arms = [weapon.part.location for weapon in weapons if weapon.part.location in arms]
    elsewhere = len(weapons) - len(in_arms)
    if len(set(in_arms)) > 1 or elsewhere > 1:
        return "a prone 'Mech fires the weapons of one arm, and one other"
    return None


@dataclass
class DeclareFire(Decision[Volley]):
    """A side's choice of which of its `units` fires next, and how. `declared` is this phase's fire so far."""

    log_name = "DeclareFire"
    choice_type = Volley
    battle: Battle
    side: int
    units: list[Unit]
    declared: list[Volley] = field(default_factory=list)
    _aims: dict[tuple[int, int], Aim | None] = field(default_factory=dict)

    def aim(self, unit: Unit, target: Unit) -> Aim | None:
        """What all of a 'Mech's shots at a target have in common, or None with no line of sight."""
        key = unit.number, target.number
        if key not in self._aims:
            self._aims[key] = aim_at(self.battle, unit, target)
        return self._aims[key]

    def terms(self, unit: Unit, shot: Shot) -> Terms | str:
        """What a shot's target number is made of, or why the shot cannot be made."""
        weapon = unit.condition.weapons.get(shot.weapon)
        if not weapon or shot.weapon in unit.jammed_or_spent or not 0 <= shot.mode < len(weapon.modes):
            return "it has no such weapon ready"
        if shot.at is not None:
            return self._woods_terms(unit, weapon, shot, shot.at)
        target = self.battle.enemy(unit, shot.target)
        if not target or shot.purpose:
            return "the target is not an enemy in play"
        aim = self.aim(unit, target)
        if not aim:
            return "there is no line of sight"
        if not bears(unit, weapon.part, target.at):
            return f"the target is outside the arc of the {weapon.part.name}"
        if weapon.part.location in LEGS and legs_are_behind_cover(self.battle, unit, target.at, target.prone):
            return "weapons in the legs cannot fire over partial cover, or out of water"
        terrain = self.battle.ground.terrain
        if "torpedo" in weapon.part.traits and not (terrain[unit.at].water and terrain[target.at].water):
            return "torpedoes run only between 'Mechs in water"
        mode = weapon.modes[shot.mode]
        terms = shot_terms(mode, aim)
        if terms is None:
            return f"the target is out of range of the {weapon.part.name}"
        if shot.aim is None:
            return terms
        if not target.shutdown or mode.rack or "missile" in weapon.part.traits:
            return "aimed shots are at shut-down 'Mechs, and not with missiles or clusters"
        if shot.aim not in target.structure or (aim.covered and shot.aim in LEGS):
            return "that location cannot be seen"
        return (*terms, ("aimed at the head", AT_THE_HEAD if shot.aim == HD else 0))

    def _woods_terms(self, unit: Unit, weapon: Weapon, shot: Shot, at: Hex) -> Terms | str:
        """The same as `terms`, for a shot at a woods hex. Movement, heat and terrain do not modify it."""
        ground = self.battle.ground
        if shot.target is not None or shot.aim or at == unit.at or at not in ground.terrain:
            return "that is not another hex of the map"
        if not ground.terrain[at].woods or not fire.can(self.battle, weapon.part, shot.purpose):
            return f"the {weapon.part.name} cannot clear that hex or set it on fire"
        band = weapon.modes[shot.mode].band(distance(unit.at, at))
        if band is None or not bears(unit, weapon.part, at) or not ground.sight(unit.at, at, unit.prone):
            return "the hex is out of range, arc or sight"
        return (
            ("gunnery", unit.gunnery),
            ("range", RANGE_MODIFIERS[band]),
            ("to start a fire", fire.lighting_modifier(weapon.part, shot.purpose)),
        )

    def refusal(self, choice: Volley) -> str | None:
        """Why a volley is illegal, or None if it is legal."""
        unit = unit_named_by(self.units, choice)
        if not unit:
            return "that 'Mech is not one of those to fire"
        if choice.unjam and (choice.shots or not can_unjam(unit)):
            return "a jammed rotary autocannon is cleared at no more than a walk, with no other fire"
        for shot in choice.shots:
            terms = self.terms(unit, shot)
            if isinstance(terms, str):
                return terms
        if len({shot.weapon for shot in choice.shots}) < len(choice.shots):
            return "a weapon fires once a turn"
        weapons = [unit.condition.weapons[shot.weapon] for shot in choice.shots]
        modes = [weapon.modes[shot.mode] for weapon, shot in zip(weapons, choice.shots, strict=True)]
        rounds_needed = Counter[str]()
        for mode in modes:
            if mode.ammo:
                rounds_needed[mode.ammo] += mode.rounds
        if any(rounds > unit.rounds(load) for load, rounds in rounds_needed.items()):
            return "there is not enough ammunition"
        if unit.training and sum(mode.heat for mode in modes) > heat_to_spare(self.battle, unit):
            return "in Training a 'Mech may make no more heat than it can shed"
        target_hexes = {shot.at or self.battle.units[shot.target or 0].at for shot in choice.shots}
        if len(target_hexes) > 1:
            if unit.training:
                return "in Training all fire is at one target"
            if not all(in_arc(unit.at, unit.torso, at, FORWARD_ARC_DEGREES) for at in target_hexes):
                return "several targets must all be in the forward arc"
        return prone_refusal(unit, weapons)

    def candidates(self) -> list[Volley]:
        """Some legal volleys: any 'Mech holds its fire, or the first fires all that it can at one target."""
        unit = self.units[0]
        volleys = [Volley(waiting.number) for waiting in self.units]
        if can_unjam(unit):
            volleys.append(Volley(unit.number, unjam=True))
        for sample in self._sample_targets(unit):
            volley = self._fullest_volley(unit, sample)
            if volley.shots:
                volleys.append(volley)
        return volleys

    def _fullest_volley(self, unit: Unit, sample: Shot) -> Volley:
        """A volley of every weapon that can join in at the target of `sample`, in its last legal mode."""
        volley = Volley(unit.number)
        for weapon in unit.ready_weapons():
            for mode in reversed(range(len(weapon.modes))):
                shot = sample._replace(weapon=weapon.number, mode=mode)
                larger = Volley(unit.number, (*volley.shots, shot))
                if not isinstance(self.terms(unit, shot), str) and not self.refusal(larger):
                    volley = larger
                    break
        return volley

    def _sample_targets(self, unit: Unit) -> Iterator[Shot]:
        """Shots with no weapon chosen yet: at each enemy, at a shut-down one's head, and at nearby woods."""
        for target in self.battle.team(1 - unit.side):
            yield Shot(0, target=target.number)
            if target.shutdown:
                yield Shot(0, target=target.number, aim=HD)
        if not (self.battle.options.fire or self.battle.options.clearing_woods):
            return
        terrain = self.battle.ground.terrain
        nearby_hexes = within(unit.at, 3)[1:]  # The first is its own hex.
        for at in nearby_hexes:
            if at in terrain and terrain[at].woods and in_arc(unit.at, unit.torso, at, FORWARD_ARC_DEGREES):
                yield Shot(0, at=at, purpose=fire.CLEAR)
                yield Shot(0, at=at, purpose=fire.IGNITE)
                return
