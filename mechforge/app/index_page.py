"""The page that shows and links all that `build` wrote."""

from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mechforge.core.files import bundled
from mechforge.core.text import counted, printable
from mechforge.core.version import __version__
from mechforge.playtest.registry import find_game
from mechforge.sheets.markup import data_address

if TYPE_CHECKING:
    from mechforge.app.build import Built


def index_page(built: "Built") -> str:
    environment = Environment(
        loader=FileSystemLoader(bundled("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("build/index.html").render(
        built=built, version=__version__, counted=counted, find_game=find_game, data_address=data_address
    )
    return printable(page)
