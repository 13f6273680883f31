"""What the bot remembers of earlier turns, and how bold that makes it."""

from math import dist
from typing import NamedTuple

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.unit import Unit


class Patience(NamedTuple):
    """How long a force bides its time: for so many `turns`, or until it is `lead` times as strong."""

    turns: int
    lead: float


IN_THE_OPEN = Patience(turns=5, lead=1.2)
IN_A_SIEGE = Patience(turns=16, lead=1.7)
"""An enemy that is dug in leaves the bot time to pick its fights."""
STAYING_PUT = 2.5
"""An enemy that moved no more inches than this last turn is expected to stay where it is."""
DUG_IN = 0.62
"""An enemy force is dug in if its units have stayed put in more than this share of their turns."""
OPENING_TURNS = 2
"""These first turns show nothing, since the forces are still closing."""
UNLUCKY_TURNS = 2
"""This many turns in a row in which nobody is hurt may be only bad dice. Any more are a stalled game."""

BOLDNESS_IN_THE_OPEN = 0.8
"""What an enemy that is not dug in adds to the force's boldness."""
BOLDNESS_PER_QUIET_TURN = 0.3
"""What each turn in a row in which nobody is hurt adds."""
BOLDNESS_PER_LATE_TURN = 0.15
"""What each turn past its patience adds."""
BOLDNESS_PER_IDLE_TURN = 0.8
"""What each turn in a row without a shot adds, for that unit alone."""
BOLDNESS_PER_LEAD = 2
"""What a lead adds, up to the greatest that counts."""
GREATEST_LEAD = 2.5
HOPELESS = 3
"""A force that is outmatched this many times over, in the open, has nothing to lose by attacking."""


class Memory:
    """One side's memory of a game. `settled` holds the enemies that are expected to stay where they are."""

    def __init__(self) -> None:
        self.turn = 0
        self.settled: set[Unit] = set()
        self.enemy_is_dug_in = False
        self._moves_seen = 0  # The enemies' moves after their first, and those in which they stayed put.
        self._stays_seen = 0
        self._places: dict[Unit, Point] = {}  # Where each enemy was last seen before its move.
        self._damage = 0  # All that both sides had taken when the turn began.
        self._quiet_turns = 0
        self._idle_turns: dict[Unit, int] = {}
        self._boldness = 1.0  # The whole force's.

    def begin_turn(self, battle: Battle, side: int) -> None:
        """Take stock before the side's first move of a turn."""
        self.turn = battle.turn
        enemies = battle.sides[1 - side].active
        self._note_places(enemies)

        damage = sum([unit.taken for unit in battle.units])
        was_quiet = damage == self._damage and battle.turn > OPENING_TURNS
        self._quiet_turns = self._quiet_turns + 1 if was_quiet else 0
        self._damage = damage

        lead = _strength(battle.sides[side].active) / _strength(enemies)
        self._boldness = self._boldness_of_the_force(lead)

    def _boldness_of_the_force(self, lead: float) -> float:
        """The boldness of a force that is `lead` times as strong as its enemy."""
        boldness = 1 + BOLDNESS_PER_QUIET_TURN * self._quiet_turns
        patience = IN_A_SIEGE if self.enemy_is_dug_in else IN_THE_OPEN
        if self.turn > OPENING_TURNS and not self.enemy_is_dug_in:
            boldness += BOLDNESS_IN_THE_OPEN
            if lead < 1 / HOPELESS:
                lead = GREATEST_LEAD
        boldness += BOLDNESS_PER_LEAD * max(0, min(lead, GREATEST_LEAD) - patience.lead)
        return boldness + BOLDNESS_PER_LATE_TURN * max(0, self.turn - patience.turns)

    def _note_places(self, enemies: list[Unit]) -> None:
        """Find which of the enemies that have yet to move stayed put last turn."""
        self.settled = set()
        for enemy in enemies:
            if enemy.mode is not None:
                continue
            if enemy in self._places and self.turn > OPENING_TURNS:
                self._moves_seen += 1
                if dist(self._places[enemy], enemy.spot.at) <= STAYING_PUT:
                    self._stays_seen += 1
                    self.settled.add(enemy)
            self._places[enemy] = enemy.spot.at
        self.enemy_is_dug_in = self._stays_seen > DUG_IN * self._moves_seen

    def note_attack(self, unit: Unit, attack: Attack) -> None:
        """Count the turns in a row in which a unit has had no shot. Cooling and shelling are not idling."""
        if attack.kind == "hold" and not unit.heat and not unit.specials.artillery and any(unit.damage):
            self._idle_turns[unit] = self._idle_turns.get(unit, 0) + 1
        else:
            self._idle_turns[unit] = 0

    def boldness(self, unit: Unit) -> float:
        """A figure that starts at 1. It grows with a clear lead, and as a game drags on."""
        return self._boldness + BOLDNESS_PER_IDLE_TURN * self._idle_turns.get(unit, 0)

    def stalled_turns(self, unit: Unit) -> int:
        """For how many turns a unit has had no shot, or the whole game has gone nowhere."""
        return max(self._idle_turns.get(unit, 0), self._quiet_turns - UNLUCKY_TURNS)


def _strength(units: list[Unit]) -> float:
    """A force's firepower times the damage that it can take. The greater of two should win a plain fight."""
    # Each starts at 1, so that no force has a strength of 0.
    firepower = 1
    toughness = 1
    for unit in units:
        short, medium, _ = unit.damage
        firepower += short.points + medium.points
        toughness += unit.armor + unit.structure
    return firepower * toughness
