"""What a bot remembers during one game: what each 'Mech can do, which ones keep still, and which are idle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.exchange import Exchange
from mechforge.games.battletech.bot.profile import Profile, state_of
from mechforge.games.battletech.bot.siege import Siege, calls_for_siege, hexes_taken, plan_siege
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

FIRST_STILLNESS = 0.2
"""The chance that a 'Mech keeps to its hex, before anything has been seen of it."""
LAST_TURN_WEIGHT = 0.4
"""How much its last turn counts toward that chance, against all the turns before."""
DUG_IN = 0.5
"""The share of the game for which a 'Mech must have kept still, to count as dug in."""
OPENING_TURNS = 6
"""The turns that two sides are given to close."""
FIERCE = 0.3
"""A turn drags if a 'Mech deals and takes less damage than this for each of its tons."""
SIEGE_TURNS = 8
"""The most turns for which a siege is followed before it is planned again."""
POWER_KEPT = 0.8
"""A siege is also planned again once either 'Mech has less than this share of its firepower left."""


@dataclass
class Track:
    """What has been seen of one 'Mech, up to the start of this turn."""

    at: Hex
    nearest: int  # The nearest that it has been to an enemy since it last did any damage.
    nearest_ever: int
    damage_dealt: int
    stillness: float = FIRST_STILLNESS  # The chance that it keeps to its hex.
    turns: int = 0  # The turns for which it has been watched.
    still_turns: int = 0  # Those in which it kept to its hex.
    all_damage: int = 0  # Dealt and taken.
    slow_turns: int = 0  # The turns in which its fight has dragged, less those in which it was fierce.
    idle_turns: int = 0  # The turns since it last did any damage or came nearer than before.

    @property
    def is_dug_in(self) -> bool:
        """Whether it has kept to its hex lately, and for much of the game."""
        return self.stillness > 0.5 and self.still_turns >= max(2, DUG_IN * self.turns)


class KnownSiege(NamedTuple):
    """A siege, with how things stood when it was planned."""

    siege: Siege | None
    turn: int
    enemy_at: Hex
    power: float
    enemy_power: float


class Memory:
    """One bot's memory of the game that it is playing."""

    def __init__(self) -> None:
        self.tracks: dict[Unit, Track] = {}
        self.last_fired: dict[Unit, int] = {}  # The turn in which each of its own 'Mechs last fired.
        self._turn_watched = -1
        self._sieges: dict[Unit, KnownSiege] = {}
        self._profiles: dict[Unit, tuple[tuple[object, ...], Profile]] = {}

    def profile(self, battle: Battle, unit: Unit) -> Profile:
        """A 'Mech's profile. It is kept until the 'Mech loses a part, falls or runs low on ammunition."""
        state = state_of(unit)
        known_state, profile = self._profiles.get(unit, (None, None))
        if profile is None or state != known_state:
            profile = Profile(unit, battle.options)
            self._profiles[unit] = state, profile
        profile.look_over_armor()
        return profile

    def siege(self, battle: Battle, exchange: Exchange, others: Sequence[Exchange] = ()) -> Siege | None:
        """A 'Mech's siege of an enemy, under the fire of any `others`.

        It is planned again when it is old, when either has lost many guns, or when a friend has taken a post.
        """
        mover = exchange.mover
        enemy = exchange.enemy
        known = self._sieges.get(mover.unit)
        if known and known.enemy_at != exchange.at:
            known = None
        if enemy.unit.prone:
            return known.siege if known else None  # It will get up again.
        if not known and not calls_for_siege(battle, exchange):
            return None
        is_current = (
            known is not None
            and battle.turn < known.turn + SIEGE_TURNS
            and mover.power >= POWER_KEPT * known.power
            and enemy.power >= POWER_KEPT * known.enemy_power
            and not (known.siege and any(map(known.siege.leads_to, hexes_taken(battle, mover.unit))))
        )
        if not is_current:
            siege = plan_siege(battle, exchange, others)
            self._sieges[mover.unit] = KnownSiege(siege, battle.turn, exchange.at, mover.power, enemy.power)
        return self._sieges[mover.unit].siege

    def has_just_fired(self, battle: Battle, unit: Unit) -> bool:
        """Whether one of the bot's own 'Mechs fired in the last turn."""
        return self.last_fired.get(unit) == battle.turn - 1

    def watch(self, battle: Battle) -> None:
        """Note what each 'Mech did in the last turn. Further calls in the same turn do nothing."""
        if self._turn_watched == battle.turn:
            return
        self._turn_watched = battle.turn
        for unit in battle.active:
            enemies = battle.team(1 - unit.side)
            nearest = min(distance(unit.start, enemy.start) for enemy in enemies)
            if unit in self.tracks:
                _update_pace(self.tracks[unit], unit, nearest, battle.turn)
                _update(self.tracks[unit], unit, nearest)
            else:
                self.tracks[unit] = Track(unit.start, nearest, nearest, unit.damage_dealt)


def _update_pace(track: Track, unit: Unit, nearest: int, turn: int) -> None:
    """Count the last turn as slow or as fierce. An opening turn in which the sides close is neither."""
    all_damage = unit.damage_dealt + unit.damage_taken
    if all_damage - track.all_damage >= FIERCE * unit.machine.tons:
        track.slow_turns = max(0, track.slow_turns - 1)
    elif turn > OPENING_TURNS or nearest >= track.nearest_ever:
        track.slow_turns += 1
    track.nearest_ever = min(track.nearest_ever, nearest)
    track.all_damage = all_damage


def _update(track: Track, unit: Unit, nearest: int) -> None:
    """Bring a track up to date, for a 'Mech that began this turn so many hexes from the nearest enemy."""
    kept_still = 1 if unit.start == track.at else 0
    track.stillness += LAST_TURN_WEIGHT * (kept_still - track.stillness)
    track.turns += 1
    track.still_turns += kept_still
    track.at = unit.start
    if unit.damage_dealt > track.damage_dealt or nearest < track.nearest:
        track.damage_dealt = unit.damage_dealt
        track.nearest = nearest
        track.idle_turns = 0
    else:
        track.idle_turns += 1
