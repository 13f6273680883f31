"""Printing a roster to a PDF, HTML or PNG file. Pages are rendered a few at a time, to save memory."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.progress import Advance, Progress, no_progress
from mechforge.core.rounding import divide_up
from mechforge.core.text import listed
from mechforge.core.workers import all_cores, in_parallel
from mechforge.formats.outputs import write_output
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets import engines, large_maps, markup
from mechforge.sheets.browser import by_browser, find_browser
from mechforge.sheets.flow import with_spills
from mechforge.sheets.layout.drawing import with_its_line
from mechforge.sheets.options import FORMATS, Job, PrintOptions, with_pilots_as_chosen
from mechforge.sheets.output_files import (
    LONGEST_TITLE,
    RenderedBatch,
    outline,
    page_images,
    write_joined_pdf,
    write_pngs,
)
from mechforge.sheets.page import Page
from mechforge.sheets.plans import Part, Plan, plan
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
MOST_LETTERS_NAMED = 20


@dataclass(frozen=True, slots=True)
class Printed:
    """What was printed. There is one path, except that PNG has a file for each page.

    `diagnostics` are those of the printing, and not those of the roster.
    """

    paths: tuple[Path, ...]
    pages: int
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def path(self) -> Path:
        return self.paths[0]


@dataclass(slots=True)
class _Findings:
    """What is to be reported of the pages drawn so far."""

    missing_letters: set[str] = field(default_factory=set)
    layout_warnings: dict[tuple[str, int | None], Diagnostic] = field(default_factory=dict)
    """By file and line. A box that is too small for every unit is reported once, for the first."""

    def look_at(self, page: Page) -> None:
        self.missing_letters |= missing_letters("".join(text.text for text in page.texts))
        for warning in page.warnings:
            self.layout_warnings.setdefault((warning.file, warning.line), warning)

    def add(self, later: "_Findings") -> None:
        self.missing_letters |= later.missing_letters
        for line, warning in later.layout_warnings.items():
            self.layout_warnings.setdefault(line, warning)

    def diagnostics(self, path: Path) -> Iterator[Diagnostic]:
        yield from map(with_its_line, self.layout_warnings.values())
        if self.missing_letters:
            letters = " ".join(sorted(self.missing_letters)[:MOST_LETTERS_NAMED])
            message = f"the sheets' typeface lacks {letters}, so your system's fonts stand in"
            remedy = "if they print as boxes, install a font that has them"
            yield BORROWED_FONT(message, Place(str(path)), remedy)


def print_roster(
    roster: Roster,
    sheet: str,
    path: Path,
    ruleset: Ruleset,
    options: PrintOptions | None = None,
    *,
    edition: str | None = None,
    output_format: str = "pdf",
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> Printed:
    """Print a roster as one of SHEETS. With no engine for PDF it writes HTML beside `path`, and says so.

    Raises InputError if nothing can be printed, a template is faulty or the file cannot be written.
    """
    _check(sheet, output_format)
    job = Job(options or PrintOptions(), ruleset, roster.name, SHEETS[sheet].game, edition)
    return print_plan(roster_plan(roster, sheet, job), job, path, output_format, jobs, progress)


def roster_plan(roster: Roster, sheet: str, job: Job) -> Plan:
    """The plan of a roster, with its pilots as they were chosen. Raises InputError if it has no pages."""
    planned = plan(with_pilots_as_chosen(roster, job.options), sheet, job)
    if not planned.parts:
        message = f"there is nothing to print as `{sheet}` sheets"
        nothing = NOTHING_TO_PRINT(
            message, Place(roster.source), "give at least one unit with figures at this scale"
        )
        raise InputError(*planned.diagnostics, nothing)
    return planned


def _check(sheet: str, output_format: str) -> None:
    for what, value, allowed in (("sheet", sheet, SHEETS), ("format", output_format, FORMATS)):
        if value not in allowed:
            raise ValueError(f"there is no {what} {value!r}; choose {listed(allowed, 'or')}")


def pages_of(parts: Iterable[Part], job: Job) -> Iterator[Page]:
    """The pages that these parts draw, with a page after any that had to cut a text short."""
    for part in parts:
        yield from with_spills(job, part())


def print_plan(
    planned: Plan, job: Job, path: Path, output_format: str, jobs: int | None, progress: Progress
) -> Printed:
    """Draw the parts of a plan and write them to a file, on as many as `jobs` processes."""
    if job.options.templates:
        markup.check_folder(job.options.templates)
    parts, diagnostics = planned
    engine = None if output_format == "html" else _engine(job.options.engine)
    if engine is None and output_format != "html":
        path = path.with_suffix(".html")
        message = "there is nothing here to make a PDF with, so the sheets are HTML: print them at 100% size"
        diagnostics += (NO_PDF_ENGINE(message, Place(str(path)), engines.what_to_install()),)

    findings = _Findings()
    paths: tuple[Path, ...] = (path,)
    with progress(f"Printing {path.name}", len(parts)) as advance:
        if engine is None:
            pages = _write_html(parts, job, path, findings, advance)
        else:
            batches = _batches(parts, engine)
            whole_file = len(batches) == 1 and engine == "weasyprint"
            rendered = _render_all(
                partial(_render, job, engine, whole_file), batches, jobs, findings, advance
            )
            if output_format == "png":
                paths = write_pngs(rendered, path)
                pages = len(paths)
            elif whole_file:
                (only,) = rendered
                write_output(path, only.documents[0], "document")
                pages = only.pages
            else:
                pages = write_joined_pdf(rendered, _title(job), path)
    return Printed(paths, pages, (*diagnostics, *findings.diagnostics(path)))


def _engine(choice: str) -> str | Path | None:
    """What will make the PDF: `weasyprint`, the path of a browser, or None if there is neither."""
    if choice != "browser" and engines.has_weasyprint():
        return "weasyprint"
    browser = find_browser() if choice != "weasyprint" else None
    if browser is None and choice != "auto":
        missing = "no browser was found" if choice == "browser" else "WeasyPrint cannot load Pango"
        raise InputError(ENGINE_MISSING(missing, help=engines.what_to_install()))
    return browser


def _pages_at_once(engine: str | Path) -> int:
    return PAGES_AT_ONCE if engine == "weasyprint" else PAGES_AT_ONCE_IN_A_BROWSER


def _batches(parts: Sequence[Part], engine: str | Path) -> list[Sequence[Part]]:
    """The parts in batches of even size. They do not depend on `jobs`, so neither do the file's bytes."""
    count = divide_up(len(parts), _pages_at_once(engine))
    size = divide_up(len(parts), count)
    return [parts[first : first + size] for first in range(0, len(parts), size)]


def _render_all(
    render: Callable[[Sequence[Part]], tuple[RenderedBatch, _Findings]],
    batches: Sequence[Sequence[Part]],
    jobs: int | None,
    findings: _Findings,
    advance: Advance,
) -> Iterator[RenderedBatch]:
    """Each batch as it is rendered, in order.

    A render leaves some memory behind in the font libraries, so the work is done in rounds, each with new
    processes.
    """
    per_round = BATCHES_TO_A_PROCESS * (jobs or all_cores())
    for first in range(0, len(batches), per_round):
        this_round = batches[first : first + per_round]
        results = in_parallel(render, this_round, jobs, chunk=1)
        for (rendered, found), batch in zip(results, this_round, strict=True):
            findings.add(found)
            yield rendered
            advance(len(batch))


def _title(job: Job) -> str:
    return one_line(job.force)[:LONGEST_TITLE] or "MechForge"


def _render(
    job: Job, engine: str | Path, whole_file: bool, parts: Sequence[Part]
) -> tuple[RenderedBatch, _Findings]:
    """Draw one batch and render it. A batch that is the whole file gets its bookmarks here."""
    pages = list(pages_of(parts, job))
    findings = _Findings()
    bookmarks = []
    for number, page in enumerate(pages):
        findings.look_at(page)
        bookmarks += [(path, number) for path in page.bookmarks]

    documents = []
    count = 0
    for group in [pages] if whole_file else _documents_of(pages, engine):
        grounds = []
        if isinstance(engine, Path):
            for page in group:
                large_maps.place_as_svg(page)
        else:
            grounds = large_maps.place_blanks(group)
        html = "".join(
            markup.to_html(group, _title(job), job.options.templates, browser=isinstance(engine, Path))
        )
        if isinstance(engine, Path):
            document = by_browser(html, engine)
            count += len(group)
        else:
            finish = partial(large_maps.fill_blanks, grounds) if grounds else None
            document, made = engines.by_weasyprint(
                html, list(outline(bookmarks)) if whole_file else (), finish
            )
            count += made
        documents.append(document)
    return RenderedBatch(documents, count, bookmarks), findings


def _documents_of(pages: list[Page], engine: str | Path) -> Iterator[list[Page]]:
    """The pages in groups that the engine renders at one go."""
    runs = [pages]
    if isinstance(engine, Path):
        # Older browsers give a whole document one size of page.
        runs = [list(run) for _, run in groupby(pages, lambda page: page.width)]
    most = _pages_at_once(engine)
    for run in runs:
        for first in range(0, len(run), most):
            yield run[first : first + most]


def _write_html(parts: Sequence[Part], job: Job, path: Path, findings: _Findings, advance: Advance) -> int:
    """Write one HTML file that holds its fonts, and give its number of pages."""
    count = 0

    def pages() -> Iterator[Page]:
        nonlocal count
        for part in parts:
            for page in pages_of([part], job):
                count += 1
                findings.look_at(page)
                large_maps.place_as_svg(page)
                yield page
            advance(1)

    encoded = io.BytesIO()
    for piece in markup.to_html(pages(), _title(job), job.options.templates, browser=True):
        encoded.write(piece.encode("utf-8", "replace"))
    write_output(path, encoded.getvalue(), "document")
    return count


def first_page_png(pdf: Path, dpi: float = 60) -> bytes:
    """A picture of a PDF's first page."""
    return next(page_images(pdf, dpi))
