"""An Alpha Strike scenario's entries as a set-up, with every fault found before any game starts."""

from dataclasses import replace
from random import Random

from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.engine.tabletop import Disc, Shape, hull, rectangle
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.alpha_strike.rules.deployment import place, placement_fault
from mechforge.games.alpha_strike.rules.force import Force, Lance, MechWarriorCard
from mechforge.games.alpha_strike.rules.layout import woods_between
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.tables import Tables
from mechforge.games.alpha_strike.rules.terrain import Piece
from mechforge.games.alpha_strike.rules.tokens import APART, TOKENS, sites_for, spread
from mechforge.games.alpha_strike.scenario.model import ROLL, AlphaStrikeScenario, AlphaStrikeSide, PieceEntry
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.staging import ROLES
from mechforge.units.force import FieldedCard

SMALL_BATTLE = 16
"""With up to this many units in all, the table is 48" wide unless the scenario says; with more, 72"."""
TREES_JOIN = 6
"""Trees within this many inches of each other make woods between them."""
_USUAL_HEIGHTS = {"hill": 1, "woods": 2, "tree": 2, "building": 2}
Fielded = tuple[FieldedCard, ...]


class SetupBuilder:
    """Reads a scenario's entries. What is wrong is gathered in `faults`, so that all is reported at once."""

    def __init__(self, scenario: AlphaStrikeScenario, file: YamlFile, tables: Tables) -> None:
        self.scenario = scenario
        self.file = file
        self.tables = tables
        self.sides = (scenario.attacker, scenario.defender)
        self.faults: list[Diagnostic] = []
        self._positions: dict[tuple[str, int], int] = {}

    def setup(self, forces: tuple[Force, Force], fielded: tuple[Fielded, Fielded]) -> Setup:
        """The set-up. Raises InputError with the scenario's faults, in the order of their lines."""
        scenario = self.scenario
        self.width = scenario.table.width or (48 if sum(map(len, fielded)) <= SMALL_BATTLE else 72)
        self.depth = scenario.table.depth
        pieces = [piece for n, entry in enumerate(scenario.terrain) if (piece := self._piece(n, entry))]
        first, second = (self._force(side, forces[side], fielded[side]) for side in (0, 1))
        setup = Setup(
            forces=(first, second),
            tables=self.tables,
            options=self._options(),
            objectives=(self._objective(scenario.attacker), self._objective(scenario.defender)),
            width=self.width,
            depth=self.depth,
            pieces=(*pieces, *woods_between(pieces, TREES_JOIN)),
            layout=scenario.layout or ("open" if scenario.terrain else "standard"),
        )
        if not self.faults:
            self._check_positions(setup, swapped=False)
        if not self.faults and scenario.swap_sides:
            self._check_positions(setup.swapped(), swapped=True)
        if not self.faults:
            self._check_tokens(setup)
        if self.faults:
            raise InputError(*sorted(dict.fromkeys(self.faults), key=lambda fault: fault.line or 0))
        return setup

    def _fault(self, message: str, remedy: str, *path: str | int) -> None:
        self.faults.append(BAD_SCENARIO(message, self.file.place(*path), remedy))

    def _objective(self, side: AlphaStrikeSide) -> str:
        """A side's own objective, or else the scenario's. One that asks for `random` rolls for itself."""
        if side.objective == "random":
            return "own random"
        return side.objective or self.scenario.objective

    def _extent(self) -> str:
        return f"the table runs from [0, 0] to [{self.width:g}, {self.depth:g}]"

    def _options(self) -> Options:
        options = self.scenario.options
        deployment = self.scenario.deployment
        if deployment and deployment.zone > self.depth / 2:
            message = f'a zone of {deployment.zone:g}" reaches past the middle of the table'
            self._fault(message, f"write {self.depth / 2:g} or less", "deployment", "zone")
        return Options(
            forced_withdrawal=options.forced_withdrawal,
            multiple_attack_rolls=options.multiple_attack_rolls,
            formations=options.formations,
            zone=deployment.zone if deployment else None,
            deploys_first=ROLES.index(deployment.first) if deployment and deployment.first in ROLES else None,
            roll_for_support=options.support_points == ROLL,
            mechwarrior_cost=self._card_cost(),
            turn_limit=options.turn_limit,
            edition=self.scenario.edition or "book",
        )

    def _card_cost(self) -> int | None:
        """The agreed cost of the MechWarrior cards: 0 if none are used, or None if it is to be rolled."""
        agreed = self.scenario.options.mechwarrior_cost
        first, second = ({card.cost for card in side.mechwarriors} for side in self.sides)
        shared = first & second
        if agreed == 0 or (agreed is None and not first and not second):
            return 0
        if not shared or (agreed not in (None, ROLL) and agreed not in shared):
            cost = "the same cost" if agreed in (None, ROLL) else f"cost {agreed}"
            role = "attacker" if first else "defender"
            path = ("options", "mechwarrior_cost") if agreed else (role, "mechwarriors")
            self._fault(f"both sides need a MechWarrior card of {cost}", "give each side one", *path)
        return None if agreed == ROLL else agreed or max(shared, default=0)

    def _piece(self, number: int, entry: PieceEntry) -> Piece | None:
        """One piece of terrain, or None if its outline or its type of building is wrong."""
        shape: Shape
        if entry.at is None:
            shape = hull(entry.corners)
            if len(shape.corners) < 3 or any(shape.gap_to_edge(at) > 0.01 for at in entry.corners):
                remedy = "give three or more, and build a hollow outline from several pieces"
                self._fault("the corners do not make a convex polygon", remedy, "terrain", number, "corners")
                return None
        elif entry.size:
            shape = rectangle(entry.at, *entry.size, entry.turned)
        else:
            shape = Disc(entry.at, (entry.diameter or 2) / 2)
        x, y = entry.at or shape.center
        if not (0 <= x <= self.width and 0 <= y <= self.depth):
            message = f"the {entry.kind} at [{x:g}, {y:g}] is off the table"
            self._fault(message, self._extent(), "terrain", number, "at" if entry.at else "corners")
        height = entry.height or _USUAL_HEIGHTS.get(entry.kind, 0)
        if entry.kind != "building":
            return Piece(entry.kind, shape, height)
        name = self._named(entry.type or "medium", list(self.tables.buildings), "terrain", number, "type")
        if name is None:
            return None
        kind = self.tables.buildings[name]
        if entry.cf and not kind.least_cf <= entry.cf <= kind.most_cf:
            message = f"a {name} building has a CF of {kind.least_cf} to {kind.most_cf}, not {entry.cf}"
            self._fault(message, "change its `cf` or its `type`", "terrain", number, "cf")
        return Piece("building", shape, height, name, entry.cf or 0)

    def _named(self, typed: str, names: list[str], *path: str | int) -> str | None:
        """The one of `names` that was typed. If there is none, that is a fault."""
        wanted = match_key(typed).removesuffix("artillery").removeprefix("aerospace")
        found = next((name for name in names if match_key(name) in (wanted, match_key(typed))), None)
        if found is None:
            remedy = did_you_mean(typed, names, f"write {listed(names, 'or')}")
            self._fault(f"`{typed}` is not one of the choices here", remedy, *path)
        return found

    def _force(self, number: int, force: Force, fielded: Fielded) -> Force:
        """A force with the scenario's positions, formation bonuses, support and MechWarrior cards."""
        role = ROLES[number]
        side = self.sides[number]
        fighters = list(force.fighters)
        for line, position in enumerate(side.positions):
            placed = {n for n, fighter in enumerate(fighters) if fighter.start}
            if (unit := self._unit(position.unit, fielded, placed, role, "positions", line)) is not None:
                toward_the_enemy = 0.0 if role == "attacker" else 180.0
                facing = toward_the_enemy if position.facing is None else position.facing
                fighters[unit] = replace(fighters[unit], start=(*position.at, facing))
                self._positions[force.letter, unit] = line
        cards = [
            MechWarriorCard(card.name, unit, card.skill, card.cost, card.abilities)
            for line, card in enumerate(side.mechwarriors)
            if (unit := self._unit(card.unit, fielded, set(), role, "mechwarriors", line)) is not None
        ]
        points, support = self._support(role, side)
        return replace(
            force,
            fighters=tuple(fighters),
            lances=self._lances(role, side, force),
            support_points=points,
            support=support,
            mechwarriors=tuple(cards),
            deploys_at_a_time=side.deploys_at_a_time,
        )

    def _lances(self, role: str, side: AlphaStrikeSide, force: Force) -> tuple[Lance, ...]:
        names = [lance.name for lance in force.lances]
        granted = {
            self._named(typed, names, role, "grants", typed): kind for typed, kind in side.grants.items()
        }
        return tuple(replace(lance, type=granted.get(lance.name, lance.type)) for lance in force.lances)

    def _unit(self, typed: str, fielded: Fielded, placed: set[int], *path: str | int) -> int | None:
        """The first unit not yet placed that has this number, name or pilot."""
        matches = [
            number
            for number, each in enumerate(fielded)
            if match_key(typed)
            in filter(None, (str(number + 1), match_key(each.name), match_key(each.unit.pilot.name)))
        ]
        if not matches:
            remedy = did_you_mean(
                typed, (each.name for each in fielded), f"write a number from 1 to {len(fielded)}"
            )
            self._fault(f"the {path[0]} has no unit `{typed}`", remedy, *path, "unit")
        elif placed.issuperset(matches):
            self._fault(f"`{typed}` already has a position", "keep one", *path, "unit")
        return next((number for number in matches if number not in placed), None)

    def _support(self, role: str, side: AlphaStrikeSide) -> tuple[int, tuple[str, ...]]:
        """A side's Battlefield Support Points, and whatever the scenario has already bought with them."""
        shared = self.scenario.options.support_points
        types = self.tables.support
        if shared == ROLL and (side.support or side.support_points is not None):
            message = "the side's support is fixed, yet the points for it are to be rolled"
            self._fault(
                message, "keep one or the other", role, "support" if side.support else "support_points"
            )
        named = (self._named(typed, list(types), role, "support", n) for n, typed in enumerate(side.support))
        bought = tuple(filter(None, named))
        cost = sum(types[name].cost for name in bought)
        points = side.support_points if side.support_points is not None else max(shared, 0) or cost
        if cost > points:
            message = f"the support costs {cost} points, and the {role} has {points}"
            self._fault(message, "buy less, or raise `support_points`", role, "support")
        return points, bought

    def _check_positions(self, setup: Setup, *, swapped: bool) -> None:
        """Each fixed position must be one where the rules let its unit stand."""
        battle = setup.battle()
        for side, force in zip(battle.sides, setup.forces, strict=True):
            for number, (unit, fighter) in enumerate(zip(side.units, force.fighters, strict=True)):
                if not fighter.start:
                    continue
                x, y, facing = fighter.start
                role = "attacker" if force.letter == "A" else "defender"
                path = (role, "positions", self._positions[force.letter, number], "at")
                name = f"{unit.card.name} at [{x:g}, {y:g}]"
                if not battle.terrain.holds((x, y)):
                    self._fault(
                        f"{name} is off the table", f'{self._extent()}, and a base is 1.25" wide', *path
                    )
                elif not (fault := placement_fault(battle, unit, (x, y))):
                    place(battle, unit, (x, y), facing)
                elif swapped:
                    message = f"when the sides swap ends, {name} cannot start: {fault}"
                    self._fault(message, "move it, or add `swap_sides: false`", *path)
                else:
                    self._fault(f"{name} cannot start: {fault}", "move it", *path)

    def _check_tokens(self, setup: Setup) -> None:
        """The table must have room for the tokens of every objective that may be played."""
        for side, objective in enumerate(setup.objectives):
            path = (ROLES[side], "objective") if self.sides[side].objective else ("objective",)
            for each in TOKENS if "random" in objective else {objective} & TOKENS.keys():
                count, least = TOKENS[each]
                terrain = replace(setup, objectives=(each, each)).laid_out(Random(0)).battle().terrain
                if not spread(sites_for(each, terrain, side), count):
                    what = "buildings" if each == "find the target" else "places"
                    message = (
                        f"{each} needs {count} {what} for the {ROLES[side]}'s tokens, {APART}\" apart and at "
                        f'least {least}" from its home edge'
                    )
                    self._fault(message, "change the terrain, the table or the objective", *path)
