"""The note that says when a result rests on a user's own tables."""

from mechforge.core.text import listed
from mechforge.rulesets.ruleset import Ruleset

# How the names begin of the tables that every design is built from.
_DESIGN_TABLES = (
    "equipment",
    "ammunition",
    "munitions",
    "spellings",
    "short_names",
    "engine",
    "gyros",
    "cockpits",
    "structure",
    "armors",
)


def overlay_notes(ruleset: Ruleset, *prefixes: str) -> list[str]:
    """One note if the user overlays a design table, or a table whose name starts with one of `prefixes`."""
    relevant = (*_DESIGN_TABLES, *prefixes)
    files = []
    for name in ruleset.overlays:
        if name.startswith(relevant) and ruleset.table(name).overlaid:
            files.append(f"{name}.csv")
    return [f"uses your own values from {listed(files)}"] if files else []
