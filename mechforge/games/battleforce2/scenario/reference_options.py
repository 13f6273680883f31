"""The special-case rules on BattleForce 2's reference page. Only those that are switched on are given."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.games.battleforce2.rules.air_and_artillery import air_attacks, artillery, drops
from mechforge.games.battleforce2.rules.ground import BUILDINGS
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE
from mechforge.games.battleforce2.rules.special import (
    clearing,
    concealment,
    environment,
    fire,
    minefields,
    morale,
    support,
    woods,
)
from mechforge.games.battleforce2.rules.to_hit import RANGE_MODIFIER
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.games.battleforce2.scenario.in_play import InPlay
from mechforge.playtest.reference import HOUSE, Chart, Rule, Topic, chart, runs, sideways, signed, topic

_GUNS = {"artA": "Arrow IV", "artL": "Long Tom", "artS": "Sniper", "artT": "Thumper"}
_WEIGHT_CLASSES = ("", "light", "medium", "heavy")


def special_case_topics(play: InPlay) -> list[Topic]:
    return [
        topic("Aircraft and artillery", [*_support_map(play), *_aircraft(play), *_artillery(play)]),
        topic("Special-case rules", [*_secrets(play), *_troops(play), *_ground(play), *_environment(play)]),
    ]


def _support_map(play: InPlay) -> Iterator[Rule | Chart]:
    if not play.options.support_map:
        return
    yield Rule(
        "Support map",
        f"Its {support.LAST_BOX} boxes are {support.SPACES_PER_BOX} spaces apart, and each counts as a "
        "mapsheet. Units in one box fight at medium range, with no terrain.",
    )
    fastest = max((each.mp for each in play.elements if each.kind not in AEROSPACE), default=0)
    if fastest:
        spaces = {mp: support.support_mp(mp) for mp in range(1, fastest + 1)}
        yield sideways("Ground unit's MP", "Spaces a turn", runs(spaces))


def _aircraft(play: InPlay) -> Iterator[Rule]:
    if not play.has(*AEROSPACE):
        return
    figures = play.tables.figures
    runways = []
    if play.has("fighter"):
        runways += [f"{figures[f'runway_{name}']} for {name} fighters" for name in _WEIGHT_CLASSES[1:]]
    if play.has("dropship"):
        runways.append(f"{figures['runway_dropship']} for an aerodyne DropShip")
    yield Rule(
        "Flying",
        "After the ground units, each craft flies from 1 mapsheet or box up to its MP, to any hex and "
        "facing. It sees and is seen everywhere, has no cover, and is never nearer than medium range to the "
        f"ground's guns. A runway is open, level hexes in a line: {listed(runways)}.",
    )
    if play.has("dropship"):
        yield Rule(
            "DropShips",
            f"Each attacks twice: an aerodyne ahead, and a spheroid once to each side{HOUSE}, but only when "
            "landed. A landed craft's base number is 0.",
        )
    yield Rule(
        "Strafing",
        "In place of an attack, fly straight ahead over as many hexes as the medium Damage Value, counting "
        f"your own. Roll at {signed(RANGE_MODIFIER)}, without skill, for 1 damage to each element beneath.",
    )
    if any(posting.bombs for posting in play.postings):
        damage = air_attacks.BOMB_DAMAGE
        yield Rule(
            "Bombs",
            f"They halve a fighter's MP. Each hex of a straight run is hit on {air_attacks.BOMBING_NUMBER}+, "
            f"plus skill. High explosive does {damage['high explosive']} to each element there, and cluster "
            f"{damage['cluster']} there and in the six hexes around; inferno burns those seven. A miss falls "
            f"half of 1D6 hexes (round up) ahead left, ahead or ahead right, by another die{HOUSE}.",
        )


def _artillery(play: InPlay) -> Iterator[Rule]:
    if play.guns:
        ranges = listed(
            f"{play.tables.figures[f'range_{gun}']} for {_GUNS[gun]}" for gun in sorted(play.guns)
        )
        yield Rule(
            "Artillery",
            f"Write down a target hex. The range in mapsheets is {ranges}. The shot lands this turn within "
            f"{artillery.SAME_SHEET_HEXES} hexes, and otherwise a turn later for each 2 mapsheets or part. "
            f"It hits on {artillery.BASE_NUMBER}+, plus skill, less 1 for each earlier shot there that a "
            "friend saw. It always hits a designated hex, or one that it has hit. A miss scatters 1D6 "
            "clockwise from north, 1 hex or (on 4+ with 1D6) 2. Each element there takes its long damage.",
        )
    if "artA" in play.guns and play.abilities & {"tag", "c3m"}:
        yield Rule(
            "TAG",
            f"As Arrow IV lands, TAG may roll to hit an element within {MEDIUM_RANGE} hexes, other than "
            f"infantry. Each missile then hits that element on {artillery.GUIDED_HIT_NUMBER}+.",
        )
    if any(posting.thunder for posting in play.postings):
        yield Rule(
            "Thunder",
            f"A launcher that carries it has {signed(-1)} damage. It may mine a hex within {LONG_RANGE} "
            f"hexes, as an artillery shot that hits on {artillery.BASE_NUMBER}+.",
        )


def _secrets(play: InPlay) -> Iterator[Rule]:
    options = play.options
    if options.concealed_units or options.hidden_units:
        yield Rule(
            "Scanning",
            "A face-down unit is turned up when it attacks, shares a hex with an enemy, or is scanned. Each "
            f"unit may scan one enemy within {LONG_RANGE} hexes, on {concealment.SCAN_NUMBER}+: "
            f"{signed(concealment.PROBE_MODIFIER)} with a probe, {signed(concealment.ECM_MODIFIER)} through "
            "ECM. The first success against a unit under an ECM marker only removes that.",
        )
    if options.hidden_units:
        yield Rule(
            "Hidden units",
            "One is placed when it moves or attacks, or a probe finds it. If an enemy enters its hex (and "
            "must stop) or ends beside it, it is placed and may attack at once, ignoring terrain; it then "
            "does nothing more this turn.",
        )
    if options.minefields:
        yield Rule(
            "Minefields",
            f"On a secret {minefields.DETONATION_NUMBER}+, a unit that enters one sets it off, for 1 damage "
            "to each element in the hex. Hovercraft, VTOLs and ships do not. Infantry clears one on "
            f"{minefields.INFANTRY_CLEAR}+ and engineers on {minefields.ENGINEERS_CLEAR}+, but on "
            f"{minefields.MISHAP} or less it explodes.",
        )


def _troops(play: InPlay) -> Iterator[Rule]:
    options = play.options
    if options.morale:
        yield Rule(
            "Morale",
            f"After a phase in which a unit lost an element, it needs {morale.BASE_NUMBER}+, plus twice its "
            f"best skill modifier: {signed(-1)} for 'Mechs, {signed(1)} for infantry, {signed(1)} if broken. "
            "Failure breaks it: it uses no commands and comes no nearer to the enemy. A second routs it, and "
            "it runs for home without attacking. From the next turn's End Phase, a broken unit recovers on "
            "the same roll, with only its skill.",
        )
    if options.clan_honor:
        yield Rule(
            "Clan honor",
            f"Clan 'Mechs have {signed(-1)} to hit, and 1 less pointblank damage (2 if heavy or assault), "
            "but never under 1. A Clan unit gives each enemy element only one attacker, and retreats only "
            "from another Clan.",
        )
    if options.drops:
        yield Rule(
            "Drops",
            f"After moving, name a hex. The unit needs {drops.BASE_NUMBER}+, plus its worst skill modifier. "
            "For each point short it scatters a hex (1D6 clockwise from north) and each element takes 1 "
            "damage. It does nothing more that turn.",
        )


def _ground(play: InPlay) -> Iterator[Rule | Chart]:
    options = play.options
    has_buildings = bool(play.terrain & set(BUILDINGS))
    if has_buildings or options.clearing_woods or options.fire:
        yield Rule("Shots at a hex", "The base number is 0. Only a building's cover counts.")
        yield _strength_chart(play)
    if has_buildings:
        yield Rule(
            "Buildings",
            "A hit makes rubble if 2D6 plus its damage reaches the Strength, and units that had climbed it "
            "take its MP cost in damage. A unit may climb as it enters, and is then a level higher: 'Mechs "
            "on the roof, without cover, and infantry inside, safe from attack. Coming down costs the MP.",
        )
    if options.clearing_woods:
        yield Rule(
            "Clearing woods",
            f"A hit of {woods.LEAST_DAMAGE} or more thins heavy woods to light, or light to rough, if 2D6 "
            f"plus its damage reaches the Strength. Engineers add {clearing.BULLDOZER_DAMAGE} instead.",
        )
    if options.fire:
        yield Rule(
            "Fire",
            f"A hit meant to start one does so on the table's roll ({signed(fire.FLAMER_MODIFIER)} with "
            f"flamers), and a miss of {woods.LEAST_DAMAGE} or more damage into woods on {fire.STRAY_FIRE} or "
            f"less. It spreads downwind on {fire.SPREADS_DOWNWIND}+, and to either side of that on "
            f"{fire.SPREADS_ASIDE}+; smoke fills those three hexes. 'Mechs gain 1 heat for moving through "
            f"fire, and 1 for ending a turn in it. Others take 1 damage unless they roll {fire.UNHARMED}+.",
        )


def _strength_chart(play: InPlay) -> Chart:
    rows = []
    for each in play.tables.terrain:
        is_building = each.name in BUILDINGS
        can_be_changed = is_building or (each.ignite and (play.options.clearing_woods or play.options.fire))
        if each.name in play.terrain and can_be_changed:
            is_limited = each.weight_limit < len(_WEIGHT_CLASSES)
            bears = _WEIGHT_CLASSES[each.weight_limit] if is_limited else "assault"
            burns = f"{each.ignite}+" if play.options.fire and each.ignite else ""
            rows.append((each.name.capitalize(), each.strength or "", bears and f"up to {bears}", burns))
    return chart(("Terrain", "Strength", "Bears 'Mechs", "Burns on"), rows)


def _environment(play: InPlay) -> Iterator[Rule]:
    weather = play.options.environment
    if penalty := environment.harshness(weather):
        yield Rule(
            "Temperature",
            f"Vehicles and battle armor have {signed(-penalty)} MP, but at least 1. Other infantry must "
            "stay in buildings.",
        )
    if weather.gravity != 1:
        text = f"Divide all MP by {weather.gravity:g}, to the nearest whole number."
        if weather.gravity < 1:
            text += (
                f" An element that outruns its normal MP needs {environment.STRAIN_NUMBER}+, plus skill, or "
                "loses 1 structure for each extra MP."
            )
        yield Rule("Gravity", text)
    if weather.vacuum:
        yield Rule("Vacuum", "Roll for a critical hit whenever a 'Mech is damaged.")
    if weather.ice or weather.iced:
        text = "It costs 1 more MP, except for infantry. Frozen water is clear terrain."
        if not weather.frozen_solid:
            text += (
                f" 'Mechs that jump onto it break through on {environment.ICE_BREAKS}+ with 1D6, take 1 "
                "damage, and do nothing more that turn."
            )
        yield Rule("Ice", text)
