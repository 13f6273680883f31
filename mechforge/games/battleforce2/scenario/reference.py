"""BattleForce 2's reference page: the standard rules, as far as they bear on these forces and this map."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.games.battleforce2.rules import attacks, sight, to_hit
from mechforge.games.battleforce2.rules.damage import ENGINE_HITS
from mechforge.games.battleforce2.rules.ground import AFLOAT, BUILDINGS, SMOKE_TO_HIT
from mechforge.games.battleforce2.rules.unit import AEROSPACE, INFANTRY, SHUTDOWN_HEAT, VEHICLES
from mechforge.games.battleforce2.scenario.in_play import InPlay
from mechforge.games.battleforce2.scenario.reference_options import special_case_topics
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import (
    HOUSE,
    Chart,
    Rule,
    Topic,
    chart,
    mark_of,
    modifier,
    runs,
    sideways,
    signed,
    span,
    topic,
)
from mechforge.units import command_lists as commands

_FASTEST_BASE_MP = 10
"""A target with more MP than this is no harder to hit."""
_CRITICAL_HITS = {
    "none": ("None", "None", ""),
    "arm": ("Arm", "Turret", f"{signed(1)} to its to-hit numbers"),
    "leg": ("Leg", "Motive", f"{signed(-1)} MP"),
    "weapon": ("Weapon", "Weapon", f"{signed(-1)} damage at every range"),
    "engine": ("Engine", "Engine", f"{signed(1)} heat whenever it fires; {ENGINE_HITS} hits destroy it"),
    "head": ("Head", "Crew", "Destroyed"),
}
"""Each critical hit's name on a 'Mech, its name on a vehicle, and its effect."""


def reference(game: PrintedGame) -> list[Topic]:
    play = InPlay(game)
    return [
        topic("The turn", _turn(play)),
        topic("Commands", _commands(play)),
        topic("Movement and terrain", _movement(play)),
        topic("Attacks", _attacks(play)),
        topic("Damage and heat", _damage(play)),
        topic("Special abilities", _abilities(play)),
        *special_case_topics(play),
    ]


def _turn(play: InPlay) -> Iterator[Rule]:
    options = play.options
    yield Rule(
        "1. Initiative",
        "Both sides roll 2D6, again on a tie. The higher chooses who goes first. That side plays steps 2 "
        "to 4, and then the other side does.",
    )
    if play.commands:
        yield Rule(
            "2. Command Phase",
            "Return your face-up commands to the cup. Then either draw one blind, and put it face-down on a "
            "command unit (or show it and put it back), or pass a face-down one from a unit to its direct "
            "subordinate. A unit holds only one. Last, turn up any that you wish to use.",
        )
    else:
        yield Rule("2. Command Phase", "This game has no commands.")
    yield Rule("3. Movement Phase", "Move any of your units, one at a time.")
    scans = "Make your scans. " if options.concealed_units or options.hidden_units else ""
    shells = " Then land your artillery shots that are due." if play.guns else ""
    yield Rule("4. Combat Phase", f"{scans}Attack with each unit in turn. Damage counts at once.{shells}")
    steps = ["fires burn and spread"] if options.fire else []
    steps.append("elements that began the turn shut down start up, at heat 0")
    if options.morale:
        steps.append("broken units try to recover")
    if "submarine" in play.motives:
        steps.append("submarines dive or surface")
    yield Rule("5. End Phase", f"In this order: {'; '.join(steps)}; check objectives and victory.")


def _commands(play: InPlay) -> Iterator[Rule | Chart]:
    if not play.commands:
        return
    yield chart(("Command", "Effect"), [(name, _command_effect(name)) for name in sorted(play.commands)])
    text = "A command lasts until your next Command Phase."
    if special := sorted(play.commands & commands.SPECIAL):
        text += f" After use, {listed(special, 'or')} stays out of the cup for one more Command Phase."
    yield Rule("How long", f"{text} A lost unit's counter goes back in the cup{HOUSE}.")


def _command_effect(name: str) -> str:
    mp = signed(commands.MP_BONUS.get(name, 0))
    aim = signed(commands.ATTACK_MODIFIER.get(name, 0))
    effect = {
        commands.ALPHA_STRIKE: "Each 'Mech may overheat by 1 more than its Overheat value.",
        commands.AMBUSH: (
            "Turn it up after the enemy's Movement Phase, and attack at once. The unit loses its next move "
            "and attack."
        ),
        commands.CAREFUL_AIM: f"{aim} to hit. The unit cannot jump, and has no modifier for jumping.",
        commands.CHARGE: (
            "One element may ram a ground element in its hex. The faster of the two sets the base number. A "
            "hit does the rammer's MP in damage, and it takes the target's printed pointblank damage."
        ),
        commands.DEATH_FROM_ABOVE: (
            "One jumping 'Mech may land on a ground element in its hex, at "
            f"{signed(attacks.FROM_ABOVE_MODIFIER)}. The faster sets the base number. A hit does its MP in "
            "damage and a critical roll, and it takes the target's printed pointblank damage."
        ),
        commands.DOUBLETIME: f"{mp} MP, and {aim} to hit.",
        commands.EVASIVE: (
            f"Turn it up when the unit is attacked. Attacks on it are at {signed(to_hit.EVASION_MODIFIER)}, "
            "and it loses its next attack."
        ),
        commands.FALL_BACK: (
            f"The unit and all under its command have {mp} MP and {aim} to hit, and may come no nearer to "
            "an enemy than the nearest is now."
        ),
        commands.HELLO_HQ: "It must be placed, face-up, as soon as it is drawn. The unit cannot move.",
        commands.JAM: (
            "Turn it up to cancel a command that the enemy has just turned up. It fails against a unit "
            "with ECM, or beside a friend's."
        ),
        commands.LUCK: "Turn it up to have one roll by or against the unit made again.",
        commands.STAND_AND_SHOOT: f"{aim} to hit. The unit cannot move.",
    }
    return effect[name]


def _movement(play: InPlay) -> Iterator[Rule | Chart]:
    yield _terrain_chart(play)
    yield Rule(
        "Moving",
        "A unit has the MP of its slowest element, and each level up or down costs 1 more. It ends facing "
        "any hexside, free. It can always move one hex that is open to it. It may pass through friends but "
        "not stop with them, and must stop in an enemy's hex. Leaving the map costs 1 MP.",
    )
    if play.has_jumpers:
        yield Rule(
            "Jumping",
            "If all of its elements jump (J), a unit may pay 1 MP a hex by a shortest path, over any unit "
            "or terrain that is no more levels above it than it has MP.",
        )
    if play.has_roads:
        bonus = " Ground vehicles that keep to it all turn have 1 more MP." if play.has(*VEHICLES) else ""
        yield Rule("Roads", f"A hex costs 1 MP along a road, whatever its terrain, plus levels.{bonus}")
    if play.has_bridges:
        yield Rule(
            "Bridges",
            "A heavy or assault unit breaks a bridge that it crosses. 'Mechs fall in unhurt, and what "
            "cannot float or fly drowns.",
        )
    if "tran" in play.abilities or ("omni" in play.abilities and play.has("battle armor")):
        yield Rule(
            "Passengers",
            "Before or after your moves, a carrier may load a unit from an adjacent hex, or unload one into "
            "it, but not both in a turn. The passenger does not also move that turn.",
        )
    cheap = []
    if "vtol" in play.motives:
        cheap.append("VTOLs, whatever its level, but gives them no cover")
    if "water" in play.terrain and play.motives & {"hover", *AFLOAT}:
        cheap.append("hovercraft and ships on water")
    if "infantry" in play.motives and play.terrain & set(BUILDINGS):
        cheap.append("infantry in buildings")
    if cheap:
        yield Rule("Easy going", f"A hex costs only 1 MP for {'; for '.join(cheap)}.")


def _terrain_chart(play: InPlay) -> Chart:
    table = play.ruleset.table("battleforce2_terrain")
    rows: list[tuple[object, ...]] = [
        (
            each.name.capitalize() + mark_of(table[each.name]),
            each.cost,
            modifier(each.to_hit),
            "1 level" if each.blocks_sight else "",
            ", ".join(motive for motive in each.prohibited if motive in play.motives),
        )
        for each in play.tables.terrain
        if each.name in play.terrain
    ]
    if play.options.fire:
        rows.append(("Smoke", "", signed(SMOKE_TO_HIT), "1 level", ""))
    return chart(("Terrain", "MP", "Cover", "Height", "Closed to"), rows)


def _attacks(play: InPlay) -> Iterator[Rule | Chart]:
    yield Rule(
        "Attacking",
        "A unit attacks one enemy unit. Name a target element, and any overheating, for each of your "
        "elements. Each hits if 2D6 reaches the base number plus modifiers; a 12 always hits, and a 2 "
        "misses. Roll them all before you mark damage.",
    )
    bases = runs({mp: to_hit.base_number_for_mp(mp) for mp in range(_FASTEST_BASE_MP + 1)})
    fastest, hardest = bases.pop()
    yield sideways("Target's MP now", "Base number", [*bases, (f"{fastest}+", hardest)])
    yield Chart(
        ("Range in hexes", "Pointblank 0", f"Medium {span(1, sight.MEDIUM_RANGE)}", f"Long {_long_range()}"),
        (("Modifier", *(signed(band * to_hit.RANGE_MODIFIER) for band in range(3))),),
    )
    yield Rule("Add", f"{'; '.join(_modifiers(play))}.")
    yield Rule("Sight", "Only a hex that is higher than both units blocks it, with its terrain's height.")
    arcs = []
    if play.has("mech"):
        arcs.append(f"'Mechs fire up to {sight.ARCS['mech']}° to each side of straight ahead")
    if play.has(*VEHICLES):
        arcs.append(f"vehicles fire up to {sight.ARCS['vehicle']}° to each side")
    if play.has(*INFANTRY):
        arcs.append("infantry fires all round")
    if play.has(*AEROSPACE):
        arcs.append(f"aircraft fire up to {sight.ARCS['fighter']}°{HOUSE} to each side")
    text = "; ".join(arcs)
    yield Rule("Arcs", f"{text[:1].upper()}{text[1:]}. A unit's own hex is always in its arc.")


def _long_range() -> str:
    return span(sight.MEDIUM_RANGE + 1, sight.LONG_RANGE)


def _modifiers(play: InPlay) -> Iterator[str]:
    yield "The attacker's skill modifier, heat, and arm or turret hits"
    yield "the cover of the target's hex"
    if play.commands:
        yield "commands"
    if play.has_jumpers:
        yield f"{signed(to_hit.JUMPER_MODIFIER)} if the target can jump"
    if play.has("battle armor"):
        yield f"{signed(to_hit.BATTLE_ARMOR_MODIFIER)} against battle armor"
    if "water" in play.terrain:
        yield f"{signed(to_hit.WADING_MODIFIER)} if the attacker is in water"
    if darkness := play.options.environment.darkness:
        yield f"{signed(darkness)} for the poor light"


def _damage(play: InPlay) -> Iterator[Rule | Chart]:
    yield Rule(
        "Damage",
        f"A hit does the Damage Value for its range, {signed(attacks.REAR_DAMAGE)} through the rear hexside "
        "of a 'Mech or vehicle. Mark armor, then structure. An element with no boxes left is destroyed.",
    )
    if any(element.takes_criticals for element in play.elements):
        yield Rule("Critical hits", "Roll 2D6 for each hit on an element that had no armor left to mark.")
        yield _critical_chart(play)
    if any(element.tracks_heat for element in play.elements):
        water = " Standing in water saves 1 heat." if "water" in play.terrain else ""
        yield Rule(
            "Heat",
            f"An element may add up to its Overheat value to its damage, for 1 heat a point.{water} Each "
            f"point of heat is {signed(-1)} MP and {signed(1)} to hit. At {SHUTDOWN_HEAT} it shuts down: its "
            "unit cannot move, and its base number is 0. Until then, it loses all its heat in any Combat "
            "Phase of its own in which it does not attack.",
        )


def _critical_chart(play: InPlay) -> Chart:
    rows = []
    for rolls, effect in runs(play.tables.critical_hits):
        on_mech, on_vehicle, result = _CRITICAL_HITS[effect]
        on_mech = on_mech if play.has("mech", "dropship") else ""
        on_vehicle = on_vehicle if play.has(*VEHICLES) else ""
        rows.append((rolls, on_mech, on_vehicle, result))
    return chart(("2D6", "'Mech", "Vehicle", "Effect"), rows)


def _abilities(play: InPlay) -> Iterator[Rule]:
    table = play.ruleset.table("specials")
    codes = {"art" if code.startswith("art") else code for code in play.abilities}
    details = {
        "if": " The spotter is of another unit, gives up its attack, and adds its own modifiers.",
        "prb": f" It reads one enemy's record sheet a turn, within {sight.MEDIUM_RANGE} hexes.",
    }
    for code in sorted(codes & table.rows.keys()):
        row = table[code]
        yield Rule(f"{row['name']} ({code})", row["meaning"] + details.get(code, ""))
