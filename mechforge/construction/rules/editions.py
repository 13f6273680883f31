"""Rules that hold a design to a rules level, to a year, or to the 1985 rulebook."""

from mechforge.construction.draft import AnyDraft, Draft, Fault, Faults, rule
from mechforge.construction.features import frame_features
from mechforge.construction.rules.any_unit import one_of_each
from mechforge.construction.years import Part, first_year_with_everything, in_words, untimely_parts
from mechforge.core.diagnostic import Place
from mechforge.core.location import TORSOS
from mechforge.core.text import listed
from mechforge.rulesets.equipment import Equipment, Level

_WEAPONS_OF_1985 = (
    "small-laser",
    "medium-laser",
    "large-laser",
    "ppc",
    "flamer",
    "ac-5",
    "machine-gun",
    "lrm-5",
    "lrm-10",
    "lrm-15",
    "lrm-20",
    "srm-2",
    "srm-4",
    "srm-6",
)
_ITEMS_OF_1985 = {"single-heat-sink", "jump-jet", *(f"is-{weapon}" for weapon in _WEAPONS_OF_1985)}


def _place_of(part: Part, draft: AnyDraft) -> Place:
    """Where the design's file states a part."""
    key = part.stated_by
    if not isinstance(key, str):
        return draft.at_mount(key)
    # A file with no `armor_type` may have `armor`, and one with no `heat_sink_type` has `heat_sinks`.
    return draft.at(key, key.removesuffix("_type"), key.replace("_type", "s"))


@rule("out-of-level")
def equipment_is_within_the_level(draft: AnyDraft) -> Faults:
    """A design that is held to a rules level, by `--rules` or by its own `rules` key, uses nothing from a
    higher level."""
    if draft.rules is None or draft.rules == "1985":
        return
    allowed = Level[draft.rules.upper()]
    for part in draft.parts().each:
        if part.level > allowed:
            yield Fault(
                f"{part.name} belongs to the {part.level.label} rules, "
                f"and this design is held to the {allowed.label} rules",
                _place_of(part, draft),
                f"replace it, or use the {part.level.label} rules",
            )


@rule("not-yet-invented")
def equipment_exists_in_the_year(draft: AnyDraft) -> Faults:
    """A design that is checked with `--year` uses nothing that was invented after that year."""
    if draft.year is None:
        return
    for part in draft.parts().each:
        if part.year > draft.year:
            message = f"{part.name} dates from {part.year}, which is after {draft.year}"
            yield Fault(message, _place_of(part, draft), f"replace it, or play in {part.year} or later")


@rule("extinct-equipment", "warning")
def equipment_survives_in_the_year(draft: AnyDraft) -> Faults:
    """A design that is checked with `--year` should use nothing that is extinct in that year. This is only a
    warning, because old machines outlive their factories and ComStar kept what the Successor States lost."""
    if draft.year is None:
        return
    extinct = [each for each in untimely_parts(draft.parts(), [draft.year], draft.ruleset) if each.extinct]
    if extinct:
        remedy = f"replace what is extinct, or agree that this {draft.noun} is a relic or ComStar's"
        yield Fault(f"in {draft.year}, {in_words(extinct)}", _place_of(extinct[0].part, draft), remedy)


@rule("design-year", "warning")
def equipment_suits_the_designs_year(draft: AnyDraft) -> Faults:
    """A design that states its `year` should use nothing that is invented later, or extinct then. A refit's
    parts may suit an MTF file's `original era` instead. This is only a warning, because published designs
    break it and the years of equipment have not been checked against the books."""
    identity = draft.built.identity
    # With the same `--year`, the two rules above have said it all.
    if not identity.year or identity.year == draft.year or draft.guessed:
        return
    years = [identity.year]
    for key, text in identity.other:
        if key == "original era" and text.isdecimal() and len(text) <= 4:
            years.append(int(text))
    parts = draft.parts()
    if untimely := untimely_parts(parts, years, draft.ruleset):
        remedy = "replace what is out of its time"
        later = first_year_with_everything(parts, draft.ruleset, not_before=identity.year)
        if better := later or first_year_with_everything(parts, draft.ruleset):
            remedy += f", or date the design {better}"
        message = f"the design dates from {identity.year}, when {in_words(untimely)}"
        yield Fault(message, draft.at("year"), remedy)


@rule("unconfirmed-figures", "note")
def figures_are_confirmed(draft: AnyDraft) -> Faults:
    """The catalogue's figures for an item are inferred, or no source confirms them. `mechforge equipment`
    shows them, and an overlay of the tables can correct them."""
    for mount in one_of_each([mount for mount in draft.built.mounts if mount.item.basis == "house"]):
        message = f"{mount.item.name} has house values. {mount.item.caveat}".removesuffix(". ")
        yield Fault(
            message, draft.at_mount(mount), "if you have the book's figures, give them with `--tables`"
        )


@rule("not-in-1985")
def equipment_is_of_1985(draft: Draft) -> Faults:
    """The 1985 rules have only bipeds with standard components and four actuators in each arm. They have
    fourteen weapons, none of which can be split between locations. Ammunition comes by the whole ton, and
    only a torso can hold a rear-facing weapon."""
    if draft.rules != "1985" or draft.frame.superheavy:
        return
    frame = draft.frame

    def fault(what: str, at: Place, remedy: str) -> Fault:
        message = f"the 1985 rules do not have {what}"
        return Fault(message, at, f"{remedy}, or use the introductory rules or later")

    for name, level, _, key, *_ in frame_features(
        frame, component_armor="armored components" in draft.mech.masses_kg
    ):
        # Tonnage and engine rating have rules of their own, and the body and heat sinks are judged below.
        judged_elsewhere = key in ("tons", "walk", "body") or name == frame.sink.name
        if level > Level.INTRODUCTORY and not judged_elsewhere:
            yield fault(name, draft.at(key, key.removesuffix("_type")), "replace it")
    if frame.sink.id not in _ITEMS_OF_1985:
        yield fault(frame.sink.name, draft.at("heat_sink_type", "heat_sinks"), "use single heat sinks")
    if frame.body != "biped":
        yield fault(f"the {frame.body} body", draft.at("body"), "make it a biped")
    for mount in one_of_each(list(draft.mech.mounts)):
        if mount.item is not frame.sink and came_after_1985(mount.item):
            yield fault(mount.item.name, draft.at_mount(mount), "replace it")
    for mount in draft.mech.weapons:
        if mount.rear and mount.location not in TORSOS:
            what = f"rear-facing weapons in the {mount.location.label}"
            yield fault(what, draft.at_mount(mount), "move it to a torso")
    for arm in frame.body.arms:
        if not draft.count(arm, "hand-actuator"):
            at = draft.at(f"actuators.{arm}", f"equipment.{arm}")
            yield fault(f"a {arm.label} without all four actuators", at, "put them back")


def came_after_1985(item: Equipment) -> bool:
    """Whether an item is missing from the 1985 rulebook. Ordinary ammunition is judged with its weapon."""
    if item.is_ammunition:
        return bool(item.munition) or item.variant == "half"
    return item.id not in _ITEMS_OF_1985 and item.category != "unknown"


@rule("refitted-for-1985", "note")
def actuators_were_restored(draft: Draft) -> Faults:
    """When a design made for today's rules is checked with `--rules 1985`, its missing arm actuators are put
    back, because every arm has all four under those rules."""
    arms = list(dict.fromkeys(draft.layout.refitted))
    if arms:
        message = f"the {listed(arm.label for arm in arms)} got all four actuators, as every arm has in 1985"
        at = draft.at(f"actuators.{arms[0]}", f"equipment.{arms[0]}")
        yield Fault(message, at, "you need not change anything")
