"""For `force --keep`: the units that the player has chosen, and what their roster says of the whole force."""

from collections.abc import Sequence
from dataclasses import replace

from mechforge.app.factions import FactionWish
from mechforge.app.requests import Feedback
from mechforge.app.workspace import Input, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.forces.builder.keeping import CANNOT_KEEP
from mechforge.forces.builder.order import Order
from mechforge.forces.checking import TOO_NEW, check_roster
from mechforge.forces.faction_check import check_faction
from mechforge.forces.registry import SCALES, ForceAtScale
from mechforge.formats.roster_listing import NOT_READ, PASSED_OVER
from mechforge.units.counter import Counter
from mechforge.units.force import Roster


def load_kept(workspace: Workspace, inputs: Sequence[Input], feedback: Feedback) -> Roster:
    """Raises InputError if any of the units is unknown or illegal."""
    kept = workspace.load_force(inputs)
    if has_errors(kept.diagnostics):
        raise InputError(*kept.diagnostics)
    feedback.report(kept.diagnostics)
    return kept


def with_setting_of(
    kept: Roster, wish: FactionWish, workspace: Workspace, feedback: Feedback, *, any_faction: bool
) -> FactionWish:
    """The wish, with the kept roster's year and faction wherever it has none of its own."""
    if wish.year is None and wish.era is None:
        wish = replace(wish, year=kept.year)
    if wish.faction or any_faction or not kept.faction:
        return wish
    lists = workspace.library.factions
    for faction in lists.directory.called(kept.faction)[:1]:
        year = lists.year_asked_for(wish.year, wish.era, faction) or lists.usual_year(faction)
        if lists.has_list(faction, year):
            return replace(wish, faction=faction.key)
    message = f"no library has a list for {kept.faction}, so the rest is bought from any faction's designs"
    feedback.report(
        [NOT_READ(message, kept.faction_place, "run `mechforge library add` on your MegaMek folder")]
    )
    return wish


def out_of_place(kept: Roster, order: Order, workspace: Workspace) -> list[Diagnostic]:
    """Warnings of the kept units that the order would not have bought, and of what it cannot keep."""
    as_ordered = replace(kept, faction=order.faction, year=order.year)
    too_new = [found for found in check_roster(as_ordered, workspace.ruleset) if found.code == TOO_NEW.name]
    found = [replace(each, severity="warning") for each in too_new]
    found += check_faction(as_ordered, workspace.library)
    if kept.top.depth > 1 or kept.limits or any(formation.loyalty for formation in kept.top.walk()):
        message = "of the kept roster's formations only the lances stay; any limits and loyalty are left out"
        found.append(PASSED_OVER(message, kept.top.place))
    return found


def kept_counters(kept: Roster, workspace: Workspace) -> tuple[Counter, ...]:
    """The Planetary Assault counters that the kept units make. Raises InputError if one makes none."""
    for unit in kept.units:
        if not (unit.design or unit.element or unit.counter):
            message = f"`{unit.name}` cannot be kept, since it makes no Planetary Assault counter"
            remedy = "add its design to the library, or type in its `element` or `counter`"
            raise InputError(CANNOT_KEEP(message, unit.place, remedy))
    return tuple(ForceAtScale(kept, workspace.ruleset, SCALES["planetary-assault"]).scaled.pieces)


def with_kept_formations(bought: Roster, kept: Roster) -> Roster:
    """A force of counters that were bought, with the kept force as its first formation."""
    top = replace(bought.top, formations=(kept.top, *bought.top.formations))
    return replace(bought, top=top, organisation=kept.organisation, faction=bought.faction or kept.faction)
