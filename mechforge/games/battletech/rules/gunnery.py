"""Declaring weapon fire."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.core.location import HD, LEGS, Location
from mechforge.engine.hexes import distance, in_arc, within
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import bears
from mechforge.games.battletech.rules.battle import Battle, named
from mechforge.games.battletech.rules.condition import Gun
from mechforge.games.battletech.rules.heat import heat_to_spare
from mechforge.games.battletech.rules.to_hit import AT_THE_HEAD, Aim, Terms, aim_at, shot_terms
from mechforge.games.battletech.rules.unit import STILL, WALK, Unit
from mechforge.units.hexmap import Hex


class Shot(NamedTuple):
    """One weapon, by its part's number, in one of its modes: at a 'Mech, or `at` a woods hex for a `purpose`.

    `aim` is the location of an aimed shot.
    """

    weapon: int
    mode: int = 0
    target: int | None = None
    aim: Location | None = None
    at: Hex | None = None
    purpose: str = ""


class Volley(NamedTuple):
    """All of one 'Mech's fire. To `unjam` its rotary autocannons takes the place of any."""

    unit: int
    shots: tuple[Shot, ...] = ()
    unjam: bool = False


def can_fire(unit: Unit) -> bool:
    """Lying down, it needs both arms, or as a quad both front legs; and in Training it cannot fire at all."""
    if not unit.able or unit.ramming or not unit.condition.guns:
        return False
    props = unit.machine.arms or unit.machine.legs[:2]
    return not unit.prone or not (unit.training or unit.condition.lost.intersection(props))


def can_unjam(unit: Unit) -> bool:
    guns = unit.condition.guns
    return unit.mode in (STILL, WALK) and any(
        n in guns and "rotary" in guns[n].part.traits for n in unit.idle
    )


def prone_refusal(unit: Unit, guns: list[Gun]) -> str | None:
    """One arm props it up. It fires the other arm's weapons, and one more."""
    if not unit.prone or unit.condition.steady:
        return None
    props = unit.machine.arms or unit.machine.legs[:2]
    arms = [gun.part.location for gun in guns if gun.part.location in props]
    if len(set(arms)) > 1 or len(guns) - len(arms) > 1:
        return "a prone 'Mech fires the weapons of one arm, and one other"
    return None


@dataclass
class DeclareFire(Decision[Volley]):
    log_name = "DeclareFire"
    choice_type = Volley
    battle: Battle
    side: int
    units: list[Unit]
    declared: list[Volley] = field(default_factory=list)
    _aims: dict[tuple[int, int], Aim | None] = field(default_factory=dict)

    def aim(self, unit: Unit, target: Unit) -> Aim | None:
        key = unit.number, target.number
        if key not in self._aims:
            self._aims[key] = aim_at(self.battle, unit, target)
        return self._aims[key]

    def terms(self, unit: Unit, shot: Shot) -> Terms | str:
        """What the shot's target number is made of, or why it cannot be made."""
        gun = unit.condition.guns.get(shot.weapon)
        if not gun or shot.weapon in unit.idle or not 0 <= shot.mode < len(gun.modes):
            return "it has no such weapon ready"
        if shot.at is not None:
            return self._woods_terms(unit, gun, shot, shot.at)
        battle, target = self.battle, self.battle.enemy(unit, shot.target)
        if not target or shot.purpose:
            return "that is no enemy in play"
        if not (aim := self.aim(unit, target)):
            return "there is no line of sight"
        if not bears(unit, gun.part, target.at):
            return f"the target is outside the arc of the {gun.part.name}"
        if "torpedo" in gun.part.traits and not all(
            battle.ground.terrain[u.at].water for u in (unit, target)
        ):
            return "torpedoes run only between 'Mechs in water"
        mode = gun.modes[shot.mode]
        if (terms := shot_terms(mode, aim)) is None:
            return f"the target is out of range of the {gun.part.name}"
        if shot.aim is None:
            return terms
        if not target.shutdown or mode.rack or "missile" in gun.part.traits:
            return "aimed shots are at shut-down 'Mechs, and not with missiles or clusters"
        if shot.aim not in target.structure or (aim.covered and shot.aim in LEGS):
            return "that location cannot be seen"
        return (*terms, ("aimed at the head", AT_THE_HEAD * (shot.aim == HD)))

    def _woods_terms(self, unit: Unit, gun: Gun, shot: Shot, at: Hex) -> Terms | str:
        """Range is the only modifier."""
        ground = self.battle.ground
        if shot.target is not None or shot.aim or at == unit.at or at not in ground.terrain:
            return "that is not another hex of the map"
        if not ground.terrain[at].woods or not fire.can(self.battle, gun.part, shot.purpose):
            return f"the {gun.part.name} cannot do that to that hex"
        band = gun.modes[shot.mode].band(distance(unit.at, at))
        if band is None or not bears(unit, gun.part, at) or not ground.sight(unit.at, at, unit.prone):
            return "the hex is out of range, arc or sight"
        lighting = fire.lighting_modifier(gun.part, shot.purpose)
        return ("gunnery", unit.gunnery), ("range", 2 * band), ("to start a fire", lighting)

    def refusal(self, choice: Volley) -> str | None:
        if not (unit := named(self.units, choice)):
            return "that 'Mech is not one of those to fire"
        if choice.unjam and (choice.shots or not can_unjam(unit)):
            return "a jammed rotary autocannon is cleared at no more than a walk, with no other fire"
        for shot in choice.shots:
            if isinstance(reason := self.terms(unit, shot), str):
                return reason
        if len({shot.weapon for shot in choice.shots}) < len(choice.shots):
            return "a weapon fires once a turn"
        guns = [unit.condition.guns[shot.weapon] for shot in choice.shots]
        modes = [gun.modes[shot.mode] for gun, shot in zip(guns, choice.shots, strict=True)]
        needed = Counter[str]()
        for mode in modes:
            if mode.ammo:
                needed[mode.ammo] += mode.rounds
        if any(rounds > unit.rounds(load) for load, rounds in needed.items()):
            return "there is not enough ammunition"
        if unit.training and sum(mode.heat for mode in modes) > heat_to_spare(self.battle, unit):
            return "in Training a 'Mech may make no more heat than it can shed"
        hexes = {shot.at or self.battle.units[shot.target or 0].at for shot in choice.shots}
        if len(hexes) > 1:
            if unit.training:
                return "in Training all fire is at one target"
            if not all(in_arc(unit.at, unit.torso, at, 60) for at in hexes):
                return "several targets must all be in the forward arc"
        return prone_refusal(unit, guns)

    def candidates(self) -> list[Volley]:
        """Holding fire, and for the first 'Mech as much as it can fire at each target."""
        unit = self.units[0]
        volleys = [Volley(each.number) for each in self.units]
        volleys += [Volley(unit.number, unjam=True)] * can_unjam(unit)
        for pattern in self._patterns(unit):
            volley = Volley(unit.number)
            for gun in unit.ready_guns():
                for mode in reversed(range(len(gun.modes))):
                    more = Volley(
                        unit.number, (*volley.shots, pattern._replace(weapon=gun.number, mode=mode))
                    )
                    if not isinstance(self.terms(unit, more.shots[-1]), str) and not self.refusal(more):
                        volley = more
                        break
            volleys += [volley] * bool(volley.shots)
        return volleys

    def _patterns(self, unit: Unit) -> Iterator[Shot]:
        for target in self.battle.team(1 - unit.side):
            yield Shot(0, target=target.number)
            if target.shutdown:
                yield Shot(0, target=target.number, aim=HD)
        options, terrain = self.battle.options, self.battle.ground.terrain
        if options.fire or options.clearing_woods:
            woods = [at for at in within(unit.at, 3)[1:] if at in terrain and terrain[at].woods]
            for at in [at for at in woods if in_arc(unit.at, unit.torso, at, 60)][:1]:
                yield from (Shot(0, at=at, purpose=purpose) for purpose in (fire.CLEAR, fire.IGNITE))
