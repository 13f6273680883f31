"""Putting a very large map's ground on a page.

A browser is given SVG. WeasyPrint would take half a minute and several hundred megabytes to turn that into
PDF, so it is given a blank picture to place, and in the finished document the drawing takes that picture's
place.
"""

import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mechforge.engine.bulk_drawing import Line, layers_of
from mechforge.engine.drawing import view_box
from mechforge.engine.scene import Scene
from mechforge.sheets.markup import data_address
from mechforge.sheets.page import Page, Picture

_BLANK_HEIGHT = 251
"""The first blank picture is 1 pixel wide and this high, and each later one a pixel higher."""


def place_as_svg(page: Page) -> None:
    """Put each of the page's grounds under its other pictures."""
    page.pictures[:0] = [
        Picture(box, data_address("".join(_svg(scene)).encode(), "image/svg+xml"))
        for box, scene in page.grounds
    ]


def place_blanks(pages: Iterable[Page]) -> list[Scene]:
    """Put a blank picture where each ground belongs. Gives the grounds, for `fill_blanks`."""
    scenes: list[Scene] = []
    for page in pages:
        for box, scene in page.grounds:
            page.pictures.insert(0, Picture(box, _blank(_BLANK_HEIGHT + len(scenes))))
            scenes.append(scene)
    return scenes


def _blank(height: int) -> str:
    from PIL import Image

    encoded = io.BytesIO()
    Image.new("RGB", (1, height), "white").save(encoded, "PNG")
    return data_address(encoded.getvalue(), "image/png")


def fill_blanks(scenes: Sequence[Scene], pdf: Any) -> None:
    """Turn each blank picture of WeasyPrint's document into a form, which is PDF's name for a drawing."""
    by_size = {(1, _BLANK_HEIGHT + number): scene for number, scene in enumerate(scenes)}
    for stream in pdf.objects:
        about = getattr(stream, "extra", {})
        scene = by_size.get((about.get("Width", 0), about.get("Height", 0)))
        if scene is None:
            continue
        packer = zlib.compressobj(level=3)
        packed = [packer.compress(piece.encode()) for piece in _pdf_operators(scene)]
        stream.stream = [b"".join([*packed, packer.flush()])]
        stream.compress = False
        stream.extra = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": "[0 0 1 1]",
            "Resources": "<< >>",
            "Filter": "/FlateDecode",
        }


def _pdf_operators(scene: Scene) -> Iterator[str]:
    """A picture fills the square from 0 to 1, so the scene and its margin are scaled to that."""
    across = 1 / (scene.width + 2)
    up = 1 / (scene.depth + 2)
    yield f"{across:.9f} 0 0 {up:.9f} {across:.9f} {up:.9f} cm 1 J 1 j\n"  # With round ends and corners.
    for layer in layers_of(scene.areas):
        yield f"{layer.pen_width:.3f} w {_pdf_colour(layer.pen)} RG\n"
        if layer.fill:
            yield f"{_pdf_colour(layer.fill)} rg\n"
        paint = "b" if layer.fill else "S"
        for line in layer.lines:
            first, *rest = _points(line, 1)
            yield f"{first} m {' l '.join(rest)} l {paint}\n"


def _pdf_colour(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:]))


def _svg(scene: Scene) -> Iterator[str]:
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box(scene)}" '
    yield 'stroke-linecap="round" stroke-linejoin="round">'
    for layer in layers_of(scene.areas):
        end = "z" if layer.fill else ""
        path = "".join(f"M{' '.join(_points(line, -1))}{end}" for line in layer.lines)
        paint = f'fill="{layer.fill or "none"}" stroke="{layer.pen}" stroke-width="{layer.pen_width:.3f}"'
        yield f'<path {paint} d="{path}"/>'
    yield "</svg>"


def _points(line: Line, north: int) -> list[str]:
    """`north` is 1 where y runs up the page, and -1 where it runs down."""
    return [f"{x:.2f} {north * y:.2f}" for x, y in line]
