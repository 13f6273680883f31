"""The typeface and colours that reports, replays and the `build` page share with the workbench.

Each page holds its own copy of the typeface, cut down to the Latin letters. Others come from the system.
"""

import base64
import io
from contextlib import suppress
from functools import cache
from pathlib import Path

from font_source_sans_pro import font_directory
from markupsafe import Markup

from mechforge.core.diagnostic import InputError
from mechforge.core.files import bundled, write_file
from mechforge.core.version import __version__
from mechforge.library.home import cache_folder

FAMILY = "Sheet Sans"
"""The font's licence, the SIL Open Font License, reserves the name Source for copies that are whole."""
_FACES = {400: "Regular", 600: "Semibold", 900: "Black"}
_CHARACTERS = (*range(0x20, 0x7F), *range(0xA0, 0x180), *range(0x2010, 0x203B))
"""ASCII, the accented letters of Europe, and dashes, quotation marks and daggers."""
_NOTICES = (0, 13, 14)
"""In a font's table of names, the numbers of its copyright notice, its licence and the licence's address."""
_FAMILY_NAMES = (1, 4, 6)


@cache
def shared_style() -> Markup:
    """The CSS with which each such page begins."""
    theme = bundled("templates") / "workbench" / "static" / "styles" / "theme.css"
    faces = (
        f'@font-face {{ font-family: "{FAMILY}"; font-weight: {weight};'
        f' src: url("data:font/woff2;base64,{base64.b64encode(web_font(face)).decode()}"); }}\n'
        for weight, face in _FACES.items()
    )
    return Markup("".join(faces) + theme.read_text(encoding="utf-8"))


def web_font(face: str) -> bytes:
    """One face as WOFF2. Making it is slow, so it is kept in the cache if that can be written."""
    kept = cache_folder() / "fonts" / f"{face}-{__version__}.woff2"
    with suppress(OSError):
        return kept.read_bytes()
    font = _cut_down(face)
    with suppress(InputError):
        write_file(kept, font)
    return font


def _cut_down(face: str) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    font = TTFont(Path(font_directory, f"SourceSansPro-{face}.ttf"), recalcTimestamp=False)
    options = subset.Options(hinting=False, notdef_outline=True, layout_features=[], name_IDs=list(_NOTICES))
    options.drop_tables += ["GPOS", "GSUB", "GDEF", "BASE"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=_CHARACTERS)
    cutter.subset(font)
    for number in _FAMILY_NAMES:
        font["name"].setName(f"SheetSans-{face}", number, platformID=3, platEncID=1, langID=0x409)
    font.flavor = "woff2"
    packed = io.BytesIO()
    font.save(packed)
    return packed.getvalue()
