"""A force's Alpha Strike cards, for the tracker."""

from collections.abc import Mapping
from itertools import groupby

from mechforge.app.tracker.card_figures import CardFigures
from mechforge.app.tracker.pieces import Group, Marks, Piece, Special, Track, TrackedGame, with_room_for
from mechforge.convert.damage.cards import criticals_of, has_heat_scale, takes_motive_hits
from mechforge.core.text import listed
from mechforge.forces import scales
from mechforge.forces.damage import card_marks
from mechforge.games.alpha_strike.rules.edition import EDITIONS
from mechforge.games.alpha_strike.rules.force import Combatant
from mechforge.games.alpha_strike.rules.profile import stays_out
from mechforge.games.alpha_strike.rules.unit_tables import read_unit_tables
from mechforge.games.alpha_strike.scenario.model import NAME
from mechforge.library.editions import BOOK, MODERN
from mechforge.playtest.registry import RULEBOOKS, TITLES
from mechforge.sheets.card_types import MECH, MOTIVE_HITS, motive_modifier, type_of
from mechforge.sheets.glossary import codes_of
from mechforge.sheets.options import Job
from mechforge.sheets.plans import formations_above, titles_of
from mechforge.sheets.text_metrics import dotted, spoken
from mechforge.units.card import Card, in_hexes
from mechforge.units.force import FieldedCard, Roster, Unit

_LEGEND = (
    "The number under each damage value is what the unit needs to hit at that range. It counts Skill, range, "
    "heat and Fire Control hits. Add the target's TMM, terrain, and the attacker's own movement. Jump TMM "
    "includes the +1 for jumping. Damage takes effect in the End Phase, but shows here as soon as it is "
    "marked. Formation bonuses are not counted."
)
_MOTIVE_BOXES = 4


def tracked_cards(roster: Roster, job: Job, tags: Mapping[Unit, str]) -> TrackedGame:
    """The cards by formation. If no edition was chosen, it is the box set for 'Mechs and else the modern."""
    force = scales.cards(roster, job.ruleset)
    only_mechs = all(fielded.card.type == "BM" for fielded in force.pieces)
    edition = job.edition or (BOOK if only_mechs else MODERN)
    maker = _CardMaker(job, edition)
    titles = titles_of(roster)
    paths = formations_above(roster)

    groups = []
    for _, members in groupby(force.pieces, lambda fielded: fielded.formation_number):
        lance = list(members)
        first = lance[0]
        above = [name for name in paths[first.unit] if name != first.formation]
        pieces = [maker.piece(each, titles[each.unit], tags.get(each.unit, "")) for each in lance]
        detail = dotted(*above, first.formation_type and f"{first.formation_type} formation")
        groups.append(Group("", first.formation, detail, pieces))
    return TrackedGame(
        name=NAME,
        title=TITLES[NAME],
        rulebook=RULEBOOKS[NAME][edition],
        points_name="PV",
        roster_key="card_marked",
        legend=_LEGEND,
        groups=groups,
        left_out=force.left_out,
    )


class _CardMaker:
    """Makes the pieces of one force, under one edition."""

    def __init__(self, job: Job, edition: str) -> None:
        self.options = job.options
        self.edition = EDITIONS[edition]
        self.tables = read_unit_tables(job.ruleset)
        self.meanings = job.ruleset.table("specials").rows

    def piece(self, fielded: FieldedCard, title: str, tag: str) -> Piece:
        card = fielded.card
        pilot = fielded.unit.pilot
        saved = card_marks(fielded.unit, card)
        start = Marks(saved.armor, saved.structure, saved.heat, (*saved.motive, *saved.criticals))
        tracks = with_room_for(self._tracks(card), start)
        combatant = Combatant(card, fielded.skill, pilot.abilities)
        figures = CardFigures(combatant, tracks, self.edition, self.tables, self.options.hexes)
        ranges = ["Short", "Medium", "Long"]
        if figures.flies or self.options.extreme:
            ranges.append("Extreme")
        move = card.move_in_hexes if self.options.hexes else card.move
        return Piece(
            unit=fielded.unit,
            tag=tag,
            title=title,
            subtitle=dotted(
                pilot.name, spoken(pilot.abilities), card.type, f"Size {card.size}", move, card.role
            ),
            points=fielded.pv,
            stats=_stats(card, figures),
            ranges=ranges,
            specials=[self._special(printed) for printed in card.specials],
            notes=self._notes(card),
            armor=card.armor,
            structure=card.structure,
            has_heat=figures.has_heat,
            tracks=tracks,
            start=start,
            is_wreck=saved.destroyed,
            heat_is_saved=has_heat_scale(card),
            lookups=figures.lookups(),
            paces=figures.paces,
        )

    def _tracks(self, card: Card) -> list[Track]:
        """The tracks of the printed card. In the box set every card has a 'Mech's."""
        has_own_rules = self.edition.units.each_type_has_rules
        look = type_of(card) if has_own_rules else MECH
        tracks = []
        for entry in look.track:
            # A stunned crew is the one hit that does not outlast a turn, so a roster has no word for it.
            key = entry.hit or entry.label.lower()
            effect = "; ".join(filter(None, (entry.effect, entry.after_boxes)))
            saved_under = "criticals" if key in criticals_of(card) else ""
            tracks.append(Track(key, entry.label, entry.boxes, effect, saved_under))
        if takes_motive_hits(card):
            for entry in MOTIVE_HITS:
                boxes = entry.boxes if entry.hit == "stopped" else _MOTIVE_BOXES
                label = f"Motive {entry.label}"
                tracks.append(Track(entry.hit, label, boxes if has_own_rules else 0, entry.effect, "motive"))
        return tracks

    def _special(self, printed: str) -> Special:
        rows = [self.meanings[code] for code in dict.fromkeys(codes_of(printed)) if code in self.meanings]
        return Special(in_hexes(printed) if self.options.hexes else printed, rows)

    def _notes(self, card: Card) -> list[str]:
        look = type_of(card)
        notes = []
        if self.edition.units.each_type_has_rules:
            if look.rolls:
                notes.append(f"Critical hits, on 2D6: {'; '.join(' '.join(roll) for roll in look.rolls)}.")
            if modifier := motive_modifier(card):
                notes.append(f"Its motive hit rolls are at {modifier:+}.")
            if look.rules:
                notes.append(look.rules)
        elif not look.is_mech:
            notes.append(
                "The box set plays it as a 'Mech. A saved roster keeps only the hits and heat that its own "
                "type of card has."
            )
        if stays_out(card, self.tables, self.edition.units):
            notes.append("Play-tests leave this type of unit out, so its figures follow its printed card.")
        if card.ignored:
            notes.append(f"No rule on a card, and ignored: {listed(card.ignored)}.")
        return [*notes, *card.notes]


def _stats(card: Card, figures: CardFigures) -> dict[str, str]:
    stats = {"move": "Thrust"} if figures.flies else {"move": "Move", "tmm": "TMM"}
    if card.jump_move and not figures.flies:
        stats |= {"jump": "Jump", "jump_tmm": "Jump TMM"}
    stats["skill"] = "Skill"
    if figures.has_heat:
        stats["overheat"] = "OV"
    return stats
