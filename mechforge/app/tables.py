"""Tables: list the bundled rules tables, or copy them to be edited as overlays."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mechforge.app.destinations import copy_files
from mechforge.app.requests import RequestError
from mechforge.core.text import did_you_mean
from mechforge.rulesets.table import TABLES, load_table


@dataclass(frozen=True)
class TablesRequest:
    """The tables' names, with or without `.csv`. With none, it means them all."""

    names: tuple[str, ...] = ()


class TableSummary(NamedTuple):
    """`basis` lists those that its rows have, of published, fitted and house."""

    name: str
    rows: int
    basis: str
    source: str


def list_tables(request: TablesRequest) -> list[TableSummary]:
    summaries = []
    for name in _names(request):
        table = load_table(name)
        bases = sorted({row.basis for row in table})
        summaries.append(TableSummary(table.name, len(table.rows), ", ".join(bases), table.source))
    return summaries


def copy_tables(request: TablesRequest, output: Path, overwrite: bool = False) -> list[Path]:
    """Copy tables into a folder, or one to a file. If one copy is refused, none is made."""
    originals = [TABLES / f"{name}.csv" for name in dict.fromkeys(_names(request))]
    return copy_files(originals, output, "rules table", overwrite)


def _names(request: TablesRequest) -> list[str]:
    known = sorted(path.stem for path in TABLES.glob("*.csv"))
    wanted = [name.lower().removesuffix(".csv") for name in request.names]
    for name in wanted:
        if name not in known:
            remedy = did_you_mean(name, known, "leave it out to list them")
            raise RequestError(f"Invalid value: there is no table `{name}`; {remedy}")
    return wanted or known
