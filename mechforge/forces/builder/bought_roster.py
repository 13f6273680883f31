"""The units that were bought as a roster, with names, types and leaders for its formations."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mechforge.forces.assembling import assemble
from mechforge.forces.builder.annealing import Slate
from mechforge.forces.builder.candidates import Candidate
from mechforge.forces.builder.keeping import KeptLance, force_name
from mechforge.forces.builder.order import Order
from mechforge.forces.formation_types import qualifies_for
from mechforge.formats.roster_file import RosterFile
from mechforge.formats.roster_listing import Listing
from mechforge.formats.yaml_file import YamlFile
from mechforge.kinds.registry import MECH, kind_named
from mechforge.library.index import Library
from mechforge.units.force import Roster

_ARMS_IN_LANCES = {"mech": "", "vehicle": "Vehicle"}
"""The arms whose formations earn a type, each with its word in a formation's name."""


def bought_roster(
    lances: list[list[Candidate]],
    slates: list[Slate],
    kept: Sequence[KeptLance],
    order: Order,
    library: Library,
) -> Roster:
    """The roster of the units that were kept and bought. The first formations are the `kept` ones."""
    formations: list[dict[str, Any]] = []
    used_names = Counter(lance.name for lance in kept)
    for number, (lance, slate) in enumerate(zip(lances, slates, strict=True)):
        own = kept[number] if number < len(kept) else KeptLance("", "", "", [])
        formation_type = _formation_type(lance, slate)
        name = own.name or _formation_name(slate, formation_type, order, used_names)
        entries = _entries(lance, len(slate.kept), formation_type, order.measure)
        formations.append(
            {"name": name, "type": formation_type or None, "supports": own.supports, "units": entries}
        )
    backed = next((each["name"] for each in formations if each["name"] and each["type"] != "support"), None)
    for each in formations:
        each["supports"] = (each["supports"] or backed) if each["type"] == "support" else None

    data: dict[str, Any] = (
        formations[0] if len(formations) == 1 else {"name": "Task Force", "formations": formations}
    )
    data |= {"organisation": order.organised_as, "gunnery": order.gunnery}
    data |= {"faction": order.faction, "year": order.year}
    if order.kept:
        data["faction"] = order.faction or order.kept.faction
        data["name"] = force_name(order.kept) or data["name"]
    data |= {"name": order.name or data["name"] or "Task Force"}
    data["limits"] = {order.measure: order.budget} if order.measure != "points" else None
    return assemble(Listing(RosterFile.model_validate(data), YamlFile("")), library)


def _entries(lance: list[Candidate], kept: int, formation_type: str, measure: str) -> list[dict[str, Any]]:
    """The `kept` units, and then the others from the dearest. A Command formation gets a leader."""
    bought = sorted(lance[kept:], key=lambda candidate: -candidate.prices[measure])
    entries = [dict(candidate.entry) for candidate in (*lance[:kept], *bought)]
    if formation_type == "command" and not any(entry.get("commander") for entry in entries):
        entries[0]["commander"] = True
    return entries


def _formation_type(lance: list[Candidate], slate: Slate) -> str:
    """The type that was asked for, or else the first with a bonus that a lance qualifies for."""
    if slate.type or _arm_of(slate) not in _ARMS_IN_LANCES:
        return slate.type
    earned = qualifies_for([candidate.profile for candidate in lance])
    return next((name for name in earned if name != "support"), "")


def _arm_of(slate: Slate) -> str:
    return kind_named(slate.kind or MECH).arm


def _formation_name(slate: Slate, formation_type: str, order: Order, used: Counter[str]) -> str | None:
    """A name such as `Fire Vehicle Lance` or `Lance 2`. `used` counts the names that have been given.

    With None, the formation is named after its level, such as `Air Lance 1`, when the force is organised.
    """
    arm = _arm_of(slate)
    if not formation_type and arm not in _ARMS_IN_LANCES:
        return None
    level = {"clan": "Star", "com guard": "Level II"}.get(order.organised_as, "Lance")
    words = (formation_type.title(), _ARMS_IN_LANCES.get(arm, ""), level)
    name = " ".join(word for word in words if word)
    used[name] += 1
    if formation_type and used[name] == 1:
        return name
    return f"{name} {used[name]}"
