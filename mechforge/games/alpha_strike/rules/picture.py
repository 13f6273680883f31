"""A battle as a scene to draw."""

from mechforge.engine.scene import Area, Figure, Gauge, Mark, Scene
from mechforge.engine.tabletop import Disc
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.objectives import goal
from mechforge.games.alpha_strike.rules.terrain import RADIUS, Feature
from mechforge.games.alpha_strike.rules.unit import SHUTDOWN, Unit


def picture(battle: Battle) -> Scene:
    terrain = battle.terrain
    from_the_ground_up = sorted(terrain.features, key=lambda f: (f.top if f.solid else f.floor, not f.solid))
    marks = [
        Mark(
            "token",
            ((token.carrier.spot.at if token.carrier else token.at),),
            0.5,
            side.letter + "!" * token.found,
        )
        for side in battle.sides
        for token in side.tokens
    ]
    scores = [
        f"{side.letter}: {side.points:g} of {needed} points ({side.objective})"
        for number, side in enumerate(battle.sides)
        if (needed := goal(battle, number))
    ]
    return Scene(
        terrain.width,
        terrain.depth,
        tuple(_area(battle, feature) for feature in from_the_ground_up),
        tuple(sorted(map(_figure, battle.units), key=lambda figure: figure.tag[0])),
        tuple(marks),
        "; ".join(sorted(scores)),
    )


def _area(battle: Battle, feature: Feature) -> Area:
    shape, label = feature.shape, f'{feature.top}"' if feature.solid else ""
    about: str = feature.kind
    if feature.kind == "building":
        kind = battle.terrain.pieces[feature.number].type
        about = f"building {feature.number + 1}: {kind}, CF {battle.cf[feature.number]}"
    if isinstance(shape, Disc):
        return Area(feature.kind, (shape.center,), shape.radius, label, about)
    return Area(feature.kind, shape.corners, 0, label, about)


def _figure(unit: Unit) -> Figure:
    card = unit.card
    gauges = (
        Gauge("armor", unit.armor, card.armor),
        Gauge("structure", unit.structure, card.structure),
        Gauge("heat", unit.heat, SHUTDOWN),
    )
    states = [f"{effect} hit" + f" x{count}" * (count > 1) for effect, count in unit.hits.items()]
    states += (
        ["shut down"] * unit.shutdown + ["crippled"] * unit.crippled + ["intimidated"] * bool(unit.feared)
    )
    status = unit.fate or ("broke through" if unit.gone else ", ".join(states))
    at = unit.spot.at if unit.entered and not (unit.gone and unit.fate in ("", "withdrew")) else None
    return Figure(unit.tag, card.name, at, unit.facing, RADIUS, gauges, status, unit.gone)
