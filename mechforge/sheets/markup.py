"""Pages to HTML, through the Jinja templates."""

import base64
import mimetypes
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import jinja2
from jinja2.sandbox import SandboxedEnvironment

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import MEGABYTE, read_bytes, read_text
from mechforge.core.text import did_you_mean, listed
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.pips import GAP
from mechforge.sheets.template_files import bundled_templates, file_within, template_names
from mechforge.sheets.text_merging import blocks_of
from mechforge.sheets.text_metrics import FONT_FILES

BAD_TEMPLATE = Code("bad-template", "A template given with `--templates` is misnamed or cannot be rendered.")
LARGEST_EMBEDDED = 10 * MEGABYTE


def paths_of(page: Page) -> dict[str, str]:
    """All the shapes of each ink as one SVG path, with square pips as `pip` and crossed pips as `spent`."""
    paths: dict[str, list[str]] = defaultdict(list)
    for ink, points, closed, _ in page.shapes:
        paths[ink].append("M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) + ("z" if closed else ""))
    for pip in page.pips:
        if pip.square:
            side = pip.size - 0.3
            paths["pip"].append(
                f"M{pip.x - side / 2:.2f} {pip.y - side / 2:.2f}h{side:.2f}v{side:.2f}h-{side:.2f}z"
            )
        if pip.spent:
            paths["spent"].append(_cross(pip))
    return {ink: "".join(pieces) for ink, pieces in paths.items()}


def _cross(pip: Pip) -> str:
    x, y, w, h = Box(pip.x, pip.y, 0, 0).inset(-pip.size * 0.3, -pip.size * 0.3)
    return f"M{x:.2f} {y:.2f}l{w:.2f} {h:.2f}M{x + w:.2f} {y:.2f}l-{w:.2f} {h:.2f}"


def dots_of(page: Page) -> dict[tuple[float, float], str]:
    """Round pips as dotted lines, by their size and pitch, so that a five is one stroke."""
    runs: list[list[Pip]] = []
    for pip in page.pips:
        if pip.square:
            continue
        last = runs[-1][-1] if runs else None
        if last and (last.y, last.size) == (pip.y, pip.size) and abs(pip.x - last.x - pip.size - GAP) < 1e-3:
            runs[-1].append(pip)
        else:
            runs.append([pip])
    dots: dict[tuple[float, float], list[str]] = defaultdict(list)
    for first, *rest in runs:
        size = round(first.size, 2)
        length = len(rest) * (first.size + GAP) + 0.1
        dots[size, size + GAP].append(f"M{first.x:.2f} {first.y:.2f}l{length:.2f} .002")
    return {kind: "".join(pieces) for kind, pieces in dots.items()}


def data_address(content: bytes, media_type: str) -> str:
    """A `data:` address, which holds a file's content inside the page."""
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def check_folder(folder: Path) -> None:
    """Refuse a folder that overrides nothing, as when a name is misspelt."""
    ours = template_names()
    theirs = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    if not set(ours) & set(theirs):
        otherwise = f"name a file in it {listed(ours, 'or')}"
        remedy = next(filter(None, (did_you_mean(name, ours) for name in theirs[:50])), otherwise)
        raise InputError(BAD_TEMPLATE("this folder holds no template", Place(str(folder)), remedy))


def _environment(folder: Path | None) -> jinja2.Environment:
    """Jinja, set up to look in the player's folder first. A player's templates run in its sandbox."""

    def own(name: str) -> tuple[str, str, None] | None:
        path = file_within(folder, name)
        return (read_text(path), str(path), None) if path else None

    def embed(name: str) -> str:
        path = file_within(folder, name)
        if path is None:
            raise ValueError(f"there is no file `{name}` in the templates folder")
        return data_address(read_bytes(path, LARGEST_EMBEDDED), mimetypes.guess_type(name)[0] or "image/png")

    ours = jinja2.FileSystemLoader(bundled_templates())
    loader = jinja2.ChoiceLoader([jinja2.FunctionLoader(own), ours, jinja2.PrefixLoader({"bundled": ours})])
    environment = (SandboxedEnvironment if folder else jinja2.Environment)(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(blocks_of=blocks_of, paths_of=paths_of, dots_of=dots_of, embed=embed)
    environment.filters["mm"] = lambda length: f"{length:.3f}".rstrip("0").rstrip(".")
    return environment


_bundled_environment = cache(lambda: _environment(None))


def to_html(pages: Iterable[Page], title: str, folder: Path | None, *, browser: bool) -> Iterator[str]:
    """A document, piece by piece. One for a browser holds its fonts, and sets its text in SVG."""
    environment = _environment(folder) if folder else _bundled_environment()
    fonts = {
        face: data_address(path.read_bytes(), "font/ttf") if browser else path.as_uri()
        for face, path in FONT_FILES.items()
    }
    try:
        template = environment.get_template("document.html")
        yield from template.generate(pages=pages, title=title, fonts=fonts, browser=browser)
    except InputError:
        raise
    except Exception as error:
        if folder is None:
            raise
        raise _refusal(error, folder) from None


def to_svg(page: Page) -> str:
    """A page's drawing, text and pictures, to stand in a web page that styles the text."""
    section = _bundled_environment().get_template("page.html").render(page=page, browser=True)
    drawing = section[section.index("<svg") : section.index("</svg>")]
    pictures = "".join(
        f'<image x="{box.x:.2f}" y="{box.y:.2f}" width="{box.w:.2f}" height="{box.h:.2f}" href="{source}"/>'
        for box, source in page.pictures
    )
    return f"{drawing}{pictures}</svg>"


def _refusal(error: Exception, folder: Path) -> InputError:
    """A fault in a player's template, at the last of their lines that led to it."""
    at = Place(str(folder))
    for frame in traceback.extract_tb(error.__traceback__):
        if Path(frame.filename).is_relative_to(folder.resolve()):
            at = Place(frame.filename, frame.lineno)
    cause = f"there is no template `{error}`" if isinstance(error, jinja2.TemplateNotFound) else str(error)
    remedy = "mend it, or delete it to use the bundled one"
    return InputError(BAD_TEMPLATE(f"the template cannot be rendered: {cause}", at, remedy))
