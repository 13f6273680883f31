"""A design's line in the library's index."""

from typing import NamedTuple

from mechforge.core.text import match_key
from mechforge.formats.sources import Source
from mechforge.library.loading import Checked
from mechforge.rulesets.ruleset import Ruleset


class Entry(NamedTuple):
    """Enough to find, filter and buy a design without its file. `tech` is Inner Sphere, Clan or Mixed.

    `pv` and the figures after it are its Alpha Strike card's, with moves in inches; `points` are BattleForce
    2's. An illegal design has none of them.
    """

    name: str
    path: str
    member: str
    chassis: str
    model: str
    tons: int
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

    @property
    def source(self) -> Source:
        return Source(self.path, self.member)

    def as_json(self) -> dict[str, object]:
        known = {"source": self.source.label, "name": self.name, "tons": self.tons, "year": self.year}
        figures = {"role": self.role, "bv": self.bv, "pv": self.pv, "points": self.points}
        return (
            known
            | {"tech": self.tech, "valid": self.valid}
            | (figures if self.valid else dict.fromkeys(figures))
        )


def entry_of(checked: Checked, source: Source, ruleset: Ruleset) -> Entry | None:
    """A checked design's line in the index, or None if its file gave no design."""
    from mechforge.convert.alpha_strike import to_card
    from mechforge.convert.battle_value import battle_value
    from mechforge.convert.battleforce2 import to_element

    if (mech := checked.mech) is None:
        return None
    identity = mech.identity
    frame = mech.frame
    tech = "Mixed" if frame.mixed else frame.tech.value
    entry = Entry(
        name=mech.name,
        path=source.path,
        member=source.member,
        chassis=identity.full_chassis,
        model=identity.model,
        tons=frame.tons,
        year=identity.year,
        tech=tech,
        clan_chassis=frame.clan,
        valid=checked.valid,
    )
    if not checked.valid:
        return entry
    card = to_card(mech, ruleset)
    return entry._replace(
        role=card.role,
        bv=battle_value(mech),
        points=to_element(mech, ruleset).points,
        pv=card.pv,
        size=card.size,
        move=card.ground_move,
        jump=card.jump_move,
        armor=card.armor,
        medium=card.medium.points,
        type=card.type,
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

    def passes(self, entry: Entry) -> bool:
        spans = ((self.tons, entry.tons), (self.years, entry.year), (self.bv, entry.bv), (self.pv, entry.pv))
        return (
            all(span is None or (value and value in span) for span, value in spans)
            and (not self.tech or match_key(self.tech) == match_key(entry.tech))
            and (not self.roles or match_key(entry.role) in map(match_key, self.roles))
            and all(
                match_key(word) in match_key(entry.name) for words in self.words for word in words.split()
            )
        )
