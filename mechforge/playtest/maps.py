"""Finding and loading hex maps, alone or as a scenario's `map`."""

import os
from pathlib import Path

from mechforge.core.diagnostic import NOWHERE, Diagnostic, InputError, Place, with_excerpts
from mechforge.core.files import MEGABYTE, read_text
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.engine.map_generator import THEMES, generate
from mechforge.engine.mapsheets import joined, turned, with_roads
from mechforge.formats.board import read_board
from mechforge.formats.detect import bundled_files, find_bundled
from mechforge.formats.file_model import parse_model
from mechforge.formats.map_file import BAD_MAP, MapFile, check_size, feature
from mechforge.formats.scenario_map import SheetEntry
from mechforge.formats.yaml_file import KeyPath, YamlFile, read_yaml
from mechforge.units.hexmap import SHEET_HEIGHT, SHEET_WIDTH, Hex, HexMap, hex_name

VARIETY = 8
"""How many maps stand for one with no seed. Bots keep what they learn of each, so a few are much quicker."""
MIXED = ("plains", "hills", "woodland", "river")
"""The themes that `random` takes in turn."""
MOST_PAINTED = 100_000
LARGEST_MAP = 2 * MEGABYTE


def bundled_maps(scale: str | None = None) -> list[str]:
    """The names of the bundled maps; with `scale`, only of those drawn for that game."""
    return [
        name
        for name, path in bundled_files("maps").items()
        if not scale or f"\nscale: {scale}" in read_text(path)
    ]


def load_map(
    source: str | Path, folder: Path = Path(), at: Place = NOWHERE, findings: list[Diagnostic] | None = None
) -> HexMap:
    """A map or .board file, or a bundled map by name. Raises InputError. `findings` is as for `decode`."""
    path = _find(str(source), folder, at)
    return read_map(read_text(path, LARGEST_MAP, findings), path)


def read_map(text: str, path: Path) -> HexMap:
    """A map from the text of its file. Raises InputError, with the lines at fault."""
    if path.suffix.lower() == ".board":
        return read_board(text, str(path))
    try:
        file = read_yaml(text, str(path))
        model = parse_model(MapFile, file)
        return _painted(
            HexMap.of(model.size[0], model.size[1], name=model.name or path.stem), model, file, ()
        )
    except InputError as error:
        raise InputError(*with_excerpts(error.diagnostics, str(path), text)) from None


def _find(source: str, folder: Path, at: Place) -> Path:
    """The map file in a folder or at a path, or else the bundled one of that name."""
    typed = source.replace("\\", "/")
    for path in (folder / typed, folder / f"{typed}.yaml", folder / f"{typed}.board", Path(typed)):
        if os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it does not raise for a name too long
            if path.suffix.lower() not in (".yaml", ".yml", ".board"):
                raise InputError(BAD_MAP(f"`{source}` is not a map", at, "name a .yaml map or a .board file"))
            return path
    if found := find_bundled("maps", source):
        return found
    if typed.lower().endswith((".yaml", ".yml", ".board")):
        raise InputError(BAD_MAP(f"there is no map file `{source}`", at, "check its path"))
    maps = bundled_files("maps")
    choices = f"give a file's path, a bundled map ({listed(maps, 'or')}) or a theme ({listed(THEMES, 'or')})"
    raise InputError(
        BAD_MAP(f"there is no map `{source}`", at, did_you_mean(source, [*maps, *THEMES], choices))
    )


def _painted(board: HexMap, model: MapFile, file: YamlFile, path: KeyPath) -> HexMap:
    """The board with the model's terrain and roads on it."""

    def check(hexes: list[Hex], *keys: str | int) -> None:
        if off := [at for at in hexes if at not in board]:
            message = f"hex {hex_name(off[0])} is off a map of {board.width} by {board.height}"
            raise InputError(BAD_MAP(message, file.place(*path, *keys), "correct the hex, or enlarge `size`"))

    terrain = dict(board.terrain)
    painted = 0
    for name, blocks in model.terrain.items():
        check([end for block in blocks for end in block], "terrain", name)
        changes = feature(name)
        for at in (at for block in blocks for at in block.hexes):
            terrain[at] = terrain[at].having(**changes)
            painted += 1
            if painted > MOST_PAINTED:
                message = f"the terrain lists more than {MOST_PAINTED:,} hexes"
                raise InputError(BAD_MAP(message, file.place(*path, "terrain"), "list each hex once"))
    for number, bends in enumerate(model.roads):
        check(bends, "roads", number)
    return with_roads(board.changed(terrain), model.roads)


def load_maps(
    entry: list[list[SheetEntry]] | None,
    file: YamlFile,
    scale: str = "battletech",
    sheets: tuple[int, int] = (1, 1),
) -> tuple[HexMap, ...]:
    """The maps, all of one size, over which a scenario's games are spread. Raises InputError.

    A generated map that stands alone and states no size is `sheets` across and down.
    """
    rows = entry or [[SheetEntry(generate="random")]]
    alone = sum(map(len, rows)) == 1
    try:
        options: list[list[list[HexMap]]] = []
        for down, row in enumerate(rows):
            options.append([])
            for across, sheet in enumerate(row):
                path = _path_of(file, down, across)
                number = down * len(row) + across
                options[-1].append(_options(sheet, file, path, scale, sheets if alone else (1, 1), number))
                check_size(sum(each[0].width for each in options[-1]), sum(r[0][0].height for r in options))
        count = max(len(each) for row in options for each in row)
        return tuple(joined([[each[n % len(each)] for each in row] for row in options]) for n in range(count))
    except ValueError as error:
        cause, _, remedy = str(error).partition(" | ")
        raise InputError(BAD_MAP(cause, file.place("map"), remedy)) from None


def _path_of(file: YamlFile, down: int, across: int) -> KeyPath:
    """Where a sheet stands in the scenario: in a row of rows, in a single list, or alone."""
    for path in (("map", down, across), ("map", max(down, across))):
        if path in file.values:
            return path
    return ("map",)


def _options(
    sheet: SheetEntry, file: YamlFile, path: KeyPath, scale: str, usual: tuple[int, int], number: int
) -> list[HexMap]:
    """The maps that one sheet may be: several if it is generated with no seed, and otherwise one."""
    theme: str | None = sheet.generate
    theme = theme or next((name for name in (*THEMES, "random") if name == match_key(sheet.sheet)), None)
    across, down = sheet.sheets or usual
    width, height = (
        sheet.size if "size" in sheet.model_fields_set else (across * SHEET_WIDTH, down * SHEET_HEIGHT)
    )
    check_size(width, height)
    if theme:
        if sheet.seed is None:
            first = VARIETY * number + 1  # Each sheet has seeds of its own, so that neighbours differ.
            seeds = list(range(first, first + (1 if theme == "open" else VARIETY)))
        else:
            seeds = [sheet.seed]
        boards = []
        for seed in seeds:
            own_theme = MIXED[(seed - 1) % len(MIXED)] if theme == "random" else theme
            boards.append(generate(own_theme, seed, width, height, scale))
    elif sheet.sheet:
        boards = [load_map(sheet.sheet, Path(file.file).parent, file.place(*path), file.notes)]
    else:
        boards = [HexMap.of(width, height, name=sheet.name or "the scenario's own")]
    if sheet.terrain or sheet.roads:
        boards = [_painted(board, sheet, file, path) for board in boards]
    return [turned(board) if sheet.turned else board for board in boards]


def describe_maps(maps: tuple[HexMap, ...]) -> str:
    """A line for a contest's terms."""
    first = maps[0]
    size = f"{first.width} by {first.height} hexes"
    if len(maps) == 1:
        return f"Map: {first.name}, {size}."
    themes = [theme for theme in THEMES if any(f"{theme} " in each.name for each in maps)]
    return f"Map: one of {len(maps)} generated ({listed(themes, 'or')}), {size}."
