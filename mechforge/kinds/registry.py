"""The one place where a kind of unit is registered.

It imports no kind until one is asked for, so a 'Mech does not wait for the others.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from mechforge.kinds.record import UnitKind
    from mechforge.units.built import BuiltDesign


class Registered(NamedTuple):
    """What must be known of a kind without loading it.

    `blk_types` are the values of `UnitType` in its .blk files, the usual one first, and `card_types` the
    types of its Alpha Strike cards. With `clan_names`, brackets in a chassis hold a second name for it, as in
    `Mad Cat (Timber Wolf)`. `telling_key` is a key that only its YAML designs have, by which a file that
    forgets its `kind` is recognised.
    """

    title: str
    blk_types: tuple[str, ...]
    card_types: tuple[str, ...]
    clan_names: bool = False
    telling_key: str = ""


MECH = "mech"

KINDS = {
    MECH: Registered("'Mech", (), ("BM", "IM"), clan_names=True),
    "vehicle": Registered("combat vehicle", ("Tank", "VTOL", "Naval"), ("CV",), telling_key="cruise"),
    "battle-armor": Registered("battle armor squad", ("BattleArmor",), ("BA",)),
    "infantry": Registered("infantry platoon", ("Infantry",), ("CI",)),
    "protomech": Registered("ProtoMech", ("ProtoMek", "ProtoMech"), ("PM",)),
    "fighter": Registered("fighter", ("Aero", "AeroSpaceFighter", "ConvFighter"), ("AF", "CF")),
}
"""By the name that users type. A kind's folder has that name, with `_` for `-`."""


def module_name(name: str) -> str:
    """What a kind's folder here, and its module in `sheets/kinds/`, are called."""
    return name.replace("-", "_")


@cache
def kind_named(name: str) -> "UnitKind[Any]":
    """The record of a registered kind."""
    kind: UnitKind[Any] = import_module(f"mechforge.kinds.{module_name(name)}.kind").KIND
    return kind


def kind_of(design: "BuiltDesign") -> "UnitKind[Any]":
    return kind_named(design.kind)


def megamek_form(design: "BuiltDesign") -> str:
    """The format in which MegaMek keeps a design of this kind: `blk` or `mtf`."""
    return "blk" if KINDS[design.kind].blk_types else "mtf"


def kind_of_card(card_type: str) -> "UnitKind[Any] | None":
    """The kind whose Alpha Strike cards have this type, if one is registered."""
    names = (name for name, registered in KINDS.items() if card_type in registered.card_types)
    return next(map(kind_named, names), None)
