"""The second half of BattleTech's reference page: hits, physical attacks, heat and optional rules."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.games.battletech.rules import condition, crippling, fire, heat, physical_attacks, weapon_hits
from mechforge.games.battletech.rules.battle import SMOKE_HEXES
from mechforge.games.battletech.rules.damage import EXPLOSION_WOUNDS, GROUP_SIZE, critical_hits
from mechforge.games.battletech.rules.movement import BOOST_NUMBERS
from mechforge.games.battletech.rules.options import CHARGE, CLUB, DEATH_FROM_ABOVE, KICK, PUNCH, PUSH
from mechforge.games.battletech.rules.tables import FRONT, LEFT, RIGHT, Columns, HeatEffects
from mechforge.games.battletech.rules.to_hit import ECM_HEXES
from mechforge.games.battletech.rules.unit import DEADLY_ENGINE_HITS, DEADLY_WOUNDS, RUN, WALK
from mechforge.games.battletech.scenario.in_play import InPlay
from mechforge.playtest.reference import HOUSE, Chart, Rule, Topic, chart, runs, sideways, signed, topic

_TWO_DICE = range(2, 13)
_SIDES = {"Left": LEFT, "Front, rear": FRONT, "Right": RIGHT}


def damage_topics(play: InPlay) -> list[Topic]:
    return [
        topic("Hits and damage", [*_hits(play), *_critical_hits(play)]),
        topic("Physical attacks", _physical_attacks(play)),
        topic("Heat", _heat(play)),
        topic("Equipment and options", [*_equipment(play), *_options(play)]),
    ]


def _locations(columns: Columns, side: int) -> list[str]:
    return [location.code for location in columns[side]]


def _hits(play: InPlay) -> Iterator[Rule | Chart]:
    rows = [(name, *_locations(play.tables.hits, side)) for name, side in _SIDES.items()]
    yield chart(("Side struck", *map(str, _TWO_DICE)), rows)
    if racks := sorted({mode.rack for mode in play.modes if mode.rack}):
        hits = [(rack, *(play.tables.missiles(rack, roll) for roll in _TWO_DICE)) for rack in racks]
        yield chart(("Missiles", *map(str, _TWO_DICE)), hits)
    inside = "A location is lost with the first point past its armor."
    if not play.training:
        inside = "Mark armor, then structure; damage that is left over passes inward."
    groups = (
        f" Long-range missiles land in groups of {GROUP_SIZE}, and short-range ones singly." if racks else ""
    )
    yield Rule("Damage", f"{inside} Losing the head (HD) or center torso (CT) destroys the 'Mech.{groups}")


def _critical_hits(play: InPlay) -> Iterator[Rule | Chart]:
    if play.training:
        return
    rules = play.edition.damage
    spent = "is rolled again" if rules.rerolls_hit_slots else "absorbs the hit"
    yield Rule(
        "Critical hits",
        "Roll 2D6 for damage to structure, and for a location roll of 2. Then roll for each hit's slot; one "
        f"that is already hit {spent}. A 12 blows off a head or limb instead.",
    )
    yield sideways("2D6", "Critical hits", runs({roll: critical_hits(roll) for roll in _TWO_DICE}))
    bins = "with all in its location" if rules.explodes_whole_location else "by itself"
    yield Rule(
        "Effects",
        f"Engine: {condition.HEAT_PER_ENGINE_HIT} heat a turn; {DEADLY_ENGINE_HITS} destroy it. Gyro: a "
        f"second fells it. Sensors: {signed(condition.SENSOR_HIT)} to hit; a second stops its fire. "
        f"Shoulder: {signed(condition.SHOULDER_HIT)} for that arm; upper or lower arm {signed(1)}. Hip: half "
        f"MP; other leg actuators {signed(-1)} MP. Cockpit: destroyed. Ammunition explodes into the "
        f"structure, {bins}.",
    )
    rolls = ", ".join(map(str, play.tables.consciousness))
    yield Rule(
        "The warrior",
        f"A head hit is 1 wound, and an explosion {EXPLOSION_WOUNDS}. Staying conscious needs {rolls}, by "
        f"the wounds so far. {DEADLY_WOUNDS} kill.",
    )


def _physical_attacks(play: InPlay) -> Iterator[Rule | Chart]:
    rules = play.edition.physical
    rammed = signed(physical_attacks.RAMMED)
    effects = {
        PUNCH: "1 for each 10 tons, with each arm",
        KICK: "1 for each 5 tons. A hit makes the target roll Piloting, and a miss the attacker",
        PUSH: "None. The target goes back a hex, and rolls Piloting",
        CLUB: "1 for each 5 tons",
        CHARGE: (
            "1 for each 10 tons, times the hexes moved. Take 1 for each 10 tons of the target. Both roll "
            f"Piloting at {rammed}"
        ),
        DEATH_FROM_ABOVE: (
            f"3 for each 10 tons, as punches. Take 1 for each {rules.landing_tons_a_point} tons, as kicks, "
            f"and roll at {signed(physical_attacks.LANDING_ON_A_MECH)}"
        ),
    }
    if not play.has_jumpers:
        del effects[DEATH_FROM_ABOVE]
    rows = []
    for attack, effect in effects.items():
        if play.options.allows(attack):
            rows.append((attack.capitalize(), _base(play, attack), effect))
    if not rows:
        return
    ignoring_terrain = "a jump" if rules.terrain_hinders_charges else "either"
    yield chart(("Attack", "Base", "Damage, rounded up"), rows)
    yield Rule(
        "To hit",
        "The target must be adjacent, and the limb must not have fired. Add both 'Mechs' movement and the "
        "target's terrain. A charge or jump is declared in moving, and adds the attacker's Piloting less the "
        f"target's; terrain does not count for {ignoring_terrain}.",
    )
    tables = {"Punch": play.tables.punches, "Kick": play.tables.kicks}
    locations = [
        (f"{attack}: {name.lower()}", *_locations(columns, side))
        for attack, columns in tables.items()
        for name, side in _SIDES.items()
    ]
    yield chart(("1D6", *"123456"), locations)


def _base(play: InPlay, attack: str) -> str:
    name = CHARGE if attack == DEATH_FROM_ABOVE else attack
    if not play.edition.physical.base_is_piloting:
        return str(getattr(play.tables.base, name))
    added = getattr(play.tables.skill_modifiers, name)
    return f"Piloting {signed(added)}" if added else "Piloting"


def _heat(play: InPlay) -> Iterator[Rule]:
    made = heat.GROUND_MOVEMENT_HEAT
    text = f"Walking makes {made[WALK]}, and running {made[RUN]}."
    if play.has_jumpers:
        text += f" Jumping makes 1 a hex, and at least {heat.LEAST_JUMP_HEAT}."
    if play.has_water:
        text += f" Sinks under water shed up to {heat.MOST_COOLING_FROM_WATER} more."
    yield Rule("Making heat", f"Each weapon that fires makes its own. {text}")
    if play.training:
        return
    rules = play.edition.damage
    when = "every turn" if rules.heat_rolls_every_turn else "unless the heat has fallen"
    yield Rule("Slowed", f"{_scale(play, 'move', '{} MP less')}.")
    yield Rule("To hit", f"{_scale(play, 'fire', '+{}')}.")
    yield Rule(
        "Shutdown",
        f"Roll {when}: {_scale(play, 'shutdown', '{}+')}. It restarts on that roll, or "
        f"by itself below {rules.restarts_below}.",
    )
    if "ammo" in play.roles:
        yield Rule("Ammunition", f"Roll {when}, or it explodes: {_scale(play, 'ammo', '{}+')}.")


def _scale(play: InPlay, effect: str, form: str) -> str:
    """One effect of the heat scale, at each heat where it changes."""
    column = HeatEffects._fields.index(effect)
    steps = []
    before = 0
    for level, effects in enumerate(play.tables.heat):
        value = effects[column]
        if value != before:
            steps.append(f"{form.format(value) if value <= max(_TWO_DICE) else 'certain'} at {level}")
        before = value
    return ", ".join(steps)


def _equipment(play: InPlay) -> Iterator[Rule]:
    """The later equipment whose rule is not on the record sheet. None of it was checked against a book."""
    if play.roles & {"masc", "supercharger"}:
        rolls = ", ".join(map(str, BOOST_NUMBERS[:-1]))
        yield Rule(
            f"MASC and superchargers{HOUSE}",
            f"The run is twice the walk. In turns running it needs {rolls}; a failure is a critical hit.",
        )
    if jams := sorted({(mode.rounds, mode.jam) for mode in play.modes if mode.jam}):
        text = listed(f"{shots} shots on {roll} or less" for shots, roll in jams)
        yield Rule(f"Rapid fire{HOUSE}", f"Roll the shots as missiles. The to-hit roll jams {text}.")
    if any("streak" in part.traits for part in play.parts):
        yield Rule(f"Streak{HOUSE}", "On a hit every missile strikes. A miss costs no heat or ammunition.")
    if "ams" in play.roles:
        penalty = signed(weapon_hits.ANTI_MISSILE_MODIFIER)
        yield Rule(f"Anti-missile system{HOUSE}", f"Once a turn, a flight's missile roll is {penalty}.")
    if "ecm" in play.roles:
        yield Rule(f"ECM{HOUSE}", f"It cuts Artemis, Narc and C3 whose line passes within {ECM_HEXES} hexes.")
    if play.roles & {"network", "master"}:
        yield Rule(f"C3{HOUSE}", "Use the range band of the network's nearest 'Mech that sees the target.")


def _options(play: InPlay) -> Iterator[Rule]:
    options = play.options
    if options.clearing_woods:
        yield Rule("Clearing woods", "A hit on the hex thins heavy woods to light, or light to rough.")
    if options.fire:
        yield Rule(
            "Fire",
            f"Shoot at woods at {signed(fire.LIGHTING_BONUS)}: they catch on {fire.LIGHTS_BY_ENERGY}+ from "
            f"an energy weapon, and {fire.LIGHTS_OTHERWISE}+ from another. A flamer needs only a plain hit. "
            f"Fire spreads downwind on {fire.SPREAD_NUMBERS[0]}+, and to either side of that on "
            f"{fire.SPREAD_NUMBERS[1]}+, and smoke fills {SMOKE_HEXES} hexes downwind. Passing through makes "
            f"{heat.FIRE_PASSED} heat a hex, and staying {heat.FIRE_STOOD_IN}.",
        )
    if options.forced_withdrawal:
        yield Rule(
            f"Forced withdrawal{HOUSE}",
            f"A 'Mech must make for its edge after it loses a side torso or its sensors, or has "
            f"{crippling.CRIPPLING_ENGINE_HITS} engine hits, an engine and a gyro hit, "
            f"{crippling.CRIPPLING_WOUNDS} wounds, structure damage in {crippling.CRIPPLING_LIMBS} limbs or "
            f"{crippling.CRIPPLING_TORSOS} bare torsos, or no useful weapon left.",
        )
