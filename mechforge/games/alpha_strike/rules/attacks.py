"""Declaring attacks: who may attack what, and in which ways."""

from dataclasses import dataclass, field

from mechforge.engine.match import Decision
from mechforge.games.alpha_strike.rules.aiming import Attack, AttackRoll, Refused, aim_at
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.physical_attacks import (
    anti_mech_roll,
    makes_anti_mech_attacks,
    physical_roll,
    ram_roll,
)
from mechforge.games.alpha_strike.rules.specials import FIRED_ALONE
from mechforge.games.alpha_strike.rules.spotting import spotters
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.games.alpha_strike.rules.weapon_attacks import weapon_rolls


@dataclass
class ChooseAttack(Decision[Attack]):
    """Attack, or hold fire, with any one of `units`.

    With `early`, it is a Combat Intuition attack in the Movement Phase, and holding keeps it for later.
    """

    log_name = "ChooseAttack"
    choice_type = Attack
    side: int
    battle: Battle
    units: list[Unit]
    early: bool = False
    _rolls: dict[Attack, list[AttackRoll]] = field(default_factory=dict)

    def candidates(self) -> list[Attack]:
        """Each unit's legal attacks on every enemy and marked building, and holding its fire."""
        enemies = [enemy.number for enemy in self.battle.on_table(1 - self.side)]
        attacks = []
        for unit in self.units:
            attacks.append(Attack(unit.number, "hold"))
            attacks.append(Attack(unit.number, "ram", unit.ramming))
            for enemy in enemies:
                attacks.append(Attack(unit.number, "physical", enemy))
                for overheat in range(unit.most_overheat + 1):
                    attacks.append(Attack(unit.number, "weapon", enemy, overheat))
                if unit.rear:
                    for forward_target in (None, *enemies):
                        attacks.append(Attack(unit.number, "weapon", forward_target, rear=enemy))
                attacks += self._special_attacks(unit, self.battle.units[enemy])
            for building in self._marked_buildings():
                attacks.append(Attack(unit.number, "weapon", building=building))
        return [attack for attack in attacks if not self.refusal(attack)]

    def _special_attacks(self, unit: Unit, enemy: Unit) -> list[Attack]:
        """A unit's attacks with one kind of weapon, and its indirect fire through the first spotter found."""
        attack = Attack(unit.number, "weapon", enemy.number)
        attacks = [attack._replace(using=code) for code in FIRED_ALONE if code in unit.specials]
        if "IF" in unit.specials and (spotter := next(spotters(self.battle, unit, enemy), None)):
            attacks.append(attack._replace(spotter=spotter.number))
            attacks.append(attack._replace(spotter=spotter.number, spotter_attacks=True))
        return attacks

    def _marked_buildings(self) -> set[int]:
        """The buildings with an enemy or a found token on top. Attacks on others are legal too."""
        roofs = [enemy.spot.roof for enemy in self.battle.on_table(1 - self.side)]
        found = [token.building for token in self.battle.sides[self.side].tokens if token.found]
        return {building for building in (*roofs, *found) if building is not None}

    def refusal(self, choice: Attack) -> str | None:
        try:
            self.attack_rolls(choice)
        except Refused as reason:
            return str(reason)
        return None

    def attack_rolls(self, attack: Attack) -> list[AttackRoll]:
        """The rolls that an attack calls for: none, one, or two with rear weapons. Raises Refused."""
        rolls = self._rolls.get(attack)
        if rolls is None:
            unit = self.battle.in_play(attack.unit, self.side)
            if unit is None or unit not in self.units:
                raise Refused("that unit is not yours to attack with now")
            rolls = self._rolls[attack] = _declare(self.battle, unit, attack)
        return rolls


def _declare(battle: Battle, unit: Unit, attack: Attack) -> list[AttackRoll]:
    """The rolls for an attack of any kind. Raises Refused if it is illegal."""
    ramming = battle.in_play(unit.ramming, 1 - unit.side)
    if ramming and attack != Attack(unit.number, "ram", ramming.number):
        raise Refused("a Charge or Death from Above, once declared, cannot be changed")
    if attack.kind == "weapon":
        return weapon_rolls(battle, unit, attack)
    if attack.overheat or attack.rear is not None:
        raise Refused("only a weapon attack can overheat or use rear weapons")
    if attack.spotter is not None or attack.using:
        raise Refused("only a weapon attack can have a spotter, or use one kind of weapon")
    if attack.kind == "hold":
        return []
    aim = aim_at(battle, unit, attack.target, attack.building)
    if attack.kind == "physical":
        return [
            anti_mech_roll(battle, unit, aim) if makes_anti_mech_attacks(unit) else physical_roll(unit, aim)
        ]
    if not ramming:
        raise Refused("a Charge or Death from Above is declared in the Movement Phase")
    return [ram_roll(unit, ramming, aim)]
