"""Small wars set out by hand, and played with scripted dice and choices."""

from dataclasses import replace
from functools import cache

from mechforge.engine.dice import ScriptedDice
from mechforge.engine.match import Match
from mechforge.engine.table import Event, Table
from mechforge.games.acs.rules import movement
from mechforge.games.acs.rules.army import Troop
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.combat import Tactics, combat_round
from mechforge.games.acs.rules.force import Force, Invasion
from mechforge.games.acs.rules.forts import update_garrison
from mechforge.games.acs.rules.tables import read_tables
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.combat_element import CombatElement

A, B = 0, 1


@cache
def tables():
    return read_tables(load_ruleset())


def element(**changes):
    """A regular medium 'Mech battalion with round numbers: MP 5, Armor 100, damage 30/20/10 and PV 100."""
    return replace(CombatElement("Battalion", "BM", 2, 5, 2, 100, 30, 20, 10, 100), **changes)


MECHS = element()
TANKS = element(type="V")
GUNS = element(type="V", short=0, medium=0, long=0, artillery=40)
WING = element(type="AS", mp=7)
DROPSHIPS = element(type="DS", mp=4)
JUMPSHIPS = element(type="JS", mp=0)
WARSHIP = element(type="WS", mp=4, specials=("CAP",))


def faces(*rolls):
    """Two dice for each total. A tuple stands for its own faces."""
    return [
        face
        for roll in rolls
        for face in (roll if isinstance(roll, tuple) else (roll // 2, roll - roll // 2))
    ]


class War:
    """A battle in its first turn. `a` and `b` are what each side's `Force` has beside its Elements."""

    def __init__(self, a=(), b=(), **invasion):
        forces = (
            Force("Red", "A", **({"elements": ()} | dict(a))),
            Force("Blue", "B", **({"elements": ()} | dict(b))),
        )
        self.battle = Battle(forces, tables(), Invasion(**invasion))
        self.world, self.armies = self.battle.world, self.battle.armies
        self.world.turn = 1
        self.events, self.asked = [], []

    def field(self, side, at, *elements, recon=False, **state):
        """A new Formation, of one ordinary battalion unless it is given others."""
        army = self.armies[side]
        troops = [
            Troop("AB"[side], n, e, e.armor) for n, e in enumerate(elements or [MECHS], len(army.troops))
        ]
        army.troops += troops
        formation = army.add(troops, recon=recon)
        formation.at = at
        vars(formation).update(state)
        army.appoint_commander()
        update_garrison(self.battle, at)
        return formation

    def run(self, step, *arguments, rolls=(), choices=(), otherwise=None, **named):
        """Call a rule. Every roll and choice must be used; `otherwise` answers the decisions after those."""
        dice, choices = ScriptedDice(faces(*rolls)), list(choices)
        table = Table(dice, lambda entry: self.events.append(entry) if isinstance(entry, Event) else None)
        result = step(self.battle, table, *arguments, **named)
        if hasattr(result, "send"):
            match = Match(result, table)
            while match.decision:
                self.asked.append(match.decision)
                assert choices or otherwise, f"{type(match.decision).__name__} was not expected"
                match.choose(choices.pop(0) if choices else otherwise(match.decision))
            result = match.result
        assert not dice.left and not choices
        return result

    def march(self, formation, *path, target=None, action="", **script):
        move = movement.Move(path, target.number if target else 0, action)
        assert self.orders(formation).refusal(move) is None
        self.run(movement.march, formation, move, **script)

    def orders(self, formation):
        return movement.March(self.battle.view(formation.side), formation)

    def lock(self, first, *others):
        for other in others:
            movement.engage(Table(ScriptedDice([])), first, other)

    def fight(self, *tactics, rolls, otherwise=lambda _: Tactics()):
        """A round of combat. The Formations choose and roll in order, A's first; by default at long range."""
        self.run(combat_round, forts=True, rolls=rolls, choices=tactics, otherwise=otherwise)

    def needed(self, kind):
        """The target numbers of the rolls of that kind so far."""
        return [
            event.facts["needed"] for event in self.events if event.kind == kind and "needed" in event.facts
        ]

    def told(self, kind):
        return [event.text for event in self.events if event.kind == kind]


def duel(a=MECHS, b=MECHS, **invasion):
    """Two battalions, locked in combat in the middle hex."""
    war = War(**invasion)
    red, blue = war.field(A, "H1", a), war.field(B, "H1", b)
    war.lock(red, blue)
    return war, red, blue


def lost(*formations):
    return [formation.full - formation.armor for formation in formations]
