"""Line of sight. See "Step 1: Verify Line of Sight".

The book has players look along the table. In its place we have a house rule: a 'Mech is a cylinder 2" tall
and 1.25" wide, which sees from its top. The bots ask for sight very often, so this code is written for
speed.
"""

from math import hypot

from mechforge.engine.tabletop import Span
from mechforge.games.alpha_strike.rules.terrain import (
    BASE,
    HEIGHT,
    RADIUS,
    TOUCH,
    Feature,
    Sight,
    Spot,
    Terrain,
)

BLOCKING_WOODS = 6
"""This many inches of woods block sight."""
FREE_WOODS = 2
"""Woods this near the attacker do not hinder its fire."""
TREE = 2
"""A single tree counts as this many inches of woods."""
THIRD = BASE / 6
"""How far from its middle the lines lie that cut a 'Mech's width in three."""
SLACK = 1e-6
"""An allowance for floating-point error."""
MOST_SIGHTS_KEPT = 1000
_ALL_BUT_HIDDEN = 2 * (2 / 3 - SLACK)
"""Two thirds of a target, as the sum of the shares that are hidden along its two lines."""


OPEN = Sight(False, False, False)
"""This very object is returned only when nothing stands near the line, so the way back is open too."""
BLOCKED = Sight(True, False, False)
_SEEN = [[Sight(False, woods, cover) for cover in (False, True)] for woods in (False, True)]
"""Every unblocked sight, made once, and looked up as `_SEEN[woods][cover]`."""


def sight(terrain: Terrain, viewer: Spot, target: Spot) -> Sight:
    """What one 'Mech sees of another. Over a third hidden is partial cover, and two thirds is blocked."""
    # A line is asked for when a move is weighed, for each attack along it, and while both units stay put.
    line = (viewer.at, viewer.level, target.at, target.level)
    found = terrain.sights.get(line)
    if found is None:
        if len(terrain.sights) >= MOST_SIGHTS_KEPT:
            terrain.sights.clear()
        found = terrain.sights[line] = _trace(terrain, viewer, target)
    return found


def _trace(terrain: Terrain, viewer: Spot, target: Spot) -> Sight:
    """Follow the line from one 'Mech to another through the terrain."""
    x, y = viewer.at
    far_x, far_y = target.at
    dx, dy = far_x - x, far_y - y
    inches = hypot(dx, dy)
    if inches <= BASE + TOUCH:
        return OPEN
    # A feature's distance from the line is measured along the line's unit normal.
    east, north = dy / inches, -dx / inches
    offset = x * east + y * north
    between = []
    for feature in terrain.standing_near(x, y, far_x, far_y):
        if abs(feature.x * east + feature.y * north - offset) - THIRD < feature.radius:
            between.append(feature)
    if not between:
        return OPEN

    eye = viewer.level + HEIGHT
    feet = target.level
    # An upright edge hides over a third of the target exactly when it cuts one of these two lines, and two
    # thirds when it cuts both.
    aside_x, aside_y = east * THIRD, north * THIRD
    left = right = 0.0  # The share of the target's height that is hidden along each line.
    woods = []  # Where the middle line enters and leaves each piece of woods.
    for feature in between:
        span = feature.shape.span
        if feature.solid:
            top = feature.top
            if top < eye:
                # The line to the target's feet may still be above it at its farthest reach.
                farthest = (hypot(feature.x - x, feature.y - y) + feature.radius) / inches
                if top <= feet or eye + (feet - eye) * farthest > top:
                    continue
            if crossing := span(x, y, dx - aside_x, dy - aside_y):
                left = max(left, _hidden(top, crossing, eye, feet))
            if crossing := span(x, y, dx + aside_x, dy + aside_y):
                right = max(right, _hidden(top, crossing, eye, feet))
            if left + right >= _ALL_BUT_HIDDEN:
                return BLOCKED
        elif crossing := span(x, y, dx, dy):
            enter, leave = _under_the_treetops(feature, crossing, eye, feet + HEIGHT / 2, inches)
            if leave > enter:
                woods.append((enter, leave))

    cover = (left + right) / 2 > 1 / 3 + SLACK
    if not woods:
        return _SEEN[False][cover]
    # Add up the inches of woods, counting those that overlap only once.
    depth = reached = 0.0
    for enter, leave in sorted(woods):
        if leave > reached:
            depth += leave - max(enter, reached)
            reached = leave
    if depth >= BLOCKING_WOODS - SLACK:
        return BLOCKED
    woods_hinder = reached > RADIUS + FREE_WOODS + SLACK
    return _SEEN[woods_hinder][cover]


def _hidden(top: int, crossing: Span, eye: float, feet: float) -> float:
    """The share of the target's height that a solid hides."""
    near_edge, far_edge = crossing
    # A viewer who looks down on the solid sees past its far edge, and any other past its near edge.
    edge = far_edge if top < eye else near_edge
    share = (eye + (top - eye) / (edge or SLACK) - feet) / HEIGHT
    return share if share < 1 else 1.0


def _under_the_treetops(woods: Feature, crossing: Span, eye: float, aim: float, inches: float) -> Span:
    """The stretch of the line, in inches from the viewer, that is in the woods and between the bases."""
    enter, leave = crossing
    if aim != eye:
        at_the_tops = (woods.top - eye) / (aim - eye)
        if aim < eye and at_the_tops > enter:
            enter = at_the_tops
        elif aim > eye and at_the_tops < leave:
            leave = at_the_tops
    elif eye > woods.top:
        return (0, 0)
    enter, leave = enter * inches, leave * inches
    if woods.kind == "tree" and leave > enter:
        middle = (enter + leave) / 2
        enter, leave = middle - TREE / 2, middle + TREE / 2
    # Woods under the two bases do not count. Comparisons are quicker here than `min` and `max`.
    if enter < RADIUS:
        enter = RADIUS
    if leave > inches - RADIUS:
        leave = inches - RADIUS
    return (enter, leave)
