"""Scouting points, what they find, and the war between scouts."""

from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import LOYALTIES, RETREATED, Army, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Order, Terms, roll_against
from mechforge.games.acs.rules.contacts import NAME, TYPE, WEIGHT, View
from mechforge.games.acs.rules.damage import lose_percent
from mechforge.games.acs.rules.force import FIGHTERS, GROUND, WARSHIPS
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


class Reconnaissance(NamedTuple):
    """`looks` pairs an enemy Formation with points. Each of `hunts`, a point, names an own one to screen."""

    looks: tuple[tuple[int, int], ...] = ()
    hunts: tuple[int, ...] = ()
    shields: int = 0


def scout_value(element: CombatElement, tables: Tables) -> int:
    """The points for a regiment or wing of such Elements."""
    numbers = tables.numbers
    points = numbers.scout_element + tables.experience[min(element.skill, 7)].scouting
    points += {"A": numbers.scout_tech_a, "B": numbers.scout_tech_b}.get(element.tech, 0)
    if element.type == "AS" or element.has("RCN"):
        return points + numbers.scout_aerial
    if element.type != "BM":
        return points + numbers.scout_light_conventional * (element.size == 1)
    by_size = {1: numbers.scout_light_mech, 2: numbers.scout_medium_mech}
    return points + by_size.get(element.size, 0) * (element.mp >= numbers.scout_mech_mp)


def scouts(army: Army) -> list[Formation]:
    """The Recon Formations that are spread over the world."""
    return [each for each in army.formations if each.recon and not each.at and not each.carrier]


def scouting_points(army: Army) -> int:
    numbers = army.tables.numbers
    points, shares = numbers.scout_satellite * army.force.satellites, 0
    for each in army.formations:
        if not each.recon:
            points += numbers.scout_formation * bool(each.at)
        elif each.arm == WARSHIPS:
            points += numbers.scout_warship * len(each.living) * (each.at[:1] == "I")
    for each in scouts(army):
        worth = sum(scout_value(troop.element, army.tables) for troop in each.living) * (
            each.morale < RETREATED
        )
        shares += worth * (army.per_regiment if each.arm == FIGHTERS else 1)
    return points + divide_up(shares, army.per_regiment)


def scouting_terms(world: World, points: int, screen: int = 0) -> Terms:
    numbers = world.numbers
    return [
        ("base", numbers.scout_tn),
        (counted(points, "point"), -numbers.scout_per_point * points),
        ("scout hunting", numbers.hunt_tn * screen),
    ]


class Scout(Order[Reconnaissance]):
    """Spend up to `points`, unseen by the enemy."""

    log_name = "Scout"
    choice_type = Reconnaissance

    def __init__(self, view: View, points: int) -> None:
        super().__init__(view)
        self.points = points

    def candidates(self) -> list[Reconnaissance]:
        points, targets = self.points, [contact.number for contact in self.view.enemy]
        return [
            *(Reconnaissance(((number, points),)) for number in targets),
            Reconnaissance(tuple((number, 1) for number in targets[:points])),
            Reconnaissance(hunts=(self.army.formations[0].number,) * points),
            Reconnaissance(shields=points),
        ]

    def refusal(self, choice: Reconnaissance) -> str | None:
        targets, spent = [number for number, _ in choice.looks], [points for _, points in choice.looks]
        if len(set(targets)) < len(targets) or not all(map(self.view.contact, targets)):
            return "each look must be at a different enemy counter"
        if not all(map(self.army.find, choice.hunts)):
            return "scout hunting screens one of the army's own Formations"
        if min(spent, default=1) < 1 or choice.shields < 0:
            return "a look costs at least a point"
        over = sum(spent) + len(choice.hunts) + choice.shields > self.points
        return f"the army has {counted(self.points, 'scouting point')}" if over else None


class GiveAway(Listed[int]):
    """The enemy's scouts have found a hidden Formation. Its owner says which."""

    log_name = "GiveAway"
    choice_type = int


def _has_use_for_scouts(battle: Battle, army: Army) -> bool:
    enemy = battle.armies[1 - army.side]
    if any(each.at and (each.hidden or each.known < NAME) for each in enemy.formations):
        return True
    return bool(scouts(army) or scouts(enemy) or any(each.hidden for each in army.formations))


def scouting_phase(battle: Battle, table: Table) -> Play[None]:
    plans = [Reconnaissance(), Reconnaissance()]
    for army in battle.armies:
        if army.formations and _has_use_for_scouts(battle, army) and (points := scouting_points(army)):
            plans[army.side] = yield from ask(Scout(battle.view(army.side), points))
    for army, plan in zip(battle.armies, plans, strict=True):
        for number in plan.hunts:
            army[number].screen += 1
    for side in battle.first, 1 - battle.first:
        for number, points in plans[side].looks:
            yield from _look(battle, table, battle.armies[side], battle.armies[1 - side][number], points)
    for army in battle.armies:
        _hunt(battle, table, army, len(plans[1 - army.side].hunts), plans[army.side].shields)


def _look(battle: Battle, table: Table, army: Army, target: Formation, points: int) -> Play[None]:
    numbers, terms = battle.numbers, scouting_terms(battle.world, points, target.screen)
    margin = roll_against(table, "scout", army.force.letter, f"scouts {target.tag}", terms)
    if margin < 0:
        return
    learnt = TYPE + (margin >= numbers.scout_weight_margin) + (margin >= numbers.scout_name_margin)
    if learnt > target.known and not target.hidden:
        target.known = learnt
        table.record("scouted", f"{target.tag} is {_report(target)}.", known=learnt)
    hidden = [each.number for each in target.army.formations if each.hidden]
    if hidden and margin >= numbers.scout_hidden_margin:
        reveal(table, target.army[(yield from ask(GiveAway(battle.view(target.side), hidden)))])


def _report(formation: Formation) -> str:
    text = _TYPES[formation.type] if formation.arm == GROUND else formation.arm
    if formation.known >= WEIGHT:
        if formation.arm in (GROUND, FIGHTERS):
            text = f"{_WEIGHTS[min(max(formation.size, 1), len(_WEIGHTS)) - 1]} {text}"
        text = f"{counted(len(formation.living), 'Element')} of {text}"
    if formation.known >= NAME:
        loyalty = list(LOYALTIES)[formation.loyalty + 1]
        text += f": {formation.name}, {EXPERIENCE[formation.skill]} and {loyalty}"
    return text


def _hunt(battle: Battle, table: Table, hunted: Army, hunts: int, shields: int) -> None:
    if not hunts or not (quarry := scouts(hunted)):
        return
    harm = table.roll(hunts * battle.numbers.hunt_dice) if battle.numbers.hunt_dice else 0
    spared = table.roll(shields * battle.numbers.hunt_dice) if shields and harm else 0
    text = f"Scout hunters roll {harm}% against {hunted.force.letter}'s scouts, who shield {spared}%."
    table.record("hunt", text, harm=harm, spared=spared)
    for formation in quarry:
        lose_percent(battle, table, formation, max(0, harm - spared), "scout hunters")
