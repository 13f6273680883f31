"""What the bot remembers of earlier turns, and how bold that makes it."""

from math import dist

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.unit import Unit

BOLDNESS_PER_QUIET_TURN = 0.3
"""What each turn in a row in which nobody is hurt adds to the force's boldness."""
OPENING_TURNS = 2
"""These first turns are not counted as quiet, since the forces are still closing."""
UNLUCKY_TURNS = 2
"""This many quiet turns may be only bad dice. Any more mean that the game has stalled."""
BOLDNESS_PER_LATE_TURN = 0.15
PATIENT_TURNS = 10
"""The turns after these are late."""
BOLDNESS_PER_IDLE_TURN = 0.8
"""What each turn in a row without a shot adds to one unit's boldness."""
CLEAR_LEAD = 1.2
"""A force that is this many times as strong as its enemy starts to press its advantage."""
BOLDNESS_PER_LEAD = 2
GREATEST_LEAD = 2.5
"""A lead beyond this makes it no bolder."""
STAYING_PUT = 2.5
"""An enemy that moved no more inches than this last turn is expected to stay where it is."""


class Memory:
    """One side's memory of a game. `settled` holds the enemies that are expected to stay where they are."""

    def __init__(self) -> None:
        self.turn = 0
        self.settled: set[Unit] = set()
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

        lead = min(_strength(battle.sides[side].active) / _strength(enemies), GREATEST_LEAD)
        self._boldness = (
            1
            + BOLDNESS_PER_LEAD * max(0, lead - CLEAR_LEAD)
            + BOLDNESS_PER_QUIET_TURN * self._quiet_turns
            + BOLDNESS_PER_LATE_TURN * max(0, battle.turn - PATIENT_TURNS)
        )

    def _note_places(self, enemies: list[Unit]) -> None:
        """Find which of the enemies that have yet to move stayed put last turn."""
        self.settled = set()
        for enemy in enemies:
            if enemy.mode is None:
                if enemy in self._places and dist(self._places[enemy], enemy.spot.at) <= STAYING_PUT:
                    self.settled.add(enemy)
                self._places[enemy] = enemy.spot.at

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
