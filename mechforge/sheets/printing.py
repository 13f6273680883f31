"""A roster to a file: PDF, HTML or PNG. Pages are rendered a few at a time, so memory stays level."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.files import write_file
from mechforge.core.location import Body
from mechforge.core.progress import Progress, no_progress
from mechforge.core.rounding import divide_up
from mechforge.core.text import listed
from mechforge.core.workers import all_cores, in_parallel
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets import engines, markup
from mechforge.sheets.engines import Bookmark
from mechforge.sheets.flow import with_spills
from mechforge.sheets.options import FORMATS, Job, PrintOptions, with_pilots_as_chosen
from mechforge.sheets.page import Page
from mechforge.sheets.plans import Part, Plan, blank_plan, plan
from mechforge.sheets.registry import SHEETS
from mechforge.sheets.text_metrics import missing_letters, one_line
from mechforge.units.force import Roster

NOTHING_TO_PRINT = Code("nothing-to-print", "No unit could be printed as this kind of sheet.")
NO_PDF_ENGINE = Code(
    "no-pdf-engine", "With neither Pango nor a browser, sheets are written as HTML.", "warning"
)
ENGINE_MISSING = Code("engine-missing", "The engine named by `--engine` is not installed.")
BORROWED_FONT = Code("borrowed-font", "A name has characters that the sheets' typeface lacks.", "warning")

PAGES_AT_ONCE = 8
PAGES_AT_ONCE_IN_A_BROWSER = 40
BATCHES_TO_A_PROCESS = 12
PNG_DPI = 200


@dataclass(frozen=True, slots=True)
class Printed:
    """`paths` are the files written: one, but for PNG. `diagnostics` are printing's, and not the roster's."""

    paths: tuple[Path, ...]
    pages: int
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def path(self) -> Path:
        return self.paths[0]


class _Rendered(NamedTuple):
    """Some parts as PDF. `bookmarks` are paths of titles, each with its page among these."""

    documents: list[bytes]
    pages: int
    bookmarks: list[tuple[tuple[str, ...], int]]
    borrowed: set[str]


def print_roster(
    roster: Roster,
    sheet: str,
    path: Path,
    ruleset: Ruleset,
    options: PrintOptions | None = None,
    *,
    output_format: str = "pdf",
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> Printed:
    """Print a roster as one of SHEETS. With no engine for PDF it writes HTML beside `path`, and says so.

    Raises InputError if nothing can be printed, a template is faulty or the file cannot be written.
    """
    _check(sheet, output_format)
    options = options or PrintOptions()
    job = Job(options, ruleset, roster.name)
    planned = plan(with_pilots_as_chosen(roster, options), sheet, job)
    if not planned.parts:
        message = f"there is nothing to print as `{sheet}` sheets"
        nothing = NOTHING_TO_PRINT(
            message, Place(roster.source), "give at least one unit with figures at this scale"
        )
        raise InputError(*planned.diagnostics, nothing)
    return print_plan(planned, job, path, output_format, jobs, progress)


def print_blank(
    sheet: str,
    path: Path,
    ruleset: Ruleset,
    options: PrintOptions | None = None,
    *,
    body: Body = Body.BIPED,
    output_format: str = "pdf",
) -> Printed:
    """Print a sheet to be filled in by hand."""
    _check(sheet, output_format)
    job = Job(options or PrintOptions(), ruleset)
    return print_plan(blank_plan(sheet, body, job), job, path, output_format, 1, no_progress)


def _check(sheet: str, output_format: str) -> None:
    for what, value, allowed in (("sheet", sheet, SHEETS), ("format", output_format, FORMATS)):
        if value not in allowed:
            raise ValueError(f"there is no {what} {value!r}; choose {listed(allowed, 'or')}")


def pages_of(parts: Iterable[Part], job: Job) -> Iterator[Page]:
    for part in parts:
        yield from with_spills(job, part())


def print_plan(
    planned: Plan, job: Job, path: Path, output_format: str, jobs: int | None, progress: Progress
) -> Printed:
    if job.options.templates:
        markup.check_folder(job.options.templates)
    parts, diagnostics = planned
    engine = None if output_format == "html" else _engine(job.options.engine)
    if engine is None and output_format != "html":
        path = path.with_suffix(".html")
        message = "there is nothing here to make a PDF with, so the sheets are HTML: print them at 100% size"
        diagnostics += (NO_PDF_ENGINE(message, Place(str(path)), engines.what_to_install()),)
    with progress(f"Printing {path.name}", len(parts)) as advance:
        if engine is None:
            paths, pages, borrowed = _write_html(parts, job, path, advance)
        else:
            batches = _batches(parts, engine)
            alone = len(batches) == 1 and engine == "weasyprint"
            rendered = _in_rounds(partial(_render, job, engine, alone), batches, jobs)
            store = partial(_write_pdf, alone=alone) if output_format == "pdf" else _write_png
            paths, pages, borrowed = store(_advancing(rendered, batches, advance), job, path)
    if borrowed:
        message = (
            f"the sheets' typeface lacks {' '.join(sorted(borrowed)[:20])}, so your system's fonts stand in"
        )
        diagnostics += (
            BORROWED_FONT(message, Place(str(path)), "if they print as boxes, install a font that has them"),
        )
    return Printed(paths, pages, diagnostics)


def _engine(choice: str) -> str | Path | None:
    """`weasyprint`, a browser, or None."""
    if choice != "browser" and engines.has_weasyprint():
        return "weasyprint"
    browser = engines.find_browser() if choice != "weasyprint" else None
    if browser is None and choice != "auto":
        missing = "no browser was found" if choice == "browser" else "WeasyPrint cannot load Pango"
        raise InputError(ENGINE_MISSING(missing, help=engines.what_to_install()))
    return browser


def _batches(parts: Sequence[Part], engine: str | Path) -> list[Sequence[Part]]:
    """They do not depend on the number of processes, and so neither do the file's bytes."""
    most = PAGES_AT_ONCE if engine == "weasyprint" else PAGES_AT_ONCE_IN_A_BROWSER
    size = divide_up(len(parts), divide_up(len(parts), most))
    return [parts[at : at + size] for at in range(0, len(parts), size)]


def _in_rounds(
    render: Callable[[Sequence[Part]], _Rendered], batches: Sequence[Sequence[Part]], jobs: int | None
) -> Iterator[_Rendered]:
    """Each render leaves some memory behind in the font libraries, so each round has new processes."""
    size = BATCHES_TO_A_PROCESS * (jobs or all_cores())
    for first in range(0, len(batches), size):
        yield from in_parallel(render, batches[first : first + size], jobs, chunk=1)


def _advancing(
    rendered: Iterable[_Rendered], batches: Sequence[Sequence[Part]], advance: Callable[[int], None]
) -> Iterator[_Rendered]:
    for done, batch in zip(rendered, batches, strict=True):
        yield done
        advance(len(batch))


def _borrowed(page: Page) -> set[str]:
    return missing_letters("".join(text.text for text in page.texts))


def _title(job: Job) -> str:
    return one_line(job.force)[:200] or "MechForge"


def _render(job: Job, engine: str | Path, alone: bool, parts: Sequence[Part]) -> _Rendered:
    """A batch that is `alone` in its file gets its bookmarks here, which saves reading it again."""
    pages = list(pages_of(parts, job))
    marks = [(path, number) for number, page in enumerate(pages) for path in page.bookmarks]
    documents, count = [], 0
    most = PAGES_AT_ONCE_IN_A_BROWSER if isinstance(engine, Path) else PAGES_AT_ONCE
    # Older browsers give a whole document one size of page.
    for _, grouped in groupby(pages, lambda page: isinstance(engine, Path) and page.width):
        run = list(grouped)
        for some in (run,) if alone else (run[at : at + most] for at in range(0, len(run), most)):
            html = "".join(
                markup.to_html(some, _title(job), job.options.templates, browser=isinstance(engine, Path))
            )
            if isinstance(engine, Path):
                document, made = engines.by_browser(html, engine), len(some)
            else:
                document, made = engines.by_weasyprint(html, list(outline(marks)) if alone else ())
            documents.append(document)
            count += made
    return _Rendered(documents, count, marks, {letter for page in pages for letter in _borrowed(page)})


def outline(marks: Iterable[tuple[tuple[str, ...], int]]) -> Iterator[Bookmark]:
    """A bookmark for the last title of each path, after one for each formation that it is the first of."""
    above: tuple[str, ...] = ()
    for path, page in marks:
        shared = 0
        while shared < min(len(above), len(path) - 1) and above[shared] == path[shared]:
            shared += 1
        for depth, title in enumerate(path[shared:], shared + 1):
            yield Bookmark(one_line(title)[:200], depth, page)
        above = path[:-1]


_Written = tuple[tuple[Path, ...], int, set[str]]


def _write_pdf(rendered: Iterable[_Rendered], job: Job, path: Path, *, alone: bool) -> _Written:
    if alone:
        (only,) = rendered
        write_file(path, only.documents[0])
        return (path,), only.pages, only.borrowed

    from mechforge.sheets.binder import Binder

    whole = io.BytesIO()
    binder, borrowed = Binder(whole), set()
    marks: list[tuple[tuple[str, ...], int]] = []
    for batch in rendered:
        marks += [(titles, len(binder.pages) + page) for titles, page in batch.bookmarks]
        borrowed |= batch.borrowed
        for document in batch.documents:
            binder.add(document)
    binder.finish(_title(job), outline(marks))
    write_file(path, whole.getvalue())
    return (path,), len(binder.pages), borrowed


def _write_html(parts: Sequence[Part], job: Job, path: Path, advance: Callable[[int], None]) -> _Written:
    count, borrowed = 0, set()

    def pages() -> Iterator[Page]:
        nonlocal count
        for part in parts:
            for page in pages_of([part], job):
                count += 1
                borrowed.update(_borrowed(page))
                yield page
            advance(1)

    encoded = io.BytesIO()
    for piece in markup.to_html(pages(), _title(job), job.options.templates, browser=True):
        encoded.write(piece.encode("utf-8", "replace"))
    write_file(path, encoded.getvalue())
    return (path,), count, borrowed


def _write_png(rendered: Iterable[_Rendered], job: Job, path: Path) -> _Written:
    """One page is `path` itself. More are numbered: `name-1.png` and so on."""
    paths: list[Path] = []
    borrowed: set[str] = set()
    held = None

    def keep(image: bytes, name: Path) -> None:
        write_file(name, image)
        paths.append(name)

    for batch in rendered:
        borrowed |= batch.borrowed
        for image in (image for document in batch.documents for image in _images(document, PNG_DPI)):
            if held is not None:
                keep(held, path.with_stem(f"{path.stem}-{len(paths) + 1}"))
            held = image
    assert held is not None
    keep(held, path.with_stem(f"{path.stem}-{len(paths) + 1}") if paths else path)
    return tuple(paths), len(paths), borrowed


def _images(pdf: bytes | Path, dpi: float) -> Iterator[bytes]:
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    try:
        for page in document:
            encoded = io.BytesIO()
            page.render(scale=dpi / 72).to_pil().save(encoded, "PNG", dpi=(dpi, dpi))
            yield encoded.getvalue()
    finally:
        document.close()


def first_page_png(pdf: Path, dpi: float = 60) -> bytes:
    """A picture of a PDF's first page."""
    images = _images(pdf, dpi)
    first = next(images)
    del images
    return first
