"""Bundled forces of about the player's own points, for the player's force to be play-tested against."""

from collections.abc import Iterator
from functools import cached_property

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.rounding import divide_up, figure
from mechforge.forces.loading import load_force
from mechforge.forces.organisation import organise
from mechforge.forces.totals import totals
from mechforge.formats.detect import bundled_rosters
from mechforge.kinds.registry import MECH
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import find_game
from mechforge.playtest.scenarios import stage
from mechforge.units.built import BuiltDesign
from mechforge.units.force import Formation, Roster, Unit

NEAR_ENOUGH = 0.05
"""How far a bundled roster's Point Value may be from the player's."""
FAIR = 0.15
"""How far an opponent's points in a game may be from those that the player has in it."""
_ATTEMPTS = 16

NO_OPPONENT = Code("no-opponent", "No force of bundled designs has about the player's points in a game.")


class Opponents:
    """Finds an opponent for one force in each game. `point_value` is the whole force's."""

    def __init__(self, roster: Roster, settings: Settings) -> None:
        self.roster = roster
        self.ruleset = settings.ruleset
        self.edition = settings.edition_choice
        self.point_value = totals(roster, self.ruleset).pv
        # The player's own library, rules and year are not to change or refuse the bundled forces.
        self._library = Library(Settings(settings.tables), jobs=1, only_bundled=True)
        self._designs: dict[str, BuiltDesign | None] = {}

    @cached_property
    def usual(self) -> Roster:
        """A bundled roster of about the same Point Value, or else a force that is made up to it."""
        near = []
        for path in bundled_rosters():
            other = load_force([str(path)], self._library.settings, 1, self._library)
            if other.name != self.roster.name and all(unit.mech for unit in other.units):
                gap = abs(totals(other, self.ruleset).pv / self.point_value - 1)
                if gap <= NEAR_ENOUGH:
                    near.append((abs(len(other.units) - len(self.roster.units)), gap, other))
        if near:
            return min(near, key=lambda each: each[:2])[2]
        return self._made_up(self.point_value, len(self.roster.units))

    def contest(self, game: str) -> Contest:
        """The force against an opponent that matches the points with which it takes part in a game.

        Raises InputError if the force cannot play the game, or if no opponent comes near enough.
        """
        own = self._against(self.roster, game).sides[0]
        taking_part = len(self.roster.units) - len(own.left_out)
        if not own.left_out:
            contest = self._against(self.usual, game)
            if _is_fair(contest):
                return contest

        # It meets as many units as it has, unless that makes no fair fight.
        for count in (taking_part, taking_part + 1):
            nearest = min(self._attempts(game, count), key=_gap)
            if _is_fair(nearest):
                return nearest
        points = f"{figure(own.points)} {find_game(game).points_name}"
        message = f"no force of bundled 'Mechs comes within {FAIR:.0%} of the {points} that can take part"
        raise InputError(NO_OPPONENT(message))

    def _against(self, opponent: Roster, game: str) -> Contest:
        return stage(self.roster, opponent, game, ruleset=self.ruleset, edition=self.edition)

    def _attempts(self, game: str, count: int) -> Iterator[Contest]:
        """Contests against made-up forces, each made larger or smaller by as much as the last one missed."""
        wanted = max(1, self.point_value * count // len(self.roster.units))
        tried = set()
        for _ in range(_ATTEMPTS):
            tried.add(wanted)
            contest = self._against(self._made_up(wanted, count), game)
            yield contest
            own, theirs = (side.points for side in contest.sides)
            if _gap(contest) <= own * NEAR_ENOUGH / 2 or not theirs:
                return
            # A game's points may rise much faster than Point Value, so each step goes only part of the way.
            wanted = max(1, round(wanted * (own / theirs) ** 0.7))
            while wanted in tried:
                wanted += 1

    def _made_up(self, wanted: int, count: int) -> Roster:
        """`count` 'Mechs, if a Point Value of `wanted` allows. Each is near its share of the points left."""
        own = {unit.name for unit in self.roster.units}
        prices = {entry.name: entry.pv for entry in self._library.entries_of(MECH) if entry.pv}
        others = {name: pv for name, pv in prices.items() if name not in own} or prices
        count = min(count, max(1, wanted // min(others.values())))
        count = max(count, divide_up(round(wanted * (1 - NEAR_ENOUGH)), max(others.values())))

        names: list[str] = []
        for left in range(count, 0, -1):
            share = wanted / left
            # Designs that were just taken count as a point further off, for variety, until the last.
            recent = names[-8:] if left > 1 else []
            names.append(min(others, key=lambda name: abs(others[name] - share) + recent.count(name)))
            wanted -= others[names[-1]]
        for name in set(names) - self._designs.keys():
            self._designs[name] = self._library.load(name).design
        title = names[0] if count == 1 else "Sparring Partners"
        top = Formation(title, units=tuple(Unit(name, self._designs[name]) for name in names))
        organisation = self.roster.organisation
        return Roster(title, organise(top, organisation), organisation)


def _gap(contest: Contest) -> float:
    own, theirs = contest.sides
    return abs(own.points - theirs.points)


def _is_fair(contest: Contest) -> bool:
    """A gap of one point is always fair, since small forces have few."""
    return _gap(contest) <= max(1, contest.sides[0].points * FAIR)
