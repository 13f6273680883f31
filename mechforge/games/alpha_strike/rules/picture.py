"""A battle as a scene to draw."""

from mechforge.engine.scene import Area, Figure, Gauge, Mark, Scene
from mechforge.engine.tabletop import Disc
from mechforge.games.alpha_strike.rules.battle import Battle, Side, Token
from mechforge.games.alpha_strike.rules.objectives import goal
from mechforge.games.alpha_strike.rules.terrain import RADIUS, Feature
from mechforge.games.alpha_strike.rules.unit import SHUTDOWN, Unit

TOKEN_MARK_RADIUS = 0.5


def picture(battle: Battle) -> Scene:
    """The table as it stands: terrain, units, tokens and the score."""
    terrain = battle.terrain
    areas = [_area(battle, feature) for feature in sorted(terrain.features, key=_drawing_order)]
    figures = sorted(map(_figure, battle.units), key=lambda figure: figure.tag[0])
    tokens = [_token(side, token) for side in battle.sides for token in side.tokens]
    return Scene(terrain.width, terrain.depth, tuple(areas), tuple(figures), tuple(tokens), _score(battle))


def _drawing_order(feature: Feature) -> tuple[int, int]:
    """A key that sorts terrain from the ground up, with woods and water over the hill that they lie on.

    A road goes over both.
    """
    if feature.solid:
        return (feature.top, 0)
    return (feature.floor, 2 if feature.kind == "road" else 1)


def _token(side: Side, token: Token) -> Mark:
    at = token.carrier.spot.at if token.carrier else token.at
    label = f"{side.letter}!" if token.found else side.letter
    return Mark("token", (at,), TOKEN_MARK_RADIUS, label)


def _score(battle: Battle) -> str:
    scores = []
    for number, side in enumerate(battle.sides):
        if needed := goal(battle, number):
            scores.append(f"{side.letter}: {side.points:g} of {needed} points ({side.objective})")
    return "; ".join(sorted(scores))


def _area(battle: Battle, feature: Feature) -> Area:
    """A piece of terrain to draw. Hills and buildings are labelled with their height."""
    shape = feature.shape
    label = f'{feature.top}"' if feature.solid else ""
    about: str = feature.kind
    if feature.kind == "building":
        kind = battle.terrain.pieces[feature.number].type
        about = f"building {feature.number + 1}: {kind}, CF {battle.cf[feature.number]}"
    if isinstance(shape, Disc):
        return Area(feature.kind, (shape.center,), shape.radius, label, about)
    return Area(feature.kind, shape.corners, 0, label, about)


def _figure(unit: Unit) -> Figure:
    """A unit's marker. A destroyed unit stays where it fell; one that left by an edge is not drawn."""
    card = unit.card
    gauges = [Gauge("armor", unit.armor, card.armor), Gauge("structure", unit.structure, card.structure)]
    if unit.type.heat_scale:
        gauges.append(Gauge("heat", unit.heat, SHUTDOWN))
    left_by_an_edge = unit.gone and unit.fate in ("", "withdrew")
    at = unit.spot.at if unit.entered and not left_by_an_edge else None
    return Figure(unit.tag, card.name, at, unit.facing, RADIUS, tuple(gauges), _status(unit), unit.gone)


def _status(unit: Unit) -> str:
    """The words shown with a unit's marker, such as `engine hit, crippled`."""
    if unit.fate:
        return unit.fate
    if unit.gone:
        return "broke through"
    states = [
        f"{effect} hit x{count}" if count > 1 else f"{effect} hit" for effect, count in unit.hits.items()
    ]
    if unit.shutdown:
        states.append("shut down")
    if unit.stunned:
        states.append("stunned")
    if unit.airborne:
        states.append(f'airborne at {unit.spot.altitude}"')
    if unit.carrier:
        states.append(f"aboard {unit.carrier.tag}")
    if unit.crippled:
        states.append("crippled")
    if unit.beacon:
        states.append("Narc beacon")
    if unit.feared:
        states.append("intimidated")
    return ", ".join(states)
