"""Declaring weapon fire: which shots are legal, and what each needs to hit.

Rulebook: Weapon Combat.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from mechforge.core.location import CT, HD, LEGS, Location
from mechforge.engine.hexes import distance, within
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.aimed_shots import aiming_terms, can_be_aimed_at, computer_can_aim
from mechforge.games.battletech.rules.arcs import Stance, bears, stances_with_fire
from mechforge.games.battletech.rules.battle import Battle, unit_named_by
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.heat import heat_to_spare
from mechforge.games.battletech.rules.split_fire import (
    is_forward,
    primary_hex,
    secondary_modifier,
    split_refusal,
    target_hexes,
)
from mechforge.games.battletech.rules.to_hit import RANGE_MODIFIERS, Aim, Terms, aim_at, shot_terms
from mechforge.games.battletech.rules.unit import STILL, WALK, Unit
from mechforge.games.battletech.rules.unseen_targets import (
    indirect_aim,
    spotted_targets,
    spotting_terms,
    torpedo_aim,
)
from mechforge.games.battletech.rules.volley import HEAT, Shot, Volley
from mechforge.units.hexmap import Hex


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


def legs_are_behind_cover(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether a 'Mech's own partial cover keeps the weapons in its legs from firing at a target."""
    if not battle.edition.weapons.cover_blocks_leg_weapons:
        return False
    ground = battle.ground
    if ground.terrain[unit.at].water:
        return not ground.submerged(unit.at, unit.prone)
    sight_back = ground.sight(target.at, unit.at, target.prone, unit.prone)
    return bool(sight_back and sight_back.covered)


def can_heat_targets(unit: Unit, weapon: Weapon) -> bool:
    """Whether a weapon may be fired for heat in place of damage. The Training rules have no heat scale."""
    return "flamer" in weapon.part.traits and unit.edition.weapons.flamers_may_heat and not unit.training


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
    elsewhere = [weapon.part.location for weapon in weapons if weapon.part.location not in arms]
    if len(set(in_arms)) > 1:
        return "a prone 'Mech props itself on one arm, whose weapons cannot fire"
    if unit.edition.weapons.prone_fires_whole_torso:
        return None if LEGS.isdisjoint(elsewhere) else "a prone 'Mech cannot fire the weapons in its legs"
    if len(elsewhere) > 1:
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
    _terms: dict[tuple[int, Shot, Stance | None], Terms | str] = field(default_factory=dict)
    _aims: dict[tuple[int, int], Aim | None] = field(default_factory=dict)

    def aim(self, unit: Unit, target: Unit) -> Aim | None:
        """What all of a 'Mech's shots at a target have in common, or None with no line of sight."""
        key = unit.number, target.number
        if key not in self._aims:
            self._aims[key] = aim_at(self.battle, unit, target)
        return self._aims[key]

    def aim_of(self, unit: Unit, weapon: Weapon, shot: Shot, target: Unit) -> Aim | str:
        """The aim of one shot, which may be indirect or a torpedo, or why it cannot reach its target."""
        battle = self.battle
        if shot.indirect:
            return indirect_aim(battle, unit, weapon.modes[shot.mode], target, shot.spotter)
        if "torpedo" in weapon.part.traits:
            if battle.edition.weapons.torpedoes_stay_submerged:
                return torpedo_aim(battle, unit, target)
            if not (battle.ground.terrain[unit.at].water and battle.ground.terrain[target.at].water):
                return "torpedoes run only between 'Mechs in water"
        return self.aim(unit, target) or "there is no line of sight"

    def terms(self, unit: Unit, shot: Shot, stance: Stance | None = None) -> Terms | str:
        """What the target number of a shot by itself is made of, or why the shot cannot be made."""
        key = unit.number, shot, stance
        terms = self._terms.get(key)
        if terms is None:
            terms = self._terms[key] = self._work_out_terms(unit, shot, stance)
        return terms

    def _work_out_terms(self, unit: Unit, shot: Shot, stance: Stance | None) -> Terms | str:
        weapon = unit.condition.weapons.get(shot.weapon)
        if not weapon or shot.weapon in unit.jammed_or_spent or not 0 <= shot.mode < len(weapon.modes):
            return "it has no such weapon ready"
        if shot.spotter is not None and not shot.indirect:
            return "only indirect fire has a spotter"
        if shot.at is not None:
            return self._woods_terms(unit, weapon, shot, shot.at, stance)
        target = self.battle.enemy(unit, shot.target)
        if not target:
            return "the target is not an enemy in play"
        if shot.purpose and (shot.purpose != HEAT or shot.aim or not can_heat_targets(unit, weapon)):
            return f"the {weapon.part.name} cannot be fired at a 'Mech for that purpose"
        aim = self.aim_of(unit, weapon, shot, target)
        if isinstance(aim, str):
            return aim
        if not bears(unit, weapon.part, target.at, stance):
            return f"the target is outside the arc of the {weapon.part.name}"
        if weapon.part.location in LEGS and legs_are_behind_cover(self.battle, unit, target):
            return "weapons in the legs cannot fire over partial cover, or out of water"
        mode = weapon.modes[shot.mode]
        terms = shot_terms(mode, aim)
        if terms is None:
            return f"the target is out of range of the {weapon.part.name}"
        if shot.aim is None:
            return terms
        aiming = aiming_terms(unit, weapon, mode, target, aim, shot.aim)
        return aiming if isinstance(aiming, str) else terms + aiming

    def volley_terms(self, unit: Unit, volley: Volley) -> list[Terms]:
        """The whole target number of each shot in a legal volley, with secondary targets and spotting.

        What spotting adds is not settled until every 'Mech has declared its fire.
        """
        hexes = target_hexes(self.battle, volley.shots)
        primary = primary_hex(unit, volley.stance, hexes) if len(set(hexes)) > 1 else None
        any_spotters = self.battle.edition.weapons.indirect_fire and spotted_targets(self.declared)
        found = []
        for shot, at in zip(volley.shots, hexes, strict=True):
            terms = self.terms(unit, shot, volley.stance)
            assert not isinstance(terms, str)
            if primary and at != primary:
                terms += (("secondary target", secondary_modifier(unit, volley.stance, at)),)
            if any_spotters or shot.indirect:
                terms += spotting_terms(unit, shot, self.declared)
            found.append(terms)
        return found

    def _woods_terms(
        self, unit: Unit, weapon: Weapon, shot: Shot, at: Hex, stance: Stance | None
    ) -> Terms | str:
        """The same as `terms`, for a shot at a woods hex. Movement, heat and terrain do not modify it."""
        ground = self.battle.ground
        if shot.target is not None or shot.aim or shot.indirect or at == unit.at or at not in ground.terrain:
            return "that is not another hex of the map"
        if not ground.terrain[at].woods or not fire.can(self.battle, weapon.part, shot.purpose):
            return f"the {weapon.part.name} cannot clear that hex or set it on fire"
        band = weapon.modes[shot.mode].band(distance(unit.at, at))
        if (
            band is None
            or not bears(unit, weapon.part, at, stance)
            or not ground.sight(unit.at, at, unit.prone)
        ):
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
        if choice.stance and choice.stance not in stances_with_fire(unit):
            return "it cannot twist its torso or flip its arms like that as it fires"
        if not choice.shots:
            return None
        for shot in choice.shots:
            terms = self.terms(unit, shot, choice.stance)
            if isinstance(terms, str):
                return terms
        if len({shot.weapon for shot in choice.shots}) < len(choice.shots):
            return "a weapon fires once a turn"
        weapons = [unit.condition.weapons[shot.weapon] for shot in choice.shots]
        modes = [weapon.modes[shot.mode] for weapon, shot in zip(weapons, choice.shots, strict=True)]
        rounds_needed: dict[str, int] = defaultdict(int)
        for mode in modes:
            if mode.ammo:
                rounds_needed[mode.ammo] += mode.rounds
        if any(rounds > unit.rounds(load) for load, rounds in rounds_needed.items()):
            return "there is not enough ammunition"
        if unit.training and sum(mode.heat for mode in modes) > heat_to_spare(self.battle, unit):
            return "in Training a 'Mech may make no more heat than it can shed"
        if any(shot.indirect for shot in choice.shots):
            spotted = spotted_targets([*self.declared, choice])
            if len({spotter for spotter, _ in spotted}) < len(spotted):
                return "a 'Mech spots only one target in a turn"
        return split_refusal(self.battle, unit, choice.stance, choice.shots) or prone_refusal(unit, weapons)

    def candidates(self) -> list[Volley]:
        """Some legal volleys: any 'Mech holds its fire, or the first fires all that it can.

        In each stance it fires at each sample target alone, and once at the first that each weapon can reach.
        """
        unit = self.units[0]
        volleys = [Volley(waiting.number) for waiting in self.units]
        if can_unjam(unit):
            volleys.append(Volley(unit.number, unjam=True))
        samples = list(self._sample_targets(unit))
        for stance in stances_with_fire(unit):
            for targets in [*([sample] for sample in samples), samples]:
                volley = self._fullest_volley(unit, stance, targets)
                if volley.shots and volley not in volleys:
                    volleys.append(volley)
        return volleys

    def _fullest_volley(self, unit: Unit, stance: Stance, samples: list[Shot]) -> Volley:
        """A volley of every weapon that can join in, each at the first of `samples` that it can fire at."""
        volley = Volley(unit.number, stance=stance if self.battle.edition.weapons.twists_with_fire else None)
        for weapon in unit.ready_weapons():
            for sample, mode in product(samples, reversed(range(len(weapon.modes)))):
                shot = sample._replace(weapon=weapon.number, mode=mode)
                larger = volley._replace(shots=(*volley.shots, shot))
                if not isinstance(self.terms(unit, shot, stance), str) and not self.refusal(larger):
                    volley = larger
                    break
        return volley

    def _sample_targets(self, unit: Unit) -> Iterator[Shot]:
        """Shots with no weapon chosen yet: each kind of shot at each enemy, and shots at nearby woods."""
        battle = self.battle
        for target in battle.team(1 - unit.side):
            shot = Shot(0, target=target.number)
            yield shot
            if can_be_aimed_at(target):
                yield shot._replace(aim=HD)
            elif computer_can_aim(unit):
                yield shot._replace(aim=CT)
            if any(can_heat_targets(unit, weapon) for weapon in unit.ready_weapons()):
                yield shot._replace(purpose=HEAT)
            if battle.edition.weapons.indirect_fire and not self.aim(unit, target):
                yield shot._replace(indirect=True)
                for friend in battle.team(unit.side):
                    yield shot._replace(indirect=True, spotter=friend.number)
        if not (battle.options.fire or battle.options.clearing_woods):
            return
        terrain = battle.ground.terrain
        nearby_hexes = within(unit.at, 3)[1:]  # The first is its own hex.
        for at in nearby_hexes:
            if at in terrain and terrain[at].woods and is_forward(unit, None, at):
                yield Shot(0, at=at, purpose=fire.CLEAR)
                yield Shot(0, at=at, purpose=fire.IGNITE)
                return
