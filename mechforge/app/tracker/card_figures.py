"""What an Alpha Strike card shows in each state of damage, by asking the rules that play-tests use."""

from collections.abc import Sequence
from dataclasses import replace

from mechforge.app.tracker.pieces import HEAT_BOXES, Figures, Lookup, Track, lookup, states
from mechforge.convert.damage.cards import is_fatal
from mechforge.games.alpha_strike.rules import to_hit
from mechforge.games.alpha_strike.rules.edition import Edition
from mechforge.games.alpha_strike.rules.force import Combatant
from mechforge.games.alpha_strike.rules.profile import profile_of
from mechforge.games.alpha_strike.rules.specials import specials_of
from mechforge.games.alpha_strike.rules.terrain import Spot
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.games.alpha_strike.rules.unit_tables import UnitTables
from mechforge.sheets.card_types import type_of
from mechforge.sheets.cards.data import extreme_damage
from mechforge.sheets.text_metrics import DASH, MINUS
from mechforge.units.card import Damage, Slowing, in_hexes
from mechforge.units.marks import CardCritical, CardMarks

_SLOWINGS: tuple[Slowing, ...] = ("slowed", "halved", "stopped", "engine")
_RANGES = 4
"""Short, medium, long and extreme."""


class CardFigures:
    """Works out the lookups of one card, whose boxes for hits are `tracks`."""

    def __init__(
        self, combatant: Combatant, tracks: Sequence[Track], edition: Edition, tables: UnitTables, hexes: bool
    ) -> None:
        self.combatant = combatant
        self.card = combatant.card
        self.boxes = {track.key: track.boxes for track in tracks}
        self.profile = profile_of(self.card, tables, edition.units)
        self.specials = specials_of(self.card, edition.specials)
        self.hexes = hexes
        look = type_of(self.card)
        # The box set plays every card as a 'Mech.
        self.flies = edition.units.each_type_has_rules and look.is_aerospace
        self.has_heat = look.tracks_heat or not edition.units.each_type_has_rules

        # A vehicle's Move depends on the order of its motive and engine hits. Each Move and TMM to which
        # they can bring it is a pace, and `hits_to_pace` has one run of hits that leads to each.
        self.hits_to_pace: list[tuple[Slowing, ...]] = [()]
        self.paces: list[dict[str, int]] = []
        self._find_paces()

    def lookups(self) -> list[Lookup]:
        def most(*keys: str) -> dict[str, int]:
            return {key: self.boxes.get(key, 0) for key in keys}

        heat = {"heat": HEAT_BOXES if self.has_heat else 0}
        if self.flies:
            movement = lookup(most("engine"), self._thrust)
        else:
            pace = {"pace": len(self.paces) - 1}
            movement = lookup(pace | most("mp", "stunned") | heat, self._movement)
        return [
            movement,
            lookup(most("weapon", "engine"), self._damage),
            lookup(most("fire control", "stunned") | heat, self._target_numbers),
            lookup({"armor gone": 1, "structure": self.card.structure}, self._boxes),
        ]

    def _unit(self, marks: CardMarks, slowed_by: Sequence[Slowing] = (), stunned: int = 0) -> Unit:
        """The card in play, once these marks have taken effect."""
        unit = Unit(0, 0, "", replace(self.combatant, marks=marks), Spot((0, 0)), self.profile, self.specials)
        unit.slowed_by = list(slowed_by)
        unit.stunned = bool(stunned)
        unit.apply_effects()
        return unit

    def _find_paces(self) -> None:
        """Try each kind of hit at each pace, until no new pace turns up."""
        slowings = [hit for hit in _SLOWINGS if hit in self.boxes]
        if self.flies or self.profile.type.arm != "vehicle":
            slowings = [hit for hit in slowings if hit != "engine"]
        numbers = {self._speeds(()): 0}
        for earlier in self.hits_to_pace:  # The list grows as paces are found.
            leads_to: dict[str, int] = {}
            for hit in slowings:
                speeds = self._speeds((*earlier, hit))
                if speeds not in numbers:
                    numbers[speeds] = len(numbers)
                    self.hits_to_pace.append((*earlier, hit))
                leads_to[hit] = numbers[speeds]
            self.paces.append(leads_to)

    def _speeds(self, slowed_by: Sequence[Slowing]) -> tuple[tuple[int, int, int], ...]:
        """What tells one pace from another: its Move, jump and TMM after each number of MP hits."""
        counts = range(self.boxes.get("mp", 0) + 1)
        units = (self._unit(CardMarks(criticals=_hits("mp", count)), slowed_by) for count in counts)
        return tuple((unit.move, unit.jump, unit.tmm) for unit in units)

    def _movement(self, pace: int, mp_hits: int, stunned: int, heat: int) -> Figures:
        unit = self._unit(
            CardMarks(criticals=_hits("mp", mp_hits), heat=heat), self.hits_to_pace[pace], stunned
        )
        is_stuck = unit.immobile and not (unit.shutdown or unit.stunned)
        return {
            "move": self._distance(unit.move),
            "tmm": str(to_hit.target_movement(unit, None)).replace("-", MINUS),
            "jump": self._distance(unit.jump),
            "jump_tmm": str(to_hit.target_movement(unit, "jump")) if unit.jump else DASH,
            "states": states(immobile=is_stuck, crippled=unit.crippled),
        }

    def _distance(self, inches: int) -> str:
        return in_hexes(f'{inches}"') if self.hexes else f'{inches}"'

    def _thrust(self, engine_hits: int) -> Figures:
        """No play-test has aircraft, so this is the rule that their printed card gives."""
        thrust = self.card.ground_move
        if engine_hits and thrust:
            thrust = max(1, thrust // 2)
        return {"move": str(thrust)}

    def _damage(self, weapon_hits: int, engine_hits: int) -> Figures:
        weapons = _hits("weapon", weapon_hits)
        marks = CardMarks(criticals=weapons + _hits("engine", engine_hits))
        # An airship has a vehicle's type, but its engine hits take only Thrust.
        unit = self._unit(CardMarks(criticals=weapons) if self.flies else marks)
        values = (*unit.damage, *unit.after_hits((Damage.parse(extreme_damage(self.card)),)))
        figures: Figures = {f"damage{number}": str(value) for number, value in enumerate(values)}
        return figures | {
            "weakened": ", ".join(_weakened_specials(unit)),
            "states": states(destroyed=is_fatal(self.card, marks), crippled=unit.crippled),
        }

    def _target_numbers(self, fire_control_hits: int, stunned: int, heat: int) -> Figures:
        unit = self._unit(
            CardMarks(criticals=_hits("fire control", fire_control_hits), heat=heat), (), stunned
        )
        own = unit.skill + sum(to_hit.own_modifiers(unit).values())
        figures: Figures = {
            "skill": str(unit.skill),
            "overheat": str(self.card.overheat),
            "states": states(shut_down=unit.shutdown, stunned=unit.stunned),
        }
        for bracket in range(_RANGES):
            number = own + to_hit.range_modifier(unit, bracket)
            figures[f"to_hit{bracket}"] = DASH if unit.shutdown or unit.stunned else f"{number}+"
        return figures

    def _boxes(self, armor_gone: int, structure: int) -> Figures:
        marks = CardMarks(armor=self.card.armor if armor_gone else 0, structure=structure)
        return {"states": states(destroyed=is_fatal(self.card, marks), crippled=self._unit(marks).crippled)}


def _hits(kind: CardCritical, count: int) -> tuple[CardCritical, ...]:
    return (kind,) * count


def _weakened_specials(unit: Unit) -> list[str]:
    """Those of a unit's special attacks that its hits have weakened, as they now stand."""
    printed = dict(unit.specials.weapons.by_range)
    if "IF" in printed:
        printed["IF"] = printed["IF"][:1]
    if unit.rear:
        printed["REAR"] = unit.card.values("REAR")
    if unit.specials.turret:
        printed["TUR"] = unit.specials.turret.damage

    weakened = []
    for code, before in printed.items():
        now = unit.heat_damage if code == "HT" else unit.after_hits(before)
        if now != before:
            weakened.append(f"{code} {'/'.join(map(str, now))}")
    return weakened
