"""BattleTech's reference page: the rules of its edition and level that bear on these 'Mechs and this map."""

from collections.abc import Iterator

from mechforge.core.location import Body
from mechforge.games.battletech.rules import arcs, ground, piloting, to_hit
from mechforge.games.battletech.rules.condition import DAMAGED_GYRO
from mechforge.games.battletech.rules.damage import GROUP_SIZE
from mechforge.games.battletech.rules.legs import HIP_HIT, LOST_LEG
from mechforge.games.battletech.rules.movement import STANDING_MP
from mechforge.games.battletech.rules.options import LEVEL_TITLES
from mechforge.games.battletech.rules.unit import JUMP, RUN, WALK
from mechforge.games.battletech.rules.unseen_targets import INDIRECT_FIRE
from mechforge.games.battletech.scenario.in_play import InPlay
from mechforge.games.battletech.scenario.reference_damage import damage_topics
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import (
    HOUSE,
    Chart,
    Rule,
    Topic,
    chart,
    modifier,
    sideways,
    signed,
    span,
    topic,
)

_TERRAIN_NAMES = {
    "clear": "Clear or road",
    "rough": "Rough or rubble",
    "light_woods": "Light woods",
    "heavy_woods": "Heavy woods",
    "water_0": "Water, depth 0",
    "water_1": "Water, depth 1",
    "water_2": "Water, depth 2",
    "water_3": "Water, depth 3",
}
_WOODS = {"light_woods": 1, "heavy_woods": 2}


def reference(game: PrintedGame) -> list[Topic]:
    play = InPlay(game)
    return [
        topic(f"The turn: {LEVEL_TITLES[play.options.level]}", _turn(play)),
        topic("Movement and terrain", [*_movement(play), *_piloting(play)]),
        topic("Weapon fire", _weapon_fire(play)),
        *damage_topics(play),
    ]


def _turn(play: InPlay) -> Iterator[Rule]:
    for number, (name, text) in enumerate(_phases(play), 1):
        yield Rule(f"{number}. {name}", text)


def _phases(play: InPlay) -> Iterator[tuple[str, str]]:
    yield (
        "Initiative",
        "Both roll 2D6, again on a tie. In each phase the sides take turns, a 'Mech at a time, the loser "
        "first. A side with twice as many left acts with two.",
    )
    yield "Movement", "Each 'Mech stands still, walks, runs or jumps."
    if play.training:
        yield "Weapon fire", "Declare all shots, then roll. A 'Mech cannot make more heat than it sheds."
        return
    twist = "twist its torso one hexside"
    fire = "Declare all shots, then roll. Damage counts when the phase ends."
    if play.edition.weapons.twists_with_fire:
        yield "Weapon fire", f"{fire} A 'Mech may {twist} as it declares."
    else:
        yield "Reaction", f"Each 'Mech may {twist}."
        yield "Weapon fire", fire
    if play.options.level == "expert":
        yield "Physical attacks", "Declare all, then roll."
    yield "Heat", "Add what was made, take off what the sinks shed, and read the heat scale."
    fires = " Fires spread." if play.options.fire else ""
    yield "End", f"Torsos turn back, and unconscious warriors roll to wake.{fires}"


def _movement(play: InPlay) -> Iterator[Rule | Chart]:
    rows = []
    for key, name in _TERRAIN_NAMES.items():
        if key not in play.terrain:
            continue
        depth = int(key[-1]) if key.startswith("water") else 0
        cover = modifier(_WOODS.get(key, 0))
        if depth:
            cover = signed(play.edition.sight.water_modifier) if depth == 1 else "hidden"
        roll = signed(piloting.water_modifier(depth)) if depth else ""
        rows.append((name, f"{getattr(play.tables.costs, key)}{play.mark(key)}", cover, roll))
    yield chart(("Terrain", "MP", "To hit a 'Mech there", "Piloting"), rows)

    rules = play.edition.movement
    friends = (
        "A 'Mech may pass through a friend."
        if rules.may_pass_through_friends
        else "No 'Mech may enter another's hex."
    )
    yield Rule(
        "Moving",
        "Step forward, or backward at a walk. Turning costs 1 MP a hexside, and climbing or dropping 1 MP a "
        f"level, up to {ground.MOST_LEVELS_A_STEP}. One hex forward is always allowed, as a "
        f"{'run' if rules.minimum_move_is_a_run else 'walk'}. {friends} Standing up costs {STANDING_MP} MP."
        + (" No 'Mech runs into water." if play.has_water else ""),
    )
    if play.has_jumpers:
        hills = "as many levels as its Jumping MP" if rules.jumps_must_clear_hills else "any terrain"
        yield Rule("Jumping", f"It costs 1 MP a hex, clears {hills}, and ends in any facing.")
    if any(machine.body is Body.QUAD for machine in play.machines):
        yield Rule(
            "Quads",
            f"They may step sideways for 1 more MP, have {signed(-2)} on piloting rolls, stand without one, "
            "and cannot twist or punch.",
        )


def _piloting(play: InPlay) -> Iterator[Rule | Chart]:
    rules = play.edition.movement
    causes = ["to stand up"]
    if play.has_water:
        causes.append("on entering water" if rules.rolls_for_hex_entered else "on entering or leaving water")
    if play.has_rubble and rules.rolls_for_hex_entered:
        causes.append("on entering rubble")
    period = "phase" if rules.counts_damage_by_phase else "turn"
    causes.append(f"after {piloting.STAGGERING_DAMAGE} damage in a {period} ({signed(1)})")
    modifiers = ""
    if not play.training:
        causes.append(f"on shutting down ({signed(piloting.SHUT_DOWN)})")
        causes.append("after a hit to the gyro or a leg's actuator")
        causes.append("after a run or jump with a damaged gyro, or a run with a damaged hip")
        if rules.damaged_legs_force_landing_roll:
            causes.append("after a jump with a damaged leg")
        lost_leg = signed(LOST_LEG) + ("" if rules.stands_on_one_leg else HOUSE)
        modifiers = (
            f" Add {signed(DAMAGED_GYRO)} for a gyro hit, {signed(HIP_HIT)} for a hip, {signed(1)} for each "
            f"other leg actuator, and {lost_leg} for a lost leg."
        )
    yield Rule("Piloting rolls", f"Roll Piloting or more, or fall: {'; '.join(causes)}.{modifiers}")
    warrior = "" if play.training else " The warrior rolls again, or takes a wound."
    yield Rule(
        "Falling",
        f"Take 1 damage for each 10 tons, and as much again for each level, in groups of {GROUP_SIZE}. On "
        f"1D6 it lands on its front (1), right (2, 3), rear (4) or left (5, 6).{warrior}",
    )
    if rules.skids and play.has_pavement:
        yield Rule(
            "Skids", "A running 'Mech that turns on pavement, and then moves on, must roll Piloting or skid."
        )
        yield _steps("Hexes moved", "Piloting", play.tables.skid_hexes, play.tables.skid_modifiers)


def _steps(head: str, name: str, starts: tuple[int, ...], modifiers: tuple[int, ...]) -> Chart:
    """A table of the modifier for each span of hexes. Each of `starts` begins a new span."""
    firsts = (0, *starts)
    spans = [span(first, after - 1) for first, after in zip(firsts, starts, strict=False)]
    spans.append(f"{firsts[-1]}+")
    return sideways(head, name, list(zip(spans, map(signed, modifiers), strict=True)))


def _weapon_fire(play: InPlay) -> Iterator[Rule | Chart]:
    weapons = play.edition.weapons
    yield Rule("To hit", "Each weapon hits on the warrior's Gunnery plus these modifiers, or more.")
    figure = "long_target_movement" if weapons.counts_long_moves else "target_movement"
    starts: tuple[int, ...] = getattr(play.tables, figure)
    yield _steps(
        f"Hexes that the target moved{play.mark(figure)}", "To hit", starts, tuple(range(len(starts) + 1))
    )
    yield chart(("Modifier", "To hit"), _modifiers(play))

    if play.training:
        yield Rule("Sight", "Any woods between block it, as does a hex higher than both 'Mechs' hexes.")
        yield Rule("Arcs", f"Fire at one target, up to {arcs.FORWARD_ARC_DEGREES}° to each side of ahead.")
        return
    dead_zone = " A hill beside the lower 'Mech hides it." if play.edition.sight.dead_zone else ""
    legs = "a hit on a leg is lost" if weapons.cover_stops_leg_hits else "hits use the punch table"
    yield Rule(
        "Sight",
        f"'Mechs and woods are {ground.STANDING_HEIGHT} levels tall. A hex blocks sight if it reaches both "
        f"'Mechs' tops, or the top of one beside it; so do woods between that add up to "
        f"{signed(ground.BLINDING_WOODS)}."
        f"{dead_zone} A hex one level up, just before the target, is partial cover: there and in depth 1, "
        f"{legs}.",
    )
    several = "" if weapons.splits_fire_in_any_arc else " Several targets must all be in the forward arc."
    yield Rule(
        "Arcs",
        f"The forward arc is {arcs.FORWARD_ARC_DEGREES}° to each side, and an arm reaches "
        f"{arcs.SIDE_ARC_DEGREES}° on its own side. The rest is the rear.{several}",
    )


def _modifiers(play: InPlay) -> Iterator[tuple[str, str]]:
    weapons = play.edition.weapons
    yield "Short, medium, long range", ", ".join(map(signed, to_hit.RANGE_MODIFIERS))
    if any(mode.min_range for mode in play.modes):
        yield "At minimum range, and each hex nearer", "+1 each"
    moves = {WALK: "walked", RUN: "ran", **({JUMP: "jumped"} if play.has_jumpers else {})}
    numbers = ", ".join(signed(to_hit.ATTACKER_MOVEMENT[mode]) for mode in moves)
    yield f"Attacker {', '.join(moves.values())}", numbers
    if play.has_jumpers:
        yield "Target jumped", signed(1)
    if play.training:
        return
    if play.terrain & _WOODS.keys():
        yield "Each light, heavy woods between", ", ".join(map(signed, _WOODS.values()))
    yield "Partial cover", signed(play.edition.sight.partial_cover_modifier)
    yield "Attacker is prone", signed(to_hit.FIRING_PRONE)
    prone = (to_hit.PRONE_TARGET_ADJACENT, to_hit.PRONE_TARGET_FURTHER)
    yield "Target is prone: adjacent, further", ", ".join(map(signed, prone))
    if weapons.immobile_modifier:
        yield "Target is immobile", signed(weapons.immobile_modifier)
    if any(weapons.secondary_modifiers):
        yield "A further target: in front, elsewhere", ", ".join(map(signed, weapons.secondary_modifiers))
    if weapons.indirect_fire and any(mode.indirect for mode in play.modes):
        yield "Indirect, with the spotter's move and terrain", signed(INDIRECT_FIRE)
    if play.options.fire:
        yield "Into or out of smoke", signed(to_hit.SMOKE)
