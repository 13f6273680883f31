"""The table of limits: the construction rules that are a count, a pairing or a ban.

A row names things by "terms". A plain term is an item's id, category or flag, such as `masc`. Any other has a
prefix, such as `engine:compact` or `mech:lam`. docs/tables.md explains them to users.
"""

from typing import NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.text import did_you_mean
from mechforge.rulesets.kind_catalogue import catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import BAD_TABLE, YOURS, Row, load_table

MECH_CLASSES = {
    "mech:biped": "a biped",
    "mech:quad": "a quad",
    "mech:tripod": "a tripod",
    "mech:lam": "a LAM",
    "mech:quadvee": "a QuadVee",
    "mech:battlemech": "a BattleMech",
    "mech:industrial": "an IndustrialMech",
    "mech:omni": "an OmniMech",
    "mech:primitive": "a primitive 'Mech",
    "mech:primitive-industrial": "a primitive IndustrialMech",
    "mech:superheavy": "a superheavy 'Mech",
    "mech:clan": "a purely Clan 'Mech",
    "mech:fusion": "a 'Mech with a fusion engine",
    "mech:reactor": "a 'Mech with a fusion or fission engine",
    "mech:burns-fuel": "a 'Mech with a combustion or fuel cell engine",
    "mech:torso-cockpit": "a 'Mech with its cockpit in the torso",
    "mech:basic-fire-control": "a 'Mech without advanced fire control",
}
"""The terms for a whole 'Mech, each with the words that a message uses for it."""

# The kinds of unit that a row can hold for, each with the tables that join the catalogue for it.
_KIND_TABLES = {"mech": (), "vehicle": ("vehicle_equipment",)}
_TERM_COLUMNS = ("things", "except", "on", "unless")


class Limit(NamedTuple):
    """A 'Mech that fits one of the terms `on`, and none of `unless`, has at most `most` of the `things`.

    With no terms `on`, the limit holds for every 'Mech. The `excepted` things do not count. `within` says
    where they are counted: on the whole `mech`, in each `location`, on each `facing` of a location, or in a
    `turret`. `words` and `remedy` go into the message, and `code` is its diagnostic code.
    """

    id: str
    code: str
    things: tuple[str, ...]
    excepted: tuple[str, ...]
    most: int
    within: str
    on: tuple[str, ...]
    unless: tuple[str, ...]
    words: str
    remedy: str


def read_limits(ruleset: Ruleset, kind: str) -> list[Limit]:
    """The limits that are in force for a kind of unit. A row whose `most` is `any` is switched off."""
    limits = []
    for row in ruleset.table("limits"):
        if row["most"].lower() == "any":
            continue
        # A bundled row may name a flag that the user's equipment table has dropped. That is no mistake.
        if row.basis == YOURS:
            check_row(row, ruleset)
        if kind in _kinds(row):
            limits.append(_limit_of(row))
    return limits


def _limit_of(row: Row) -> Limit:
    return Limit(
        id=row.key,
        code=row["code"].lower(),
        things=_terms(row, "things"),
        excepted=_terms(row, "except"),
        most=row.between("most", 0, 999),
        within=row.choice("within", "mech", "location", "facing", "turret", "") or "mech",
        on=_terms(row, "on"),
        unless=_terms(row, "unless"),
        words=row["words"],
        remedy=row["remedy"],
    )


def _kinds(row: Row) -> tuple[str, ...]:
    """The kinds of unit that a row holds for. An empty cell means 'Mechs."""
    return _terms(row, "kinds") or ("mech",)


def _terms(row: Row, column: str) -> tuple[str, ...]:
    """The terms in a cell, where spaces or commas separate them."""
    return tuple(row[column].lower().replace(",", " ").split())


def check_row(row: Row, ruleset: Ruleset) -> None:
    """Refuse a row with an unknown code or term, which would otherwise never find a fault."""
    row.choice("code", *sorted({bundled["code"] for bundled in load_table("limits")}))
    if not _KIND_TABLES.keys() >= set(_kinds(row)):
        raise row.refusal("kinds", f"{' or '.join(_KIND_TABLES)}, or both")
    things = _terms_for_things(ruleset, tuple(name for kind in _kinds(row) for name in _KIND_TABLES[kind]))
    for column in _TERM_COLUMNS:
        known = things | MECH_CLASSES.keys() if column in ("on", "unless") else things
        for term in _terms(row, column):
            if term not in known:
                message = f"`{column}` of `{row.key}` cannot name `{term}`"
                remedy = did_you_mean(term, sorted(known), "write an item's id, category or flag")
                raise InputError(BAD_TABLE(message, row.place, remedy))


def _terms_for_things(ruleset: Ruleset, tables: tuple[str, ...]) -> set[str]:
    """Every term that names something on a unit whose catalogue has these further tables."""
    terms: set[str] = set()
    for item in catalogue_with(ruleset, tables):
        # These fill slots, but are not mounted items.
        if item.category not in ("system", "structure", "armor"):
            terms.update((item.id, item.category, *item.flags))
    ids_by_prefix = {
        "engine": [part.id for part in ruleset.engines],
        "gyro": [part.id for part in ruleset.gyros],
        "cockpit": [part.id for part in ruleset.cockpits],
        "structure": [part.id for part in ruleset.structures],
        "armor": [part.id for part in ruleset.armors],
        "sinks": [item.id for item in ruleset.catalogue if item.category == "heat-sink"],
    }
    for prefix, ids in ids_by_prefix.items():
        terms.update(f"{prefix}:{part_id}" for part_id in (*ids, "any"))
    terms.update(f"quirk:{quirk.key}" for quirk in ruleset.table("quirks"))
    for munition in ruleset.table("munitions"):
        terms.update((f"load:{munition.key}", f"clan-load:{munition.key}"))
    return terms
