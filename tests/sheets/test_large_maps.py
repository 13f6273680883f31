"""A very large map is drawn in bulk, and shows what a small one would."""

import base64
import re

import pypdfium2
import pytest

import mechforge
from mechforge.engine.bulk_drawing import is_very_large, layers_of, split
from mechforge.engine.drawing import COLOURS
from mechforge.engine.hex_scene import hex_area, hex_scene
from mechforge.playtest.maps import load_map


@pytest.fixture
def lake(tmp_path):
    """The north-west quarter is water."""
    file = tmp_path / "lake.yaml"
    terrain = (
        "  water 1: 0101-2020\n  sublevel 3: 3030\n  hardened building 12: 3131\n  light building 4: 3232\n"
    )
    file.write_text(
        f"size: [40, 40]\nterrain:\n{terrain}  medium building 1: 3333\n  heavy building 2: 3434\n"
    )
    return file


def test_the_ground_is_on_the_page_with_north_up(lake, tmp_path):
    mechforge.print_sheets(lake, output=tmp_path / "lake.pdf")
    picture = pypdfium2.PdfDocument(tmp_path / "lake.pdf")[0].render(scale=3).to_pil().convert("RGB")

    def commonest(across, down):
        x, y = int(across * picture.width), int(down * picture.height)
        _, colour = max(picture.crop((x, y, x + 100, y + 100)).getcolors(10_000))
        return pytest.approx(colour, abs=2)

    assert tuple(bytes.fromhex(COLOURS["water"][1:])) == commonest(0.25, 0.3)
    assert tuple(bytes.fromhex(COLOURS["clear"][1:])) == commonest(0.25, 0.7)
    assert tuple(bytes.fromhex(COLOURS["clear"][1:])) == commonest(0.7, 0.3)


def test_a_page_for_a_browser_has_every_hex(lake, tmp_path):
    mechforge.print_sheets(lake, output=tmp_path / "lake.html")
    page = (tmp_path / "lake.html").read_text(encoding="utf-8")
    ground = base64.b64decode(re.findall(r"image/svg\+xml;base64,([^\"]+)", page)[0]).decode()
    assert ground.count("z") == 40 * 40 + 4  # The hexes and the buildings.


def test_every_label_of_a_hex_can_be_lettered_and_only_what_lies_over_the_map_is_left(lake):
    board = load_map(lake)
    fire = hex_area(board, (1, 1), "fire")
    scene = hex_scene(board, over=[fire])
    ground, rest = split(scene)
    assert is_very_large(scene) and rest.areas == (fire,)
    numbers = [area for area in ground.areas if area.kind == "number"]
    (layer,) = layers_of(numbers)
    assert len(list(layer.lines)) == 4 * 40 * 40


def test_a_mapsheet_keeps_its_typeface():
    assert not is_very_large(hex_scene(load_map("Twin Bridges")))
