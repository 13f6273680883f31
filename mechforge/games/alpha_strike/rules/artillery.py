"""Artillery that units carry on the table. Each piece fires at a point, besides its unit's own attack."""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.damage import apply_damage, minimal_damage
from mechforge.games.alpha_strike.rules.protection import AREA_BLOW
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.support import scatter
from mechforge.games.alpha_strike.rules.tables import ArtilleryType
from mechforge.games.alpha_strike.rules.terrain import RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.to_hit import (
    Modifiers,
    attacker_movement,
    in_rear_arc,
    own_modifiers,
    spelled_out,
)
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage


class Shell(NamedTuple):
    """Where a piece of artillery is aimed."""

    at: Point


@dataclass
class FireArtillery(Decision[Shell | None]):
    """Aim one piece of a unit's artillery, whose special is `code`, or None to hold its fire."""

    log_name = "FireArtillery"
    choice_type = Shell | None
    side: int
    battle: Battle
    unit: Unit
    code: str

    @property
    def piece(self) -> ArtilleryType:
        return self.battle.tables.artillery[self.code]

    def candidates(self) -> list[Shell | None]:
        shells = [Shell(enemy.spot.at) for enemy in self.battle.on_table(1 - self.side)]
        return [None, *(shell for shell in shells if not self.refusal(shell))]

    def refusal(self, choice: Shell | None) -> str | None:
        if choice is None:
            return None
        unit = self.unit
        terrain = self.battle.terrain
        x, y = choice.at
        if not (0 <= x <= terrain.width and 0 <= y <= terrain.depth):
            return "artillery must be aimed at a point on the table"
        if self.piece.range and dist(unit.spot.at, choice.at) - RADIUS > self.piece.range + TOUCH:
            return "the point is out of range"
        turret = unit.specials.turret
        if in_rear_arc(unit, choice.at) and not (turret and self.code in turret.codes):
            return "the point is outside the firing arc"
        if self._observer(choice.at) is None:
            return "neither the unit nor any friend sees that point"
        return None

    def _observer(self, at: Point) -> Unit | None:
        """Who sees a point: the unit itself if it can, and otherwise any friend that is able to attack."""
        terrain = self.battle.terrain
        spot = terrain.spot(at)
        for unit in (self.unit, *self.battle.on_table(self.side)):
            if unit.can_act and not sight(terrain, unit.spot, spot).blocked:
                return unit
        return None

    def modifiers(self, shell: Shell) -> Modifiers:
        """The parts of a legal shell's target number. Range, terrain and the target count for nothing."""
        unit = self.unit
        modifiers = {
            "Skill": unit.skill,
            "artillery": self.piece.modifier,
            f"attacker {unit.mode}": attacker_movement(unit, unit.mode),
            "spotting": int(unit.spotting is not None),
        }
        observer = self._observer(shell.at)
        if observer and observer is not unit:
            modifiers[f"spotted by {observer.tag}"] = self.piece.spotted_modifier
        return modifiers | own_modifiers(unit)

    def struck(self, at: Point) -> list[tuple[Unit, Damage]]:
        """The units of both sides that a shell which lands on a point damages, each with its damage."""
        piece = self.piece
        inner, outer = self.unit.after_hits((piece.damage, piece.outer_damage))
        struck = []
        for unit in (*self.battle.on_table(0), *self.battle.on_table(1)):
            inches = dist(unit.spot.at, at) - RADIUS
            if inner and inches <= piece.inches:
                struck.append((unit, inner))
            elif outer and inches <= piece.outer_inches:
                struck.append((unit, outer))
        return struck


def fire_artillery(battle: Battle, table: Table, unit: Unit) -> Play[None]:
    """Let a unit fire each piece of its artillery that Weapon Hits have left any damage."""
    for code in unit.specials.artillery:
        decision = FireArtillery(unit.side, battle, unit, code)
        if not any(unit.after_hits((decision.piece.damage,))):
            continue
        shell = yield from ask(decision)
        if shell:
            _resolve(battle, table, decision, shell)


def _resolve(battle: Battle, table: Table, decision: FireArtillery, shell: Shell) -> None:
    """Roll for one shell, which lands at once. A miss scatters as Battlefield Support does."""
    unit = decision.unit
    piece = decision.piece
    unit.fired = True
    modifiers = decision.modifiers(shell)
    needed = sum(modifiers.values())
    roll = table.roll()
    hit = roll >= needed
    at = shell.at
    text = f"{unit} fires its {piece.name} at ({at[0]:.1f}, {at[1]:.1f}): "
    text += f"needs {needed} ({spelled_out(modifiers)}), rolls {roll}: {'a hit' if hit else 'a miss'}."
    if not hit:
        at, how = scatter(table, at)
        text += how
    mark = Mark("blast", (at,), max(piece.inches, piece.outer_inches))
    table.record("artillery", text, mark, unit=unit.number, needed=needed, roll=roll, hit=hit)
    for target, damage in decision.struck(at):
        points = minimal_damage(table) if damage.minimal else damage.points
        credited = unit if target.side != unit.side else None
        apply_damage(battle, table, target, points, credited, blow=AREA_BLOW)
