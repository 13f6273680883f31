"""A Planetary Assault scenario's entries as a set-up, with every fault found before any game starts."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.convert.planetary_assault import large_scale_name
from mechforge.convert.planetary_assault_table import stock_counter
from mechforge.core.diagnostic import Code, Diagnostic, InputError
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.forces.command_lists import list_called
from mechforge.forces.scaled import Part, Scaled
from mechforge.forces.scales import counters
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.battleforce2.rules.tables import read_tables as battleforce_tables
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import Field
from mechforge.games.planetary_assault.rules.generator import USUAL_WATER
from mechforge.games.planetary_assault.rules.globe import HEXES
from mechforge.games.planetary_assault.rules.planet import surface_of
from mechforge.games.planetary_assault.rules.purchase import breaches, budget
from mechforge.games.planetary_assault.rules.tables import LANDS, read_tables
from mechforge.games.planetary_assault.rules.terms import (
    BATTLE,
    EXTRACTION,
    LAST_STAND,
    MAJOR,
    MINOR,
    Force,
    Terms,
)
from mechforge.games.planetary_assault.scenario.between_scales import Detail, JoinedSetup
from mechforge.games.planetary_assault.scenario.forces import LIMITS, regrouped
from mechforge.games.planetary_assault.scenario.lances import lances_of
from mechforge.games.planetary_assault.scenario.model import PlanetaryAssaultScenario
from mechforge.games.planetary_assault.scenario.planets import PlaceReader
from mechforge.playtest.contest import BAD_SCENARIO
from mechforge.playtest.staging import ROLES, sides_of, without_wrecks
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.command_lists import printed_lists
from mechforge.units.counter import Counter
from mechforge.units.force import Roster

STOCK = ("Supply convoy", "Base", "JumpShip")
_BATTLE_KEYS = ("terrain", "shore")
_INVASION_KEYS = ("points", "planet", "world")
_INVASION_OPTIONS = ("turn_limit", "victory", "settlement_spacing", "recharge_turns")

OVER_BUDGET = Code("invasion-over-budget", "A Planetary Assault force costs more than its scenario allows.")
NO_LIFT = Code("too-few-dropships", "A force that comes from space has too few DropShips to carry it.")
FEW_SETTLEMENTS = Code("too-few-settlements", "A defender has fewer cities or bases than its scenario needs.")
BARRED_UNIT = Code("barred-counter", "A Planetary Assault force has a unit that its scenario does not allow.")
UNKNOWN_CODE = Code(
    "unknown-counter-code", "A typed-in counter's `code` is no kind of Planetary Assault unit."
)
OFF_THE_BOARD = Code(
    "off-the-board", "A counter cannot enter a lone battle's terrain, and is left out.", "warning"
)
_BREACH_CODES = {
    "budget": OVER_BUDGET,
    "transport": NO_LIFT,
    "settlements": FEW_SETTLEMENTS,
    "barred": BARRED_UNIT,
}


class SetupBuilder:
    """Reads a scenario's entries. What is wrong is gathered in `faults`, so that all is reported at once.

    `parts` are each side's counters that take part, and `left_out` the names of those that cannot.
    """

    def __init__(
        self,
        rosters: tuple[Roster, Roster],
        ruleset: Ruleset,
        scenario: PlanetaryAssaultScenario,
        file: YamlFile,
    ) -> None:
        self.rosters = tuple(map(regrouped, rosters))
        self.sides = sides_of(rosters, scenario, file)
        self.ruleset = ruleset
        self.scenario = scenario
        self.file = file
        self.large = scenario.options.scale == "large"
        self.scaled: list[Scaled[Counter]] = [
            without_wrecks(counters(roster, ruleset, scenario.options.rate_by, self.large))
            for roster in self.rosters
        ]
        self.warnings = list(dict.fromkeys(found for side in self.scaled for found in side.diagnostics))
        self.faults: list[Diagnostic] = []
        self.places = PlaceReader(file, self.faults)
        self.parts: list[list[Part[Counter]]] = [list(side.parts) for side in self.scaled]
        self.left_out = [[unit.name for unit in side.left_out] for side in self.scaled]

    def setup(self) -> JoinedSetup:
        """The set-up. Raises InputError with all that stands in the way."""
        self.faults += self._misplaced_keys()
        self.faults += (fault for side in (0, 1) for fault in self._unplayable(side))
        self._stop_if_faulty()
        setup = self._battle() if self.scenario.type == BATTLE else self._invasion()
        self._stop_if_faulty()
        return (
            replace(setup, detail=self._detail(setup)) if self.scenario.options.battles != "board" else setup
        )

    def _detail(self, setup: JoinedSetup) -> Detail:
        """Each counter's BattleForce 2 units, and each side's command list."""
        ruleset = self.ruleset
        lists = printed_lists(self.ruleset)
        every = {counter.code: counter for counter in setup.stock}
        for letter, parts in zip("AB", self.parts, strict=True):
            every |= {f"{letter}{number}": part.piece for number, part in enumerate(parts, 1)}
        lances = {tag: found for tag, counter in every.items() if (found := lances_of(counter, ruleset))}
        clan = {
            force.letter: roster.organisation == "clan" or any(c.tech in ("C1", "C2") for c in force.counters)
            for force, roster in zip(setup.forces, self.rosters, strict=True)
        }
        commands = {}
        for (letter, is_clan), roster in zip(clan.items(), self.rosters, strict=True):
            of_faction = list_called(roster.faction, ruleset)
            commands[letter] = lists[of_faction or ("clan" if is_clan else "inner sphere")]
        return Detail(battleforce_tables(ruleset), lances, commands, clan)

    def _stop_if_faulty(self) -> None:
        if self.faults:
            raise InputError(*self.warnings, *dict.fromkeys(self.faults))

    def _misplaced_keys(self) -> Iterator[Diagnostic]:
        """The keys that do not belong in this type of scenario, or that contradict another."""
        scenario = self.scenario
        options = scenario.options
        battle = scenario.type == BATTLE
        paths: list[tuple[str, ...]] = [
            (key,) for key in (_INVASION_KEYS if battle else _BATTLE_KEYS) if key in scenario.model_fields_set
        ]
        paths += [("options", key) for key in _INVASION_OPTIONS if battle and key in options.model_fields_set]
        for role in ROLES:
            keys = ("positions",) if battle else ("supplied", "face_down")
            paths += [(role, key) for key in keys if key in getattr(scenario, role).model_fields_set]
        meant = "an invasion" if battle else "a lone battle"
        for path in paths:
            message = f"`{path[-1]}` is for {meant}, and this scenario's `type` is {scenario.type}"
            yield BAD_SCENARIO(message, self.file.place(*path, key=True), "remove it, or change `type`")
        if scenario.type != LAST_STAND and "relief" in scenario.defender.model_fields_set:
            at = self.file.place("defender", "relief", key=True)
            yield BAD_SCENARIO(
                "only a last stand has a relief force", at, "remove `relief`, or change `type`"
            )
        if scenario.swap_sides and not battle:
            message = "the sides of an invasion cannot swap: each force is bought for its role"
            yield BAD_SCENARIO(message, self.file.place("swap_sides"), "remove `swap_sides`")
        if self.large and options.battles != "board":
            message = "at the large scale, battles are too large for BattleForce 2"
            yield BAD_SCENARIO(message, self.file.place("options", "battles"), "remove `battles` or `scale`")
        if scenario.shore and scenario.terrain not in LANDS:
            remedy = f"set `terrain` to {listed(LANDS, 'or')}"
            yield BAD_SCENARIO(f"the {scenario.shore} needs a land terrain", self.file.place("shore"), remedy)

    def _unplayable(self, side: int) -> Iterator[Diagnostic]:
        """A side's faults: too many counters, or one of no known kind."""
        parts = self.parts[side]
        yield from LIMITS.too_large(self.sides[side], len(parts))
        for part in parts:
            if not arms.arm_of(part.piece):
                message = f"`{part.piece.name}` has the code {part.piece.code}, which is no kind of unit"
                yield UNKNOWN_CODE(message, part.units[0].place, f"write {arms.CODES}")

    def _force(self, side: int) -> Force:
        """A side's force. It goes to every worker and into logs, so its counters have no lances."""
        entry = getattr(self.scenario, ROLES[side])
        own = tuple(self._renamed(replace(part.piece, units=(), notes=())) for part in self.parts[side])
        fighting = sum(arms.arm_of(counter) not in arms.NONCOMBATANTS for counter in own)
        self.faults += LIMITS.empty(self.sides[side], fighting)
        return Force(
            name=self.rosters[side].name,
            letter=self.sides[side].letter,
            counters=own,
            supplied=entry.supplied,
            face_down=entry.face_down,
        )

    def _renamed(self, counter: Counter) -> Counter:
        """At the large scale, a counter that is named for its line of the table takes the larger name."""
        larger = self.large and large_scale_name(counter.name) == counter.unit_type
        return replace(counter, name=counter.unit_type) if larger else counter

    def _battle(self) -> JoinedSetup:
        """A lone battle. Counters that cannot enter its terrain are left out, with a warning."""
        scenario = self.scenario
        field = None if scenario.terrain == "random" else Field.of(scenario.terrain, scenario.shore or "")
        ground = field or Field.of(LANDS[0])
        for side, parts in enumerate(self.parts):
            ashore = ground.holds(arms.MECH)
            for part in list(parts):
                arm = arms.arm_of(part.piece)
                if not ground.holds(arm) or (ashore and arm == arms.NAVAL):
                    parts.remove(part)
                    self.left_out[side].append(part.piece.name)
                    where = "on land" if ashore else f"in {ground}"
                    message = f"`{part.piece.name}` is left out: it cannot fight {where}"
                    self.warnings.append(
                        OFF_THE_BOARD(message, part.units[0].place, "set a scenario's `terrain`")
                    )
        return JoinedSetup((self._force(0), self._force(1)), read_tables(self.ruleset), field=field)

    def _invasion(self) -> JoinedSetup:
        """An invasion, with each force checked against the limits on what it may buy."""
        scenario = self.scenario
        kind = scenario.type
        attacker = self._force(0)
        defender = replace(self._force(1), relief=self._relief())
        garrison = [each for number, each in enumerate(defender.counters) if number not in defender.relief]
        bought = [(0, "attacker", list(attacker.counters)), (1, "defender", garrison)]
        if defender.relief:
            bought.append((1, "relief force", [defender.counters[number] for number in defender.relief]))
        for side, role, own in bought:
            for breach in breaches(kind, role, budget(kind, role, scenario.points), own):
                self.faults.append(
                    _BREACH_CODES[breach.limit](breach.message, self.sides[side].at, breach.remedy)
                )
        terms = Terms(
            kind=kind,
            world=scenario.world or (MAJOR if kind == EXTRACTION else MINOR),
            turn_limit=scenario.options.turn_limit,
            by_points=scenario.options.victory == "points",
            spacing=scenario.options.settlement_spacing,
            recharge=scenario.options.recharge_turns,
        )
        stock = tuple(replace(stock_counter(name, self.ruleset), notes=()) for name in STOCK)
        planet = self.places.planet(scenario.planet)
        water = scenario.planet.water or USUAL_WATER
        setup = JoinedSetup(
            forces=(attacker, defender),
            tables=read_tables(self.ruleset),
            terms=terms,
            field=None,
            planet=planet,
            water=water,
            stock=stock,
        )
        if planet or (scenario.planet.map is None and scenario.planet.seed is None):
            self._check_room(setup, garrison)
            return replace(setup, forces=(attacker, replace(defender, positions=self._positions(setup))))
        return setup

    def _relief(self) -> tuple[int, ...]:
        """The numbers of the defender's counters that arrive later, in a Last Stand."""
        if self.scenario.type != LAST_STAND:
            return ()
        typed = self.scenario.defender.relief
        formations = list(self.rosters[1].top.walk())[1:]
        wanted = (match_key(typed), f"{match_key(typed)}force")
        members = {unit for each in formations if match_key(each.name) in wanted for unit in each.all_units}
        relief = tuple(number for number, part in enumerate(self.parts[1]) if part.units[0] in members)
        if not relief:
            remedy = "put it under `formations:` in the defender's force, or name another with `relief:`"
            remedy = did_you_mean(typed, (each.name for each in formations), remedy)
            self.faults.append(
                BAD_SCENARIO(
                    f"the defender has no formation `{typed}` to relieve it", self.sides[1].at, remedy
                )
            )
        return relief

    def _check_room(self, setup: JoinedSetup, garrison: list[Counter]) -> None:
        """The planet must have land for the defender's settlements, and water for any navy."""
        own = [arms.arm_of(counter) for counter in garrison]
        surface = surface_of(setup.planet) if setup.planet else None
        land = len(surface.land) if surface else len(HEXES) * (100 - setup.water) // 100
        needed = max(3, own.count(arms.CITY), own.count(arms.BASE) + own.count(arms.FORTRESS))
        if land < needed:
            message = f"the planet has {land} land hexes, and the defender needs {needed}"
            self.places.fault(message, ("planet",), "give it more land, or buy fewer settlements")
        if surface and arms.NAVAL in own and not surface.water:
            self.places.fault(
                "the planet has no water for the defender's naval units", ("planet",), "add an ocean"
            )

    def _positions(self, setup: JoinedSetup) -> tuple[tuple[int, int], ...]:
        """The defender's counters that the scenario places, each with its place."""
        entries = self.scenario.defender.positions
        if entries and not setup.planet:
            message = "these positions would be on a different planet in each game"
            self.places.fault(message, ("defender", "positions"), "give `planet` a `map` or a `seed`")
        if not (entries and setup.planet):
            return ()
        return self.places.positions(entries, setup.forces[1], setup.campaign().world)
