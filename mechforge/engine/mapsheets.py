"""Laying roads on hex maps, turning them and joining them."""

from collections.abc import Sequence
from itertools import pairwise

from mechforge.engine.hexes import distance, line, neighbours
from mechforge.units.hexmap import Hex, HexMap, Terrain


def course(board: HexMap, bends: Sequence[Hex]) -> list[Hex]:
    """The hexes of a road or river, as straight as they can be from each bend to the next."""
    path = list(bends[:1])
    for start, end in pairwise(bends):
        crossed = {at for step in line(start, end) for at in step}
        while path[-1] != end:
            ways = [at for _, at in board.adjacent[path[-1]]]
            path.append(min(ways, key=lambda at, end=end, on=crossed: (distance(at, end), at not in on)))  # type: ignore[misc]
    return path


def with_roads(board: HexMap, roads: Sequence[Sequence[Hex]]) -> HexMap:
    """The map with roads on it, each given by its bends.

    A road bridges water, and runs off the map if it ends at the edge.
    """
    exits: dict[Hex, int] = {}  # A bit for each hexside by which a road leaves.
    for bends in roads:
        path = course(board, bends)
        for at in path:
            exits.setdefault(at, board[at].exits)
        for at, other in (*pairwise(path), *pairwise(path[::-1])):
            exits[at] |= 1 << neighbours(at).index(other)
        if len(path) > 1:
            exits[path[0]] |= _exit_off_the_map(board, path[0], came_from=path[1])
            exits[path[-1]] |= _exit_off_the_map(board, path[-1], came_from=path[-2])
    return board.changed(
        {
            at: board[at]._replace(road=True, exits=ways, bridge=board[at].water is not None)
            for at, ways in exits.items()
        }
    )


def _exit_off_the_map(board: HexMap, end: Hex, came_from: Hex) -> int:
    """The bit of the hexside by which a road's end leaves the map, straight on or nearly; or else 0."""
    heading = neighbours(came_from).index(end)
    for turn in (0, 1, -1):
        facing = (heading + turn) % 6
        if neighbours(end)[facing] not in board:
            return 1 << facing
    return 0


def turned(board: HexMap) -> HexMap:
    """The map turned north for south. It needs an even number of columns, to keep the even ones lower."""
    if board.width % 2:
        raise ValueError(
            f"{board.name} has an odd number of columns, so it cannot be turned | give it one more"
        )
    # Each road's exits move three hexsides round.
    hexes = tuple(here._replace(exits=(here.exits << 3 | here.exits >> 3) & 63) for here in board.hexes[::-1])
    return HexMap(f"{board.name} (turned)", board.width, board.height, hexes, board.ignored)


def joined(rows: Sequence[Sequence[HexMap]]) -> HexMap:
    """Rows of sheets, from north to south and from west to east, as one map."""
    sheets = [sheet for row in rows for sheet in row]
    if len(sheets) == 1:
        return sheets[0]
    hexes: list[Terrain] = []
    widths = [sum(sheet.width for sheet in row) for row in rows]
    if len(set(widths)) > 1:
        message = f"the rows of sheets are {' and '.join(map(str, dict.fromkeys(widths)))} hexes wide"
        raise ValueError(f"{message} | make them all as wide, so that the map is a rectangle")
    for row in rows:
        for west, east in pairwise(row):
            if west.height != east.height:
                message = f"{west.name} has {west.height} rows, and {east.name} beside it has {east.height}"
                raise ValueError(f"{message} | join sheets of one size")
            if west.width % 2:
                message = (
                    f"{west.name} has an odd number of columns, so its hexes do not meet the next sheet's"
                )
                raise ValueError(f"{message} | put it last in its row")
        for number in range(row[0].height):
            for sheet in row:
                hexes += sheet.hexes[number * sheet.width : (number + 1) * sheet.width]
    name = " / ".join(" + ".join(sheet.name for sheet in row) for row in rows)
    ignored = tuple(sorted({each for sheet in sheets for each in sheet.ignored}))
    return HexMap(name, widths[0], len(hexes) // widths[0], tuple(hexes), ignored)
