"""All that is agreed before a game of BattleForce 2, and the state of play that it gives."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from mechforge.engine.dice import pick
from mechforge.engine.match import Outcome, Play
from mechforge.engine.table import Table
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.damage import mark_critical
from mechforge.games.battleforce2.rules.field import PublicState
from mechforge.games.battleforce2.rules.force import Force, Posting, Wear
from mechforge.games.battleforce2.rules.ground import fresh_ground
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER, MISSIONS, STAND_UP
from mechforge.games.battleforce2.rules.network import networks_of
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.picture import picture
from mechforge.games.battleforce2.rules.special import buildings, environment, honor
from mechforge.games.battleforce2.rules.tables import Tables
from mechforge.games.battleforce2.rules.turn import play
from mechforge.games.battleforce2.rules.unit import SHUTDOWN_HEAT, Member, Unit
from mechforge.units.element import WEIGHT_CLASSES
from mechforge.units.hexmap import EDGES, HexMap


@dataclass(frozen=True)
class Setup:
    """All that is agreed before a game.

    The first of `forces` attacks. Each game is played on one of `maps`. `home` is the attacker's home edge;
    if it is empty, a player picks the edges.
    """

    forces: tuple[Force, Force]
    tables: Tables
    maps: tuple[HexMap, ...]
    mission: str = STAND_UP
    options: Options = Options()  # noqa: RUF009 (frozen)
    home: str = ""

    def __post_init__(self) -> None:
        if self.mission not in MISSIONS or self.home not in ("", *EDGES) or not self.maps:
            raise ValueError("a set-up needs a map, and a known scenario type and edge")

    def swapped(self) -> Self:
        return replace(self, forces=(self.forces[1], self.forces[0]))

    def laid_out(self, chance: Random) -> Self:
        return replace(self, maps=(pick(chance, self.maps),))

    def play(self, table: Table) -> Play[Outcome]:
        """Play one game. The outcome has a result for each element, unit by unit."""
        return play(self.battle(table), self.home)

    def battle(self, table: Table) -> Battle:
        """The state of play before anything is placed."""
        options = self.options
        attacker, defender = self.forces
        attacker_duels = options.clan_honor and attacker.clan
        defender_duels = options.clan_honor and defender.clan
        public = PublicState(
            ground=fresh_ground(self.maps[0], self.tables.terrain, options.buildings, options.environment),
            options=options,
            tables=self.tables,
            mission=MISSIONS[self.mission],
            turn_limit=options.turn_limit or self.tables.figures["turn_limit"],
            # Honor lets a Clan force retreat only from another Clan force.
            may_not_retreat=(attacker_duels and not defender.clan, defender_duels and not attacker.clan),
            must_duel=(attacker_duels, defender_duels),
            clans=(attacker.clan, defender.clan),
        )
        units = (build_units(attacker, ATTACKER, options), build_units(defender, DEFENDER, options))
        networks = (networks_of(attacker.postings), networks_of(defender.postings))
        battle = Battle(public, self.forces, units, networks, table)
        table.scene = lambda: picture(battle)
        return battle


def build_units(force: Force, side: int, options: Options) -> list[Unit]:
    """A force's units in their chain of command, and after them its gun emplacements."""
    units = [_unit(force, side, number, options) for number in range(len(force.postings))]
    by_id = {posting.unit.id: unit for posting, unit in zip(force.postings, units, strict=True)}
    for posting, unit in zip(force.postings, units, strict=True):
        unit.is_command_unit = bool(posting.unit.commands)
        unit.battalion = posting.unit.battalion
        unit.subordinates = [by_id[name] for name in posting.unit.subordinates if name in by_id]
    for each in force.emplacements:
        units.append(buildings.emplacement(side, len(units), force.letter, each))
    return units


def _unit(force: Force, side: int, number: int, options: Options) -> Unit:
    """One of a force's units, ready to be placed."""
    posting = force.postings[number]
    given = posting.unit
    members = [member_of(posting, place, force.clan, options) for place in range(len(given.elements))]
    weight = WEIGHT_CLASSES.index(given.weight_class) + 1
    unit = Unit(side, number, f"{force.letter}-{given.id}", given.name, members, weight)
    if options.concealed_units:
        unit.identified = False
        unit.jamming = "ecm" in unit.has
    unit.show()
    if not unit.alive:
        unit.where = "gone"
        unit.fate = "destroyed"
    return unit


def member_of(posting: Posting, place: int, clan: bool, options: Options) -> Member:
    """The element at a `place` on a unit's record sheet, with the effects of this game's special rules."""
    given = posting.unit.elements[place]
    member = Member(place, given.name, given.element, given.skill_modifier, given.points)
    if clan and options.clan_honor:
        honor.apply_to(member)
    environment.apply_environment(member, options.environment)
    if member.kind == "fighter":
        member.bombs = list(posting.bombs)
    if posting.thunder and ("if" in member.has or (clan and member.gun == "artA")):
        member.thunder = True
        member.weaken()
    if place < len(posting.wear):
        _wear(member, posting.wear[place])
    return member


def _wear(member: Member, wear: Wear) -> None:
    """Mark an element's earlier damage. One that was lost before the game is worth no points in it."""
    member.armor = max(0, member.armor - wear.armor)
    member.structure = max(0, member.structure - wear.structure)
    member.heat = wear.heat
    member.began_turn_shut_down = wear.heat >= SHUTDOWN_HEAT
    fatal = [mark_critical(member, effect) for effect in wear.criticals]
    if any(fatal) or member.out_of_boxes:
        member.fate = "destroyed earlier"
        member.points = 0
