"""The general checks that read the table of limits: counts, pairings and bans.

A rule calls `broken_limits` with its own code, to report the rows that have that code.
"""

from collections.abc import Iterator

from mechforge.construction.draft import AnyDraft, Fault, Faults
from mechforge.construction.inventory import Inventory, Thing
from mechforge.core.diagnostic import Place
from mechforge.core.text import listed
from mechforge.rulesets.limits import MECH_CLASSES, Limit, read_limits
from mechforge.rulesets.ruleset import Ruleset

_WHOLE_UNIT = "unit"
_TURRET = "turret"


def broken_limits(draft: AnyDraft, code: str) -> list[Fault]:
    """The faults against the rows that have this diagnostic code."""
    if draft.broken_limits is None:
        draft.broken_limits = _check_every_limit(draft)
    return draft.broken_limits.get(code, [])


def _check_every_limit(draft: AnyDraft) -> dict[str, list[Fault]]:
    """The faults by code. Most rows concern things that a design lacks, and are not looked at."""
    inventory = draft.inventory()
    terms = inventory.terms
    faults: dict[str, list[Fault]] = {}
    limits = draft.ruleset.parsed(read_limits, draft.built.kind)
    rows_by_thing = draft.ruleset.parsed(_rows_by_thing, draft.built.kind)
    rows = {row for term in terms & rows_by_thing.keys() for row in rows_by_thing[term]}
    for row in sorted(rows):
        limit = limits[row]
        applies = (not limit.on or not terms.isdisjoint(limit.on)) and terms.isdisjoint(limit.unless)
        if applies and _can_be_judged(draft, limit):
            faults.setdefault(limit.code, []).extend(_check_limit(draft, limit, inventory))
    return faults


def _rows_by_thing(ruleset: Ruleset, kind: str) -> dict[str, list[int]]:
    """For each term, the places in a kind's list of limits of those that count it."""
    rows: dict[str, list[int]] = {}
    for row, limit in enumerate(ruleset.parsed(read_limits, kind)):
        for term in limit.things:
            rows.setdefault(term, []).append(row)
    return rows


def _can_be_judged(draft: AnyDraft, limit: Limit) -> bool:
    """False if a fault might only repeat a mistake in the tonnage or in a component's name."""
    if "mech:superheavy" in (*limit.on, *limit.unless) and not draft.chassis_known:
        return False
    if draft.guessed:
        # A component that could not be read has the standard kind as its stand-in.
        return not (limit.unless or limit.excepted or "mech:battlemech" in limit.on)
    return True


def _check_limit(draft: AnyDraft, limit: Limit, inventory: Inventory) -> Faults:
    excepted = inventory.find(limit.excepted)
    things = [thing for thing in inventory.find(limit.things) if thing not in excepted]
    mech_class = next((term for term in limit.on if term in MECH_CLASSES and term in inventory.terms), None)
    owner = _class_in_words(mech_class, draft) if mech_class else f"a {draft.noun}"
    for where, group in _grouped(draft, things, limit.within).items():
        if len(group) <= limit.most:
            continue
        if limit.most:
            yield _too_many(draft, limit, group, where, owner)
        elif limit.on and not mech_class:
            yield from _bad_pairings(draft, limit, group, where, inventory.find(limit.on))
        else:
            yield from _banned(draft, limit, group, where, owner)


def _grouped(draft: AnyDraft, things: list[Thing], within: str) -> dict[str, list[Thing]]:
    """The things in each part of the unit that is counted by itself, by the name of that part."""
    groups: dict[str, list[Thing]] = {}
    for thing in things:
        mount = thing.mount
        if within == "mech" or mount is None:
            where = _WHOLE_UNIT
        elif within == "turret":
            if not mount.turret:
                continue
            where = _TURRET
        else:
            where = draft.location_of(mount, facing=within == "facing")
        groups.setdefault(where, []).append(thing)
    return groups


def _too_many(draft: AnyDraft, limit: Limit, things: list[Thing], where: str, owner: str) -> Fault:
    """The fault for a count. It points at the first thing over the limit."""
    extra = things[limit.most :]
    names = [thing.name for thing in _one_of_each(things)]
    found = f"{len(things)} {limit.words or 'of ' + listed(names)}"
    if limit.words and len(names) > 1:
        found += f" ({listed(names)})"
    if where == _WHOLE_UNIT:
        message = f"there are {found}; {owner} can carry at most {limit.most}"
        remedy = f"remove {len(extra)} of them"
    else:
        message = f"the {where} has {found}; it can carry at most {limit.most}"
        remedy = f"move or remove {len(extra)} of them"
    return Fault(message, _place(draft, extra[0]), limit.remedy or remedy)


def _bad_pairings(
    draft: AnyDraft, limit: Limit, things: list[Thing], where: str, rivals: list[Thing]
) -> Faults:
    """The faults for things that cannot be beside their rivals. Nothing is a rival of its own kind."""
    if limit.within in ("location", "facing"):
        rivals = _grouped(draft, rivals, limit.within).get(where, [])
        relation = f"cannot share the {where} with"
    else:
        relation = f"cannot be on the same {draft.noun} as"
    reported = set()
    for thing in _one_of_each(things):
        # Two things that are each other's rivals make one fault.
        reported.add(thing.name)
        names = [rival.name for rival in _one_of_each(rivals) if rival.name not in reported]
        if names:
            message = f"{thing.name} {relation} {listed(names, 'or')}"
            yield Fault(message, _place(draft, thing), limit.remedy or "remove one or the other")


def _banned(draft: AnyDraft, limit: Limit, things: list[Thing], where: str, owner: str) -> Faults:
    """The faults for things that this unit cannot have at all, or cannot have where they are."""
    for thing in _one_of_each(things):
        remedy = "remove it" if thing.mount else "choose another"
        if where == _TURRET:
            message = f"{thing.name} cannot go in a turret"
        elif where != _WHOLE_UNIT:
            message = f"{thing.name} cannot go in the {where}"
        elif limit.unless and not limit.on:
            wanted = listed((_class_in_words(term, draft) for term in limit.unless), "or")
            message = f"{thing.name} needs {limit.words or wanted}"
            remedy += ", or change the chassis"
        else:
            message = f"{limit.words or owner} cannot have {thing.name}"
        yield Fault(message, _place(draft, thing), limit.remedy or remedy)


def _class_in_words(term: str, draft: AnyDraft) -> str:
    return MECH_CLASSES.get(term, f"`{term}`").replace("'Mech", draft.noun)


def _one_of_each(things: list[Thing]) -> Iterator[Thing]:
    """The first thing of each name, so that one mistake gives one message."""
    named = set()
    for thing in things:
        if thing.name not in named:
            named.add(thing.name)
            yield thing


def _place(draft: AnyDraft, thing: Thing) -> Place:
    return draft.at_mount(thing.mount) if thing.mount else draft.at(*thing.keys)
