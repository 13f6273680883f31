"""Scouting points, what they find, and the fight between scouts. See "Scouting"."""

from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import LOYALTIES, RETREATED, WORST_SKILL, Army, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Order, Terms, roll_against
from mechforge.games.acs.rules.contacts import NAME, TYPE, WEIGHT, View
from mechforge.games.acs.rules.damage import lose_percent
from mechforge.games.acs.rules.force import FIGHTERS, GROUND, WARSHIPS
from mechforge.games.acs.rules.geography import in_inner_zone
from mechforge.games.acs.rules.hiding import reveal
from mechforge.games.acs.rules.tables import Tables
from mechforge.games.acs.rules.world import World
from mechforge.units.combat_element import EXPERIENCE, CombatElement

_TYPES = {
    "BM": "'Mechs",
    "V": "vehicles",
    "CI": "infantry",
    "BA": "battle armor",
    "PM": "ProtoMechs",
    "MX": "mixed troops",
}
_WEIGHTS = ("light", "medium", "heavy", "assault")
LIGHT = 1
MEDIUM = 2


class Reconnaissance(NamedTuple):
    """How a side spends its scouting points.

    `looks` pairs each enemy Formation to scout with the points spent on it. `hunts` has an entry for each
    point spent on hunting scouts, which is the number of the side's own Formation that the point screens.
    `shields` is the points spent on protecting its own scouts.
    """

    looks: tuple[tuple[int, int], ...] = ()
    hunts: tuple[int, ...] = ()
    shields: int = 0


def scout_value(element: CombatElement, tables: Tables) -> int:
    """The scouting points that a regiment or wing of such Elements gives."""
    numbers = tables.numbers
    points = numbers.scout_element + tables.experience[min(element.skill, WORST_SKILL)].scouting
    points += {"A": numbers.scout_tech_a, "B": numbers.scout_tech_b}.get(element.tech, 0)
    if element.type == "AS" or element.has("RCN"):
        return points + numbers.scout_aerial
    if element.type != "BM" and element.size == LIGHT:
        return points + numbers.scout_light_conventional
    if element.type == "BM" and element.mp >= numbers.scout_mech_mp:
        by_size = {LIGHT: numbers.scout_light_mech, MEDIUM: numbers.scout_medium_mech}
        return points + by_size.get(element.size, 0)
    return points


def scouts(army: Army) -> list[Formation]:
    """The Recon Formations that are spread over the world."""
    return [each for each in army.formations if each.recon and not each.at and not each.carrier]


def scouting_points(army: Army) -> int:
    """The points that an army has to spend on scouting this turn."""
    numbers = army.tables.numbers
    points = numbers.scout_satellite if army.force.satellites else 0
    for formation in army.formations:
        if not formation.recon and formation.at:
            points += numbers.scout_formation
        elif formation.recon and formation.arm == WARSHIPS and in_inner_zone(formation.at):
            points += numbers.scout_warship * len(formation.living)

    # An Element of troops gives its share of a regiment's points. One of fighters is a whole wing.
    shares = 0
    for formation in scouts(army):
        if formation.morale < RETREATED:
            worth = sum(scout_value(troop.element, army.tables) for troop in formation.living)
            shares += worth * army.per_regiment if formation.arm == FIGHTERS else worth
    return points + divide_up(shares, army.per_regiment)


def scouting_terms(world: World, points: int, screen: int = 0) -> Terms:
    """The parts of the target number to scout a Formation with so many points, against its `screen`."""
    numbers = world.numbers
    return [
        ("base", numbers.scout_tn),
        (counted(points, "point"), -numbers.scout_per_point * points),
        ("scout hunting", numbers.hunt_tn * screen),
    ]


class Scout(Order[Reconnaissance]):
    """The choice of how to spend up to `points` on scouting, which the enemy does not see."""

    log_name = "Scout"
    choice_type = Reconnaissance

    def __init__(self, view: View, points: int) -> None:
        super().__init__(view)
        self.points = points

    def candidates(self) -> list[Reconnaissance]:
        points = self.points
        targets = [contact.number for contact in self.view.enemy]
        return [
            *(Reconnaissance(((number, points),)) for number in targets),
            Reconnaissance(tuple((number, 1) for number in targets[:points])),
            Reconnaissance(hunts=(self.army.formations[0].number,) * points),
            Reconnaissance(shields=points),
        ]

    def refusal(self, choice: Reconnaissance) -> str | None:
        targets = [number for number, _ in choice.looks]
        spent = [points for _, points in choice.looks]
        if len(set(targets)) < len(targets) or not all(map(self.view.contact, targets)):
            return "each scouting attempt must be on a different enemy counter"
        if not all(map(self.army.find, choice.hunts)):
            return "scout hunting screens one of the army's own Formations"
        if min(spent, default=1) < 1 or choice.shields < 0:
            return "a scouting attempt costs at least 1 point, and shielding cannot be below 0"
        if sum(spent) + len(choice.hunts) + choice.shields > self.points:
            return f"the army has only {counted(self.points, 'scouting point')}"
        return None


class GiveAway(Listed[int]):
    """The choice of which hidden Formation the enemy's scouts have found. Its owner makes it."""

    log_name = "GiveAway"
    choice_type = int


def _has_use_for_scouts(battle: Battle, army: Army) -> bool:
    """Whether an army has anything to learn, any scouts to fight, or anything to keep hidden."""
    enemy = battle.armies[1 - army.side]
    if any(each.at and (each.hidden or each.known < NAME) for each in enemy.formations):
        return True
    return bool(scouts(army) or scouts(enemy) or any(each.hidden for each in army.formations))


def scouting_phase(battle: Battle, table: Table) -> Play[None]:
    """Let both sides spend their points in secret. Then roll for the scouting, and for scout hunting."""
    plans = [Reconnaissance(), Reconnaissance()]
    for army in battle.armies:
        if not army.formations or not _has_use_for_scouts(battle, army):
            continue
        if points := scouting_points(army):
            plans[army.side] = yield from ask(Scout(battle.view(army.side), points))
    for army, plan in zip(battle.armies, plans, strict=True):
        for number in plan.hunts:
            army[number].screen += 1
    for side in battle.first, 1 - battle.first:
        for number, points in plans[side].looks:
            yield from _look(battle, table, battle.armies[side], battle.armies[1 - side][number], points)
    for army in battle.armies:
        _hunt(battle, table, army, hunts=len(plans[1 - army.side].hunts), shields=plans[army.side].shields)


def _look(battle: Battle, table: Table, army: Army, target: Formation, points: int) -> Play[None]:
    """Roll to scout one Formation. The greater the margin, the more is learnt. See "Scouting Results"."""
    numbers = battle.numbers
    terms = scouting_terms(battle.world, points, target.screen)
    margin = roll_against(table, "scout", army.force.letter, f"scouts {target.tag}", terms)
    if margin < 0:
        return
    learnt = TYPE
    for needed in (numbers.scout_weight_margin, numbers.scout_name_margin):
        if margin >= needed:
            learnt += 1
    if learnt > target.known and not target.hidden:
        target.known = learnt
        table.record("scouted", f"{target.tag} is {_report(target)}.", known=learnt)
    hidden = [each.number for each in target.army.formations if each.hidden]
    if hidden and margin >= numbers.scout_hidden_margin:
        number = yield from ask(GiveAway(battle.view(target.side), hidden))
        reveal(table, target.army[number])


def _report(formation: Formation) -> str:
    """What the enemy now knows of a Formation, in words."""
    text = _TYPES[formation.type] if formation.arm == GROUND else formation.arm
    if formation.known >= WEIGHT:
        if formation.arm in (GROUND, FIGHTERS):
            size = min(max(formation.size, LIGHT), len(_WEIGHTS))
            text = f"{_WEIGHTS[size - 1]} {text}"
        text = f"{counted(len(formation.living), 'Element')} of {text}"
    if formation.known >= NAME:
        loyalty = next(name for name, value in LOYALTIES.items() if value == formation.loyalty)
        text += f": {formation.name}, {EXPERIENCE[formation.skill]} and {loyalty}"
    return text


def _hunt(battle: Battle, table: Table, hunted: Army, hunts: int, shields: int) -> None:
    """Damage an army's scouts by a percentage: the roll for `hunts`, less the roll for `shields`."""
    targets = scouts(hunted)
    if not hunts or not targets:
        return
    harm = table.roll(hunts * battle.numbers.hunt_dice) if battle.numbers.hunt_dice else 0
    spared = table.roll(shields * battle.numbers.hunt_dice) if shields and harm else 0
    text = f"Scout hunters roll {harm}% against {hunted.force.letter}'s scouts, who shield {spared}%."
    table.record("hunt", text, harm=harm, spared=spared)
    for formation in targets:
        lose_percent(battle, table, formation, max(0, harm - spared), "scout hunters")
