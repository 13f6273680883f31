"""`mechforge validate`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

from mechforge.app.lines import thousands
from mechforge.app.results import Result, columns, verdict
from mechforge.cli import console
from mechforge.cli.batches import each_result, stream
from mechforge.cli.options import format_option, jobs_option, rules_options, with_settings
from mechforge.core.text import counted
from mechforge.formats.detect import is_roster
from mechforge.library.batch import batch_of
from mechforge.library.settings import Settings


@click.command("validate")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@rules_options
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@format_option("table", "json", "csv")
@jobs_option
@with_settings
def command(
    inputs: tuple[str, ...], watch: bool, output_format: str, jobs: int | None, settings: Settings
) -> None:
    """Report every fault of every design or roster, with Battle Values and cost."""
    if watch:
        _watch(inputs, settings, output_format, jobs)
    elif _validate(inputs, settings, output_format, jobs):
        raise SystemExit(1)


def _results(
    inputs: Sequence[str], settings: Settings, jobs: int | None, streaming: bool
) -> Iterator[Result]:
    for rosters, given in groupby(inputs, is_roster):
        if rosters:
            from mechforge.app.verdicts import roster_verdict

            yield from (roster_verdict(each, settings) for each in given)
        else:
            yield from each_result(batch_of(list(given), settings), verdict, jobs, streaming=streaming)


def _validate(inputs: Sequence[str], settings: Settings, output_format: str, jobs: int | None) -> int:
    """Returns how many are illegal or unreadable."""
    if output_format != "table":
        return stream(_results(inputs, settings, jobs, True), output_format, columns("validate"))
    lines, found, notes, failed = [], {}, {}, 0
    for row, diagnostics, done, _ in _results(inputs, settings, jobs, False):
        failed += not done
        found.update(dict.fromkeys(diagnostics))
        notes.update(dict.fromkeys(row["notes"] if isinstance(row["notes"], list) else ()))
        spare = "" if row["spare_tons"] is None else f"{row['spare_tons']:g}"
        figures = (
            row["tons"],
            spare,
            row["free_slots"],
            *(thousands(row[key]) for key in ("bv2", "bv1", "cost")),
        )
        state = (
            "legal" if done else "ILLEGAL" if row["name"] and row["name"] != row["source"] else "UNREADABLE"
        )
        lines.append((row["name"] or row["source"], state, row["level"], *figures))
    console.report(found, err=False)
    headings = ("Design", "Verdict", "Level", "Tons", "Spare tons", "Free slots", "BV2", "BV1", "C-bills")
    console.table(headings, lines, right=range(3, 9))
    for note in notes:
        console.say(f"Note: {note}")
    if len(lines) > 1:
        console.say(f"\n{counted(len(lines), 'design')}: {len(lines) - failed:,} legal, {failed:,} not.")
    return failed


def _watch(inputs: Sequence[str], settings: Settings, output_format: str, jobs: int | None) -> None:
    import watchfiles

    from mechforge.formats.detect import ROSTER_SUFFIXES
    from mechforge.formats.sources import DESIGN_SUFFIXES

    paths = [Path(given) for given in inputs if Path(given).exists()]
    if not paths:
        raise click.UsageError("--watch needs a file or folder that exists")
    # Editors save by replacing a file, and a design may be based on its neighbour, so watch its folder.
    folders = {path if path.is_dir() else path.parent for path in paths}
    suffixes = (*DESIGN_SUFFIXES, *ROSTER_SUFFIXES, ".zip")
    changes = watchfiles.watch(
        *folders,
        watch_filter=lambda _change, path: path.lower().endswith(suffixes),
        recursive=any(path.is_dir() for path in paths),
        ignore_permission_denied=True,
        # The first wake-up is a time-out, which comes once the watcher is listening.
        yield_on_timeout=True,
        rust_timeout=200,
    )
    try:
        for number, changed in enumerate(changes):
            if changed or number == 0:
                if output_format == "table":
                    click.clear()
                _validate(inputs, settings, output_format, jobs)
                console.notice("\nWatching for changes. Ctrl-C stops.")
    except KeyboardInterrupt:
        pass
