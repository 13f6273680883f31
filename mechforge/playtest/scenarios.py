"""Reading scenario files, and staging a contest from rosters, a scenario or both."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from mechforge.core.diagnostic import Diagnostic, InputError, Place, has_errors, with_excerpts
from mechforge.core.files import read_text
from mechforge.core.text import did_you_mean, listed
from mechforge.forces.loading import build_roster, load_force
from mechforge.formats.detect import bundled_files, find_bundled, kind_of_keys, split_part
from mechforge.formats.file_model import parse_model
from mechforge.formats.scenario import ScenarioFile
from mechforge.formats.sources import split_configuration
from mechforge.formats.yaml_file import YamlFile, plain_key, read_yaml
from mechforge.library.editions import BOOK, UNCHOSEN, EditionChoice
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.contest import BAD_SCENARIO, Contest
from mechforge.playtest.odds import with_odds
from mechforge.playtest.registry import DEFAULT_GAME, RULEBOOKS, find_game, rulebook_of
from mechforge.rulesets.ruleset import Ruleset, load_ruleset
from mechforge.units.force import Roster

_NOT_A_SCENARIO = "give two forces, as in `mechforge playtest A B`, or one scenario"


@dataclass(frozen=True)
class Scenario:
    """A scenario file that has been read. Its forces are loaded by `forces`."""

    game: str
    model: ScenarioFile
    file: YamlFile
    text: str

    @property
    def name(self) -> str:
        return self.model.name or Path(self.file.file).stem

    def forces(
        self, settings: Settings, *given: Roster, library: Library | None = None
    ) -> tuple[Roster, Roster]:
        """Side A and side B. Two `given` forces replace the scenario's; one takes a side with none, or A."""
        library = library or Library(settings)
        if len(given) == 2:
            return given[0], given[1]
        if given and self.model.attacker.force is not None and self.model.defender.force is None:
            return self._force("attacker", library), given[0]
        return given[0] if given else self._force("attacker", library), self._force("defender", library)

    def _force(self, role: str, library: Library) -> Roster:
        """The force that the scenario names or lists for a role. A path is from the scenario's folder."""
        force = getattr(self.model, role).force
        at = self.file.place(role, "force")
        try:
            if force is None:
                remedy = f"add `force:` under `{role}:`, or run `mechforge playtest A B --scenario FILE`"
                raise InputError(BAD_SCENARIO(f"the scenario has no force for the {role}", at, remedy))
            if isinstance(force, str):
                beside = Path(self.file.file).parent / force.replace("\\", "/")
                is_beside = os.path.exists(split_part(split_configuration(str(beside)).path)[0])  # noqa: PTH110
                roster = load_force([str(beside) if is_beside else force], library.settings, library=library)
            else:
                named = force if force.name else force.model_copy(update={"name": role.title()})
                roster = build_roster(named, self.file, library.settings, (role, "force"), library)
        except InputError as error:
            raise InputError(*self._placed(error.diagnostics, at)) from None
        return replace(roster, diagnostics=self._placed(roster.diagnostics, at))

    def _placed(self, diagnostics: tuple[Diagnostic, ...], at: Place) -> tuple[Diagnostic, ...]:
        """The diagnostics, with any that has no line of its own now pointing at the scenario's."""
        placed = []
        for found in diagnostics:
            if found.line:
                placed.append(found)
            else:
                message = f"{found.file}: {found.message}" if found.file else found.message
                placed.append(replace(found, message=message, **at._asdict()))
        return with_excerpts(placed, self.file.file, self.text)

    def quoted(self, error: InputError) -> InputError:
        return InputError(*with_excerpts(error.diagnostics, self.file.file, self.text))


def bundled_scenarios() -> list[Path]:
    return list(bundled_files("scenarios").values())


def load_scenario(source: str | Path, game: str | None = None) -> Scenario:
    """A scenario file, or a bundled scenario by name. `game` is for a file that names none."""
    path = _find(str(source))
    notes: list[Diagnostic] = []
    scenario = read_scenario(read_text(path, findings=notes), str(path), game)
    scenario.file.notes.extend(notes)
    return scenario


def read_scenario(text: str, path: str, game: str | None = None) -> Scenario:
    """A scenario from its text. Raises InputError, with the lines at fault."""
    try:
        file = read_yaml(text, path)
        keys = (
            {plain_key(key): value for key, value in file.data.items()} if isinstance(file.data, dict) else {}
        )
        if kind_of_keys(keys) in ("design", "roster"):
            raise InputError(BAD_SCENARIO("this is a force, not a scenario", Place(path), _NOT_A_SCENARIO))
        found = find_game(str(keys.get("game") or game or DEFAULT_GAME), file.place("game"))
        if game and found is not find_game(game):
            message = f"the scenario is for {found.name}, not {game}"
            raise InputError(BAD_SCENARIO(message, file.place("game"), "leave out --game"))
        return Scenario(found.name, parse_model(found.scenario_model, file), file, text)
    except InputError as error:
        raise InputError(*with_excerpts(error.diagnostics, path, text)) from None


def _find(source: str) -> Path:
    """The scenario file at a path, or the bundled one of that name."""
    path = Path(source)
    if os.path.exists(source):  # noqa: PTH110 - unlike Path's, it does not raise for a name too long
        if path.suffix.lower() in (".yaml", ".yml"):
            return path
        raise InputError(
            BAD_SCENARIO("this is not a scenario, which is a .yaml file", Place(source), _NOT_A_SCENARIO)
        )
    if found := find_bundled("scenarios", source):
        return found
    names = bundled_files("scenarios")
    remedy = did_you_mean(
        source, names, f"{_NOT_A_SCENARIO}: a file, {listed(f'`{name}`' for name in names)}"
    )
    raise InputError(
        BAD_SCENARIO(f"there is no scenario `{source}`", help=remedy.replace("` and `", "` or `"))
    )


def check_usable(*rosters: Roster) -> None:
    """Refuse a force with a fault: a result without one of its units would mislead."""
    for roster in rosters:
        allowed = {each for unit in roster.units if unit.design for each in unit.diagnostics}
        if has_errors(each for each in roster.diagnostics if each not in allowed):
            raise InputError(*dict.fromkeys(each for roster in rosters for each in roster.diagnostics))


def stage(
    a: Roster,
    b: Roster,
    game: str | None = None,
    scenario: Scenario | None = None,
    ruleset: Ruleset | None = None,
    edition: EditionChoice = UNCHOSEN,
) -> Contest:
    """Make two forces ready to play. Raises InputError with all that stands in the way."""
    found = find_game(scenario.game if scenario else game or DEFAULT_GAME)
    model = scenario.model if scenario else found.scenario_model()
    file = scenario.file if scenario else YamlFile("")
    named = edition.asked or model.edition
    unasked = _usual_edition_of_scenario(a, b) if scenario else edition.saved
    model = model.model_copy(update={"edition": named or unasked})
    try:
        contest = found.stage((a, b), ruleset or load_ruleset(), model, file)
    except InputError as error:
        raise scenario.quoted(error) if scenario else error from None
    contest = replace(contest, terms=(_edition_in_words(contest), *contest.terms))
    if named and named != contest.edition:
        note = f"{found.title} has only one edition, so `{named}` changes nothing"
        contest = replace(contest, notes=(*contest.notes, note))
    if scenario is None:
        return contest
    notes = with_excerpts(dict.fromkeys(file.notes), file.file, scenario.text)
    if model.odds:
        contest = with_odds(contest, model.odds, file)
    return replace(
        contest,
        diagnostics=(*notes, *contest.diagnostics),
        scenario=scenario.name,
        description=model.description,
        swap_sides=model.swap_sides,
    )


def stage_scenario(scenario: Scenario, settings: Settings) -> Contest:
    """Make a scenario ready to play with its own forces. Raises InputError with all that is in the way."""
    a, b = scenario.forces(settings)
    check_usable(a, b)
    return stage(a, b, scenario=scenario, ruleset=settings.ruleset, edition=settings.edition_choice)


def _edition_in_words(contest: Contest) -> str:
    """The sentence that names the rulebook, with its word for `--edition` if the game has a choice."""
    if len(RULEBOOKS[contest.game]) == 1:
        return f"Edition: {rulebook_of(contest)}."
    return f"Edition: {rulebook_of(contest)} ({contest.edition})."


def _usual_edition_of_scenario(a: Roster, b: Roster) -> str | None:
    """The edition of a scenario that names none, or None to leave it to the game.

    Such a scenario keeps the rules that it was written for, whatever setting is saved. One that fields the
    design of a vehicle or the like was never playable by those rules alone.
    """
    has_other_kinds = any(unit.design and not unit.mech for unit in (*a.units, *b.units))
    return None if has_other_kinds else BOOK
