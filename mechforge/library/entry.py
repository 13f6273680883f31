"""A design's line in the library's index."""

from collections import Counter
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from mechforge.construction.years import years_extinct
from mechforge.core.text import match_key
from mechforge.core.working import UNRECORDED
from mechforge.formats.sources import Source
from mechforge.kinds.registry import MECH, kind_of
from mechforge.library.loading import Checked
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign, tech_word
from mechforge.units.mech import Mech

if TYPE_CHECKING:
    from mechforge.units.card import Card

_UNLISTED = ("ammunition", "heat-sink")


class Entry(NamedTuple):
    """Enough to find, filter and buy a design without its file. `tech` is Inner Sphere, Clan or Mixed.

    `pv` and the figures after it are its Alpha Strike card's, with moves in inches; `points` are BattleForce
    2's. An illegal design has none of them. `availability` holds the file's own lines of that name, and
    `extinct` the spans of years in which one of its parts is, as in `2851-3034 3086-9999`.

    `moves` and `damage` are as the card prints them, as in `8"j` and `5/5/2`. `specials` has a line for each
    of the card's, and `equipment` one for each item but ammunition and heat sinks, with the heaviest weapon
    first. `level` is a rules level. An illegal design has these last two.
    """

    name: str
    path: str
    member: str
    chassis: str
    model: str
    tons: float
    year: int | None
    tech: str
    clan_chassis: bool
    valid: bool
    role: str = ""
    bv: int = 0
    points: float = 0
    pv: int = 0
    size: int = 0
    move: int = 0
    jump: int = 0
    armor: int = 0
    medium: int = 0
    type: str = ""
    kind: str = MECH
    mul_id: int | None = None
    availability: str = ""
    extinct: str = ""
    primitive: bool = False
    structure: int = 0
    moves: str = ""
    damage: str = ""
    specials: str = ""
    equipment: str = ""
    level: int = 0

    @property
    def source(self) -> Source:
        return Source(self.path, self.member)

    @property
    def items(self) -> Counter[str]:
        """How many it has of each item of its `equipment`."""
        return Counter(self.equipment.splitlines())

    def has_extinct_parts(self, year: int) -> bool:
        spans = (span.split("-") for span in self.extinct.split())
        return any(int(first) <= year <= int(last) for first, last in spans)

    def as_json(self) -> dict[str, object]:
        known = {"source": self.source.label, "name": self.name, "tons": self.tons, "year": self.year}
        figures = {"role": self.role, "bv": self.bv, "pv": self.pv, "points": self.points}
        return (
            known
            | {"tech": self.tech, "valid": self.valid, "kind": self.kind}
            | (figures if self.valid else dict.fromkeys(figures))
        )


def entry_of(checked: Checked, source: Source, ruleset: Ruleset) -> Entry | None:
    """A checked design's line in the index, or None if its file gave no design."""
    if (design := checked.design) is None:
        return None
    entry = bare_entry(design, source)._replace(valid=checked.valid)
    if not checked.valid:
        return entry
    kind = kind_of(design)
    extinct = years_extinct(kind.parts(design), ruleset) if kind.parts else []
    return with_card(entry, kind.card(design, ruleset, UNRECORDED))._replace(
        bv=kind.battle_value(design, UNRECORDED),
        points=kind.element(design, ruleset, UNRECORDED).points,
        extinct=" ".join(f"{first}-{last}" for first, last in extinct),
    )


def bare_entry(design: BuiltDesign, source: Source) -> Entry:
    """What a design's file says of it, without any figure that must be worked out."""
    identity = design.identity
    mounts = [mount for mount in design.carried if mount.item.category not in _UNLISTED]
    mounts.sort(key=lambda mount: (not mount.item.is_weapon, -mount.mass_kg))
    return Entry(
        name=design.name,
        path=source.path,
        member=source.member,
        chassis=identity.full_chassis,
        model=identity.model,
        tons=design.tons,
        year=identity.year,
        tech=tech_word(design),
        clan_chassis=design.tech == Tech.CLAN,
        valid=True,
        kind=design.kind,
        mul_id=identity.mul_id,
        availability="\n".join(text for key, text in identity.other if key.lower() == "availability"),
        primitive=isinstance(design, Mech) and design.frame.primitive,
        equipment="\n".join(mount.item.name for mount in mounts),
        level=int(design.level),
    )


def with_card(entry: Entry, card: "Card") -> Entry:
    """The entry with the figures of this Alpha Strike card."""
    return entry._replace(
        role=card.role,
        pv=card.pv,
        size=card.size,
        move=card.ground_move,
        jump=card.jump_move,
        armor=card.armor,
        medium=card.medium.points,
        type=card.type,
        structure=card.structure,
        moves=card.move,
        damage="/".join(map(str, card.damage)),
        specials="\n".join(card.specials),
    )


class Filter(NamedTuple):
    """What a search asks for. A design that lacks a figure, such as its year, fails a filter on it."""

    words: tuple[str, ...] = ()
    tons: range | None = None
    years: range | None = None
    tech: str | None = None
    roles: tuple[str, ...] = ()
    bv: range | None = None
    pv: range | None = None
    kinds: tuple[str, ...] = ()

    def passes(self, entry: Entry) -> bool:
        if self.kinds and entry.kind not in self.kinds:
            return False
        # A squad of a ton and a half counts as 2 tons.
        if not (_is_within(ceil(entry.tons), self.tons) and _is_within(entry.year, self.years)):
            return False
        if not (_is_within(entry.bv, self.bv) and _is_within(entry.pv, self.pv)):
            return False
        if self.tech and _choice_key(self.tech) != _choice_key(entry.tech):
            return False
        if self.roles and _choice_key(entry.role) not in map(_choice_key, self.roles):
            return False
        return not self.words or all(
            match_key(word) in match_key(entry.name) for words in self.words for word in words.split()
        )


_choice_key = lru_cache(maxsize=100)(match_key)
"""There are few roles and technologies, and thousands of entries."""


def _is_within(value: int | None, span: range | None) -> bool:
    return span is None or (bool(value) and value in span)
