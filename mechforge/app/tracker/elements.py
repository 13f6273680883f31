"""A force's BattleForce 2 elements, for the tracker. Their figures come from the play-test's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from mechforge.app.tracker.pieces import (
    HEAT_BOXES,
    Figures,
    Group,
    Lookup,
    Marks,
    Piece,
    Special,
    Track,
    TrackedGame,
    lookup,
    states,
    with_room_for,
)
from mechforge.core.text import listed
from mechforge.forces.chain_of_command import battleforce_units
from mechforge.forces.elements import elements_in
from mechforge.games.battleforce2.rules import to_hit
from mechforge.games.battleforce2.rules.damage import ENGINE_HITS
from mechforge.games.battleforce2.rules.force import Posting, Wear
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.setup import Setup, member_of
from mechforge.games.battleforce2.rules.unit import AEROSPACE, VEHICLES, Member
from mechforge.games.battleforce2.rules.unit import Unit as UnitInPlay
from mechforge.games.battleforce2.scenario.model import NAME
from mechforge.library.editions import BOOK
from mechforge.playtest.registry import RULEBOOKS, TITLES
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.glossary import element_specials
from mechforge.sheets.text_metrics import DASH, MINUS, dotted
from mechforge.units.element import Element
from mechforge.units.force import Roster, Unit

_LEGEND = (
    "Base to-hit is the number from which an attack on this element starts. Under each damage value is what "
    "the element adds to its own target's number at that range: its skill, range, heat and arm or turret "
    "hits. Add terrain and commands. A unit moves at the MP of its slowest element."
)
_NAMES = {
    "mech": "'Mech",
    "protomech": "ProtoMech",
    "dropship": "DropShip",
    "conventional": "conventional fighter",
}
_ARM_BOXES = 4
_MOST_BOXES = 8


def tracked_elements(
    roster: Roster, ruleset: Ruleset, tags: Mapping[Unit, str], setup: Setup | None = None, side: int = 0
) -> TrackedGame:
    """The elements by unit. With a scenario's `setup`, they have its damage and its special rules."""
    force = battleforce_units(roster, ruleset)
    options = setup.options if setup else Options()
    clan = setup.forces[side].clan if setup else False
    postings = {each.unit.id: each for each in setup.forces[side].postings} if setup else {}

    groups = []
    for part in force.parts:
        unit = part.piece
        posting = postings.get(unit.id) or Posting(unit, wear=tuple(map(Wear.of, unit.elements)))
        tag = tags.get(part.units[0], unit.id)
        pieces = [
            _ElementMaker(posting, place, clan, options).piece(each.units, f"{tag}.{place + 1}", ruleset)
            for place, each in enumerate(elements_in(part))
        ]
        above = [name for name in unit.path if name not in (unit.name, roster.name)]
        groups.append(Group(tag, unit.name, dotted(*above), pieces, moves_together=True))
    return TrackedGame(
        name=NAME,
        title=TITLES[NAME],
        rulebook=RULEBOOKS[NAME][BOOK],
        points_name="Points",
        roster_key="boxes_marked",
        legend=_LEGEND,
        groups=groups,
        left_out=force.left_out,
    )


def _tracks(element: Element) -> list[Track]:
    """An element's tracks for critical hits. It has no boxes for MP or damage that it does not have."""
    is_vehicle = element.kind in VEHICLES
    best_damage = max(element.pointblank, element.medium, element.long)
    tracks = [
        Track("arm", "Turret" if is_vehicle else "Arm", _ARM_BOXES, "+1 to hit each"),
        Track("leg", "Motive" if is_vehicle else "Leg", min(element.mp, _MOST_BOXES), f"{MINUS}1 MP each"),
        Track("weapon", "Weapon", min(best_damage, _MOST_BOXES), f"{MINUS}1 damage each"),
        Track(
            "engine", "Engine", ENGINE_HITS, "+1 heat each; 3rd kills" if element.tracks_heat else "3rd kills"
        ),
        Track("head", "Crew killed" if is_vehicle else "Head", 1, "destroys it"),
    ]
    return tracks if element.takes_criticals else [track._replace(boxes=0) for track in tracks]


def _signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", MINUS)


class _ElementMaker:
    """Makes the piece for the element at one `place` on a unit's record sheet."""

    def __init__(self, posting: Posting, place: int, clan: bool, options: Options) -> None:
        self.posting = posting
        self.place = place
        self.clan = clan
        self.options = options
        self.fielded = posting.unit.elements[place]
        self.element = self.fielded.element

    def piece(self, units: Sequence[Unit], tag: str, ruleset: Ruleset) -> Piece:
        fielded = self.fielded
        element = self.element
        wear = self.posting.wear[self.place] if self.place < len(self.posting.wear) else Wear()
        start = Marks(
            armor=min(wear.armor, element.armor),
            structure=min(wear.structure, element.structure),
            heat=wear.heat if element.tracks_heat else 0,
            hits=wear.criticals,
        )
        tracks = with_room_for(_tracks(element), start)
        stats = {"move": "MP", "base": "Base to-hit", "skill": "Skill"}
        if element.tracks_heat:
            stats["overheat"] = "OV"
        kind = element.variety or element.kind
        notes = list(element.notes)
        if element.kind in AEROSPACE:
            notes.append("Its base to-hit number is for when it is in the air.")
        if self.posting.bombs:
            notes.append("Its MP is halved while it carries bombs, which is not counted here.")
        if element.ignored:
            notes.append(f"No rule in BattleForce 2, and ignored: {listed(element.ignored)}.")
        return Piece(
            # The marks of a Point of ProtoMechs go to one of them.
            unit=next((unit for unit in units if "boxes_marked" in unit.entry), units[0]),
            tag=tag,
            title=fielded.name,
            subtitle=dotted(fielded.pilot, element.weight_class.capitalize(), _NAMES.get(kind, kind)),
            points=fielded.points,
            stats=stats,
            ranges=("Pointblank", "Medium", "Long"),
            specials=[Special(each, element_specials([each], ruleset)) for each in element.specials],
            notes=notes,
            armor=element.armor,
            structure=element.structure,
            has_heat=element.tracks_heat,
            tracks=tracks,
            start=start,
            is_wreck=fielded.marks.destroyed,
            start_is_saved=wear == Wear.of(fielded),
            lookups=self._lookups({track.key: track.boxes for track in tracks}),
        )

    def _lookups(self, boxes: Mapping[str, int]) -> list[Lookup]:
        def most(*keys: str) -> dict[str, int]:
            return {key: boxes.get(key, 0) for key in keys}

        element = self.element
        heat = {"heat": HEAT_BOXES if element.tracks_heat else 0}
        return [
            lookup(most("leg") | heat, self._movement),
            lookup(most("weapon"), self._damage),
            lookup(most("arm") | heat, self._modifiers),
            lookup(most("engine", "head"), self._fatal_hits),
            lookup({"armor gone": 1, "structure": element.structure}, self._boxes),
        ]

    def _in_play(self, wear: Wear) -> tuple[UnitInPlay, Member]:
        """The element with these marks, in a unit by itself."""
        posting = replace(self.posting, wear=(wear,) * (self.place + 1), bombs=())
        member = member_of(posting, self.place, self.clan, self.options)
        unit = UnitInPlay(0, 0, "", "", [member], self.element.weight_value)
        if member.kind in AEROSPACE:
            unit.position = "air"
        return unit, member

    def _movement(self, leg_hits: int, heat: int) -> Figures:
        unit, member = self._in_play(Wear(criticals=("leg",) * leg_hits, heat=heat))
        letters = ("J" if member.jumps else "") + self.element.motive
        return {
            "move": f"{unit.mp}{letters}",
            "mp": unit.mp,
            "jumps": member.jumps,
            "base": str(to_hit.base_number(unit, member)),
            "overheat": str(unit.max_overheat(member)),
            # A fighter that shuts down falls.
            "states": states(
                shut_down=member.shut_down, destroyed=member.shut_down and member.kind == "fighter"
            ),
        }

    def _damage(self, weapon_hits: int) -> Figures:
        _, member = self._in_play(Wear(criticals=("weapon",) * weapon_hits))
        return {f"damage{band}": str(value or DASH) for band, value in enumerate(member.values)}

    def _modifiers(self, arm_hits: int, heat: int) -> Figures:
        _, member = self._in_play(Wear(criticals=("arm",) * arm_hits, heat=heat))
        figures = {"skill": _signed(member.skill)}
        for band in range(len(member.values)):
            line = to_hit.Line(band, modifier=0, angle=0, direct=True, rear=False)
            figures[f"to_hit{band}"] = DASH if member.shut_down else _signed(line.number_for(member))
        return figures

    def _fatal_hits(self, engine_hits: int, head_hits: int) -> Figures:
        _, member = self._in_play(Wear(criticals=("engine",) * engine_hits + ("head",) * head_hits))
        return {"states": states(destroyed=bool(member.fate))}

    def _boxes(self, armor_gone: int, structure: int) -> Figures:
        _, member = self._in_play(Wear(self.element.armor if armor_gone else 0, structure))
        return {"states": states(destroyed=bool(member.fate))}
