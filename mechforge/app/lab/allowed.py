"""Whether a design's tech base, rules and year allow a part that it does not yet have."""

from mechforge.construction.draft import Draft
from mechforge.construction.features import Feature
from mechforge.construction.rules.editions import came_after_1985
from mechforge.construction.years import Part, Parts, untimely_parts
from mechforge.rulesets.equipment import Equipment, Level


def why_not_item(item: Equipment, draft: Draft) -> str:
    """A few words on why an item is not allowed, or none if it is."""
    if draft.rules == "1985" and came_after_1985(item):
        return "not in 1985"
    return _why_not(Part(item.name, item.level, item.year, item.id, item.tech, ""), draft)


def why_not_feature(feature: Feature, draft: Draft) -> str:
    """As `why_not_item`, for an engine, a kind of armor or the like."""
    if draft.rules == "1985" and feature.level > Level.INTRODUCTORY:
        return "not in 1985"
    return _why_not(Part(feature.name, feature.level, feature.year, feature.id, feature.tech, ""), draft)


def _why_not(part: Part, draft: Draft) -> str:
    frame = draft.frame
    if part.tech not in (None, frame.tech) and not frame.mixed:
        return f"{part.tech} only"
    if draft.rules not in (None, "1985") and part.level > Level[str(draft.rules).upper()]:
        return f"{part.level.label} rules"
    year = draft.year or draft.mech.identity.year
    untimely = untimely_parts(Parts([part], frame.tech), [year], draft.ruleset) if year else []
    return untimely[0].when if untimely else ""
